//! Sources that a job can take to its threads.

use std::path::PathBuf;
use std::sync::Arc;

use milpdist::{NamedForm, Source};
use pyo3::prelude::*;

use crate::form::Form;
use crate::index::Index;
use crate::model::Model;

/// From `(name, source)`. A path and an index have names of their own.
pub enum Held {
    Path(PathBuf),
    Model(String, Arc<milpdist::Model>),
    Form(String, Arc<NamedForm>),
    Index(Arc<milpdist::Index>),
}

impl<'py> FromPyObject<'_, 'py> for Held {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (name, source): (Bound<'py, PyAny>, Bound<'py, PyAny>) = pair.extract()?;
        Ok(if let Ok(form) = source.cast::<Form>() {
            Self::Form(name.extract()?, form.get().named.clone())
        } else if let Ok(model) = source.cast::<Model>() {
            Self::Model(name.extract()?, model.get().0.clone())
        } else if let Ok(index) = source.cast::<Index>() {
            Self::Index(index.try_borrow()?.0.clone())
        } else {
            Self::Path(source.extract()?)
        })
    }
}

impl Held {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Path(path) => Source::Path(path.clone()),
            Self::Model(name, model) => Source::Model(name.clone(), model),
            Self::Form(name, named) => Source::Form(name.clone(), &named.form, named.size),
            Self::Index(index) => Source::Index(index),
        }
    }
}

pub fn sources(held: &[Held]) -> Vec<Source<'_>> {
    held.iter().map(Held::source).collect()
}
