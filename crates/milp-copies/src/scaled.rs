//! A model's constraints and objective, each divided by its largest weight.

use std::borrow::Cow;
use std::ops::Range;

use milp_model::{Matrix, Model, RowKind, SosKind};

use crate::hash::{mix, mix_all, signed, sum};
use crate::number::level;

/// Dividing by a number outside this range could overflow or underflow.
const SAFE_DIVISORS: Range<f64> = 1e-100..1e100;

/// What is left of a model once names, the objective's sense and constant, user cuts and free rows
/// are set aside. A lazy row is a constraint like any other, and so is a special ordered set.
pub(crate) struct Scaled<'a> {
    model: &'a Model,
    matrix: Cow<'a, Matrix>,
    /// The members of each set, and the weight that stands for each one's place in it.
    sets: Vec<(Vec<u32>, Vec<f64>)>,
    rows: Vec<Header>,
    /// What the costs are divided by. It is negative in a maximisation.
    pub cost_divisor: f64,
}

struct Header {
    /// A row of the matrix or, past its end, a set.
    source: usize,
    divisor: f64,
    role: Role,
}

/// How a row restricts its variables.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Linear,
    Conditional { column: u32, active: bool },
    Set(SosKind),
}

impl Role {
    /// A code for the role, ignoring which column switches it.
    pub fn code(self) -> u64 {
        match self {
            Self::Linear => 0,
            Self::Conditional { active, .. } => 1 + u64::from(active),
            Self::Set(SosKind::One) => 3,
            Self::Set(SosKind::Two) => 4,
        }
    }

    /// The variable that switches the row.
    pub fn switch(self) -> Option<usize> {
        match self {
            Self::Conditional { column, .. } => Some(column as usize),
            _ => None,
        }
    }
}

/// One constraint: its numbers as written, and what they are to be divided by.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub columns: &'a [u32],
    pub weights: &'a [f64],
    pub sides: [f64; 2],
    pub divisor: f64,
    pub role: Role,
}

impl Row<'_> {
    /// The column and scaled weight of each term.
    #[inline]
    pub fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        let terms = self.columns.iter().zip(self.weights);
        terms.map(|(&column, weight)| (column as usize, weight / self.divisor))
    }

    /// The scaled lower and upper side.
    #[inline]
    pub fn scaled_sides(&self) -> [f64; 2] {
        self.sides.map(|side| side / self.divisor)
    }

    /// The same constraint, with its sign changed.
    pub fn negated(self) -> Self {
        Self {
            sides: [self.sides[1], self.sides[0]],
            divisor: -self.divisor,
            ..self
        }
    }

    /// The hashes of the row and of its negation, given a colour for each column and a class for
    /// the size of each number.
    #[inline]
    pub fn hashes(&self, colors: &[u64], class: impl Fn(f64) -> u64) -> [u64; 2] {
        let term =
            |(column, weight): (usize, f64)| signed(mix(colors[column], class(weight)), weight);
        let terms = sum(self.terms().map(term));
        let role = mix(
            self.role.code(),
            self.role.switch().map_or(0, |j| colors[j]),
        );
        let [lower, upper] = self.scaled_sides().map(|side| signed(class(side), side));
        [
            mix_all([role, terms, lower, upper]),
            mix_all([
                role,
                terms.wrapping_neg(),
                upper.wrapping_neg(),
                lower.wrapping_neg(),
            ]),
        ]
    }
}

/// One variable.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    /// A number for its kind.
    pub kind: u64,
    /// Its scaled cost, its lower bound and its upper bound.
    pub numbers: [f64; 3],
    /// Its cost as written.
    pub cost: f64,
}

impl Column {
    /// A hash of the column, given a class for the size of each number.
    #[inline]
    pub fn hash(&self, class: impl Fn(f64) -> u64) -> u64 {
        let [cost, lower, upper] = self.numbers.map(|number| signed(class(number), number));
        mix_all([self.kind, cost, lower, upper])
    }
}

