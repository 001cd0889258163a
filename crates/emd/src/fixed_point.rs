//! Floats as whole multiples of one power of two, so that sums and comparisons are exact.

use std::ops::{Add, Sub};

use bnum::Int;
use bnum::cast::As;

/// The layout of an `f64`: the width of its fraction, and the mask and bias of its exponent.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_MASK: i32 = 0x7ff;
const EXPONENT_BIAS: i32 = f64::MAX_EXP - 1;

/// The number `digits * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Dyadic {
    pub digits: u64,
    pub exponent: i32,
}

impl Dyadic {
    /// The nearest float. The exponent must be within twice the range of a float's.
    #[inline]
    pub fn to_float(self) -> f64 {
        let power =
            |exponent: i32| f64::from_bits(((exponent + EXPONENT_BIAS) as u64) << FRACTION_BITS);
        let half = self.exponent >> 1;
        self.digits as f64 * power(half) * power(self.exponent - half)
    }

    /// The magnitude of a finite float.
    #[inline]
    pub fn of(value: f64) -> Self {
        let biased = (value.to_bits() >> FRACTION_BITS) as i32 & EXPONENT_MASK;
        let fraction = value.to_bits() & ((1 << FRACTION_BITS) - 1);
        Self {
            digits: fraction | u64::from(biased != 0) << FRACTION_BITS,
            exponent: biased.max(1) - EXPONENT_BIAS - FRACTION_BITS as i32,
        }
    }
}

/// The binary places that some numbers occupy: each is a multiple of `2^low` below `2^high`.
#[derive(Clone, Copy)]
pub struct BitRange {
    pub low: i32,
    pub high: i32,
}

impl BitRange {
    /// The range of no numbers. Its ends are crossed, so the first number replaces both.
    pub const EMPTY: Self = Self {
        low: f64::MAX_EXP,
        high: f64::MIN_EXP - f64::MANTISSA_DIGITS as i32,
    };

    #[inline]
    pub fn include(&mut self, Dyadic { digits, exponent }: Dyadic) {
        if digits != 0 {
            self.low = self.low.min(exponent + digits.trailing_zeros() as i32);
            self.high = self.high.max(exponent + digits.ilog2() as i32 + 1);
        }
    }

    /// The bits that the magnitude of a sum of `terms` of these numbers can need.
    pub fn bits_of_sum(self, terms: usize) -> u32 {
        (self.high - self.low).max(0) as u32 + bit_length(terms)
    }
}

pub fn bit_length(value: usize) -> u32 {
    usize::BITS - value.leading_zeros()
}

/// A signed integer. Callers pick a type that is wide enough, so nothing overflows.
pub trait FixedPoint: Copy + Ord + Add<Output = Self> + Sub<Output = Self> {
    const ZERO: Self;
    const MAX: Self;

    /// `digits * 2^shift`, which must be whole.
    fn shifted(digits: u64, shift: i32) -> Self;

    /// `self / 2^shift` rounded down, to at least 62 leading bits. `self` must not be negative.
    fn leading(self, shift: u32) -> Dyadic;

    /// Rounds down to a multiple of `2^bits`, where `bits < 64`.
    fn without_low_bits(self, bits: u32) -> Self;

    /// How many times `2^unit` goes into `value`.
    #[inline]
    fn count(value: Dyadic, unit: i32) -> Self {
        if value.digits == 0 {
            Self::ZERO
        } else {
            Self::shifted(value.digits, value.exponent - unit)
        }
    }

    /// How many times `2^unit` goes into a float of either sign.
    #[inline]
    fn from_float(value: f64, unit: i32) -> Self {
        let magnitude = Self::count(Dyadic::of(value), unit);
        if value < 0.0 {
            Self::ZERO - magnitude
        } else {
            magnitude
        }
    }

    /// `self * 2^unit`, rounded.
    fn to_float(self, unit: i32) -> f64 {
        let Dyadic { digits, exponent } = self.max(Self::ZERO - self).leading(0);
        let magnitude = Dyadic {
            digits,
            exponent: exponent + unit,
        }
        .to_float();
        if self < Self::ZERO {
            -magnitude
        } else {
            magnitude
        }
    }
}

impl FixedPoint for i64 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    #[inline]
    fn shifted(digits: u64, shift: i32) -> Self {
        // No set bit is shifted out, so a rotation shifts in either direction.
        digits.rotate_left(shift as u32) as Self
    }

    fn without_low_bits(self, bits: u32) -> Self {
        self >> bits << bits
    }

    #[inline]
    fn leading(self, shift: u32) -> Dyadic {
        Dyadic {
            digits: self as u64 >> shift,
            exponent: 0,
        }
    }
}

impl FixedPoint for i128 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    #[inline]
    fn shifted(digits: u64, shift: i32) -> Self {
        u128::from(digits).rotate_left(shift as u32) as Self
    }

    fn without_low_bits(self, bits: u32) -> Self {
        self >> bits << bits
    }

    #[inline]
    fn leading(self, shift: u32) -> Dyadic {
        let whole = self as u128 >> shift;
        let excess = 64 - ((whole >> 64) as u64).leading_zeros();
        Dyadic {
            digits: (whole >> excess) as u64,
            exponent: excess as i32,
        }
    }
}

impl<const BYTES: usize> FixedPoint for Int<BYTES> {
    const ZERO: Self = Self::from_le_bytes([0; BYTES]);
    const MAX: Self = Self::MAX;

    fn shifted(digits: u64, shift: i32) -> Self {
        (digits >> (-shift).max(0)).as_::<Self>() << shift.max(0) as u32
    }

    fn without_low_bits(self, bits: u32) -> Self {
        self >> bits << bits
    }

    fn leading(self, shift: u32) -> Dyadic {
        let length = Self::BITS - self.leading_zeros();
        let dropped = length.saturating_sub(u64::BITS).max(shift);
        Dyadic {
            digits: (self >> dropped).as_(),
            exponent: (dropped - shift) as i32,
        }
    }
}
