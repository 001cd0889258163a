//! From sources to what a job needs of each instance.

use std::marker::PhantomData;

use milp_metric::io::Model;
use milp_metric::normal::{self, Formulation};
use milp_metric::{
    AnyForm, Entry, Form, Index, IndexError, Inputs, LoadError, Loaded, Progress, WrongKind,
};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::{Listener, Source};

/// How much a job needs to know of each instance, besides its form.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Its name and size.
    Name,
    /// Its hashes too.
    Hashes,
}

/// Instances that have been read, in the order of their sources.
pub(crate) struct Instances<T> {
    pub entries: Vec<Entry>,
    pub values: Vec<T>,
}

pub(crate) type Outcome<T> = Result<Loaded<T>, LoadError>;

/// What is taken from each entry of an index, or why the metric refused it.
pub(crate) type Stored<T> = Result<Vec<Result<T, IndexError>>, IndexError>;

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
                Err(error @ LoadError::Cancelled) => return Err(error.into()),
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

impl<T, U> Instances<(T, U)> {
    pub fn unzip(self) -> (Instances<T>, Vec<U>) {
        let (values, others) = self.values.into_iter().unzip();
        (
            Instances {
                entries: self.entries,
                values,
            },
            others,
        )
    }
}

/// What to take from an instance, for each kind of source. It may borrow from a source for `'a`.
pub(crate) trait Extract<'a>: Sync {
    type Value: Send;

    fn inputs(&self, inputs: Inputs, progress: &dyn Progress) -> Vec<Outcome<Self::Value>>;
    fn model(&self, model: &'a Model) -> Result<Self::Value, normal::Error>;
    fn form(&self, form: &AnyForm) -> Result<Self::Value, WrongKind>;
    fn index(&self, index: &Index) -> Stored<Self::Value>;

    /// What there is to take from each instance, or why it cannot be read.
    fn outcomes(
        &self,
        sources: &[Source<'a>],
        detail: Detail,
        progress: &dyn Progress,
    ) -> Result<Vec<Outcome<Self::Value>>> {
        let of_files = |mut inputs: Inputs| {
            if detail == Detail::Hashes {
                inputs = inputs.with_content_hashes();
            }
            Ok(self.inputs(inputs, progress))
        };
        read_sources(sources, progress, of_files, |source| {
            from_memory(self, source, detail)
        })
    }

    /// What there is to take from the instances that can be read.
    fn load(
        &self,
        sources: &[Source<'a>],
        detail: Detail,
        listener: &dyn Listener,
    ) -> Result<Instances<Self::Value>> {
        Instances::keep(self.outcomes(sources, detail, listener)?, listener)
    }
}

/// The outcomes of `sources`, in their order. Neighbouring paths are read together.
pub(crate) fn read_sources<'a, T: Send>(
    sources: &[Source<'a>],
    progress: &dyn Progress,
    of_files: impl Fn(Inputs) -> Result<Vec<Outcome<T>>>,
    of_memory: impl Fn(&Source<'a>) -> Result<Vec<Outcome<T>>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let mut outcomes = Vec::new();
    for run in sources.chunk_by(|a, b| a.path().is_some() == b.path().is_some()) {
        if run[0].path().is_some() {
            outcomes.extend(of_files(Inputs::new(run.iter().filter_map(Source::path)))?);
        } else {
            progress.begin("reading", run.len() as u64);
            let extract = |source| {
                progress.step(1)?;
                of_memory(source)
            };
            let read: Vec<_> = run.par_iter().map(extract).collect::<Result<_>>()?;
            outcomes.extend(read.into_iter().flatten());
        }
    }
    Ok(outcomes)
}

fn from_memory<'a, E: Extract<'a> + ?Sized>(
    extract: &E,
    source: &Source<'a>,
    detail: Detail,
) -> Result<Vec<Outcome<E::Value>>> {
    let loaded = |entry, value| Loaded {
        entry,
        value,
        warnings: Vec::new(),
    };
    Ok(match source {
        Source::Path(_) => Vec::new(),
        Source::Model(name, model) => {
            let entry = match detail {
                Detail::Name => Entry::new(name, model.size()),
                Detail::Hashes => Entry::of(name, *model),
            };
            let value = (extract.model(model)).map_err(|cause| LoadError::Form {
                name: name.clone(),
                cause,
            });
            vec![value.map(|value| loaded(entry, value))]
        }
        Source::Form(name, form, size) => {
            let value = (extract.form(form)).map_err(|cause| Error::WrongKind {
                name: name.clone(),
                cause,
            })?;
            vec![Ok(loaded(Entry::new(name, *size), value))]
        }
        Source::Index(index) => (index.entries()?.iter().zip(extract.index(index)?))
            .map(|(entry, value)| Ok(loaded(entry.clone(), value?)))
            .collect(),
    })
}

/// The one outcome of a source that must be one instance.
pub(crate) fn only_one<T>(outcomes: Vec<T>, source: &Source<'_>) -> Result<T> {
    let [outcome] = <[T; 1]>::try_from(outcomes).map_err(|all| Error::NotOne {
        name: source.name(),
        count: all.len(),
    })?;
    Ok(outcome)
}

/// Changes the value of each outcome.
pub(crate) fn map_values<T, U>(
    outcomes: Vec<Outcome<T>>,
    change: impl Fn(T) -> U,
) -> Vec<Outcome<U>> {
    let change = |Loaded {
                      entry,
                      value,
                      warnings,
                  }| Loaded {
        entry,
        value: change(value),
        warnings,
    };
    outcomes
        .into_iter()
        .map(|outcome| outcome.map(change))
        .collect()
}

/// Takes the form.
pub(crate) struct Forms<F>(pub PhantomData<F>);

impl<F: Form> Extract<'_> for Forms<F> {
    type Value = F;

    fn inputs(&self, inputs: Inputs, progress: &dyn Progress) -> Vec<Outcome<F>> {
        inputs.forms(progress)
    }

    fn model(&self, model: &Model) -> Result<F, normal::Error> {
        F::of(model)
    }

    fn form(&self, form: &AnyForm) -> Result<F, WrongKind> {
        F::from_any(form).cloned()
    }

    fn index(&self, index: &Index) -> Stored<F> {
        index.forms_or_refusals()
    }
}

/// The forms of the instances that can be read.
pub(crate) fn load<F: Form>(
    sources: &[Source<'_>],
    detail: Detail,
    listener: &dyn Listener,
) -> Result<Instances<F>> {
    Forms(PhantomData).load(sources, detail, listener)
}
