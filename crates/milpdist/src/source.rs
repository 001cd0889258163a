//! Where instances come from, and how a job takes their forms.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::ptr;

use milp_metric::io::Model;
use milp_metric::normal::{Formulation, Size};
use milp_metric::{AnyForm, Entry, Form, Index, Inputs, LoadError, Loaded};
use rayon::prelude::*;

use crate::Listener;
use crate::error::{Error, Result};

/// One or more instances.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source<'a> {
    /// Whatever the command line takes as a PATH: a model file, a folder, an archive, an index or a
    /// list. See [`Inputs`].
    Path(PathBuf),
    /// A model in memory, under a name.
    Model(String, &'a Model),
    /// A form in memory, under a name. It serves only its own metric, and has no size.
    Form(String, &'a AnyForm),
    /// The entries of an index in memory.
    Index(&'a Index),
}

impl Source<'_> {
    /// A source for each path.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<Self> {
        paths
            .into_iter()
            .map(|path| Self::Path(path.into()))
            .collect()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether two lists name the same sources, however their paths are spelled or ordered.
    pub(crate) fn are_same(ours: &[Source<'_>], theirs: &[Source<'_>]) -> bool {
        let keys =
            |sources: &[Source<'_>]| HashSet::<_>::from_iter(sources.iter().map(Source::key));
        keys(ours) == keys(theirs)
    }

    /// Its path with the links above it resolved, or else its address.
    fn key(&self) -> Result<PathBuf, *const ()> {
        let resolved = |path: &Path| {
            let name = path.file_name().filter(|_| !path.is_dir());
            let folder = if name.is_some() {
                Path::new(".").join(path.parent()?)
            } else {
                path.to_owned()
            };
            Some(folder.canonicalize().ok()?.join(name.unwrap_or_default()))
        };
        match self {
            Self::Path(path) => Ok(
                match path.to_str().and_then(|text| text.strip_prefix('@')) {
                    Some(list) => Path::new(list)
                        .canonicalize()
                        .unwrap_or_else(|_| path.clone()),
                    None => resolved(path).unwrap_or_else(|| path.clone()),
                },
            ),
            Self::Model(_, model) => Err(ptr::from_ref(*model).cast()),
            Self::Form(_, form) => Err(ptr::from_ref(*form).cast()),
            Self::Index(index) => Err(ptr::from_ref(*index).cast()),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Model(name, _) | Self::Form(name, _) => name.clone(),
            Self::Index(_) => "the index".to_owned(),
        }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Source<'_> {
    fn from(path: &P) -> Self {
        Self::Path(path.as_ref().to_owned())
    }
}

/// How much a job needs to know of each instance, besides its form.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Its name and size.
    Name,
    /// Its hashes too.
    Hashes,
    /// All that tells a copy.
    Identity,
}

/// Instances that have been read, in the order of their sources.
pub(crate) struct Instances<T> {
    pub entries: Vec<Entry>,
    pub values: Vec<T>,
}

pub(crate) type Outcome<T> = Result<Loaded<T>, LoadError>;

impl<T> Instances<T> {
    /// Tells `listener` of each failure and warning, and keeps what was read.
    ///
    /// # Errors
    ///
    /// If nothing was, or the listener stops the job.
    pub fn keep(outcomes: Vec<Outcome<T>>, listener: &dyn Listener) -> Result<Self> {
        let (mut entries, mut values) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(loaded) => {
                    for warning in &loaded.warnings {
                        listener.warning(&loaded.entry.name, warning);
                    }
                    entries.push(loaded.entry);
                    values.push(loaded.value);
                }
                Err(error) => listener.unreadable(error)?,
            }
        }
        if entries.is_empty() {
            return Err(Error::NoInstances);
        }
        Ok(Self { entries, values })
    }

    pub fn names(&self) -> Vec<String> {
        self.entries
            .iter()
            .map(|entry| entry.name.clone())
            .collect()
    }
}

/// The forms of the instances that can be read.
pub(crate) fn load<F: Form>(
    sources: &[Source<'_>],
    detail: Detail,
    listener: &dyn Listener,
) -> Result<Instances<F>> {
    Instances::keep(outcomes(sources, detail, listener)?, listener)
}

/// The form of each instance, or why it has none.
pub(crate) fn outcomes<F: Form>(
    sources: &[Source<'_>],
    detail: Detail,
    listener: &dyn Listener,
) -> Result<Vec<Outcome<F>>> {
    let mut outcomes = Vec::new();
    for run in sources.chunk_by(|a, b| a.path().is_some() == b.path().is_some()) {
        if run[0].path().is_some() {
            let mut inputs = Inputs::new(run.iter().filter_map(Source::path));
            if detail != Detail::Name {
                inputs = inputs.with_content_hashes();
            }
            outcomes.extend(inputs.forms(listener));
        } else {
            let progress: &dyn milp_metric::Progress = listener;
            progress.begin("reading", run.len() as u64);
            let from_memory = |source| {
                progress.step(1)?;
                from_memory(source, detail)
            };
            let read: Vec<_> = run.par_iter().map(from_memory).collect::<Result<_>>()?;
            outcomes.extend(read.into_iter().flatten());
        }
    }
    Ok(outcomes)
}

fn from_memory<F: Form>(source: &Source<'_>, detail: Detail) -> Result<Vec<Outcome<F>>> {
    let loaded = |entry, value| Loaded {
        entry,
        value,
        warnings: Vec::new(),
    };
    Ok(match source {
        Source::Path(_) => Vec::new(),
        Source::Model(name, model) => {
            let mut entry = Entry::new(name, model.size());
            if detail != Detail::Name {
                entry.content = model.content_hash();
            }
            let form = F::of(*model).map_err(|cause| LoadError::Form {
                name: name.clone(),
                cause,
            });
            vec![form.map(|form| loaded(entry, form))]
        }
        Source::Form(name, form) => {
            let form = F::from_any(form).map_err(|cause| Error::WrongKind {
                name: name.clone(),
                cause,
            })?;
            vec![Ok(loaded(Entry::new(name, Size::default()), form.clone()))]
        }
        Source::Index(index) => (index.entries()?.iter().zip(index.forms()?))
            .map(|(entry, form)| Ok(loaded(entry.clone(), form)))
            .collect(),
    })
}
