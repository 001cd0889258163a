//! The model that every reader gives and every writer takes.

use bstr::BStr;

use crate::lanes::Lanes;
use crate::matrix::{Matrix, Order};
use crate::names::Names;

/// Whether the objective is to be made small or large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sense {
    /// Smaller is better.
    #[default]
    Minimize,
    /// Larger is better.
    Maximize,
}

/// The values that a variable may take. A binary variable is an integer one within `[0, 1]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VariableKind {
    /// Any number within its bounds.
    #[default]
    Continuous,
    /// Any integer within its bounds.
    Integer,
    /// Zero, or any number within its bounds.
    SemiContinuous,
    /// Zero, or any integer within its bounds.
    SemiInteger,
}

impl VariableKind {
    /// Whether this is [`Integer`](Self::Integer) or [`SemiInteger`](Self::SemiInteger).
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::SemiInteger)
    }

    /// Whether zero is allowed besides the values within the bounds.
    #[inline]
    pub fn is_semi(self) -> bool {
        matches!(self, Self::SemiContinuous | Self::SemiInteger)
    }

    pub(crate) fn make_integer(&mut self) {
        *self = if self.is_semi() {
            Self::SemiInteger
        } else {
            Self::Integer
        };
    }

    pub(crate) fn make_semi(&mut self) {
        *self = if self.is_integer() {
            Self::SemiInteger
        } else {
            Self::SemiContinuous
        };
    }
}

/// The part that a row plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RowKind {
    /// A constraint.
    #[default]
    Ordinary,
    /// A constraint that a solver may leave out until it is violated.
    Lazy,
    /// A hint that the constraints imply, and so no part of the model proper.
    UserCut,
}

/// Makes a row conditional on a binary variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Indicator {
    /// The conditional row.
    pub row: usize,
    /// The variable that switches it.
    pub column: usize,
    /// True if the row holds when the variable is 1, and false if when it is 0.
    pub active: bool,
}

/// The rule of a special ordered set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SosKind {
    /// At most one member is not zero.
    One,
    /// At most two members are not zero, and they are neighbours by weight.
    Two,
}

/// A special ordered set.
#[derive(Clone, Debug, PartialEq)]
pub struct Sos {
    /// Its name, which may be empty.
    pub name: Vec<u8>,
    /// Its rule.
    pub kind: SosKind,
    /// The column and the weight of each member.
    pub members: Vec<(usize, f64)>,
}

/// A mixed-integer linear program:
///
/// ```text
/// minimise or maximise   costs · x + offset
/// subject to             row_lower    ≤ matrix · x ≤ row_upper
///                        column_lower ≤     x      ≤ column_upper
/// ```
///
/// It is what its source said, untidied: empty rows, empty columns, tiny coefficients and crossed
/// bounds are all kept. These always hold:
///
/// - Every slice has one item for each row, or for each column, and every index is in range.
/// - Costs, the offset and the weights of sets are finite.
/// - Bounds and sides are never NaN. A missing one is a true infinity, and a finite one is below
///   10²⁰ in size.
/// - Indicators are sorted by row, and a row has at most one.
///
/// Names are bytes, since files come in many encodings. A [`BStr`] prints, and compares with a
/// `str`. A name may be empty or repeated: LP files need not label their rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) name: Vec<u8>,
    pub(crate) objective_name: Vec<u8>,
    pub(crate) sense: Sense,
    pub(crate) offset: f64,
    pub(crate) costs: Vec<f64>,
    pub(crate) column_lower: Vec<f64>,
    pub(crate) column_upper: Vec<f64>,
    pub(crate) kinds: Vec<VariableKind>,
    pub(crate) column_names: Names,
    pub(crate) row_lower: Vec<f64>,
    pub(crate) row_upper: Vec<f64>,
    pub(crate) row_kinds: Vec<RowKind>,
    pub(crate) row_names: Names,
    pub(crate) matrix: Matrix,
    pub(crate) indicators: Vec<Indicator>,
    pub(crate) sos: Vec<Sos>,
}

/// The model with no name, no rows and no columns.
impl Default for Model {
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
            matrix: Lanes::new(Order::Rows).finish(0),
            indicators: Vec::new(),
            sos: Vec::new(),
        }
    }
}

impl Model {
    /// The model's name, which may be empty.
    pub fn name(&self) -> &BStr {
        BStr::new(&self.name)
    }

    /// The objective's name, which is `obj` if its source gave none.
    pub fn objective_name(&self) -> &BStr {
        BStr::new(&self.objective_name)
    }

    /// Whether to minimise or maximise. The costs are as written in either case.
    pub fn sense(&self) -> Sense {
        self.sense
    }

    /// The objective's constant term.
    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// The number of rows of every [`RowKind`]. The objective is not a row.
    pub fn num_rows(&self) -> usize {
        self.row_kinds.len()
    }

    /// The number of variables.
    pub fn num_columns(&self) -> usize {
        self.kinds.len()
    }

    /// The number of entries in the matrix.
    pub fn num_nonzeros(&self) -> usize {
        self.matrix.values().len()
    }

    /// Each variable's coefficient in the objective.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// Each variable's lower bound.
    pub fn column_lower(&self) -> &[f64] {
        &self.column_lower
    }

    /// Each variable's upper bound.
    pub fn column_upper(&self) -> &[f64] {
        &self.column_upper
    }

    /// Each variable's kind.
    pub fn kinds(&self) -> &[VariableKind] {
        &self.kinds
    }

    /// Each row's lower side.
    pub fn row_lower(&self) -> &[f64] {
        &self.row_lower
    }

    /// Each row's upper side.
    pub fn row_upper(&self) -> &[f64] {
        &self.row_upper
    }

    /// Each row's kind.
    pub fn row_kinds(&self) -> &[RowKind] {
        &self.row_kinds
    }

    /// The coefficients of all rows, conditional ones and cuts included.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The conditions on rows, sorted by row.
    pub fn indicators(&self) -> &[Indicator] {
        &self.indicators
    }

    /// The condition on a row, if it has one.
    pub fn indicator(&self, row: usize) -> Option<&Indicator> {
        let found = self
            .indicators
            .binary_search_by_key(&row, |indicator| indicator.row);
        found.ok().map(|index| &self.indicators[index])
    }

    /// The special ordered sets.
    pub fn sos(&self) -> &[Sos] {
        &self.sos
    }

    /// The name of a row.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row_name(&self, row: usize) -> &BStr {
        BStr::new(self.row_names.get(row))
    }

    /// The name of a variable.
    ///
    /// # Panics
    ///
    /// If there is no such column.
    pub fn column_name(&self, column: usize) -> &BStr {
        BStr::new(self.column_names.get(column))
    }

    /// Adds all that a column has but its name and its entries.
    #[inline]
    pub(crate) fn push_column(&mut self, kind: VariableKind, lower: f64, upper: f64, cost: f64) {
        self.kinds.push(kind);
        self.column_lower.push(lower);
        self.column_upper.push(upper);
        self.costs.push(cost);
    }

    /// Adds all that a row has but its name and its entries.
    #[inline]
    pub(crate) fn push_row(&mut self, kind: RowKind, lower: f64, upper: f64) {
        self.row_kinds.push(kind);
        self.row_lower.push(lower);
        self.row_upper.push(upper);
    }
}

/// A bound or a side as solvers take it: infinite from 10²⁰ up.
#[inline]
pub(crate) fn bound(value: f64) -> f64 {
    if value.abs() >= 1e20 {
        f64::INFINITY.copysign(value)
    } else {
        value
    }
}
