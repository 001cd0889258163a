//! The entries behind the package's `Index`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use milpdist::metric::{Entry, IndexError};
use milpdist::{Error, IndexSettings};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::pythonize;

use crate::error::exception;
use crate::job::Job;
use crate::settings::GivenLabels;
use crate::source::{Held, sources};

/// An entry's name, rows, columns, nonzeros and tag.
type Row = (String, u64, u64, u64, Option<String>);

/// A handle on some entries. A change goes to a copy if another handle, such as a running job's,
/// shares them. The package's lock keeps two threads from using one handle at once.
#[pyclass(module = "milpdist._native")]
#[derive(Default)]
pub struct Index(pub Arc<milpdist::Index>);

impl Index {
    fn change(
        &mut self,
        py: Python<'_>,
        change: impl FnOnce(&mut milpdist::Index) -> Result<(), IndexError> + Send,
    ) -> PyResult<()> {
        let outcome = py.detach(|| {
            if let Some(index) = Arc::get_mut(&mut self.0) {
                return change(index);
            }
            let mut copy = self.0.to_memory()?;
            change(&mut copy).map(|()| self.0 = Arc::new(copy))
        });
        raising(py, outcome)
    }
}

#[pymethods]
impl Index {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// A new index of `set`, and the warnings.
    #[staticmethod]
    fn build(
        set: Vec<Held>,
        tag: Option<String>,
        labels: Option<GivenLabels>,
        job: Job<'_>,
    ) -> PyResult<(Self, Vec<String>)> {
        let settings = IndexSettings {
            tag,
            labels: labels.map(Into::into),
            prune: false,
        };
        job.run(move |listener| {
            let (index, indexed) = milpdist::build_index(&sources(&set), &settings, listener)?;
            Ok((Self(index.into()), indexed.warnings))
        })
    }

    #[staticmethod]
    fn open(path: PathBuf, job: Job<'_>) -> PyResult<Self> {
        job.run(move |_| Ok(Self(milpdist::Index::open(path)?.into())))
    }

    fn save(&self, path: PathBuf, job: Job<'_>) -> PyResult<()> {
        let index = self.0.clone();
        job.run(move |_| Ok(index.save(path)?))
    }

    /// The file that `save` would write.
    fn to_bytes(&self, job: Job<'_>) -> PyResult<Vec<u8>> {
        let index = self.0.clone();
        job.run(move |_| {
            let path = temporary(&[])?;
            index.save(&path)?;
            fs::read(&path).map_err(in_temporary_folder)
        })
    }

    #[staticmethod]
    fn from_bytes(bytes: PyBackedBytes, job: Job<'_>) -> PyResult<Self> {
        // The entries go to memory, so that a thousand shards are not a thousand open files.
        job.run(move |_| {
            Ok(Self(
                milpdist::Index::open(temporary(&bytes)?)?
                    .to_memory()?
                    .into(),
            ))
        })
    }

    /// Another handle on the entries as they are now.
    fn share(&self) -> Self {
        Self(self.0.clone())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn find(&self, py: Python<'_>, name: &str) -> PyResult<Option<usize>> {
        raising(py, py.detach(|| self.0.find(name)))
    }

    fn entry(&self, py: Python<'_>, place: usize) -> PyResult<Row> {
        let Entry {
            name, size, tag, ..
        } = raising(py, self.0.entry(place))?;
        Ok((name, size.rows, size.columns, size.nonzeros, tag))
    }

    /// Moves the entries of `other` into this one, or none of them.
    fn absorb(&mut self, py: Python<'_>, other: &mut Self) -> PyResult<()> {
        let other = Arc::try_unwrap(std::mem::take(&mut other.0));
        self.change(py, |index| {
            index.absorb(other.or_else(|shared| shared.to_memory())?)
        })
    }

    fn set_tag(&mut self, py: Python<'_>, place: usize, tag: Option<&str>) -> PyResult<()> {
        self.change(py, |index| index.set_tag(place, tag).map(drop))
    }

    fn remove(&mut self, py: Python<'_>, names: HashSet<String>) -> PyResult<()> {
        self.change(py, |index| {
            index.retain(|entry| !names.contains(&entry.name))
        })
    }
}

fn raising<T>(py: Python<'_>, outcome: Result<T, IndexError>) -> PyResult<T> {
    outcome.map_err(|error| exception(py, error.into()))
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
