//! A model from which rows and columns are being removed. The matrix itself never changes.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;

use milp_model::{Matrix, Model, RowKind, VariableKind};

use crate::Removed;
use crate::interval::Interval;

pub(crate) struct Row {
    pub sides: Interval,
    /// The sum of [`scatter`] over its remaining columns, and over its condition.
    pub support: u64,
    /// The number of its remaining terms.
    pub len: u32,
    pub is_live: bool,
    pub is_conditional: bool,
    /// Whether it has yet to be compared with the other rows as it now stands.
    pub is_changed: bool,
    /// Whether no row had its support when it was last compared.
    pub is_first: bool,
}

pub(crate) struct Column {
    pub bounds: Interval,
    /// Its cost in the minimised objective.
    pub cost: f64,
    /// The number of its remaining rows.
    pub len: u32,
    pub kind: VariableKind,
    pub is_live: bool,
    /// Whether a special ordered set or an indicator needs it.
    pub is_pinned: bool,
}

impl Column {
    /// Whether the rules may take it out.
    #[inline]
    pub fn is_removable(&self) -> bool {
        self.is_live && !self.is_pinned
    }

    /// Whether it is continuous, in one row and tied to nothing else.
    #[inline]
    pub fn is_continuous_singleton(&self) -> bool {
        self.len == 1 && self.kind == VariableKind::Continuous && self.is_removable()
    }

    /// Keeps only the values within `bounds`.
    #[inline]
    pub fn restrict(&mut self, bounds: Interval) {
        let bounds = if self.kind.is_integer() {
            bounds.whole()
        } else {
            bounds
        };
        self.bounds = self.bounds.intersection(bounds);
        if !bounds.contains_zero() {
            self.make_ordinary();
        }
        self.settle();
    }

    /// Rounds an integer's bounds, and makes a semi-continuous variable with no gap ordinary.
    #[inline]
    fn settle(&mut self) {
        if self.kind.is_integer() {
            self.bounds = self.bounds.whole();
        }
        if self.kind.is_semi() {
            if self.bounds.is_empty() {
                self.bounds = Interval::new(0.0, 0.0);
            }
            if self.bounds.contains_zero() {
                self.make_ordinary();
            }
        }
    }

    fn make_ordinary(&mut self) {
        self.kind = match self.kind.is_integer() {
            true => VariableKind::Integer,
            false => VariableKind::Continuous,
        };
    }

    /// The least and the greatest of its values.
    pub fn range(&self) -> (f64, f64) {
        let (lower, upper) = self.bounds.ends();
        match self.kind.is_semi() {
            true => (lower.min(0.0), upper.max(0.0)),
            false => (lower, upper),
        }
    }
}

/// The variables that have a cost.
#[derive(Default)]
pub(crate) struct Costed {
    count: usize,
    /// The exclusive or of their columns, which is the column itself when there is one.
    columns: usize,
}

impl Costed {
    pub fn only(&self) -> Option<usize> {
        (self.count == 1).then_some(self.columns)
    }
}

/// What has changed since each rule last ran. An item may be listed twice, or no longer apply.
#[derive(Default)]
pub(crate) struct Pending {
    /// Rows that are free or have under two terms.
    pub short_rows: Vec<u32>,
    /// Rows that have lost a term.
    pub changed_rows: Vec<u32>,
    /// Columns that are fixed or in no row.
    pub constants: Vec<u32>,
    /// Continuous columns in one row, with no cost and with one.
    pub slacks: Vec<u32>,
    pub costed_singletons: Vec<u32>,
}

pub(crate) struct Reduction<'a> {
    pub model: &'a Model,
    pub by_rows: Cow<'a, Matrix>,
    /// Built on first use, since most models that come by rows never need it.
    by_columns: OnceCell<Cow<'a, Matrix>>,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    /// For each pinned column, how many sets and remaining indicator rows need it.
    pins: BTreeMap<usize, usize>,
    pub costed: Costed,
    /// The constant term of the minimised objective.
    pub constant: f64,
    pub pending: Pending,
    /// For each merge, the row that was kept and the row that went into it.
    pub merged: Vec<(u32, u32)>,
    /// The removed rows that no values satisfy.
    pub contradictions: Vec<usize>,
    /// Whether a removed row or column has shown the model to be infeasible.
    pub is_contradicted: bool,
    pub removed: Removed,
}

/// Spreads a number over 64 bits, so that sums over different sets seldom agree.
#[inline]
pub(crate) fn scatter(number: u64) -> u64 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32)
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        .rotate_left(32)
}

