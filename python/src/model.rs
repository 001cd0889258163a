//! Whole models: from arrays, back to arrays, and to files.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use milpdist::io::{Names, RowKind, Sense};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::job::Job;
use crate::parts::{KINDS, Parts};
use crate::source::Held;

/// A checked copy of a model, which a job can take to its threads.
#[pyclass(frozen, module = "milpdist._native")]
pub struct Model(pub Arc<milpdist::Model>);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, parts: Parts<'_>) -> PyResult<Self> {
        Ok(Self(Arc::new(parts.model(py)?)))
    }

    #[staticmethod]
    fn from_or_tools(py: Python<'_>, encoded: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(
            py.detach(|| crate::or_tools::model(encoded))?,
        )))
    }
}

/// The model of a path.
#[pyfunction]
pub fn model(source: Held, job: Job<'_>) -> PyResult<Model> {
    job.run(move |listener| Ok(Model(milpdist::read(&source.source(), listener)?.into())))
}

/// A model's arrays by name, with its matrix in compressed columns.
#[pyfunction]
pub fn read<'py>(source: Held, job: Job<'py>) -> PyResult<Bound<'py, PyDict>> {
    let py = job.py();
    let parts = job.run(move |listener| {
        let mut parts = milpdist::read(&source.source(), listener)?.into_parts();
        if let Cow::Owned(transposed) = parts.matrix.by_columns() {
            parts.matrix = transposed;
        }
        Ok(parts)
    })?;
    let code = |kind| KINDS.iter().take_while(|&other| other != kind).count() as u8;
    let is_cut = |kind: &RowKind| *kind == RowKind::UserCut;
    let names = |names: &Names| Vec::from_iter(names.iter().map(|name| PyBytes::new(py, name)));
    let starts = parts.matrix.starts().iter().map(|&start| start as i64);

    let fields = PyDict::new(py);
    fields.set_item("name", PyBytes::new(py, &parts.name))?;
    fields.set_item("maximize", parts.sense == Sense::Maximize)?;
    fields.set_item("offset", parts.offset)?;
    fields.set_item("indicators", parts.indicators.len())?;
    fields.set_item("sets", parts.sos.len())?;
    fields.set_item("variable_names", names(&parts.column_names))?;
    fields.set_item("row_names", names(&parts.row_names))?;
    fields.set_item(
        "integrality",
        PyArray1::from_iter(py, parts.kinds.iter().map(code)),
    )?;
    fields.set_item(
        "is_cut",
        PyArray1::from_iter(py, parts.row_kinds.iter().map(is_cut)),
    )?;
    fields.set_item("starts", PyArray1::from_iter(py, starts))?;
    fields.set_item("indices", PyArray1::from_slice(py, parts.matrix.indices()))?;
    fields.set_item("values", PyArray1::from_slice(py, parts.matrix.values()))?;
    for (name, numbers) in [
        ("costs", parts.costs),
        ("lower", parts.column_lower),
        ("upper", parts.column_upper),
        ("row_lower", parts.row_lower),
        ("row_upper", parts.row_upper),
    ] {
        fields.set_item(name, PyArray1::from_vec(py, numbers))?;
    }
    Ok(fields)
}

#[pyfunction]
pub fn write(source: Held, path: PathBuf, job: Job<'_>) -> PyResult<()> {
    job.run(move |listener| match &source {
        Held::Model(_, model) => milpdist::write(model, &path, listener),
        _ => milpdist::write(
            &milpdist::read(&source.source(), listener)?,
            &path,
            listener,
        ),
    })
}
