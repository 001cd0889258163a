//! Reading many models in parallel.

use std::cmp::Reverse;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use milp_io::{Model, Parsed, Reader, Warning};
use milp_normal::Formulation;
use milp_progress::{Cancelled, Progress};
use rayon::prelude::*;

use super::archive::member::Member;
use super::archive::{Archive, Format};
use super::error::LoadError;
use super::file::ModelFile;
use super::item::{IndexPart, Item};
use super::spelling::{name, printed, slashed};
use super::watched::Watched;
use crate::index::entry::{Entry, Stamp};

/// A member of a compressed tar of up to this many bytes is queued in memory for another thread to
/// parse. A larger one, or any while the queue is full, is parsed as it is inflated.
const MAX_BUFFERED: u64 = 16 << 20;
/// The queue holds this many members for each of the other threads.
const QUEUED_PER_THREAD: usize = 2;

/// What was taken from one instance.
#[derive(Clone, Debug)]
pub struct Loaded<T> {
    /// Its name and size, and from an index also its tag.
    pub entry: Entry,
    /// What the caller asked for.
    pub value: T,
    /// The reader's warnings.
    pub warnings: Vec<Warning>,
}

pub(crate) type Outcome<T> = Result<Loaded<T>, LoadError>;

/// One model or index of a listing, after its archives have been expanded into their members.
pub(crate) enum Found<T> {
    /// A model, and its outcome if it was wanted.
    Model(ModelFile, Option<Box<Outcome<T>>>),
    Index(IndexPart),
}

/// Outcomes from compressed tars, by the archive's location and the member's position.
type Streamed<'a, T> = HashMap<(&'a Path, u64), Vec<Outcome<T>>>;

/// What to take from each model.
pub(crate) struct Job<'a, T> {
    pub(crate) take: &'a (dyn Fn(&Model) -> Result<T, milp_normal::Error> + Sync),
    /// Whether entries get their hashes.
    pub(crate) hashes: bool,
    pub(crate) progress: &'a dyn Progress,
}

