//! Brings an index up to date with files, folders and other indexes.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use milp_normal::{ExtendedForm, NormalForm};

use super::packed::Packed;
use super::{Entry, Index, IndexError};
use crate::load::{Folder, Item, ModelFile, read_files};
use crate::{Inputs, LoadError, Loaded, Progress};

/// What [`Index::refresh`] did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Refresh {
    /// Files that were new to the index.
    pub added: usize,
    /// Files that were read again, or given another tag.
    pub updated: usize,
    /// Files that were not read, because they have not changed.
    pub unchanged: usize,
    /// Entries whose files are gone.
    pub removed: usize,
    /// Entries taken from other indexes.
    pub merged: usize,
    /// The inputs that could not be read. An entry that they already had stays.
    pub errors: Vec<LoadError>,
    /// The readers' warnings, by file name.
    pub warnings: Vec<(String, Vec<milp_io::Warning>)>,
}

impl Refresh {
    /// Whether there is anything to save.
    pub fn changed(&self) -> bool {
        self.added + self.updated + self.removed + self.merged > 0
    }
}

impl Index {
    /// Merges the indexes among `inputs`, reads the files that are new or changed, and drops the
    /// entries whose files are gone from a folder among `inputs`. Entries from other folders, other
    /// indexes or memory stay.
    ///
    /// A `tag` goes on the entry of every file among `inputs`. With none, entries keep their tags.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if a name would stand for two different instances. The index is then
    /// partly refreshed, and should not be saved.
    pub fn refresh(
        &mut self,
        inputs: Inputs,
        tag: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Refresh, IndexError> {
        let Inputs { items, folders, .. } = inputs;
        let (mut report, mut files, mut listed) =
            (Refresh::default(), Vec::new(), HashSet::default());
        for item in items {
            match item {
                Ok(Item::Model(file)) => {
                    let is_new = file
                        .source
                        .as_ref()
                        .is_none_or(|source| listed.insert(source.location.clone()));
                    files.extend(is_new.then_some(file));
                }
                Ok(Item::Index(path)) => match Self::open(path) {
                    Ok(other) => report.merged += self.merge(&other)?,
                    Err(error) => report.errors.push(error.into()),
                },
                Err(LoadError::NoModels { path }) if self.was_emptied(&path, &folders)? => {}
                Err(error) => report.errors.push(error),
            }
        }

        let stale = self.keep_unchanged(files, tag, &mut report)?;
        let take = |model: &_| {
            Ok(Packed::of(
                &NormalForm::of(model)?,
                &ExtendedForm::of(model),
            ))
        };
        let mut moved = false;
        for loaded in read_files(&stale.iter().collect::<Vec<_>>(), true, &take, progress) {
            match loaded {
                Ok(loaded) => moved |= self.take_in(loaded, tag, &mut report)?,
                Err(error) => report.errors.push(error),
            }
        }

        let before = self.len();
        self.retain(|entry| {
            entry
                .source
                .as_ref()
                .is_some_and(|source| listed.contains(&source.location))
                || !folders.iter().any(|folder| is_gone(entry, folder, moved))
        })?;
        report.removed = before - self.len();
        Ok(report)
    }

    /// A folder with no models is no mistake if it once had some.
    fn was_emptied(&self, path: &Path, folders: &[Folder]) -> Result<bool, IndexError> {
        let Some(folder) = folders.iter().find(|folder| folder.given == path) else {
            return Ok(false);
        };
        Ok(self
            .entries()?
            .iter()
            .any(|entry| is_gone(entry, folder, false)))
    }

    /// Returns the files that have to be read. A file that is indexed under another spelling of its
    /// path keeps the name that it has.
    fn keep_unchanged(
        &mut self,
        files: Vec<ModelFile>,
        tag: Option<&str>,
        report: &mut Refresh,
    ) -> Result<Vec<ModelFile>, IndexError> {
        let entries = self.catalogue_mut()?.entries.iter_mut();
        let mut known: HashMap<_, _> = entries
            .filter_map(|entry| Some((entry.source.as_ref()?.location.clone(), entry)))
            .collect();
        let mut stale = Vec::new();
        for mut file in files {
            let Some(entry) = file
                .source
                .as_ref()
                .and_then(|source| known.remove(&source.location))
            else {
                stale.push(file);
                continue;
            };
            let [then, now] = [&entry.source, &file.source]
                .map(|source| source.as_ref().map(|source| source.stamp));
            if then != now {
                file.name.clone_from(&entry.name);
                stale.push(file);
            } else if entry.source != file.source
                || tag.is_some_and(|tag| entry.tag.as_deref() != Some(tag))
            {
                entry.source = file.source;
                entry.tag = tag.map(str::to_owned).or(entry.tag.take());
                report.updated += 1;
            } else {
                report.unchanged += 1;
            }
        }
        Ok(stale)
    }

    /// Adds or replaces the entry of a file that was read. Returns whether it shows that the files
    /// have moved, or the index has: the entry was of this name and content, in a place that is gone.
    fn take_in(
        &mut self,
        loaded: Loaded<Packed>,
        tag: Option<&str>,
        report: &mut Refresh,
    ) -> Result<bool, IndexError> {
        let Loaded {
            mut entry,
            value: packed,
            warnings,
        } = loaded;
        let mut moved = false;
        entry.tag = tag.map(str::to_owned);
        if let Some(place) = self.find(&entry.name)? {
            let (old, same) = (&self.entries()?[place], self.holds(place, &entry, &packed)?);
            let sources = old.source.as_ref().zip(entry.source.as_ref());
            let same_place = sources.is_some_and(|(old, new)| old.location == new.location);
            let vanished = !same_place
                && sources.is_some_and(|(old, _)| old.owned && is_missing(&old.location));
            if !(same || same_place || vanished) {
                return Err(IndexError::Conflict { name: entry.name });
            }
            moved = same && vanished;
            entry.tag = entry.tag.or_else(|| old.tag.clone());
            report.updated += 1;
        } else {
            report.added += 1;
        }
        if !warnings.is_empty() {
            report.warnings.push((entry.name.clone(), warnings));
        }
        self.put(entry, packed)?;
        Ok(moved)
    }
}

/// Whether `entry` was read from `folder`, and its file is no longer there. A relative name alone
/// does not show that it is the same folder, unless the files are known to have `moved`.
fn is_gone(entry: &Entry, folder: &Folder, moved: bool) -> bool {
    let Some(source) = entry.source.as_ref().filter(|source| source.owned) else {
        return false;
    };
    let name = Path::new(&entry.name);
    let by_name = || moved && name.starts_with(&folder.given) && is_missing(name);
    (source.location.starts_with(&folder.location) || by_name()) && is_missing(&source.location)
}

/// A file that merely cannot be reached is not missing.
fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}
