//! The quick half of a refresh: putting what was read into an index, and dropping what is gone.

use std::mem::take;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use milp_progress::Progress;
use smallvec::SmallVec;

use super::gone::Finder;
use super::intake::Intake;
use super::moves;
use super::readings::{Reading, Readings, are_complete};
use super::report::Refresh;
use super::tags::{Changes, stem};
use crate::index::entry::{Entry, Source};
use crate::index::error::IndexError;
use crate::index::moved::settle;
use crate::index::query::Index;
use crate::load::error::LoadError;
use crate::load::file::ModelFile;
use crate::load::inputs::Inputs;

/// The places of one file's entries.
type Places = SmallVec<[usize; 1]>;

impl Index {
    /// Merges the indexes among `inputs`, reads the files that are new or changed or whose entries
    /// are out of date, and drops the entries whose files are gone from a folder or archive among
    /// `inputs`. Entries from other folders, other indexes or memory stay, and all do if one of
    /// `inputs` is not there.
    ///
    /// A `tag` goes on the entry of every file among `inputs`. With none, entries keep their tags,
    /// and a file with the model of one that is gone takes over its tag.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if a name would stand for two different instances, or
    /// [`IndexError::Cancelled`]. The index is then partly refreshed, and should not be saved.
    pub fn refresh(
        &mut self,
        inputs: Inputs,
        tag: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Refresh, IndexError> {
        let mut refresher = Refresher::new(inputs).tag(tag);
        let report = refresher.apply(self, progress)?;
        Ok(Refresh {
            errors: refresher.take_errors(),
            warnings: refresher.take_warnings(),
            ..report
        })
    }

    /// Drops every entry whose file no longer exists, where it was or under its name, and returns
    /// how many. Unlike [`refresh`](Self::refresh), this includes entries from other indexes.
    /// Refresh first, so that tags can follow their models. [Unsettled](Refresh::unsettled) entries
    /// stay.
    pub fn prune(&mut self) -> Result<usize, IndexError> {
        let mut refresher = Refresher::new(Inputs::default()).prune(true);
        Ok(refresher.apply(self, &())?.removed)
    }
}

/// A [refresh](Index::refresh) that keeps what it has read, so that [`Index::update`] can apply it
/// again at little cost.
///
/// ```no_run
/// use milp_metric::{Index, Inputs, Refresher};
///
/// let mut refresher = Refresher::new(Inputs::new(["instances"])).prune(true);
/// let refresh = Index::update("library.idx", &(), |index| refresher.apply(index, &()))?;
/// println!("{} added, {} not read", refresh.added, refresher.take_errors().len());
/// # Ok::<(), milp_metric::IndexError>(())
/// ```
pub struct Refresher {
    /// `None` once they have been read.
    inputs: Option<Inputs>,
    readings: Readings,
    tag: Option<String>,
    prune: bool,
    /// Whether some input was not there, so that nothing may be dropped.
    is_incomplete: bool,
    report: Refresh,
}

impl Refresher {
    /// A refresh from `inputs`, with no tag and no pruning.
    pub fn new(inputs: Inputs) -> Self {
        Self {
            inputs: Some(inputs),
            readings: Readings::default(),
            tag: None,
            prune: false,
            is_incomplete: false,
            report: Refresh::default(),
        }
    }

    /// Sets the tag for the entry of every file among the inputs.
    #[must_use]
    pub fn tag(self, tag: Option<&str>) -> Self {
        let tag = tag.map(str::to_owned);
        Self { tag, ..self }
    }

