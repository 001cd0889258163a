//! The slow half of a refresh: reading what an index lacks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use milp_io::READER_REVISION;
use milp_progress::{Cancelled, Progress};

use crate::index::contents::{blobs_of, required};
use crate::index::entry::{Entry, Source};
use crate::index::error::IndexError;
use crate::index::query::Index;
use crate::index::section::Blobs;
use crate::load::archive::member::{Member, Members};
use crate::load::archive::{Archive, Format};
use crate::load::error::LoadError;
use crate::load::file::ModelFile;
use crate::load::item::{Folder, IndexPart, Item};
use crate::load::listing::Listing;
use crate::load::read::{Found, Job, Loaded, Outcome};

/// How far one file has got.
pub(super) enum Reading {
    /// Its entry was up to date.
    Skipped,
    Failed,
    Done(Box<Entry>, Arc<Blobs>),
}

/// What the inputs hold, as far as an index needed it.
#[derive(Default)]
pub(super) struct Readings {
    /// No two of these have the same location.
    pub(super) files: Vec<(ModelFile, Reading)>,
    /// Other indexes, and the numbers of the entries to take from each.
    pub(super) indexes: Vec<(Index, Vec<usize>)>,
    pub(super) folders: Vec<Folder>,
    pub(super) archives: HashMap<PathBuf, Arc<Archive>>,
    /// Why some paths could not be listed.
    pub(super) unlisted: Vec<LoadError>,
    /// Why some models could not be read.
    pub(super) unread: Vec<LoadError>,
    pub(super) warnings: Vec<(String, Vec<milp_io::Warning>)>,
}

type Made = Result<Blobs, Cancelled>;

impl Readings {
    /// Reads the files of `listing` for which `index` has no entry that is up to date.
    pub(super) fn new(
        listing: Listing,
        index: &Index,
        progress: &dyn Progress,
    ) -> Result<Self, IndexError> {
        let mut readings = Self {
            folders: listing.folders,
            archives: listing.archives,
            ..Self::default()
        };
        let items = listing.items;
        for item in &items {
            if let Ok(Item::Index(part)) = item {
                readings.add_index(part, index);
                progress.check()?;
            }
        }

        let mut sources = current_sources(index, 0..index.len())?;
        for (other, numbers) in &readings.indexes {
            sources.extend(current_sources(other, numbers.iter().copied())?);
        }
        recall_tars(&items, &sources);
        // Locations are spelled in one way, and bytes are quicker to compare than paths.
        let current = sources.iter().map(|it| (it.location.as_os_str(), it.stamp));
        let current: HashSet<_> = current.collect();
        let is_wanted = |location: &Path, stamp| !current.contains(&(location.as_os_str(), stamp));
        let found = with_job(progress, |job| job.read_items(items, &is_wanted))?;

        let mut listed = HashSet::with_capacity_and_hasher(found.len(), Default::default());
        let repeats = found.iter().map(|found| match found {
            Ok(Found::Model(
                ModelFile {
                    source: Some(it), ..
                },
                _,
            )) => !listed.insert(it.location.as_os_str()),
            _ => false,
        });
        let repeats: Vec<_> = repeats.collect();
        readings.files.reserve(found.len());
        for (found, is_repeat) in found.into_iter().zip(repeats) {
            match found {
                Ok(Found::Model(file, outcome)) if !is_repeat => {
                    let reading = outcome.map(|outcome| readings.keep(*outcome)).transpose()?;
                    (readings.files).push((file, reading.unwrap_or(Reading::Skipped)));
                }
                Ok(_) => {}
                Err(error) => readings.unlisted.push(error),
            }
        }
        Ok(readings)
    }

    /// Opens an index among the inputs, to be merged unless it is `index` itself.
    fn add_index(&mut self, part: &IndexPart, index: &Index) {
        match part.open() {
            Ok((other, numbers)) => {
                let found = numbers.iter().flatten().copied().collect();
                (self.unlisted).extend(numbers.into_iter().filter_map(Result::err));
                if !other.store.is_file_at(index.store.path()) {
                    self.indexes.push((other, found));
                }
            }
            Err(error) => self.unlisted.push(error),
        }
    }

