//! Puts the entries of a refresh into an index, one at a time.

use std::sync::Arc;

use super::report::Refresh;
use super::tags::Changes;
use crate::MetricKind;
use crate::index::contents::{REFUSAL, section};
use crate::index::edit::is_same_model;
use crate::index::entry::Entry;
use crate::index::error::IndexError;
use crate::index::query::Index;
use crate::index::section::Blobs;
use crate::load::file::ModelFile;

pub(super) struct Intake<'a> {
    pub(super) index: &'a mut Index,
    /// The tag for every file.
    pub(super) tag: Option<&'a str>,
    /// For each entry that was there before, whether it stays.
    pub(super) kept: &'a mut [bool],
    pub(super) report: &'a mut Refresh,
    pub(super) changes: Changes,
}

impl Intake<'_> {
    /// Records that the entry at `place` is up to date with `file`. This index then owns the entry,
    /// and may drop it once the file is gone.
    pub(super) fn confirm(&mut self, place: usize, file: &ModelFile) -> Result<(), IndexError> {
        let mut is_updated = self.tag.is_some() && self.index.set_tag(place, self.tag)?;
        let entry = &mut self.index.table_mut()?.entries[place];
        if let Some((then, now)) = entry.source.as_mut().zip(file.source.as_ref()) {
            is_updated |= !then.owned;
            (then.owned, then.member) = (true, now.member);
        }
        *self.count(is_updated) += 1;
        Ok(())
    }

    /// Adds the entry of a file that was read, or replaces the one of its name. That one must be of
    /// the same file or the same model, or about to be dropped.
    pub(super) fn put(&mut self, mut entry: Entry, blobs: &Arc<Blobs>) -> Result<(), IndexError> {
        let (mut blobs, mut replaced, mut is_same) = (blobs.clone(), None, false);
        entry.tag = self.tag.map(str::to_owned);
        if let Some(place) = self.index.find(&entry.name)? {
            let (old, old_blobs) = (self.index.entry(place)?, self.index.blobs(place)?);
            let is_same_file = old.file().is_some() && old.file() == entry.file();
            is_same = is_same_model((&old, &old_blobs), (&entry, &blobs))
                && (is_same_file || !is_other_by_its_file(&old, &entry));
            let was_kept = self.kept.get_mut(place);
            let was_kept = was_kept.is_none_or(|kept| std::mem::replace(kept, true));
            if is_same {
                Arc::make_mut(&mut blobs).fill_from(&old_blobs);
            } else if was_kept && !is_same_file {
                return Err(IndexError::Conflict { name: entry.name });
            }
            if is_same || is_same_file {
                entry.tag = entry.tag.or_else(|| old.tag.clone());
            }
            let is_updated = !(is_same && is_repacked(&old, &entry));
            self.report.moved |= !is_updated;
            *self.count(is_updated) += 1;
            replaced = Some(old);
        } else {
            self.report.added += 1;
        }

        let is_refused = |metric: &&_| !blobs.get(&section(**metric, REFUSAL)).is_empty();
        let refusing: Vec<_> = MetricKind::ALL.iter().filter(is_refused).collect();
        let place = self.index.put(entry, blobs)?;
        for &metric in refusing {
            self.report.refusals.push(self.index.lack(metric, place)?);
        }
        if self.tag.is_none() && !is_same {
            self.changes.arrivals.push((place, replaced));
        }
        Ok(())
    }

    fn count(&mut self, is_updated: bool) -> &mut usize {
        match is_updated {
            true => &mut self.report.updated,
            false => &mut self.report.unchanged,
        }
    }
}

/// Whether `old`'s file, read again, holds another model than `new`. This is for entries of version
/// 1, which have no digest to compare.
fn is_other_by_its_file(old: &Entry, new: &Entry) -> bool {
    let model = old.digest.is_none().then(|| old.read_model()).flatten();
    model.is_some_and(|model| !Entry::of("", &model).may_equal(new))
}

/// Whether a member was read again only because its tar has changed.
fn is_repacked(old: &Entry, new: &Entry) -> bool {
    let sources = old.source.as_ref().zip(new.source.as_ref());
    old.tag == new.tag
        && sources.is_some_and(|(a, b)| {
            a.member.is_some() && a.location == b.location && a.stamp != b.stamp
        })
}