impl<'a> Reduction<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (by_rows, sign) = (model.matrix().by_rows(), model.sense().sign());
        let mut lengths = vec![0; model.num_columns()];
        let row = |(i, (columns, _)): (usize, (&[u32], _))| Row {
            sides: match model.row_kinds()[i] {
                RowKind::UserCut => Interval::new(f64::NEG_INFINITY, f64::INFINITY),
                _ => Interval::new(model.row_lower()[i], model.row_upper()[i]),
            },
            support: columns.iter().fold(0, |support, &j| {
                lengths[j as usize] += 1;
                scatter(j.into()).wrapping_add(support)
            }),
            len: columns.len() as u32,
            is_live: true,
            is_conditional: false,
            is_changed: true,
            is_first: false,
        };
        let rows = by_rows.lanes().enumerate().map(row).collect();
        let column = |(j, len): (usize, u32)| {
            let mut column = Column {
                bounds: Interval::new(model.column_lower()[j], model.column_upper()[j]),
                cost: 0.0,
                len,
                kind: model.kinds()[j],
                is_live: true,
                is_pinned: false,
            };
            column.settle();
            column
        };
        let mut reduction = Self {
            model,
            by_rows,
            by_columns: OnceCell::new(),
            rows,
            columns: lengths.into_iter().enumerate().map(column).collect(),
            pins: BTreeMap::new(),
            costed: Costed::default(),
            constant: sign * model.offset(),
            pending: Pending::default(),
            merged: Vec::new(),
            contradictions: Vec::new(),
            is_contradicted: false,
            removed: Removed::default(),
        };
        reduction.note_conditions();
        for (j, &cost) in model.costs().iter().enumerate() {
            reduction.set_cost(j, sign * cost);
            reduction.review_column(j);
        }
        (0..model.num_rows()).for_each(|i| reduction.review_row(i));
        reduction
    }

    fn note_conditions(&mut self) {
        for indicator in self.model.indicators() {
            // The high bits are set so that a condition never hashes like a column.
            let condition = (1 + u64::from(indicator.active)) << 32 | indicator.column as u64;
            let row = &mut self.rows[indicator.row];
            row.is_conditional = true;
            row.support = row.support.wrapping_add(scatter(condition));
        }
        let indicators = self.model.indicators().iter().map(|it| it.column);
        let members = self.model.sos().iter().flat_map(|set| &set.members);
        for j in indicators.chain(members.map(|&(j, _)| j)) {
            *self.pins.entry(j).or_default() += 1;
            self.columns[j].is_pinned = true;
        }
    }

    /// The length of a row with its removed terms, which is what it costs to go through it.
    pub fn original_len(&self, row: usize) -> usize {
        self.by_rows.lane(row).0.len()
    }

    /// The remaining columns of a row, with their weights.
    #[inline]
    pub fn terms(&self, row: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let is_whole = self.rows[row].len as usize == self.original_len(row);
        entries(&self.by_rows, row).filter(move |&(j, _)| is_whole || self.columns[j].is_live)
    }

    /// The remaining rows of a column, with its weights in them.
    #[inline]
    pub fn uses(&self, column: usize) -> impl Iterator<Item = (usize, f64)> {
        let by_columns = (self.by_columns).get_or_init(|| self.model.matrix().by_columns());
        entries(by_columns, column).filter(|&(i, _)| self.rows[i].is_live)
    }

    #[inline]
    pub fn set_cost(&mut self, column: usize, cost: f64) {
        let old = std::mem::replace(&mut self.columns[column].cost, cost + 0.0);
        if (old == 0.0) != (cost == 0.0) {
            self.costed.columns ^= column;
            self.costed.count =
                self.costed.count + usize::from(old == 0.0) - usize::from(cost == 0.0);
        }
    }

    /// Lists a row for the rule that may now apply to it.
    #[inline]
    pub fn review_row(&mut self, row: usize) {
        let Row { sides, len, .. } = self.rows[row];
        if len < 2 || sides.is_free() {
            self.pending.short_rows.push(row as u32);
        }
    }

    /// Lists a column for the rule that may now apply to it.
    #[inline]
    pub fn review_column(&mut self, j: usize) {
        let column = &self.columns[j];
        if column.len == 0 || column.bounds.point().is_some() {
            self.pending.constants.push(j as u32);
        } else if column.is_continuous_singleton() {
            match column.cost == 0.0 {
                true => self.pending.slacks.push(j as u32),
                false => self.pending.costed_singletons.push(j as u32),
            }
        }
    }

    pub fn remove_row(&mut self, row: usize) {
        self.rows[row].is_live = false;
        for at in 0..self.original_len(row) {
            let j = self.by_rows.lane(row).0[at] as usize;
            let column = &mut self.columns[j];
            column.len -= 1;
            if column.is_live && column.len < 2 {
                self.review_column(j);
            }
        }
        if self.rows[row].is_conditional
            && let Some(indicator) = self.model.indicator(row)
            && let Some(pins) = self.pins.get_mut(&indicator.column)
        {
            *pins -= 1;
            self.columns[indicator.column].is_pinned = *pins > 0;
            self.review_column(indicator.column);
        }
    }

    /// Removes a column, and gives each of its rows the sides that are left without it.
    pub fn remove_column(
        &mut self,
        column: usize,
        sides: impl IntoIterator<Item = (usize, Interval)>,
    ) {
        self.columns[column].is_live = false;
        self.set_cost(column, 0.0);
        for (i, sides) in sides {
            let row = &mut self.rows[i];
            row.sides = sides;
            row.len -= 1;
            row.support = row.support.wrapping_sub(scatter(column as u64));
            if !std::mem::replace(&mut row.is_changed, true) {
                self.pending.changed_rows.push(i as u32);
            }
            self.review_row(i);
        }
    }
}

#[inline]
fn entries(matrix: &Matrix, lane: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
    let (indices, values) = matrix.lane(lane);
    indices
        .iter()
        .zip(values)
        .map(|(&index, &value)| (index as usize, value))
}
