//! MIPLIB's classes of constraints.

use milp_io::{Model, Order};

use super::presolve::{EPSILON, Kind, Presolved, Row, Variable, is_reversed};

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

    /// The class of each row of `model` that the trivial presolve of [`Features`](super::Features)
    /// keeps.
    pub fn of_rows(model: &Model) -> Vec<Self> {
        let mut classes = Vec::new();
        Presolved::new(model).for_each_row(|row| classes.push(Self::of(row)));
        classes
    }

    /// The class of each row of `model` as it is written, with no presolve, for showing to a user.
    /// Unlike in MIPLIB, a sum of two terms of one sign is classed like a longer sum.
    pub fn as_written(model: &Model) -> Vec<Self> {
        let variables = Vec::from_iter((0..model.num_columns()).map(|j| {
            let variable =
                Variable::new(model, j, model.column_lower()[j], model.column_upper()[j]);
            (variable.kind, variable.lower >= 0.0)
        }));
        let sides = model.row_lower().iter().zip(model.row_upper());
        let mut rows = Vec::from_iter(sides.map(|(&lower, &upper)| Totals::new(lower, upper)));
        let by_rows = model.matrix().order() == Order::Rows;
        for (lane, (indices, weights)) in model.matrix().lanes().enumerate() {
            for (&index, &weight) in indices.iter().zip(weights) {
                let (i, j) = if by_rows {
                    (lane, index as usize)
                } else {
                    (index as usize, lane)
                };
                let (row, (kind, non_negative)) = (&mut rows[i], variables[j]);
                row.add(weight);
                row.kinds[kind as usize] += 1;
                row.non_negative &= non_negative;
            }
        }
        let class = |row: Totals| {
            let row = row.oriented();
            let has_weight = |size| equal(row.largest, size);
            if row.len() == 2
                && row.negatives != 1
                && (row.lower.is_finite() || row.upper.is_finite())
            {
                Self::of_sum(&row, has_weight)
            } else {
                Self::of_totals(&row, has_weight)
            }
        };
        rows.into_iter().map(class).collect()
    }

    /// The plain word that fits all of `classes`, if there is one.
    pub fn shared_word(classes: impl IntoIterator<Item = Self>) -> Option<&'static str> {
        let is_knapsack = |class| {
            matches!(
                class,
                Self::InvariantKnapsack | Self::BinPacking | Self::Knapsack
            )
        };
        let mut classes = classes.into_iter();
        let first = classes.next()?;
        let shared = classes.try_fold(first, |shared, class| match shared == class {
            true => Some(shared),
            false => (is_knapsack(shared) && is_knapsack(class)).then_some(Self::Knapsack),
        });
        Some(match shared? {
            Self::Empty | Self::Free | Self::MixedBinary | Self::General => return None,
            Self::Singleton => "bound",
            Self::Aggregation => "aggregation",
            Self::Precedence => "precedence",
            Self::VariableBound => "variable bound",
            Self::SetPartitioning => "set partitioning",
            Self::SetPacking => "set packing",
            Self::SetCovering => "set covering",
            Self::Cardinality => "cardinality",
            Self::InvariantKnapsack => "cardinality limit",
            Self::EquationKnapsack => "equality knapsack",
            Self::BinPacking => "bin packing",
            Self::Knapsack => "knapsack",
            Self::IntegerKnapsack => "integer knapsack",
        })
    }

    pub(super) fn of(row: &Row) -> Self {
        let mut totals = Totals {
            kinds: row.kinds.map(|count| count as u32),
            non_negative: row.non_negative,
            ..Totals::new(row.lower, row.upper)
        };
        row.weights.iter().for_each(|&weight| totals.add(weight));
        Self::of_totals(&totals, |size| {
            row.weights.iter().any(|weight| equal(weight.abs(), size))
        })
    }

    /// `has_weight` says whether a weight of the row has some size.
    fn of_totals(row: &Totals, has_weight: impl Fn(f64) -> bool) -> Self {
        let is_difference = row.negatives == 1 && equal(row.smallest, row.largest);
        match row.len() {
            0 => Self::Empty,
            _ if row.lower.is_infinite() && row.upper.is_infinite() => Self::Free,
            1 => Self::Singleton,
            2 if row.is_equation() => Self::Aggregation,
            2 if is_difference && row.kinds.contains(&2) => Self::Precedence,
            2 => Self::VariableBound,
            _ => Self::of_sum(row, has_weight),
        }
    }

    fn of_sum(row: &Totals, has_weight: impl Fn(f64) -> bool) -> Self {
        let count = |kind: Kind| row.kinds[kind as usize];
        let pure = if count(Kind::Binary) == row.len() {
            Self::of_unit_weights(row).or_else(|| Self::of_whole_weights(row, has_weight))
        } else {
            None
        };
        let natural = row.whole && row.negative_sum >= -EPSILON && is_natural(row.upper);
        match pure {
            Some(class) => class,
            None if count(Kind::Continuous) == 0 && row.non_negative && natural => {
                Self::IntegerKnapsack
            }
            None if count(Kind::Integer) == 0 => Self::MixedBinary,
            None => Self::General,
        }
    }

    fn of_unit_weights(row: &Totals) -> Option<Self> {
        if !equal(row.smallest, row.largest) {
            return None;
        }
        let [least, most] = [row.lower, row.upper].map(|side| row.complemented(side) / row.largest);
        match (equal(most, 1.0), is_natural(most)) {
            (true, _) if row.is_equation() => Some(Self::SetPartitioning),
            (true, _) => Some(Self::SetPacking),
            (_, true) if row.is_equation() => Some(Self::Cardinality),
            (_, true) => Some(Self::InvariantKnapsack),
            _ => equal(least, 1.0).then_some(Self::SetCovering),
        }
    }

    fn of_whole_weights(row: &Totals, has_weight: impl Fn(f64) -> bool) -> Option<Self> {
        let capacity = row.complemented(row.upper);
        if !is_natural(capacity) || !row.whole {
            None
        } else if row.is_equation() {
            Some(Self::EquationKnapsack)
        } else if has_weight(capacity) {
            Some(Self::BinPacking)
        } else {
            Some(Self::Knapsack)
        }
    }
}

