//! Floats as whole multiples of one power of two, so that sums and comparisons are exact.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

/// The number `digits * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Binary {
    pub digits: u64,
    pub exponent: i32,
}

impl Binary {
    /// The magnitude of a finite float.
    #[inline]
    pub fn of(value: f64) -> Self {
        let biased = (value.to_bits() >> 52) as i32 & 0x7ff;
        Self {
            digits: value.to_bits() & ((1 << 52) - 1) | u64::from(biased != 0) << 52,
            exponent: biased.max(1) - 1075,
        }
    }
}

/// The binary places that some numbers occupy: each is a multiple of `2^low` below `2^high`.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
    pub const EMPTY: Self = Self {
        low: 1024,
        high: -1074,
    };

    #[inline]
    pub fn include(&mut self, Binary { digits, exponent }: Binary) {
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

/// `value * 2^exponent`, for any exponent that a float's digit can have.
#[inline]
pub fn scale(value: f64, exponent: i32) -> f64 {
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    value * power(exponent / 2) * power(exponent - exponent / 2)
}

/// A signed integer. Callers pick a type that is wide enough, so nothing overflows.
pub trait Amount: Copy + Ord + Add<Output = Self> + Sub<Output = Self> {
    const ZERO: Self;

    /// `digits * 2^shift`, which must be whole.
    fn shifted(digits: u64, shift: i32) -> Self;

    /// `self / 2^shift` rounded down, to at least 62 leading bits. `self` must not be negative.
    fn leading(self, shift: u32) -> Binary;

    /// How many times `2^unit` goes into `value`.
    #[inline]
    fn count(value: Binary, unit: i32) -> Self {
        if value.digits == 0 {
            Self::ZERO
        } else {
            Self::shifted(value.digits, value.exponent - unit)
        }
    }

    /// How many times `2^unit` goes into a float of either sign.
    #[inline]
    fn from_float(value: f64, unit: i32) -> Self {
        let magnitude = Self::count(Binary::of(value), unit);
        if value < 0.0 {
            Self::ZERO - magnitude
        } else {
            magnitude
        }
    }

    /// `self * 2^unit`, rounded.
    fn to_float(self, unit: i32) -> f64 {
        let Binary { digits, exponent } = self.max(Self::ZERO - self).leading(0);
        let magnitude = scale(digits as f64, exponent + unit);
        if self < Self::ZERO {
            -magnitude
        } else {
            magnitude
        }
    }
}

impl Amount for i64 {
    const ZERO: Self = 0;

    #[inline]
    fn shifted(digits: u64, shift: i32) -> Self {
        // No set bit is shifted out, so a rotation shifts in either direction.
        digits.rotate_left(shift as u32) as Self
    }

    #[inline]
    fn leading(self, shift: u32) -> Binary {
        Binary {
            digits: self as u64 >> shift,
            exponent: 0,
        }
    }
}

impl Amount for i128 {
    const ZERO: Self = 0;

    #[inline]
    fn shifted(digits: u64, shift: i32) -> Self {
        u128::from(digits).rotate_left(shift as u32) as Self
    }

    #[inline]
    fn leading(self, shift: u32) -> Binary {
        let whole = self as u128 >> shift;
        let excess = 64 - ((whole >> 64) as u64).leading_zeros();
        Binary {
            digits: (whole >> excess) as u64,
            exponent: excess as i32,
        }
    }
}

/// Floats span 2,098 binary places; a sum adds 31, the perturbation 31 and the sign 1.
const LIMBS: usize = 34;

/// An integer that holds any sum of floats: two's complement, lowest limb first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide([u64; LIMBS]);

impl Add for Wide {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        self
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, borrow) = limb.borrowing_sub(other, borrow);
        }
        self
    }
}

impl Ord for Wide {
    fn cmp(&self, other: &Self) -> Ordering {
        let top = |wide: &Self| wide.0[LIMBS - 1] as i64;
        top(self)
            .cmp(&top(other))
            .then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Amount for Wide {
    const ZERO: Self = Self([0; LIMBS]);

    fn shifted(digits: u64, shift: i32) -> Self {
        let limb = shift.max(0) as usize / 64;
        let pair = i128::shifted(digits, shift - 64 * limb as i32);
        let mut wide = Self::ZERO;
        wide.0[limb] = pair as u64;
        wide.0[limb + 1] = (pair >> 64) as u64;
        wide
    }

    fn leading(self, shift: u32) -> Binary {
        let top = self
            .0
            .iter()
            .rposition(|&limb| limb != 0)
            .unwrap_or(0)
            .max(1);
        let pair = u128::from(self.0[top]) << 64 | u128::from(self.0[top - 1]);
        let below = 64 * (top as u32 - 1);
        let dropped = (64 - self.0[top].leading_zeros() + below).max(shift);
        Binary {
            digits: (pair >> (dropped - below)) as u64,
            exponent: (dropped - shift) as i32,
        }
    }
}
