//! The arrays of a model, before they are checked.

use crate::{Indicator, Matrix, ModelError, Names, RowKind, Sense, Sos, VariableKind};

/// A bound or a side of this size or more is infinite, as in every major solver.
pub const INFINITY_FROM: f64 = 1e20;

/// A bound or a side as solvers take it: infinite from [`INFINITY_FROM`] up.
#[inline]
pub fn bound(value: f64) -> f64 {
    if value.abs() >= INFINITY_FROM {
        f64::INFINITY.copysign(value)
    } else {
        value
    }
}

/// The arrays from which [`Model::new`](crate::Model::new) makes a model. `costs` sets the number
/// of columns, and `row_lower` the number of rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts {
    /// The model's name.
    pub name: Vec<u8>,
    /// The objective's name, `obj` by default.
    pub objective_name: Vec<u8>,
    /// Whether to minimise or maximise.
    pub sense: Sense,
    /// The objective's constant term.
    pub offset: f64,
    /// Each variable's coefficient in the objective.
    pub costs: Vec<f64>,
    /// Each variable's lower bound.
    pub column_lower: Vec<f64>,
    /// Each variable's upper bound.
    pub column_upper: Vec<f64>,
    /// Each variable's kind.
    pub kinds: Vec<VariableKind>,
    /// Each variable's name, or nothing for unnamed variables.
    pub column_names: Names,
    /// Each row's lower side.
    pub row_lower: Vec<f64>,
    /// Each row's upper side.
    pub row_upper: Vec<f64>,
    /// Each row's kind, or nothing for ordinary rows.
    pub row_kinds: Vec<RowKind>,
    /// Each row's name, or nothing for unnamed rows.
    pub row_names: Names,
    /// The coefficients of all rows.
    pub matrix: Matrix,
    /// The conditions on rows.
    pub indicators: Vec<Indicator>,
    /// The special ordered sets.
    pub sos: Vec<Sos>,
}

/// No name, no rows and no columns.
impl Default for Parts {
    fn default() -> Self {
        Self {
            name: Vec::new(),
            objective_name: b"obj".to_vec(),
            sense: Sense::Minimize,
            offset: 0.0,
            costs: Vec::new(),
            column_lower: Vec::new(),
            column_upper: Vec::new(),
            kinds: Vec::new(),
            column_names: Names::default(),
            row_lower: Vec::new(),
            row_upper: Vec::new(),
            row_kinds: Vec::new(),
            row_names: Names::default(),
            matrix: Matrix::default(),
            indicators: Vec::new(),
            sos: Vec::new(),
        }
    }
}

impl Parts {
    /// The number of rows.
    #[inline]
    pub fn num_rows(&self) -> usize {
        self.row_lower.len()
    }

    /// The number of variables.
    #[inline]
    pub fn num_columns(&self) -> usize {
        self.costs.len()
    }

    /// The condition on a row, if it has one. The indicators must be sorted by row.
    pub fn indicator(&self, row: usize) -> Option<&Indicator> {
        let found = self
            .indicators
            .binary_search_by_key(&row, |indicator| indicator.row);
        found.ok().map(|index| &self.indicators[index])
    }

    /// Adds a column's kind, bounds and cost. Its name and its entries are added separately.
    #[inline]
    pub fn push_column(&mut self, kind: VariableKind, lower: f64, upper: f64, cost: f64) {
        self.kinds.push(kind);
        self.column_lower.push(lower);
        self.column_upper.push(upper);
        self.costs.push(cost);
    }

    /// Adds a row's kind and sides. Its name and its entries are added separately.
    #[inline]
    pub fn push_row(&mut self, kind: RowKind, lower: f64, upper: f64) {
        self.row_kinds.push(kind);
        self.row_lower.push(lower);
        self.row_upper.push(upper);
    }

    /// Makes room for this many calls of [`push_row`](Self::push_row) and
    /// [`push_column`](Self::push_column).
    pub fn reserve(&mut self, rows: usize, columns: usize) {
        self.row_kinds.reserve(rows);
        self.row_lower.reserve(rows);
        self.row_upper.reserve(rows);
        self.kinds.reserve(columns);
        self.column_lower.reserve(columns);
        self.column_upper.reserve(columns);
        self.costs.reserve(columns);
    }

