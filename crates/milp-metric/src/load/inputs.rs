//! The instances that some paths stand for.

use std::path::Path;
use std::slice;

use milp_copies::Signature;
use milp_io::Model;
use milp_progress::Progress;

use super::error::LoadError;
use super::file::ModelFile;
use super::item::{ArchivePart, IndexPart, Item};
use super::listing::Listing;
use super::read::{Found, Job, Loaded, Outcome};
use crate::Form;
use crate::index::contents::form_and_signature;
use crate::index::entry::Origin;
use crate::index::error::IndexError;
use crate::index::query::Index;

/// The instances that some paths stand for, found but not yet read.
///
/// A path is one of these:
/// - a model file;
/// - a folder, for its files with a model's ending, recursively, through links, in sorted order;
/// - a zip or tar archive, which is like a folder, or a path that goes on into one;
/// - a saved [`Index`];
/// - `INDEX@FILE`, the entries of an index whose names are on the lines of a list;
/// - `@FILE`, a list with one such path on each line;
/// - `-`, a model on standard input.
///
/// An instance is named by its path as given. Results come in order, and one that fails does not
/// stop the others. A job that is cancelled has the one result [`LoadError::Cancelled`].
#[derive(Debug, Default)]
pub struct Inputs {
    pub(crate) listing: Listing,
    hashes: bool,
}

/// The values read from some entries of an index. The whole read can fail, and so can each entry.
type Stored<T> = Result<Vec<Result<T, IndexError>>, IndexError>;