/// What a row's class depends on. It is added up a term at a time, in any order.
struct Totals {
    lower: f64,
    upper: f64,
    /// The least and the greatest size of a weight.
    smallest: f64,
    largest: f64,
    sum: f64,
    negative_sum: f64,
    negatives: u32,
    /// How many of its variables are of each [`Kind`].
    kinds: [u32; 3],
    /// Whether every weight is a whole number.
    whole: bool,
    /// Whether none of its variables can be negative.
    non_negative: bool,
}

impl Totals {
    fn new(lower: f64, upper: f64) -> Self {
        Self {
            lower,
            upper,
            smallest: f64::INFINITY,
            largest: 0.0,
            sum: 0.0,
            negative_sum: 0.0,
            negatives: 0,
            kinds: [0; 3],
            whole: true,
            non_negative: true,
        }
    }

    #[inline]
    fn add(&mut self, weight: f64) {
        let size = weight.abs();
        (self.smallest, self.largest) = (self.smallest.min(size), self.largest.max(size));
        self.sum += weight;
        self.negative_sum += weight.min(0.0);
        self.negatives += u32::from(weight < 0.0);
        self.whole = self.whole && (size == 1.0 || is_natural(size));
    }

    fn len(&self) -> u32 {
        self.kinds.iter().sum()
    }

    fn is_equation(&self) -> bool {
        equal(self.lower, self.upper)
    }

    /// A side, once the binaries with negative weights are replaced by their complements.
    fn complemented(&self, side: f64) -> f64 {
        side - self.negative_sum
    }

    /// The row or its negation, chosen so that both give the same result.
    fn oriented(self) -> Self {
        if !is_reversed(self.lower, self.upper, || 2 * self.negatives > self.len()) {
            return self;
        }
        Self {
            lower: -self.upper,
            upper: -self.lower,
            sum: -self.sum,
            negative_sum: self.negative_sum - self.sum,
            negatives: self.len() - self.negatives,
            ..self
        }
    }
}

fn equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= EPSILON
}

fn is_natural(value: f64) -> bool {
    value >= -EPSILON && equal(value, value.round())
}
