//! The classes of a row's two sides.

use crate::class::Side;

/// The `≤` constraints that a row stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Sides {
    pub(crate) upper: Option<Side>,
    /// The class of the lower side after negation.
    pub(crate) lower: Option<Side>,
    pub(crate) equation: bool,
}

impl Sides {
    #[inline]
    pub(crate) fn new(lower: f64, upper: f64) -> Self {
        Self {
            upper: Side::of(upper),
            lower: Side::of(-lower),
            equation: lower == upper,
        }
    }

    #[inline]
    pub(crate) fn is_free(self) -> bool {
        self.upper.is_none() && self.lower.is_none()
    }

    /// A number that only sides with the same classes share.
    #[inline]
    pub(crate) fn key(self) -> u8 {
        // Each side is one digit, and an infinite side has the digit after the last class.
        const INFINITE: u8 = Side::MinusOne as u8 + 1;
        let code = |side: Option<Side>| side.map_or(INFINITE, |class| class as u8);
        (INFINITE + 1) * code(self.upper) + code(self.lower)
    }
}
