//! The classes of weights, variables and right-hand sides (section 3.2 of the paper).

use std::fmt;
// Classes are chosen without branches, so that loops over them vectorise.
use std::hint::select_unpredictable as select;

use milp_model::INFINITY_FROM;

/// A number this close to 0, 1 or -1 is that number, so that the noise of sums, ranges and
/// unscaling changes no class.
const ROUNDING: f64 = 1e-12;

#[inline]
fn near(value: f64, target: f64) -> bool {
    (value - target).abs() <= ROUNDING
}

/// The class of a nonzero coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WeightClass {
    /// `-1`.
    MinusOne,
    /// `1`.
    One,
    /// `R`: any other number.
    Other,
}

impl WeightClass {
    /// The classes in canonical order.
    pub const ALL: [Self; 3] = [Self::MinusOne, Self::One, Self::Other];

    /// The class of `weight`, or `None` if it is within 1e-12 of zero.
    #[inline]
    pub fn of(weight: f64) -> Option<Self> {
        let unit = select(weight > 0.0, Self::One, Self::MinusOne);
        select(
            near(weight, 0.0),
            None,
            Some(select(near(weight.abs(), 1.0), unit, Self::Other)),
        )
    }

    /// The class of the opposite weight.
    #[inline]
    pub(crate) fn negated(self) -> Self {
        [Self::One, Self::MinusOne, Self::Other][self as usize]
    }
}

/// The class of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum VariableClass {
    /// `B`: an integer whose bounds allow nothing but 0 and 1.
    Binary,
    /// `I`: any other integer.
    Integer,
    /// `C`: the rest.
    Continuous,
}

impl VariableClass {
    /// The classes in canonical order.
    pub const ALL: [Self; 3] = [Self::Binary, Self::Integer, Self::Continuous];

    /// The class of a variable. Its bounds decide whether it is binary, so the class does not
    /// depend on how a file spells that.
    #[inline]
    pub fn of(integer: bool, lower: f64, upper: f64) -> Self {
        let whole = select((lower > -1.0) & (upper < 2.0), Self::Binary, Self::Integer);
        select(integer, whole, Self::Continuous)
    }
}

/// The class of the right-hand side of a `≤` constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RhsClass {
    /// `0`.
    Zero,
    /// `1`.
    One,
    /// `R`: any other number.
    Other,
}

impl RhsClass {
    /// The classes in canonical order.
    pub const ALL: [Self; 3] = [Self::Zero, Self::One, Self::Other];

    /// The class of `rhs`, or `None` if its magnitude is 1e20 or more, which is infinite.
    #[inline]
    pub fn of(rhs: f64) -> Option<Self> {
        Side::of(rhs).map(Side::class)
    }
}

/// The class of a right-hand side, with -1 kept apart: the paper's form counts it as `R`, and the
/// extended form as ±1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Zero,
    One,
    Other,
    MinusOne,
}

impl Side {
    #[inline]
    pub(crate) fn of(rhs: f64) -> Option<Self> {
        let unit = select(rhs > 0.0, Self::One, Self::MinusOne);
        let nonzero = select(near(rhs.abs(), 1.0), unit, Self::Other);
        select(
            rhs.abs() < INFINITY_FROM,
            Some(select(near(rhs, 0.0), Self::Zero, nonzero)),
            None,
        )
    }

    #[inline]
    pub(crate) fn class(self) -> RhsClass {
        match self {
            Self::Zero => RhsClass::Zero,
            Self::One => RhsClass::One,
            Self::Other | Self::MinusOne => RhsClass::Other,
        }
    }
}

impl fmt::Display for WeightClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["-1", "1", "R"][*self as usize])
    }
}

impl fmt::Display for VariableClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["B", "I", "C"][*self as usize])
    }
}

impl fmt::Display for RhsClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["0", "1", "R"][*self as usize])
    }
}
