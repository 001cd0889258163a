//! Forms as Python objects.

use std::sync::Arc;

use milpdist::{MetricChoice, MetricKind, NamedForm};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};

use crate::error::{InputError, text};
use crate::job::Job;
use crate::parts::Parts;
use crate::settings::{choice, kind};
use crate::source::{Held, sources};

/// Two forms with up to this many templates each are compared within a millisecond or so.
const SMALL: usize = 128;

/// The first byte of a pickled form.
const PICKLE_VERSION: u8 = 1;

/// A model reduced to what its distances under one metric need.
///
/// It is small and immutable, and can be pickled and hashed. Two forms are equal when the metric
/// sees no difference between them, whatever their names and sizes.
#[pyclass(frozen, module = "milpdist")]
pub struct Form {
    pub named: Arc<NamedForm>,
    is_small: bool,
}

impl From<NamedForm> for Form {
    fn from(named: NamedForm) -> Self {
        Self {
            is_small: named.form.num_templates() <= SMALL,
            named: Arc::new(named),
        }
    }
}

#[pymethods]
impl Form {
    /// The name of its file, or the name that its model had in a set, or else None.
    #[getter]
    fn name(&self) -> Option<&str> {
        Some(self.named.file.as_str()).filter(|name| !name.is_empty())
    }

    /// The metric that it serves.
    #[getter]
    fn metric(&self) -> &'static str {
        self.named.form.kind().name()
    }

    /// The hash that equal forms share, as 32 hexadecimal digits.
    #[getter]
    fn fingerprint(&self) -> String {
        self.named.form.fingerprint().to_string()
    }

    /// The rows of its model.
    #[getter]
    fn rows(&self) -> u64 {
        self.named.size.rows
    }

    /// The variables of its model.
    #[getter]
    fn columns(&self) -> u64 {
        self.named.size.columns
    }

    /// The nonzeros of its model.
    #[getter]
    fn nonzeros(&self) -> u64 {
        self.named.size.nonzeros
    }

    fn __eq__(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.named.form.kind(), it.named.form.fingerprint());
        key(self) == key(other)
    }

    fn __hash__(&self) -> u64 {
        self.named.form.fingerprint().0 as u64
    }

    fn __str__(&self) -> String {
        self.named.form.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let of = (self.name()).map_or(String::new(), |name| {
            format!(" of {:?}", PyString::new(py, name))
        });
        format!("<{} Form{of}: {}>", self.metric(), self.named.size)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        let NamedForm { file, size, form } = &*self.named;
        let fields = (
            PICKLE_VERSION,
            form.kind(),
            form.kind().revision(),
            file,
            size,
            form,
        );
        let bytes =
            postcard::to_stdvec(&fields).map_err(|error| InputError::new_err(text(error)))?;
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (PyBytes::new(py, &bytes),),
        ))
    }

    #[classmethod]
    fn _restore(_: &Bound<'_, PyType>, pickled: &[u8]) -> PyResult<Self> {
        let refusal = |problem| InputError::new_err(format!("this pickled form {problem}"));
        let damaged = |_| refusal("is damaged");
        let Some(fields) = pickled.strip_prefix(&[PICKLE_VERSION]) else {
            return Err(refusal("is damaged, or is from a later release"));
        };
        let ((kind, revision), rest): ((MetricKind, u32), _) =
            postcard::take_from_bytes(fields).map_err(damaged)?;
        if revision != kind.revision() {
            return Err(refusal(
                "follows other rules than this release; make it again",
            ));
        }
        let (file, size, form) = postcard::from_bytes(rest).map_err(damaged)?;
        Ok(NamedForm { file, size, form }.into())
    }
}

#[pyfunction]
pub fn form(
    source: Held,
    #[pyo3(from_py_with = kind)] kind: MetricKind,
    job: Job<'_>,
) -> PyResult<Form> {
    job.run(move |listener| milpdist::form(&source.source(), kind, listener).map(Form::from))
}

#[pyfunction]
pub fn forms(
    set: Vec<Held>,
    #[pyo3(from_py_with = kind)] kind: MetricKind,
    job: Job<'_>,
) -> PyResult<Vec<Form>> {
    job.run(move |listener| {
        let forms = milpdist::forms(&sources(&set), kind, listener)?;
        Ok(forms.into_iter().map(Form::from).collect())
    })
}

/// The form of arrays that are not copied, or None if the form needs a `Model`.
#[pyfunction]
pub fn form_of_parts(
    py: Python<'_>,
    parts: Parts<'_>,
    #[pyo3(from_py_with = kind)] kind: MetricKind,
) -> PyResult<Option<Form>> {
    let form = parts.form(py, kind)?;
    Ok(form.map(|(size, form)| {
        NamedForm {
            file: String::new(),
            size,
            form,
        }
        .into()
    }))
}

/// The distance between two small forms of this metric, or None if it needs a job. Such a distance
/// takes less time than waking a thread does.
#[pyfunction]
pub fn small_distance(
    a: &Form,
    b: &Form,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
) -> Option<f64> {
    let is_quick = a.is_small && b.is_small && a.named.form.kind() == choice.kind;
    is_quick.then(|| a.named.form.distance(&choice.metric, &b.named.form).ok())?
}
