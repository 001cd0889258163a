//! The two types of mass.

use crate::amount::Binary;
use crate::source::Source;
use crate::{Error, Solver};

/// A type of mass: `u64` or `f64`.
///
/// `u64` totals must be equal, and may exceed `u64::MAX`. `f64` totals may differ by a relative
/// 1e-9; the lighter side then moves in full, and the heavier keeps its excess.
pub trait Mass: Sealed {}

impl Mass for u64 {}
impl Mass for f64 {}

pub trait Sealed: Copy + Default + PartialOrd {
    /// Whether totals and optimality are held to no tolerance at all.
    const STRICT: bool;

    fn is_valid(self) -> bool;
    fn to_float(self) -> f64;
    fn to_binary(self) -> Binary;
    fn from_binary(value: Binary) -> Self;

    /// Not generic, so that the solver is compiled once, in this crate.
    fn solve(
        solver: &mut Solver,
        supply: &[Self],
        demand: &[Self],
        costs: Source<'_>,
    ) -> Result<f64, Error>;
}

impl Sealed for u64 {
    const STRICT: bool = true;

    fn is_valid(self) -> bool {
        true
    }

    fn to_float(self) -> f64 {
        self as f64
    }

    fn to_binary(self) -> Binary {
        Binary {
            digits: self,
            exponent: 0,
        }
    }

    #[inline]
    fn from_binary(value: Binary) -> Self {
        value.digits.unbounded_shl(value.exponent as u32)
    }

    fn solve(
        solver: &mut Solver,
        supply: &[Self],
        demand: &[Self],
        costs: Source<'_>,
    ) -> Result<f64, Error> {
        solver.run(supply, demand, costs)
    }
}

impl Sealed for f64 {
    const STRICT: bool = false;

    fn is_valid(self) -> bool {
        (0.0..=Self::MAX).contains(&self)
    }

    fn to_float(self) -> f64 {
        self
    }

    fn to_binary(self) -> Binary {
        Binary::of(self)
    }

    #[inline]
    fn from_binary(value: Binary) -> Self {
        value.to_float()
    }

    fn solve(
        solver: &mut Solver,
        supply: &[Self],
        demand: &[Self],
        costs: Source<'_>,
    ) -> Result<f64, Error> {
        solver.run(supply, demand, costs)
    }
}