    /// Sets whether it also drops what [`Index::prune`] would, except for entries that it merges.
    #[must_use]
    pub fn prune(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Refreshes `index`. The errors and warnings of the inputs are not in the result, but are kept
    /// to be taken.
    ///
    /// # Errors
    ///
    /// As for [`Index::refresh`].
    pub fn apply(
        &mut self,
        index: &mut Index,
        progress: &dyn Progress,
    ) -> Result<Refresh, IndexError> {
        self.report = Refresh::default();
        if let Some(inputs) = self.inputs.take() {
            // This comes first, so that files which stayed behind are not read again.
            let folders = inputs.listing.folders.iter().map(|it| &*it.location);
            let near = folders.chain(inputs.listing.archives.keys().map(|it| &**it));
            self.report.moved = settle(&mut index.table_mut()?.entries, near, |_| false);
            self.readings = Readings::new(inputs.listing, index, progress)?;
        }
        for (other, numbers) in &self.readings.indexes {
            progress.check()?;
            self.report.merged += index.merge_some(other, numbers)?;
        }
        self.report.moved |= moves::settle(&mut index.table_mut()?.entries, &self.readings);
        let mut places = self.places(index.entries()?);
        let files = self
            .readings
            .files
            .iter()
            .map(|(file, _)| file)
            .zip(&places);
        let unknown: Vec<_> = files.filter(|it| it.1.is_empty()).map(|it| it.0).collect();
        if !unknown.is_empty() && moves::follow(index.table_mut()?, &unknown) {
            (places, self.report.moved) = (self.places(index.entries()?), true);
        }

        let mut finder = Finder::new(self.readings.archives.clone(), progress);
        let links = self.links(index.entries()?, &places);
        let (mut kept, unsettled) = self.kept(index.entries()?, &places, &mut finder)?;
        let changes = self.take_in(index, &places, &mut kept, progress)?;
        kept.resize(index.len(), true);
        for (place, file) in links {
            kept[place] = self.is_link_kept(index, place, file, &places[file])?;
        }
        let entries = &mut index.table_mut()?.entries;
        let unsettled = unsettled.iter().filter(|&&it| entries[it].is_unsettled());
        self.report.unsettled = unsettled.count();
        self.report.ambiguous_tags = changes.pass_tags(entries, &kept, &mut finder);
        self.report.removed = kept.iter().filter(|&&kept| !kept).count();
        index.retain_places(&kept)?;
        index.is_modified |= self.report.changed();
        progress.check()?;
        Ok(take(&mut self.report))
    }

    /// The inputs that could not be read, since the last call.
    pub fn take_errors(&mut self) -> Vec<LoadError> {
        let mut errors = take(&mut self.readings.unlisted);
        errors.append(&mut self.readings.unread);
        errors
    }

    /// The readers' warnings by file name, since the last call.
    pub fn take_warnings(&mut self) -> Vec<(String, Vec<milp_io::Warning>)> {
        take(&mut self.readings.warnings)
    }

    /// For each file, the places of its entries. It has several if its path was spelled in several
    /// ways.
    fn places(&self, entries: &[Entry]) -> Vec<Places> {
        let mut known: HashMap<_, Places> = HashMap::default();
        known.reserve(entries.len());
        for (place, entry) in entries.iter().enumerate() {
            known
                .entry(entry.file().map(Path::as_os_str))
                .or_default()
                .push(place);
        }
        let files = self.readings.files.iter();
        let places = files.map(|(file, _)| known.remove(&Some(location(file)?.as_os_str())));
        places.map(Option::unwrap_or_default).collect()
    }

    /// The entries that this index read from a folder among the inputs, and that were not found
    /// there now.
    fn unlisted(&self, entries: &[Entry], places: &[Places]) -> Vec<usize> {
        let folders: HashSet<_> = self
            .readings
            .folders
            .iter()
            .map(|it| &*it.location)
            .collect();
        let mut listed = vec![false; entries.len()];
        places.iter().flatten().for_each(|&it| listed[it] = true);
        let is_in_folder = |&place: &usize| {
            let source = entries[place].source.as_ref().filter(|it| it.owned);
            source.is_some_and(|it| it.location.ancestors().any(|it| folders.contains(it)))
        };
        let unlisted = (0..entries.len()).filter(|&place| !listed[place]);
        unlisted.filter(is_in_folder).collect()
    }

    /// The entries that were read through links which the walk now skips, each with the number of
    /// the file that it leads to.
    fn links(&self, entries: &[Entry], places: &[Places]) -> Vec<(usize, usize)> {
        let real = |path: Option<&Path>| path?.canonicalize().ok();
        let unlisted = self.unlisted(entries, places).into_iter();
        let existing: Vec<_> = unlisted
            .filter(|&place| !entries[place].is_unsettled())
            .filter_map(|place| Some((place, real(entries[place].file())?)))
            .collect();
        if existing.is_empty() {
            return Vec::new();
        }
        let files = self.readings.files.iter().enumerate();
        let files: HashMap<PathBuf, _> = files
            .filter_map(|(number, (file, _))| Some((real(location(file))?, number)))
            .collect();
        let link = |(place, target)| Some((place, *files.get(&target)?));
        existing.into_iter().filter_map(link).collect()
    }

    /// Decides whether to keep the entry at `place`, which is a link to file number `file`. Usually
    /// its tag passes to that file's entry, and it is dropped. If its tag cannot be passed on, it
    /// is kept, and updated to the file's current model.
    fn is_link_kept(
        &self,
        index: &mut Index,
        place: usize,
        file: usize,
        places: &[usize],
    ) -> Result<bool, IndexError> {
        let name = &self.readings.files[file].0.name;
        let Some(target) = places.first().copied().or(index.find(name)?) else {
            return Ok(true);
        };
        let (link, own) = (index.entry(place)?, index.entry(target)?);
        if link.tag.is_none() || link.tag == own.tag || self.tag.is_some() {
            return Ok(false);
        }
        if own.tag.is_none() && link.may_equal(&own) {
            return index.set_tag(target, link.tag.as_deref()).map(|_| false);
        }
        let mut followed = Entry {
            name: link.name.clone(),
            tag: link.tag.clone(),
            ..own
        };
        if let Some((source, location)) = followed.source.as_mut().zip(link.file()) {
            source.location = location.to_owned();
        }
        let blobs = index.blobs(target)?;
        if followed != link || index.blobs(place)?.fill_from(&blobs) {
            index.put(followed, blobs.into())?;
        }
        Ok(true)
    }

    /// Returns whether each entry stays, and the places of those that stay only because they are
    /// unsettled.
    fn kept(
        &mut self,
        entries: &[Entry],
        places: &[Places],
        finder: &mut Finder,
    ) -> Result<(Vec<bool>, Vec<usize>), IndexError> {
        let mut gone = self.unlisted(entries, places);
        gone.retain(|&place| finder.is_gone(&entries[place]));
        // An empty folder is not an error if the index has entries from it: their files were
        // deleted.
        let Readings {
            folders, unlisted, ..
        } = &mut self.readings;
        unlisted.retain(|error| {
            let LoadError::NoModels { path } = error else {
                return true;
            };
            let mut files = gone.iter().filter_map(|&place| entries[place].file());
            let folder = folders.iter().find(|folder| folder.given == *path);
            !folder.is_some_and(|folder| files.any(|file| file.starts_with(&folder.location)))
        });
        self.is_incomplete |= !unlisted.is_empty();
        if self.prune {
            let mut merged = HashSet::default();
            for (other, numbers) in &self.readings.indexes {
                let entries = other.entries()?;
                merged.extend(numbers.iter().map(|&number| &entries[number].name));
            }
            let others = (0..entries.len()).filter(|&it| !merged.contains(&entries[it].name));
            gone.extend(others.filter(|&it| finder.is_gone_under_name(&entries[it])));
            gone.sort_unstable();
            gone.dedup();
        }

        let (unsettled, gone): (_, Vec<_>) =
            gone.into_iter().partition(|&it| entries[it].is_unsettled());

        // An unreadable file may be a tagged one that was badly compressed or copied. Keep a tagged
        // entry with the same stem, so that its tag is not lost.
        let files = self.readings.files.iter();
        let failed = files.filter(|(_, reading)| matches!(reading, Reading::Failed));
        let failed: HashSet<_> = failed.map(|(file, _)| stem(file.name.as_ref())).collect();
        let mut kept = vec![true; entries.len()];
        for place in gone {
            let Entry { name, tag, .. } = &entries[place];
            kept[place] =
                self.is_incomplete || (tag.is_some() && failed.contains(stem(name.as_ref())));
            self.report.spared += usize::from(kept[place]);
        }
        Ok((kept, unsettled))
    }

    /// Brings each file's entries up to date, under the names that they have. A file with no entry
    /// gets one under its own name.
    fn take_in(
        &mut self,
        index: &mut Index,
        places: &[Places],
        kept: &mut [bool],
        progress: &dyn Progress,
    ) -> Result<Changes, IndexError> {
        let (entries, complete) = (index.entries()?, are_complete(index)?);
        let stamp = |source: &Option<_>| source.as_ref().map(|it: &Source| it.stamp);
        let is_current = |place: usize, file: &ModelFile| {
            complete[place] && stamp(&entries[place].source) == stamp(&file.source)
        };
        let files = self.readings.files.iter().zip(places);
        let current: Vec<SmallVec<[bool; 8]>> = files
            .map(|((file, _), places)| places.iter().map(|&it| is_current(it, file)).collect())
            .collect();
        let is_late = |&number: &usize| {
            let is_needed = current[number].is_empty() || current[number].contains(&false);
            is_needed && matches!(self.readings.files[number].1, Reading::Skipped)
        };
        let late = (0..places.len()).filter(is_late).collect();
        self.readings.read_late(late, progress)?;

        let mut intake = Intake {
            index,
            tag: self.tag.as_deref(),
            kept,
            report: &mut self.report,
            changes: Changes::default(),
        };
        for (((file, reading), places), current) in
            self.readings.files.iter().zip(places).zip(current)
        {
            progress.check()?;
            for (&place, is_current) in places.iter().zip(current) {
                if is_current {
                    intake.confirm(place, file)?;
                } else if let Reading::Done(entry, blobs) = reading {
                    let name = intake.index.entries()?[place].name.clone();
                    intake.put(
                        Entry {
                            name,
                            ..*entry.clone()
                        },
                        blobs,
                    )?;
                }
            }
            if let (Reading::Done(entry, blobs), []) = (reading, &places[..]) {
                intake.put(*entry.clone(), blobs)?;
            }
        }
        Ok(intake.changes)
    }
}

fn location(file: &ModelFile) -> Option<&Path> {
    file.source.as_ref().map(|source| &*source.location)
}
