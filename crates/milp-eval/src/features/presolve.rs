//! Rows and variables as the features see them, with one-term rows as bounds and fixed variables
//! as constants.

use std::borrow::Cow;

use milp_io::{Matrix, Model, RowKind};

/// Numbers this close are equal, as in SCIP.
pub(super) const EPSILON: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Binary,
    Integer,
    Continuous,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub kind: Kind,
    pub lower: f64,
    pub upper: f64,
    /// Its cost in the minimised objective.
    pub cost: f64,
}

impl Variable {
    /// Column `j` of `model`, within these bounds.
    pub fn new(model: &Model, j: usize, mut lower: f64, mut upper: f64) -> Self {
        let mut kind = Kind::Continuous;
        if model.kinds()[j].is_integer() {
            (lower, upper) = ((lower - EPSILON).ceil(), (upper + EPSILON).floor());
            kind = if lower >= 0.0 && upper <= 1.0 {
                Kind::Binary
            } else {
                Kind::Integer
            };
        }
        Self {
            kind,
            lower,
            upper,
            cost: model.sense().sign() * model.costs()[j],
        }
    }

    fn is_fixed(&self) -> bool {
        self.lower == self.upper && self.lower.is_finite()
    }
}

/// A row without its fixed variables, in a direction that does not depend on how it was written.
#[derive(Default)]
pub(super) struct Row {
    pub lower: f64,
    pub upper: f64,
    pub weights: Vec<f64>,
    /// How many of its variables are of each [`Kind`].
    pub kinds: [usize; 3],
    /// Whether none of its variables can be negative.
    pub non_negative: bool,
}

/// Whether a row should be negated, by SCIP's rules in SCIP's order. The upper side should be
/// non-negative; failing a decision, finite and the larger in magnitude; and failing that, most
/// weights should be positive.
pub(super) fn is_reversed(lower: f64, upper: f64, is_mostly_negative: impl Fn() -> bool) -> bool {
    if lower > EPSILON || upper < -EPSILON {
        upper < 0.0
    } else if lower.is_infinite() || upper.is_infinite() {
        lower.is_finite()
    } else if upper != -lower {
        upper < -lower
    } else {
        is_mostly_negative()
    }
}

impl Row {
    fn orient(&mut self) {
        let negatives = || self.weights.iter().filter(|&&weight| weight < 0.0).count();
        if is_reversed(self.lower, self.upper, || {
            2 * negatives() > self.weights.len()
        }) {
            (self.lower, self.upper) = (-self.upper, -self.lower);
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = -*weight);
        }
    }
}

/// A model whose one-term rows are bounds, and whose fixed variables are constants.
pub(super) struct Presolved<'a> {
    model: &'a Model,
    matrix: Cow<'a, Matrix>,
    variables: Vec<Variable>,
    /// For each row, whether it is left out: a user cut, or a one-term row that became a bound.
    dropped: Vec<bool>,
}

impl<'a> Presolved<'a> {
    pub fn new(model: &'a Model) -> Self {
        let matrix = model.matrix().by_rows();
        let (mut lower, mut upper) = (model.column_lower().to_vec(), model.column_upper().to_vec());
        for (j, _) in model
            .kinds()
            .iter()
            .enumerate()
            .filter(|(_, kind)| kind.is_semi())
        {
            (lower[j], upper[j]) = (lower[j].min(0.0), upper[j].max(0.0));
        }
        let mut dropped: Vec<bool> = model
            .row_kinds()
            .iter()
            .map(|&kind| kind == RowKind::UserCut)
            .collect();
        for (i, lane) in matrix.lanes().enumerate() {
            if let (&[j], &[weight]) = lane
                && !dropped[i]
                && model.indicator(i).is_none()
            {
                let (a, b) = (model.row_lower()[i] / weight, model.row_upper()[i] / weight);
                let j = j as usize;
                (lower[j], upper[j]) = (lower[j].max(a.min(b)), upper[j].min(a.max(b)));
                dropped[i] = true;
            }
        }

        let variable = |j: usize| Variable::new(model, j, lower[j], upper[j]);
        let variables = (0..model.num_columns()).map(variable).collect();
        Self {
            model,
            matrix,
            variables,
            dropped,
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable> + Clone {
        self.variables
            .iter()
            .filter(|variable| !variable.is_fixed())
    }

    pub fn for_each_row(&self, mut visit: impl FnMut(&mut Row)) {
        let mut row = Row::default();
        for (i, (columns, weights)) in self.matrix.lanes().enumerate() {
            if self.dropped[i] {
                continue;
            }
            row.weights.clear();
            (row.kinds, row.non_negative) = ([0; 3], true);
            let mut constant = 0.0;
            for (&j, &weight) in columns.iter().zip(weights) {
                let variable = &self.variables[j as usize];
                if variable.is_fixed() {
                    constant += weight * variable.lower;
                } else {
                    row.weights.push(weight);
                    row.kinds[variable.kind as usize] += 1;
                    row.non_negative &= variable.lower >= 0.0;
                }
            }
            row.lower = self.model.row_lower()[i] - constant;
            row.upper = self.model.row_upper()[i] - constant;
            row.orient();
            visit(&mut row);
        }
    }
}