impl<'a> Scaled<'a> {
    /// The `standardized` form of `model` or, if no constraint is left of it, `model` itself.
    pub fn new(model: &'a Model, standardized: &'a Model) -> Self {
        if standardized.num_nonzeros() > 0 {
            Self::of(standardized)
        } else {
            Self::of(model)
        }
    }

    fn of(model: &'a Model) -> Self {
        let matrix = model.matrix().by_rows();
        let mut rows = Vec::with_capacity(model.num_rows() + model.sos().len());
        for (source, (_, weights)) in matrix.lanes().enumerate() {
            let sides = [model.row_lower()[source], model.row_upper()[source]];
            let free = sides == [f64::NEG_INFINITY, f64::INFINITY];
            if free || model.row_kinds()[source] == RowKind::UserCut {
                continue;
            }
            let role =
                model
                    .indicator(source)
                    .map_or(Role::Linear, |indicator| Role::Conditional {
                        column: indicator.column as u32,
                        active: indicator.active,
                    });
            rows.push(Header {
                source,
                divisor: divisor(weights),
                role,
            });
        }
        let mut sets = Vec::new();
        for set in model.sos() {
            // A set's weights only order its members, and the order matters only in an SOS2.
            let mut members = set.members.clone();
            members.sort_by(|a, b| (a.1 + 0.0).total_cmp(&(b.1 + 0.0)));
            let place = |place: usize| match set.kind {
                SosKind::One => 1.0,
                SosKind::Two => place as f64 + 1.0,
            };
            rows.push(Header {
                source: model.num_rows() + sets.len(),
                divisor: 1.0,
                role: Role::Set(set.kind),
            });
            sets.push((
                members.iter().map(|member| member.0 as u32).collect(),
                (0..members.len()).map(place).collect(),
            ));
        }
        let cost_divisor = model.sense().sign() * divisor(model.costs());
        Self {
            model,
            matrix,
            sets,
            rows,
            cost_divisor,
        }
    }

    pub fn num_columns(&self) -> usize {
        self.model.num_columns()
    }

    /// An upper bound on the number of terms in all rows.
    pub fn num_terms(&self) -> usize {
        self.model.num_nonzeros() + self.sets.iter().map(|set| set.0.len()).sum::<usize>()
    }

    /// A number for a variable's kind.
    #[inline]
    pub fn kind(&self, column: usize) -> u64 {
        let kind = self.model.kinds()[column];
        u64::from(kind.is_integer()) + 2 * u64::from(kind.is_semi())
    }

    #[inline]
    pub fn column(&self, column: usize) -> Column {
        let model = self.model;
        let cost = model.costs()[column];
        Column {
            kind: self.kind(column),
            numbers: [
                cost / self.cost_divisor,
                model.column_lower()[column],
                model.column_upper()[column],
            ],
            cost,
        }
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column> {
        (0..self.num_columns()).map(|column| self.column(column))
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> Row<'_> {
        let Header {
            source,
            divisor,
            role,
        } = self.rows[row];
        let ((columns, weights), sides) = match source.checked_sub(self.model.num_rows()) {
            None => (
                self.matrix.lane(source),
                [
                    self.model.row_lower()[source],
                    self.model.row_upper()[source],
                ],
            ),
            Some(set) => (
                (&*self.sets[set].0, &*self.sets[set].1),
                [f64::NEG_INFINITY, 1.0],
            ),
        };
        Row {
            columns,
            weights,
            sides,
            divisor,
            role,
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|row| self.row(row))
    }
}

/// The largest magnitude among `weights`, or 1 if that is not a safe divisor.
fn divisor(weights: &[f64]) -> f64 {
    let largest = f64::from_bits(
        weights
            .iter()
            .map(|&weight| level(weight))
            .max()
            .unwrap_or(0),
    );
    if SAFE_DIVISORS.contains(&largest) {
        largest
    } else {
        1.0
    }
}
