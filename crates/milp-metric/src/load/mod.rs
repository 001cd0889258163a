//! The one loader: from paths to named results, in parallel.

mod error;
mod listing;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use milp_io::{Model, Reader, Warning};
use milp_normal::Formulation;
use rayon::prelude::*;

pub use error::LoadError;
pub(crate) use listing::{Folder, Item, ModelFile};

use crate::{Entry, Form, Index, Progress};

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

/// The instances that some paths stand for, found but not yet read.
///
/// A path is one of these:
/// - a model file;
/// - a folder, for its files with a model's ending, recursively, through links, in sorted order;
/// - a saved [`Index`];
/// - `@FILE`, a list with one such path on each line;
/// - `-`, a model on standard input.
///
/// An instance is named by its path as given. Results come in order, and one that fails does not
/// stop the others.
#[derive(Debug, Default)]
pub struct Inputs {
    pub(crate) items: Vec<Result<Item, LoadError>>,
    pub(crate) folders: Vec<Folder>,
    content_hashes: bool,
}

type Outcome<T> = Result<Loaded<T>, LoadError>;

impl Inputs {
    /// Finds the files that `paths` stand for.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::default();
        paths
            .into_iter()
            .for_each(|path| inputs.add_argument(path.as_ref()));
        inputs
    }

    /// Also takes [`Entry::content`] of each file, which takes several more passes over its matrix.
    pub fn with_content_hashes(self) -> Self {
        Self {
            content_hashes: true,
            ..self
        }
    }

    /// The model files and indexes that were found.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.items.iter().flatten().filter_map(|item| match item {
            Item::Model(file) => file.path.as_deref(),
            Item::Index(path) => Some(path),
        })
    }

    /// Why some paths could not be listed. Reading reports these too.
    pub fn errors(&self) -> impl Iterator<Item = &LoadError> {
        self.items.iter().filter_map(|item| item.as_ref().err())
    }

    /// The form of each instance.
    pub fn forms<F: Form>(self, progress: &dyn Progress) -> Vec<Result<Loaded<F>, LoadError>> {
        self.load(&|model| F::of(model), progress, |path| {
            let index = Index::open(path)?;
            let loaded = |(entry, value): (&Entry, F)| Loaded {
                entry: entry.clone(),
                value,
                warnings: Vec::new(),
            };
            Ok(index
                .entries()?
                .iter()
                .zip(index.forms()?)
                .map(loaded)
                .collect())
        })
    }

    /// What `take` makes of each model. Each file is read once, and only one model for each thread is
    /// in memory at a time. An index is an error, since it holds no models.
    pub fn read<T: Send>(
        self,
        take: impl Fn(&Model) -> Result<T, milp_normal::Error> + Sync,
        progress: &dyn Progress,
    ) -> Vec<Result<Loaded<T>, LoadError>> {
        self.load(&take, progress, |path| {
            Err(LoadError::ModelsNeeded { path })
        })
    }

    fn load<T: Send>(
        self,
        take: &Take<'_, T>,
        progress: &dyn Progress,
        from_index: impl Fn(PathBuf) -> Result<Vec<Loaded<T>>, LoadError>,
    ) -> Vec<Outcome<T>> {
        let files: Vec<_> = self
            .items
            .iter()
            .flatten()
            .filter_map(Item::model)
            .collect();
        let mut read = read_files(&files, self.content_hashes, take, progress).into_iter();
        let mut outcomes = Vec::new();
        for item in self.items {
            match item {
                Ok(Item::Model(_)) => outcomes.extend(read.next()),
                Ok(Item::Index(path)) => match from_index(path) {
                    Ok(entries) => outcomes.extend(entries.into_iter().map(Ok)),
                    Err(error) => outcomes.push(Err(error)),
                },
                Err(error) => outcomes.push(Err(error)),
            }
        }
        outcomes
    }
}

type Take<'a, T> = dyn Fn(&Model) -> Result<T, milp_normal::Error> + Sync + 'a;

/// Reads the largest files first, so that the threads finish together.
pub(crate) fn read_files<T: Send>(
    files: &[&ModelFile],
    content_hashes: bool,
    take: &Take<'_, T>,
    progress: &dyn Progress,
) -> Vec<Outcome<T>> {
    let mut queue: Vec<_> = files.iter().enumerate().collect();
    queue.sort_by_key(|(_, file)| Reverse(file.len()));
    let (threads, total) = (
        rayon::current_num_threads(),
        files.iter().map(|file| file.len()).sum::<u64>(),
    );

    progress.start(files.len() as u64);
    let read = queue.into_iter().par_bridge().map(|(place, file)| {
        // A file that is more than one thread's share would otherwise leave a thread idle.
        let helped = threads > 1 && file.len() >= total / threads as u64;
        let outcome = read_file(
            file,
            Reader::new().threads(1 + usize::from(helped)),
            content_hashes,
            take,
        );
        progress.advance(1);
        (place, outcome)
    });
    let mut outcomes: Vec<_> = read.collect();
    outcomes.sort_unstable_by_key(|&(place, _)| place);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

fn read_file<T>(
    file: &ModelFile,
    reader: Reader,
    content_hash: bool,
    take: &Take<'_, T>,
) -> Outcome<T> {
    let parsed = match &file.path {
        Some(path) => reader.read_path(path)?,
        None => reader
            .read(std::io::stdin())
            .map_err(LoadError::StandardInput)?,
    };
    let value = take(&parsed.model).map_err(|cause| LoadError::Form {
        name: file.name.clone(),
        cause,
    })?;
    let mut entry = Entry::new(&file.name, parsed.model.size());
    entry.content = content_hash.then(|| parsed.model.content_hash()).flatten();
    entry.source.clone_from(&file.source);
    Ok(Loaded {
        entry,
        value,
        warnings: parsed.warnings,
    })
}