impl Inputs {
    /// Finds the files that `paths` stand for.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::default();
        paths
            .into_iter()
            .for_each(|path| inputs.listing.add_argument(path.as_ref()));
        inputs
    }

    /// Also takes [`Entry::content`](crate::Entry::content) and
    /// [`Entry::digest`](crate::Entry::digest) of each file, which takes several more passes over
    /// its matrix.
    pub fn with_content_hashes(self) -> Self {
        Self {
            hashes: true,
            ..self
        }
    }

    /// The model files, members of archives and indexes that were found. To list a compressed tar
    /// takes a pass over it.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.listing.items.iter().flatten().flat_map(|item| {
            let (files, index) = match item {
                Item::Model(file) => (slice::from_ref(file), None),
                Item::Archive(part) => (listed(part).as_deref().unwrap_or_default(), None),
                Item::Index(part) => (&[][..], Some(part.path.as_path())),
            };
            (files.iter().filter_map(|file| file.path.as_deref())).chain(index)
        })
    }

    /// The files on disk that reading opens: model files, archives, indexes and lists.
    pub fn opened(&self) -> impl Iterator<Item = &Path> {
        let items = self.listing.items.iter().flatten();
        let files = items.filter_map(|item| match item {
            Item::Model(file) => file.path.as_ref(),
            Item::Archive(part) => Some(&part.given),
            Item::Index(part) => Some(&part.path),
        });
        files.chain(&self.listing.lists).map(AsRef::as_ref)
    }

    /// Why some paths could not be listed. Reading reports these too.
    pub fn errors(&self) -> impl Iterator<Item = &LoadError> {
        self.listing.items.iter().filter_map(|item| match item {
            Ok(Item::Archive(part)) => listed(part).as_ref().err(),
            _ => item.as_ref().err(),
        })
    }

    /// As [`errors`](Self::errors), for a caller that will not read.
    pub fn into_errors(self) -> impl Iterator<Item = LoadError> {
        self.listing
            .items
            .into_iter()
            .filter_map(|item| match item {
                Ok(Item::Archive(part)) => part.files(&()).err(),
                _ => item.err(),
            })
    }

    /// The name that results give to the file at `path`.
    pub fn name_of(path: &Path) -> String {
        super::spelling::name(path)
    }

    /// Whether `path` is a folder or an archive, or leads into an archive.
    pub fn holds_files(path: &Path) -> bool {
        path.is_dir() || super::archive::split(path).is_some()
    }

    /// The form of each instance. An index that needs a refresh for it is one error.
    pub fn forms<F: Form>(self, progress: &dyn Progress) -> Vec<Result<Loaded<F>, LoadError>> {
        self.load(&|model| F::of(model), progress, |part| {
            from_index(part, Index::forms_of)
        })
    }

    /// As [`forms`](Self::forms), but `take` makes the form of each file, and something more that
    /// needs the model. An entry of an index has nothing more.
    #[expect(
        clippy::type_complexity,
        reason = "an alias would hide it from the docs"
    )]
    pub fn forms_with<F: Form, T: Send>(
        self,
        take: impl Fn(&Model) -> Result<(F, T), milp_normal::Error> + Sync,
        progress: &dyn Progress,
    ) -> Vec<Result<Loaded<(F, Option<T>)>, LoadError>> {
        let stored = |index: &Index, numbers: &[usize]| {
            let forms = index.forms_of(numbers)?.into_iter();
            Ok(forms.map(|form| Ok((form?, None))).collect())
        };
        let take = |model: &Model| take(model).map(|(form, more)| (form, Some(more)));
        self.load(&take, progress, |part| from_index(part, stored))
    }

    /// The signature of each instance, with its hashes. An entry of an index may have
    /// [none](Index::signatures).
    pub fn signatures(
        self,
        progress: &dyn Progress,
    ) -> Vec<Result<Loaded<Option<Signature>>, LoadError>> {
        let stored = |index: &Index, numbers: &[usize]| {
            Ok(index.signatures_of(numbers)?.into_iter().map(Ok).collect())
        };
        let take = |model: &Model| Ok(Some(Signature::of(model)));
        (self.with_content_hashes()).load(&take, progress, |part| from_index(part, stored))
    }

    /// Both [`forms`](Self::forms) and [`signatures`](Self::signatures), from one reading.
    #[expect(
        clippy::type_complexity,
        reason = "an alias would hide it from the docs"
    )]
    pub fn forms_with_signatures<F: Form>(
        self,
        progress: &dyn Progress,
    ) -> Vec<Result<Loaded<(F, Option<Signature>)>, LoadError>> {
        let stored = |index: &Index, numbers: &[usize]| {
            let both = index
                .forms_of(numbers)?
                .into_iter()
                .zip(index.signatures_of(numbers)?);
            Ok(both
                .map(|(form, signature)| Ok((form?, signature)))
                .collect())
        };
        let take = |model: &Model| form_and_signature(model).map(|it| (it.0, Some(it.1)));
        (self.with_content_hashes()).load(&take, progress, |part| from_index(part, stored))
    }

    /// What `take` makes of each model. Each file is read once, and only one model for each thread
    /// is in memory at a time. An index is an error, since it holds no models.
    pub fn read<T: Send>(
        self,
        take: impl Fn(&Model) -> Result<T, milp_normal::Error> + Sync,
        progress: &dyn Progress,
    ) -> Vec<Result<Loaded<T>, LoadError>> {
        self.load(&take, progress, |part| {
            let path = part.path.clone();
            Err(LoadError::ModelsNeeded { path })
        })
    }

    fn load<T: Send>(
        self,
        take: &(dyn Fn(&Model) -> Result<T, milp_normal::Error> + Sync),
        progress: &dyn Progress,
        from_index: impl Fn(&IndexPart) -> Result<Vec<Outcome<T>>, LoadError>,
    ) -> Vec<Outcome<T>> {
        let job = Job {
            take,
            hashes: self.hashes,
            progress,
        };
        let mut outcomes = Vec::new();
        let found = job.read_items(self.listing.items, &|_, _| true);
        for found in found.into_iter().flatten() {
            match found {
                _ if progress.is_cancelled() => break,
                Ok(Found::Model(_, outcome)) => outcomes.extend(outcome.map(|it| *it)),
                Ok(Found::Index(part)) => {
                    outcomes.extend(from_index(&part).unwrap_or_else(|error| vec![Err(error)]));
                }
                Err(error) => outcomes.push(Err(error)),
            }
        }
        match progress.check() {
            Ok(()) => outcomes,
            Err(cancelled) => vec![Err(cancelled.into())],
        }
    }
}

fn listed(part: &ArchivePart) -> &Result<Vec<ModelFile>, LoadError> {
    part.listed.get_or_init(|| part.files(&()))
}

fn from_index<T>(
    part: &IndexPart,
    take: impl Fn(&Index, &[usize]) -> Stored<T>,
) -> Result<Vec<Outcome<T>>, LoadError> {
    let (index, numbers) = part.open()?;
    let found: Vec<_> = numbers.iter().flatten().copied().collect();
    let (entries, mut values) = (index.entries()?, take(&index, &found)?.into_iter());
    let outcome = |number: Result<usize, LoadError>| {
        let mut entry = entries[number?].clone();
        if part.list.is_some() {
            entry.origin = Origin::Named;
        }
        Ok(Loaded {
            entry,
            value: values.next().expect("each number has a value")?,
            warnings: Vec::new(),
        })
    };
    Ok(numbers.into_iter().map(outcome).collect())
}
