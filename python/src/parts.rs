//! A model in NumPy arrays, as the package's `Parts` holds it.

use std::borrow::Cow;
use std::fmt::Display;

use milpdist::io::{self, Indicator, Matrix, Order, RowKind, Sense, Sos, SosKind, VariableKind};
use milpdist::normal::{self, Compressed, Formulation, ModelView, Variables};
use milpdist::{AnyForm, MetricKind, Model, Size};
use numpy::{PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{ModelError, text};

/// The kinds of variable, in the order of SciPy's `integrality`.
pub const KINDS: [VariableKind; 4] = [
    VariableKind::Continuous,
    VariableKind::Integer,
    VariableKind::SemiContinuous,
    VariableKind::SemiInteger,
];

type Numbers<'py> = PyReadonlyArray1<'py, f64>;

#[derive(FromPyObject)]
pub struct Parts<'py> {
    costs: Numbers<'py>,
    lower: Numbers<'py>,
    upper: Numbers<'py>,
    integrality: Numbers<'py>,
    row_lower: Numbers<'py>,
    row_upper: Numbers<'py>,
    by_rows: bool,
    pattern: Pattern<'py>,
    values: Numbers<'py>,
    maximize: bool,
    offset: f64,
    /// Row, column, and whether the row holds when that variable is 1.
    indicators: Vec<(usize, usize, bool)>,
    /// Order, and each member's column and weight.
    sets: Vec<(u8, Vec<(usize, f64)>)>,
    lazy: Vec<usize>,
    cuts: Vec<usize>,
    name: PyBackedBytes,
    variable_names: Vec<PyBackedBytes>,
    row_names: Vec<PyBackedBytes>,
}

/// The starts and the indices of the compressed matrix.
#[derive(FromPyObject)]
enum Pattern<'py> {
    Narrow(PyReadonlyArray1<'py, i32>, PyReadonlyArray1<'py, i32>),
    Wide(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, i64>),
}

/// Evaluates an expression on the two slices of a [`Pattern`], whichever their type.
macro_rules! with_pattern {
    ($pattern:expr, |$starts:ident, $indices:ident| $body:expr) => {
        match $pattern {
            Pattern::Narrow(starts, indices) => {
                let ($starts, $indices) = (starts.as_slice()?, indices.as_slice()?);
                $body
            }
            Pattern::Wide(starts, indices) => {
                let ($starts, $indices) = (starts.as_slice()?, indices.as_slice()?);
                $body
            }
        }
    };
}

