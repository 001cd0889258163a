//! The two types of mass.

use crate::fixed_point::Dyadic;

/// A type of mass: `u64` or `f64`.
///
/// `u64` totals must be equal, and may exceed `u64::MAX`. `f64` totals may differ by a relative
/// 1e-9; the lighter side then moves in full, and the heavier keeps its excess.
pub trait Mass: Sealed {}

impl Mass for u64 {}
impl Mass for f64 {}

/// A supply and a demand. This is not generic, so that the solver is compiled once, in this crate.
#[derive(Clone, Copy)]
pub enum Masses<'a> {
    Whole(&'a [u64], &'a [u64]),
    Float(&'a [f64], &'a [f64]),
}

pub trait Sealed: Copy + Default + PartialOrd {
    /// Whether totals and optimality are held to no tolerance at all.
    const STRICT: bool;

    fn is_valid(self) -> bool;
    fn to_float(self) -> f64;
    fn to_dyadic(self) -> Dyadic;
    fn from_dyadic(value: Dyadic) -> Self;

    fn tagged<'a>(supply: &'a [Self], demand: &'a [Self]) -> Masses<'a>;
}

impl Sealed for u64 {
    const STRICT: bool = true;

    fn is_valid(self) -> bool {
        true
    }

    fn to_float(self) -> f64 {
        self as f64
    }

    fn to_dyadic(self) -> Dyadic {
        Dyadic {
            digits: self,
            exponent: 0,
        }
    }

    #[inline]
    fn from_dyadic(value: Dyadic) -> Self {
        value.digits.unbounded_shl(value.exponent as u32)
    }

    fn tagged<'a>(supply: &'a [Self], demand: &'a [Self]) -> Masses<'a> {
        Masses::Whole(supply, demand)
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

    fn to_dyadic(self) -> Dyadic {
        Dyadic::of(self)
    }

    #[inline]
    fn from_dyadic(value: Dyadic) -> Self {
        value.to_float()
    }

    fn tagged<'a>(supply: &'a [Self], demand: &'a [Self]) -> Masses<'a> {
        Masses::Float(supply, demand)
    }
}