    /// Reads the files at these places, which were skipped at first but turn out to be needed.
    pub(super) fn read_late(
        &mut self,
        places: Vec<usize>,
        progress: &dyn Progress,
    ) -> Result<(), Cancelled> {
        if !places.is_empty() {
            let files: Vec<_> = places.iter().map(|&place| &self.files[place].0).collect();
            let outcomes = with_job(progress, |job| job.read_files(&files))?;
            for (place, outcome) in places.into_iter().zip(outcomes) {
                self.files[place].1 = self.keep(outcome)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, outcome: Outcome<Made>) -> Result<Reading, Cancelled> {
        match outcome {
            Ok(Loaded {
                entry,
                value,
                warnings,
            }) => {
                if !warnings.is_empty() {
                    self.warnings.push((entry.name.clone(), warnings));
                }
                Ok(Reading::Done(entry.into(), value?.into()))
            }
            Err(error) => {
                self.unread.push(error);
                Ok(Reading::Failed)
            }
        }
    }
}

fn with_job<T>(progress: &dyn Progress, run: impl FnOnce(Job<'_, Made>) -> T) -> T {
    run(Job {
        take: &|model| Ok(blobs_of(model, progress)),
        hashes: true,
        progress,
    })
}

/// For each entry, whether it has every required section, made by the current reader and rules.
pub(super) fn are_complete(index: &Index) -> Result<Vec<bool>, IndexError> {
    let is_recent = |entry: &Entry| {
        let source = entry.source.as_ref().filter(|_| entry.digest.is_some());
        source.is_some_and(|source| source.reader >= READER_REVISION)
    };
    let mut complete: Vec<_> = index.entries()?.iter().map(is_recent).collect();
    for sections in required() {
        let has = sections.into_iter().map(|section| index.store.has(section));
        let has: Vec<_> = has.collect::<Result<_, _>>()?;
        for (complete, &id) in complete.iter_mut().zip(&index.ids) {
            *complete &= has.iter().any(|has| has(id));
        }
    }
    Ok(complete)
}

/// The sources of those of these entries that are complete.
fn current_sources(
    index: &Index,
    numbers: impl Iterator<Item = usize>,
) -> Result<Vec<&Source>, IndexError> {
    let (entries, complete) = (index.entries()?, are_complete(index)?);
    let numbers = numbers.filter(|&number| complete[number]);
    Ok(numbers
        .filter_map(|it| entries[it].source.as_ref())
        .collect())
}

/// Takes the list of a compressed tar's members from `sources`, if the tar is unchanged and they
/// hold all its models. That saves inflating it.
fn recall_tars(items: &[Result<Item, LoadError>], sources: &[&Source]) {
    let mut asked: HashMap<_, Vec<_>> = HashMap::default();
    for item in items.iter().flatten() {
        if let Item::Archive(part) = item
            && part.archive.format == Format::CompressedTar
        {
            asked.entry(&*part.archive.location).or_default().push(part);
        }
    }
    let mut known: HashMap<_, (u64, Vec<Member>)> = HashMap::default();
    for (source, place) in sources.iter().filter_map(|it| Some((it, it.member?))) {
        let tar = source.on_disk(&source.location);
        if let Ok(path) = source.location.strip_prefix(tar)
            && (asked.get(tar)).is_some_and(|parts| parts[0].archive.stamp == source.stamp)
        {
            let (_, members) = known.entry(tar).or_insert((place.models, Vec::new()));
            members.push(Member {
                path: path.to_owned(),
                stamp: source.stamp,
                position: place.position,
                len: 0,
            });
        }
    }
    for (tar, (models, members)) in known {
        let (members, parts) = (Members::new(members), &asked[tar]);
        if members.models() == models && parts.iter().all(|it| members.at(&it.inner).len() > 0) {
            parts[0].archive.assume(members);
        }
    }
}
