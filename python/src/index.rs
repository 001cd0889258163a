//! An index that Python threads share.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use milpdist::metric::{Entry, IndexError};
use milpdist::{Error, IndexSettings, Indexed};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::pythonize;

use crate::error::exception;
use crate::job::Job;
use crate::settings::GivenLabels;
use crate::source::{Held, sources};

/// An entry's name, rows, columns, nonzeros and tag.
type Row = (String, u64, u64, u64, Option<String>);

/// A running job keeps the entries that it started with, since a change then goes to a copy.
#[pyclass(frozen, module = "milpdist._native")]
#[derive(Clone, Default)]
pub struct Index(Arc<Mutex<Arc<milpdist::Index>>>);

impl From<milpdist::Index> for Index {
    fn from(index: milpdist::Index) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(index))))
    }
}

impl Index {
    pub fn snapshot(&self) -> Arc<milpdist::Index> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Arc<milpdist::Index>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(
        &self,
        change: impl FnOnce(&mut milpdist::Index) -> Result<T, IndexError>,
    ) -> Result<T, IndexError> {
        let mut shared = self.lock();
        if let Some(index) = Arc::get_mut(&mut shared) {
            return change(index);
        }
        let mut copy = shared.to_memory()?;
        let outcome = change(&mut copy)?;
        *shared = Arc::new(copy);
        Ok(outcome)
    }

    /// Runs a quick step with the GIL released, since it may have to wait for a change.
    fn ask<T: Send>(
        py: Python<'_>,
        step: impl FnOnce() -> Result<T, IndexError> + Send,
    ) -> PyResult<T> {
        py.detach(step).map_err(|error| exception(py, error.into()))
    }
}

#[pymethods]
impl Index {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    #[staticmethod]
    fn open(path: PathBuf, job: Job<'_>) -> PyResult<Self> {
        job.run(move |_| Ok(milpdist::Index::open(path)?.into()))
    }

    fn save(&self, path: PathBuf, job: Job<'_>) -> PyResult<()> {
        let index = self.clone();
        job.run(move |_| Ok(index.snapshot().save(path)?))
    }

    /// The file that `save` would write.
    fn to_bytes(&self, job: Job<'_>) -> PyResult<Vec<u8>> {
        let index = self.clone();
        job.run(move |_| {
            let path = temporary(&[])?;
            index.snapshot().save(&path)?;
            fs::read(&path).map_err(in_temporary_folder)
        })
    }

    #[staticmethod]
    fn from_bytes(bytes: PyBackedBytes, job: Job<'_>) -> PyResult<Self> {
        job.run(move |_| {
            // The entries go to memory, so that a thousand shards are not a thousand open files.
            Ok(milpdist::Index::open(temporary(&bytes)?)?
                .to_memory()?
                .into())
        })
    }

    /// Adds the instances of `set`, or none of them, and returns the warnings.
    fn add(
        &self,
        set: Vec<Held>,
        tag: Option<String>,
        labels: Option<GivenLabels>,
        job: Job<'_>,
    ) -> PyResult<Vec<String>> {
        let index = self.clone();
        let settings = IndexSettings {
            tag,
            labels: labels.map(Into::into),
            prune: false,
        };
        job.run(move |listener| {
            let (new, Indexed { warnings, .. }) =
                milpdist::build_index(&sources(&set), &settings, listener)?;
            drop(set);
            (listener as &dyn milpdist::Progress).check()?;
            index.change(|index| index.absorb(new))?;
            Ok(warnings)
        })
    }

    fn len(&self, py: Python<'_>) -> usize {
        py.detach(|| self.snapshot().len())
    }

    fn find(&self, py: Python<'_>, name: &str) -> PyResult<Option<usize>> {
        Self::ask(py, || self.snapshot().find(name))
    }

    fn entry(&self, py: Python<'_>, place: usize) -> PyResult<Row> {
        let Entry {
            name, size, tag, ..
        } = Self::ask(py, || self.snapshot().entry(place))?;
        Ok((name, size.rows, size.columns, size.nonzeros, tag))
    }

    fn set_tag(&self, py: Python<'_>, place: usize, tag: Option<&str>) -> PyResult<()> {
        Self::ask(py, || {
            self.change(|index| index.set_tag(place, tag).map(drop))
        })
    }

    fn remove(&self, py: Python<'_>, names: std::collections::HashSet<String>) -> PyResult<()> {
        Self::ask(py, || {
            self.change(|index| index.retain(|entry| !names.contains(&entry.name)))
        })
    }
}

#[pyfunction]
pub fn index<'py>(
    set: Vec<Held>,
    output: PathBuf,
    tag: Option<String>,
    labels: Option<GivenLabels>,
    prune: bool,
    job: Job<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let settings = IndexSettings {
        tag,
        labels: labels.map(Into::into),
        prune,
    };
    let indexed =
        job.run(move |listener| milpdist::index(&sources(&set), &output, &settings, listener))?;
    Ok(pythonize(job.py(), &indexed)?)
}

/// A closed file that holds `bytes`, and is removed when it is dropped.
fn temporary(bytes: &[u8]) -> Result<tempfile::TempPath, Error> {
    let mut file = tempfile::NamedTempFile::<File>::new().map_err(in_temporary_folder)?;
    file.write_all(bytes).map_err(in_temporary_folder)?;
    Ok(file.into_temp_path())
}

fn in_temporary_folder(cause: std::io::Error) -> Error {
    Error::Write {
        path: std::env::temp_dir(),
        cause,
    }
}
