//! What the members of a family have in common.

use crate::grid::{CELLS, position};
use crate::{TermCounts, VariableClass, WeightClass};

/// What the kinds of constraint and of variable have in common.
pub trait Kind: Copy + Ord + std::hash::Hash {
    /// Its occupied cells, of which there is at least one.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    fn cells(self) -> Cells;

    /// A number that no other kind has. It goes into the fingerprint, so it never changes.
    fn code(self) -> u64;
}

/// The occupied cells of a 3 × 3 grid. They convert to nine counts of 0 or 1, and are ordered like
/// those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cells(
    /// Nine bits, the first cell highest.
    u16,
);

impl Cells {
    /// These cells and `cell`.
    #[inline]
    pub(crate) fn with(self, cell: usize) -> Self {
        Self(self.0 | 1 << (CELLS - 1 - cell))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    fn contains(self, cell: usize) -> bool {
        self.with(cell) == self
    }
}

impl From<Cells> for TermCounts {
    fn from(cells: Cells) -> Self {
        Self::new(std::array::from_fn(|cell| u64::from(cells.contains(cell))))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Cells {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u16::deserialize(deserializer)?;
        let cells = (bits < 1 << CELLS).then_some(Self(bits));
        cells.ok_or_else(|| serde::de::Error::custom("a grid has only nine cells"))
    }
}

/// The class of a right-hand side, whatever its sign. The signs of the weights already tell
/// `x + y ≥ 1` from `x + y ≤ 1`, so the side does not count that difference again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Magnitude {
    /// `0`.
    Zero,
    /// `±1`.
    Unit,
    /// `R`: any other number.
    Other,
}

impl Magnitude {
    /// The classes in canonical order.
    const ALL: [Self; 3] = [Self::Zero, Self::Unit, Self::Other];
}

/// How many terms a constraint has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Length {
    /// A bound.
    One,
    /// A link between two variables.
    Two,
    /// Three or more.
    More,
}

/// The signs of the weights in a `≤` constraint, which class `R` does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Signs {
    /// All negative, as in a demand.
    Negative,
    /// Both, as in a balance or an implication.
    Mixed,
    /// All positive, as in a capacity.
    Positive,
}

/// How many of a constraint's variables have a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Costed {
    /// None of them.
    None,
    /// Some, but not all.
    Some,
    /// All of them.
    All,
}

/// The sign of a variable's cost in the minimised objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CostSign {
    /// More of it is better.
    Negative,
    /// It is not in the objective.
    Zero,
    /// Less of it is better.
    Positive,
}

/// A kind of `≤` constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowKind {
    /// The terms that occur, by [`WeightClass`] and [`VariableClass`].
    pub terms: Cells,
    /// Its right-hand side.
    pub rhs: Magnitude,
    /// How many terms it has.
    pub length: Length,
    /// The signs of its weights.
    pub signs: Signs,
    /// Whether two or more of its weights are of class `R`, as in a knapsack and unlike a big M.
    pub weighted: bool,
    /// How many of its variables have a cost.
    pub costed: Costed,
}

impl RowKind {
    /// The fields after `terms`, in order, each as its place among its values.
    pub fn labels(self) -> [u8; 5] {
        [
            self.rhs as u8,
            self.length as u8,
            self.signs as u8,
            self.weighted.into(),
            self.costed as u8,
        ]
    }
}

impl Kind for RowKind {
    fn cells(self) -> Cells {
        self.terms
    }

    fn code(self) -> u64 {
        code(self.terms, self.labels())
    }
}

/// A kind of variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColumnKind {
    /// The ways in which it occurs, by its [`WeightClass`] in a `≤` constraint
    /// and the [`Magnitude`] of that constraint's right-hand side.
    pub uses: Cells,
    /// Its class.
    pub class: VariableClass,
    /// The sign of its cost.
    pub cost: CostSign,
}

impl ColumnKind {
    /// The occupied cells of `uses`, in canonical order.
    pub fn occurrences(self) -> impl Iterator<Item = (WeightClass, Magnitude)> {
        let cells = (0..CELLS).filter(move |&cell| self.uses.contains(cell));
        cells
            .map(position)
            .map(|(weight, rhs)| (weight, Magnitude::ALL[rhs]))
    }

    /// The fields after `uses`, in order, each as its place among its values.
    pub fn labels(self) -> [u8; 2] {
        [self.class as u8, self.cost as u8]
    }
}

impl Kind for ColumnKind {
    fn cells(self) -> Cells {
        self.uses
    }

    fn code(self) -> u64 {
        code(self.uses, self.labels())
    }
}

/// No label has more values than this.
const LABEL_VALUES: u64 = 3;

/// The cells, and then a digit in base [`LABEL_VALUES`] for each label.
fn code(cells: Cells, labels: impl IntoIterator<Item = u8>) -> u64 {
    labels.into_iter().fold(cells.0.into(), |code, label| {
        LABEL_VALUES * code + u64::from(label)
    })
}
