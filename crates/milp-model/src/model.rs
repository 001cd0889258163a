//! The checked model.

use bstr::BStr;

use crate::{Indicator, Matrix, ModelError, Parts, RowKind, Sense, Sos, VariableKind};

/// A mixed-integer linear program:
///
/// ```text
/// minimise or maximise   costs · x + offset
/// subject to             row_lower    ≤ matrix · x ≤ row_upper
///                        column_lower ≤     x      ≤ column_upper
/// ```
///
/// Nothing is cleaned up: empty rows, empty columns, tiny coefficients and crossed bounds are all
/// kept. These always hold:
///
/// - Every slice has one item for each row, or for each column, and every index is in range.
/// - Costs, the offset and the weights of sets are finite.
/// - Bounds and sides are never NaN. A missing one is a true infinity, and a finite one is below
///   10²⁰ in size.
/// - Indicators are sorted by row, and a row has at most one.
///
/// Names are bytes, since files come in many encodings. A [`BStr`] prints, and compares with a
/// `str`. A name may be empty or repeated: LP files need not label their rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model(Parts);

impl Model {
    /// Checks `parts`. Bounds and sides of 10²⁰ or more in size become infinite, indicators are
    /// sorted, and names and row kinds that were left empty are filled in.
    ///
    /// # Errors
    ///
    /// If `parts` breaks one of the invariants listed on [`Model`]. The first fault is reported.
    pub fn new(mut parts: Parts) -> Result<Self, ModelError> {
        parts.normalize();
        parts.check()?;
        Ok(Self(parts))
    }

    /// All its arrays.
    pub fn parts(&self) -> &Parts {
        &self.0
    }

    /// Takes it apart, so that a changed model can be made with [`new`](Self::new).
    pub fn into_parts(self) -> Parts {
        self.0
    }

    /// The model's name, which may be empty.
    pub fn name(&self) -> &BStr {
        BStr::new(&self.0.name)
    }

    /// The objective's name, which is `obj` if its source gave none.
    pub fn objective_name(&self) -> &BStr {
        BStr::new(&self.0.objective_name)
    }

    /// Whether to minimise or maximise. The costs are as written in either case.
    pub fn sense(&self) -> Sense {
        self.0.sense
    }

    /// The objective's constant term.
    pub fn offset(&self) -> f64 {
        self.0.offset
    }

    /// The number of rows of every [`RowKind`]. The objective is not a row.
    pub fn num_rows(&self) -> usize {
        self.0.num_rows()
    }

    /// The number of variables.
    pub fn num_columns(&self) -> usize {
        self.0.num_columns()
    }

    /// The number of entries in the matrix.
    pub fn num_nonzeros(&self) -> usize {
        self.0.matrix.values().len()
    }

    /// Each variable's coefficient in the objective.
    pub fn costs(&self) -> &[f64] {
        &self.0.costs
    }

    /// Each variable's lower bound.
    pub fn column_lower(&self) -> &[f64] {
        &self.0.column_lower
    }

    /// Each variable's upper bound.
    pub fn column_upper(&self) -> &[f64] {
        &self.0.column_upper
    }

    /// Each variable's kind.
    pub fn kinds(&self) -> &[VariableKind] {
        &self.0.kinds
    }

    /// Each row's lower side.
    pub fn row_lower(&self) -> &[f64] {
        &self.0.row_lower
    }

    /// Each row's upper side.
    pub fn row_upper(&self) -> &[f64] {
        &self.0.row_upper
    }

    /// Each row's kind.
    pub fn row_kinds(&self) -> &[RowKind] {
        &self.0.row_kinds
    }

    /// The coefficients of all rows, conditional ones and cuts included.
    pub fn matrix(&self) -> &Matrix {
        &self.0.matrix
    }

    /// The conditions on rows, sorted by row.
    pub fn indicators(&self) -> &[Indicator] {
        &self.0.indicators
    }

    /// The condition on a row, if it has one.
    pub fn indicator(&self, row: usize) -> Option<&Indicator> {
        self.0.indicator(row)
    }

    /// The special ordered sets.
    pub fn sos(&self) -> &[Sos] {
        &self.0.sos
    }

    /// The name of a row.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row_name(&self, row: usize) -> &BStr {
        BStr::new(self.0.row_names.get(row))
    }

    /// The name of a variable.
    ///
    /// # Panics
    ///
    /// If there is no such column.
    pub fn column_name(&self, column: usize) -> &BStr {
        BStr::new(self.0.column_names.get(column))
    }
}