impl<T: Send> Job<'_, T> {
    /// Reads the models of `items` that are wanted, by their locations and stamps.
    pub(crate) fn read_items(
        &self,
        items: Vec<Result<Item, LoadError>>,
        is_wanted: &(dyn Fn(&Path, Stamp) -> bool + Sync),
    ) -> Result<Vec<Result<Found<T>, LoadError>>, Cancelled> {
        // The pass that lists a compressed tar also reads what is asked of it.
        let mut asked: HashMap<_, (_, HashSet<_>)> = HashMap::default();
        for item in items.iter().flatten() {
            if let Item::Archive(part) = item
                && part.archive.format == Format::CompressedTar
                && !part.archive.is_listed()
            {
                let of_archive = asked.entry(part.archive.location.clone());
                let (_, keys) = of_archive.or_insert((part.archive.clone(), HashSet::default()));
                keys.insert(printed(&part.inner));
            }
        }
        let archives = asked.values().map(|(archive, _)| &**archive).collect();
        let mut streamed = self.stream_all(archives, &|archive, member| {
            let is_asked = (member.keys()).any(|key| asked[&archive.location].1.contains(&key));
            usize::from(is_asked && is_wanted(&archive.location.join(&member.path), member.stamp))
        });

        let mut found = Vec::with_capacity(items.len());
        let mut model = |file: ModelFile| {
            let place = file.in_stream().and_then(|(archive, position)| {
                Some((&**asked.get_key_value(&archive.location)?.0, position))
            });
            let outcome = place.and_then(|place| streamed.get_mut(&place)?.pop());
            let outcome = outcome.map(|outcome| labelled(outcome, &file).into());
            Ok(Found::Model(file, outcome))
        };
        for item in items {
            match item {
                Ok(Item::Model(file)) => found.push(model(file)),
                Ok(Item::Index(part)) => found.push(Ok(Found::Index(part))),
                Ok(Item::Archive(part)) => match part.files(self.progress) {
                    Ok(files) => found.extend(files.into_iter().map(&mut model)),
                    Err(error) => found.push(Err(error)),
                },
                Err(error) => found.push(Err(error)),
            }
            self.progress.check()?;
        }

        let is_wanted = |file: &ModelFile| {
            (file.source.as_ref()).is_none_or(|source| is_wanted(&source.location, source.stamp))
        };
        let unread = found.iter_mut().flatten().filter_map(|found| match found {
            Found::Model(file, outcome @ None) if is_wanted(file) => Some((&*file, outcome)),
            _ => None,
        });
        let (files, slots): (Vec<_>, Vec<_>) = unread.unzip();
        for (slot, outcome) in slots.into_iter().zip(self.read_files(&files)?) {
            *slot = Some(outcome.into());
        }
        Ok(found)
    }

    /// The outcome of each file.
    pub(crate) fn read_files(&self, files: &[&ModelFile]) -> Result<Vec<Outcome<T>>, Cancelled> {
        let (mut archives, mut copies) = (HashMap::default(), HashMap::<_, usize>::default());
        for (archive, position) in files.iter().filter_map(|file| file.in_stream()) {
            archives.insert(&archive.location, archive);
            *copies.entry((&archive.location, position)).or_default() += 1;
        }
        let mut streamed = self.stream_all(archives.into_values().collect(), &|archive, member| {
            let copies = copies.get(&(&archive.location, member.position));
            copies.copied().unwrap_or(0)
        });
        let others = files.iter().filter(|file| file.in_stream().is_none());
        let mut others = self.read_each(others.copied().collect()).into_iter();
        self.progress.check()?;

        let mut outcomes = Vec::with_capacity(files.len());
        for file in files {
            let outcome = match file.in_stream() {
                None => others.next(),
                Some((archive, position)) => (streamed.get_mut(&(&archive.location, position)))
                    .and_then(Vec::pop)
                    .or_else(|| Some(Err(archive.error("it has changed, or is damaged")))),
            };
            outcomes.extend(outcome.map(|outcome| labelled(outcome, file)));
        }
        Ok(outcomes)
    }

    /// Reads the largest files first, so that the threads finish together.
    fn read_each(&self, files: Vec<&ModelFile>) -> Vec<Outcome<T>> {
        let threads = rayon::current_num_threads() as u64;
        let total = (files.iter()).fold(0, |total, file| file.len().saturating_add(total));
        self.progress.begin("reading", files.len() as u64);
        let mut queue: Vec<_> = files.into_iter().enumerate().collect();
        queue.sort_by_key(|(_, file)| Reverse(file.len()));

        let queue = queue.into_iter();
        let pending = queue.take_while(|_| !self.progress.is_cancelled());
        let read = pending.par_bridge().map(|(place, file)| {
            // A file that is more than one thread's share would otherwise leave a thread idle.
            let helped = threads > 1 && file.len() >= total / threads;
            let parsed = file.parse(
                Reader::new().threads(1 + usize::from(helped)),
                self.progress,
            );
            let outcome = parsed.and_then(|parsed| self.outcome(&file.name, &parsed));
            self.progress.advance(1);
            (place, outcome)
        });
        let mut outcomes: Vec<_> = read.collect();
        outcomes.sort_unstable_by_key(|&(place, _)| place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    /// Inflates each compressed tar once. `copies` says how many outcomes a member needs, since it
    /// may be named several times or not at all. A damaged archive gives no outcomes, because its
    /// checksum is known only at its end.
    fn stream_all<'a>(
        &self,
        archives: Vec<&'a Archive>,
        copies: &(dyn Fn(&Archive, &Member) -> usize + Sync),
    ) -> Streamed<'a, T> {
        if archives.is_empty() {
            return Streamed::default();
        }
        let bytes = archives.iter().map(|archive| archive.stamp.len).sum();
        self.progress.begin("reading", bytes);
        let passes = archives.into_par_iter().map(|it| self.stream(it, copies));
        passes.flatten().flatten_iter().collect()
    }

    fn stream<'a>(
        &self,
        archive: &'a Archive,
        copies: &(dyn Fn(&Archive, &Member) -> usize + Sync),
    ) -> Option<Streamed<'a, T>> {
        let (outcomes, waiting) = (Mutex::new(Streamed::default()), AtomicUsize::new(0));
        let read = |member: &Member, data: &mut dyn Read, copies: usize| {
            let path = slashed(archive.path.join(&member.path));
            let made = self.outcomes_of_stream(&path, data, copies);
            let mut outcomes = outcomes.lock().unwrap_or_else(PoisonError::into_inner);
            outcomes.insert((&archive.location, member.position), made);
        };
        let room = QUEUED_PER_THREAD * (rayon::current_num_threads() - 1);
        let passed = rayon::in_place_scope(|scope| {
            archive.stream(self.progress, &mut |member, data| {
                let (copies, mut bytes) = (copies(archive, member), Vec::new());
                if copies == 0 {
                } else if member.len > MAX_BUFFERED || waiting.load(Relaxed) >= room {
                    read(member, data, copies);
                } else if data.read_to_end(&mut bytes).is_ok() {
                    let (member, read, waiting) = (member.clone(), &read, &waiting);
                    waiting.fetch_add(1, Relaxed);
                    scope.spawn(move |_| {
                        waiting.fetch_sub(1, Relaxed);
                        read(&member, &mut &bytes[..], copies);
                    });
                }
            })
        });
        passed.ok().and(outcomes.into_inner().ok())
    }

    fn outcomes_of_stream(&self, path: &Path, data: impl Read, copies: usize) -> Vec<Outcome<T>> {
        let reader = Reader::new().threads(1);
        match reader.read_named(Watched(data, self.progress), path) {
            Ok(parsed) => (0..copies)
                .map(|_| self.outcome(&name(path), &parsed))
                .collect(),
            Err(error) => {
                let again = |_| LoadError::Io {
                    path: path.to_owned(),
                    cause: io::Error::other(error.cause().to_string()),
                };
                let repeats: Vec<_> = (1..copies).map(again).collect();
                repeats.into_iter().chain([error.into()]).map(Err).collect()
            }
        }
    }

    fn outcome(&self, name: &str, parsed: &Parsed) -> Outcome<T> {
        self.progress.check()?;
        let value = (self.take)(&parsed.model).map_err(|cause| LoadError::Form {
            name: name.to_owned(),
            cause,
        })?;
        self.progress.check()?;
        Ok(Loaded {
            entry: match self.hashes {
                true => Entry::of(name, &parsed.model),
                false => Entry::new(name, parsed.model.size()),
            },
            value,
            warnings: parsed.warnings.clone(),
        })
    }
}

/// `outcome`, with the name, source and origin of `file` in its entry.
fn labelled<T>(mut outcome: Outcome<T>, file: &ModelFile) -> Outcome<T> {
    if let Ok(Loaded { entry, .. }) = &mut outcome {
        entry.name.clone_from(&file.name);
        (entry.source, entry.origin) = (file.source.clone(), file.origin.clone());
    }
    outcome
}
