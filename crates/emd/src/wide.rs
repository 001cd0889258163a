//! Integers of many words, for floats that are far apart in size.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use crate::fixed_point::{Dyadic, FixedPoint};

/// Two's complement, lowest limb first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide<const LIMBS: usize>([u64; LIMBS]);

impl<const LIMBS: usize> Add for Wide<LIMBS> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        self
    }
}

impl<const LIMBS: usize> Sub for Wide<LIMBS> {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, borrow) = limb.borrowing_sub(other, borrow);
        }
        self
    }
}

impl<const LIMBS: usize> Ord for Wide<LIMBS> {
    fn cmp(&self, other: &Self) -> Ordering {
        let top = |wide: &Self| wide.0[LIMBS - 1] as i64;
        top(self)
            .cmp(&top(other))
            .then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl<const LIMBS: usize> PartialOrd for Wide<LIMBS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const LIMBS: usize> FixedPoint for Wide<LIMBS> {
    const ZERO: Self = Self([0; LIMBS]);
    const MAX: Self = {
        let mut limbs = [u64::MAX; LIMBS];
        limbs[LIMBS - 1] >>= 1;
        Self(limbs)
    };

    fn shifted(digits: u64, shift: i32) -> Self {
        let limb = shift.max(0) as usize / 64;
        let pair = i128::shifted(digits, shift - 64 * limb as i32);
        let mut wide = Self::ZERO;
        wide.0[limb] = pair as u64;
        if let Some(next) = wide.0.get_mut(limb + 1) {
            *next = (pair >> 64) as u64;
        }
        wide
    }

    fn without_low_bits(mut self, bits: u32) -> Self {
        self.0[0] &= u64::MAX << bits;
        self
    }

    fn leading(self, shift: u32) -> Dyadic {
        let top = self
            .0
            .iter()
            .rposition(|&limb| limb != 0)
            .unwrap_or(0)
            .max(1);
        let pair = u128::from(self.0[top]) << 64 | u128::from(self.0[top - 1]);
        let below = 64 * (top as u32 - 1);
        let dropped = (64 - self.0[top].leading_zeros() + below).max(shift);
        Dyadic {
            digits: (pair >> (dropped - below)) as u64,
            exponent: (dropped - shift) as i32,
        }
    }
}