impl Parts<'_> {
    /// The size and the form, from the arrays where they lie. It is `None` if the model has
    /// anything but ordinary rows and continuous and integer variables.
    pub fn form(&self, py: Python<'_>, kind: MetricKind) -> PyResult<Option<(Size, AnyForm)>> {
        let integrality = self.for_each_variable("integrality", &self.integrality)?;
        let is_plain =
            (integrality.iter()).fold(true, |all, &it| all & ((it == 0.0) | (it == 1.0)));
        if !is_plain || self.indicators.len() + self.sets.len() + self.cuts.len() > 0 {
            return Ok(None);
        }
        let variables = Variables {
            sense: self.sense(),
            costs: self.costs.as_slice()?,
            lower: &self.for_each_variable("bounds", &self.lower)?,
            upper: &self.for_each_variable("bounds", &self.upper)?,
            integer: &Vec::from_iter(integrality.iter().map(|&it| it == 1.0)),
        };
        let (lower, upper) = (self.row_lower.as_slice()?, self.row_upper.as_slice()?);
        let (values, offset) = (self.values.as_slice()?, self.offset);
        let form: Result<_, normal::Error> = with_pattern!(&self.pattern, |starts, indices| {
            let matrix = match self.order() {
                Order::Rows => Compressed::by_rows(starts, indices, values),
                Order::Columns => Compressed::by_columns(starts, indices, values),
            };
            py.detach(|| {
                let view = ModelView::new(variables, lower, upper, matrix)?.with_offset(offset)?;
                Ok((view.size(), kind.form(&view)?))
            })
        });
        form.map(Some).map_err(invalid)
    }

    /// A copy, checked.
    pub fn model(&self, py: Python<'_>) -> PyResult<Model> {
        let (costs, row_lower) = (self.costs.to_vec()?, self.row_lower.to_vec()?);
        let (order, values) = (self.order(), self.values.as_slice()?);
        let width = if self.by_rows {
            costs.len()
        } else {
            row_lower.len()
        };
        let matrix = with_pattern!(&self.pattern, |starts, indices| {
            py.detach(|| Matrix::new(order, width, starts, indices, values))
        });
        let indicator = |&(row, column, active)| Indicator {
            row,
            column,
            active,
        };
        let set = |(order, members): &(u8, Vec<_>)| Sos {
            name: Vec::new(),
            kind: if *order == 1 {
                SosKind::One
            } else {
                SosKind::Two
            },
            members: members.clone(),
        };
        let parts = io::Parts {
            name: self.name.to_vec(),
            sense: self.sense(),
            offset: self.offset,
            column_lower: self.for_each_variable("bounds", &self.lower)?.into(),
            column_upper: self.for_each_variable("bounds", &self.upper)?.into(),
            kinds: self.kinds()?,
            column_names: self.variable_names.iter().collect(),
            row_kinds: self.row_kinds(row_lower.len())?,
            row_upper: self.row_upper.to_vec()?,
            row_names: self.row_names.iter().collect(),
            matrix: matrix.map_err(invalid)?,
            indicators: self.indicators.iter().map(indicator).collect(),
            sos: self.sets.iter().map(set).collect(),
            costs,
            row_lower,
            ..io::Parts::default()
        };
        py.detach(|| Model::new(parts)).map_err(invalid)
    }

    fn sense(&self) -> Sense {
        if self.maximize {
            Sense::Maximize
        } else {
            Sense::Minimize
        }
    }

    fn order(&self) -> Order {
        if self.by_rows {
            Order::Rows
        } else {
            Order::Columns
        }
    }

    /// As in SciPy, one number stands for every variable.
    fn for_each_variable<'a>(
        &self,
        name: &str,
        given: &'a Numbers<'_>,
    ) -> PyResult<Cow<'a, [f64]>> {
        let count = self.costs.as_slice()?.len();
        match given.as_slice()? {
            numbers if numbers.len() == count => Ok(numbers.into()),
            &[number] => Ok(vec![number; count].into()),
            numbers => Err(invalid(format_args!(
                "`{name}` has {} numbers, and there are {count} variables",
                numbers.len()
            ))),
        }
    }

    fn kinds(&self) -> PyResult<Vec<VariableKind>> {
        let kind = |&code: &f64| {
            let kind = KINDS
                .get(code as usize)
                .filter(|_| code >= 0.0 && code.fract() == 0.0);
            (kind.copied()).ok_or_else(|| {
                invalid(format_args!(
                    "`integrality` must be 0, 1, 2 or 3, not {code}"
                ))
            })
        };
        let codes = self.for_each_variable("integrality", &self.integrality)?;
        codes.iter().map(kind).collect()
    }

    fn row_kinds(&self, count: usize) -> PyResult<Vec<RowKind>> {
        let mut kinds = vec![RowKind::Ordinary; count];
        for (rows, kind) in [(&self.lazy, RowKind::Lazy), (&self.cuts, RowKind::UserCut)] {
            for &row in rows {
                let unknown = || invalid(io::ModelError::UnknownRow(row));
                *kinds.get_mut(row).ok_or_else(unknown)? = kind;
            }
        }
        Ok(kinds)
    }
}

fn invalid(cause: impl Display) -> PyErr {
    ModelError::new_err(text(cause))
}
