//! Why a problem is refused.

use std::fmt;

/// One of the two lists of masses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The masses at the sources.
    Supply,
    /// The masses at the targets.
    Demand,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Supply => "supply",
            Self::Demand => "demand",
        })
    }
}

/// Why a problem has no answer. Indices count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is not exactly one cost for each pair of a source and a target.
    #[error("expected {sources} x {targets} costs, one row for each source, but got {costs}")]
    Shape {
        /// The length of the supply.
        sources: usize,
        /// The length of the demand.
        targets: usize,
        /// The length of the costs.
        costs: usize,
    },
    /// A mass is negative, infinite or NaN.
    #[error("{side}[{index}] is {value}, but masses must be finite and not negative")]
    InvalidMass {
        /// The list that holds the mass.
        side: Side,
        /// Its place in that list.
        index: usize,
        /// The mass.
        value: f64,
    },
    /// A cost is NaN or minus infinity.
    #[error(
        "the cost from source {row} to target {column} is {value}, but a cost must be finite, \
         or plus infinity to forbid its pair"
    )]
    InvalidCost {
        /// The source.
        row: usize,
        /// The target.
        column: usize,
        /// The cost.
        value: f64,
    },
    /// The totals differ: at all for `u64` masses, or by more than a relative 1e-9 for `f64`.
    #[error("the supply totals {supply} but the demand totals {demand}; scale them to one total")]
    UnequalTotals {
        /// The total supply, rounded.
        supply: f64,
        /// The total demand, rounded.
        demand: f64,
    },
    /// Every plan needs a pair whose cost is infinite: at all for `u64` masses, or for more than a
    /// relative 1e-9 of `f64` masses.
    #[error("no plan avoids the pairs of infinite cost: a mass of {unmoved:?} cannot move")]
    Infeasible {
        /// How much of the lesser total is left when as much as possible has moved, rounded.
        unmoved: f64,
    },
    /// The cost of the plan, or of one of its flows, is beyond the range of `f64`.
    #[error("the cost is too large for an f64; scale the masses or the costs down")]
    Overflow,
    /// There are more than 2³⁰ masses.
    #[error("{masses} masses are more than the limit of 2^30")]
    TooLarge {
        /// The number of sources and targets together.
        masses: usize,
    },
}
