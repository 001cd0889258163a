//! The distances between all pairs.

use std::io;

use milp_metric::{Form, with_form};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::Detail;
use crate::memory::reserve;
use crate::set::{load_set, prepare};
use crate::{Listener, MetricChoice, Source};

/// The names of a matrix's rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Axes {
    /// The instance of each row.
    pub rows: Vec<String>,
    /// The instance of each column.
    pub columns: Vec<String>,
}

/// A whole matrix of distances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matrix {
    /// Its rows and columns.
    #[serde(flatten)]
    pub axes: Axes,
    /// Its cells, row by row.
    pub distances: Vec<f64>,
}

/// The distance from each instance of `sources` to each of `against`, or to each of `sources` if
/// `against` is empty.
pub fn matrix(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Matrix> {
    let mut distances = Vec::new();
    let axes = with_form!(choice.kind, F => stream::<F>(sources, against, choice, listener, &mut |axes, first, cells| {
        if first == 0 {
            distances = reserve(axes.rows.len() as u64 * axes.columns.len() as u64)?;
        }
        distances.extend_from_slice(cells);
        Ok(())
    }))?;
    Ok(Matrix { axes, distances })
}

/// As [`matrix`], in bounded memory. `sink` gets the axes, the number of a row, and the cells of
/// one or more whole rows from there on, in order.
pub fn matrix_each(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    choice: MetricChoice,
    listener: &dyn Listener,
    mut sink: impl FnMut(&Axes, usize, &[f64]) -> io::Result<()>,
) -> Result<Axes> {
    let mut sink =
        |axes: &Axes, first, cells: &[f64]| sink(axes, first, cells).map_err(Error::Sink);
    with_form!(choice.kind, F => stream::<F>(sources, against, choice, listener, &mut sink))
}

type Sink<'a> = dyn FnMut(&Axes, usize, &[f64]) -> Result<()> + 'a;

fn stream<F: Form>(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    choice: MetricChoice,
    listener: &dyn Listener,
    sink: &mut Sink<'_>,
) -> Result<Axes> {
    let load = |sources| -> Result<_> {
        let instances = load_set::<F>(sources, Detail::Name, listener)?;
        Ok((
            instances.names(),
            prepare(instances.values.iter().collect(), listener)?,
        ))
    };
    let first = load(sources)?;
    let second = (!against.is_empty()).then(|| load(against)).transpose()?;
    let ((row_names, rows), (column_names, columns)) = (&first, second.as_ref().unwrap_or(&first));
    let axes = Axes {
        rows: row_names.clone(),
        columns: column_names.clone(),
    };
    rows.try_stream(&choice.metric, columns, listener, |first, cells| {
        sink(&axes, first, cells)
    })??;
    Ok(axes)
}