    /// Frees the spare room of the rows, the columns and the matrix.
    pub fn shrink_to_fit(&mut self) {
        self.row_kinds.shrink_to_fit();
        self.row_lower.shrink_to_fit();
        self.row_upper.shrink_to_fit();
        self.row_names.shrink_to_fit();
        self.kinds.shrink_to_fit();
        self.column_lower.shrink_to_fit();
        self.column_upper.shrink_to_fit();
        self.costs.shrink_to_fit();
        self.column_names.shrink_to_fit();
        self.matrix.starts.shrink_to_fit();
        self.matrix.indices.shrink_to_fit();
        self.matrix.values.shrink_to_fit();
    }

    pub(crate) fn normalize(&mut self) {
        let (rows, columns) = (self.num_rows(), self.num_columns());
        if self.row_kinds.is_empty() {
            self.row_kinds = vec![RowKind::Ordinary; rows];
        }
        for (names, count) in [
            (&mut self.row_names, rows),
            (&mut self.column_names, columns),
        ] {
            if names.is_empty() {
                *names = Names::blank(count);
            }
        }
        for ends in [
            &mut self.column_lower,
            &mut self.column_upper,
            &mut self.row_lower,
            &mut self.row_upper,
        ] {
            ends.iter_mut().for_each(|end| *end = bound(*end));
        }
        self.indicators.sort_by_key(|indicator| indicator.row);
    }

    pub(crate) fn check(&self) -> Result<(), ModelError> {
        self.check_lengths()?;
        if !self.offset.is_finite() {
            return Err(ModelError::Offset);
        }
        let is_infinite = |number: f64| !number.is_finite();
        let column = (position(&self.costs, is_infinite))
            .or_else(|| position(&self.column_lower, f64::is_nan))
            .or_else(|| position(&self.column_upper, f64::is_nan));
        if let Some(column) = column {
            return Err(ModelError::Variable(column));
        }
        let row = (position(&self.row_lower, f64::is_nan))
            .or_else(|| position(&self.row_upper, f64::is_nan))
            .or_else(|| {
                position(self.matrix.values(), is_infinite).map(|at| self.matrix.row_of(at))
            });
        if let Some(row) = row {
            return Err(ModelError::Row(row));
        }
        self.check_conditions()
    }

    fn check_lengths(&self) -> Result<(), ModelError> {
        let (rows, columns) = (self.num_rows(), self.num_columns());
        if u32::try_from(rows.max(columns)).is_err() {
            return Err(ModelError::TooLarge);
        }
        let (matrix_rows, matrix_columns) = self.matrix.shape();
        [
            ("column_lower", self.column_lower.len(), columns),
            ("column_upper", self.column_upper.len(), columns),
            ("kinds", self.kinds.len(), columns),
            ("column_names", self.column_names.len(), columns),
            ("row_upper", self.row_upper.len(), rows),
            ("row_kinds", self.row_kinds.len(), rows),
            ("row_names", self.row_names.len(), rows),
            ("the matrix's rows", matrix_rows, rows),
            ("the matrix's columns", matrix_columns, columns),
        ]
        .into_iter()
        .try_for_each(|(array, found, expected)| ModelError::check_length(array, found, expected))
    }

    fn check_conditions(&self) -> Result<(), ModelError> {
        let mut previous = None;
        for &Indicator { row, column, .. } in &self.indicators {
            if row >= self.num_rows() {
                return Err(ModelError::UnknownRow(row));
            } else if column >= self.num_columns() {
                return Err(ModelError::UnknownVariable(column));
            } else if previous.replace(row) == Some(row) {
                return Err(ModelError::SecondIndicator(row));
            }
        }
        for (number, set) in self.sos.iter().enumerate() {
            for &(column, weight) in &set.members {
                if column >= self.num_columns() {
                    return Err(ModelError::UnknownVariable(column));
                } else if !weight.is_finite() {
                    return Err(ModelError::Weight(number));
                }
            }
        }
        Ok(())
    }
}

/// The position of the first wrong number. It first checks all of them with no early exit, which
/// the compiler vectorises, and searches only if that finds one.
fn position(numbers: &[f64], is_wrong: impl Fn(f64) -> bool) -> Option<usize> {
    let any = numbers
        .iter()
        .fold(false, |any, &number| any | is_wrong(number));
    any.then(|| {
        numbers
            .iter()
            .take_while(|&&number| !is_wrong(number))
            .count()
    })
}
