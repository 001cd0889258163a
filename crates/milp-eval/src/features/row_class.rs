//! MIPLIB's classes of constraints.

use milp_io::Model;

use super::presolve::{EPSILON, Kind, Presolved, Row};

/// The class of a constraint in MIPLIB 2017: the first of these that fits.
///
/// A binary with a negative weight counts as its complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RowClass {
    /// No variable.
    Empty,
    /// No finite side.
    Free,
    /// One variable.
    Singleton,
    /// `a x + b y = c`.
    Aggregation,
    /// `a x − a y ≤ b`, on variables of one kind.
    Precedence,
    /// Any other inequality on two variables.
    VariableBound,
    /// `Σ x = 1`, on binaries.
    SetPartitioning,
    /// `Σ x ≤ 1`, on binaries.
    SetPacking,
    /// `Σ x ≥ 1`, on binaries.
    SetCovering,
    /// `Σ x = k`, on binaries.
    Cardinality,
    /// `Σ x ≤ k`, on binaries.
    InvariantKnapsack,
    /// `Σ a x = b`, on binaries, in whole numbers.
    EquationKnapsack,
    /// `Σ a x + b y ≤ b`, on binaries, in whole numbers.
    BinPacking,
    /// `Σ a x ≤ b`, on binaries, in whole numbers.
    Knapsack,
    /// `Σ a x ≤ b`, on integers, in whole numbers, with nothing negative.
    IntegerKnapsack,
    /// Any other row on binary and continuous variables.
    MixedBinary,
    /// Any other row.
    General,
}

impl RowClass {
    /// Every class, from the most to the least specific.
    pub const ALL: [Self; 17] = [
        Self::Empty,
        Self::Free,
        Self::Singleton,
        Self::Aggregation,
        Self::Precedence,
        Self::VariableBound,
        Self::SetPartitioning,
        Self::SetPacking,
        Self::SetCovering,
        Self::Cardinality,
        Self::InvariantKnapsack,
        Self::EquationKnapsack,
        Self::BinPacking,
        Self::Knapsack,
        Self::IntegerKnapsack,
        Self::MixedBinary,
        Self::General,
    ];

    /// The class of each row of `model` that the trivial presolve of [`Features`](super::Features) keeps.
    pub fn of_rows(model: &Model) -> Vec<Self> {
        let mut classes = Vec::new();
        Presolved::new(model).for_each_row(|row| classes.push(Self::of(row)));
        classes
    }

    pub(super) fn of(row: &Row) -> Self {
        let equation = equal(row.lower, row.upper);
        let count = |kind: Kind| row.kinds[kind as usize];
        match row.weights[..] {
            [] => return Self::Empty,
            _ if row.lower.is_infinite() && row.upper.is_infinite() => return Self::Free,
            [_] => return Self::Singleton,
            [_, _] if equation => return Self::Aggregation,
            [a, b] if equal(a, -b) && row.kinds.contains(&2) => return Self::Precedence,
            [_, _] => return Self::VariableBound,
            _ => {}
        }
        let pure = if count(Kind::Binary) == row.weights.len() {
            Self::of_unit_weights(row, equation).or_else(|| Self::of_whole_weights(row, equation))
        } else {
            None
        };
        let natural =
            || row.weights.iter().all(|&weight| is_natural(weight)) && is_natural(row.upper);
        match pure {
            Some(class) => class,
            None if count(Kind::Continuous) == 0 && row.non_negative && natural() => {
                Self::IntegerKnapsack
            }
            None if count(Kind::Integer) == 0 => Self::MixedBinary,
            None => Self::General,
        }
    }

    fn of_unit_weights(row: &Row, equation: bool) -> Option<Self> {
        let unit = row.weights[0].abs();
        if !row.weights.iter().all(|weight| equal(weight.abs(), unit)) {
            return None;
        }
        let [least, most] = [row.lower, row.upper].map(|side| complemented(row, side) / unit);
        match (equal(most, 1.0), is_natural(most)) {
            (true, _) if equation => Some(Self::SetPartitioning),
            (true, _) => Some(Self::SetPacking),
            (_, true) if equation => Some(Self::Cardinality),
            (_, true) => Some(Self::InvariantKnapsack),
            _ => equal(least, 1.0).then_some(Self::SetCovering),
        }
    }

    fn of_whole_weights(row: &Row, equation: bool) -> Option<Self> {
        let capacity = complemented(row, row.upper);
        if !is_natural(capacity) || !row.weights.iter().all(|weight| is_natural(weight.abs())) {
            None
        } else if equation {
            Some(Self::EquationKnapsack)
        } else if row
            .weights
            .iter()
            .any(|weight| equal(weight.abs(), capacity))
        {
            Some(Self::BinPacking)
        } else {
            Some(Self::Knapsack)
        }
    }
}

/// A side of the row, once the binaries with negative weights are replaced by their complements.
fn complemented(row: &Row, side: f64) -> f64 {
    side - row
        .weights
        .iter()
        .filter(|&&weight| weight < 0.0)
        .sum::<f64>()
}

fn equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= EPSILON
}

fn is_natural(value: f64) -> bool {
    value >= -EPSILON && equal(value, value.round())
}
