//! A key that is nearly equal for copies, however their numbers were rounded. Only models with near
//! keys are compared.
//!
//! A hash of rounded numbers changes when one of them rounds the other way. These checksums are
//! continuous in the numbers instead, so those of two copies are within a known distance.

use serde::{Deserialize, Serialize};

use crate::hash::{mix, signed, sum};
use crate::number::{TOLERANCE, is_borderline, level};
use crate::scaled::Scaled;

/// The factor on the phase for each checksum. Different factors make the checksums independent.
const SLOPES: [u64; CHECKSUMS] = [3, 5, 7, 11];

pub(crate) const CHECKSUMS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key {
    /// A hash of the kinds and signs in each row, which copies share.
    pub structure: u64,
    pub checksums: [u64; CHECKSUMS],
    /// How far rounding can move a checksum.
    pub radius: u64,
    /// Whether rounding can change the coarse class of some number.
    pub borderline: bool,
}

impl Key {
    pub fn of(model: &Scaled) -> Self {
        let class = |value: f64| u64::from(value != 0.0) + u64::from(value.is_infinite());
        let colors: Vec<u64> = model.columns().map(|column| column.hash(class)).collect();
        let mut structure = sum(colors.iter().map(|&color| mix(color, 0)));
        let mut checksums = [0u64; CHECKSUMS];
        let mut add = |phase: u64| {
            for (checksum, slope) in checksums.iter_mut().zip(SLOPES) {
                *checksum = checksum.wrapping_add(wave(phase.wrapping_mul(slope)) >> SHIFT);
            }
        };
        let mut borderline = false;
        let mut phase = |number: f64| {
            borderline |= is_borderline(number);
            wave(level(number))
        };
        // These bound the radius: each use of a number can move a checksum by the tolerance, and
        // each wave by 1 through its dropped bits.
        let (mut uses, mut waves) = (0u64, 0u64);
        let mut phases = Vec::with_capacity(colors.len());
        for (column, color) in model.columns().zip(&colors) {
            let [cost, lower, upper] = column.numbers.map(&mut phase);
            let own = wave(wave(cost + (color >> COLOR_SHIFT)) + lower) + upper;
            add(own);
            phases.push(own);
            (uses, waves) = (uses + 3, waves + 1);
        }
        for row in model.rows() {
            let (mut signs, mut terms) = (0u64, 0u64);
            for (column, weight) in row.terms() {
                signs = signs.wrapping_add(signed(colors[column], weight));
                terms = terms.wrapping_add(wave(phases[column] + phase(weight)));
            }
            let [lower, upper] = row.scaled_sides();
            let sides = class(lower) + class(upper) + SIDE_CODES * row.role.code();
            let hash = mix(signs.max(signs.wrapping_neg()), sides);
            structure = structure.wrapping_add(hash);
            add(sum([hash, terms, phase(lower), phase(upper)]));
            // Two sides, and for each term its weight and its column's three numbers.
            (uses, waves) = (uses + 2 + 4 * row.columns.len() as u64, waves + 1);
        }
        Self {
            structure,
            checksums,
            radius: uses * SLOPES[CHECKSUMS - 1] * (TOLERANCE >> SHIFT) + waves,
            borderline,
        }
    }

    /// Whether the two could be the keys of copies.
    pub fn is_near(&self, other: &Self) -> bool {
        let mut pairs = self.checksums.iter().zip(other.checksums);
        self.structure == other.structure && pairs.all(|(a, b)| a.abs_diff(b) <= self.radius)
    }
}

/// The low bits of each wave are dropped, so that 2³⁰ of them can be summed.
const SHIFT: u32 = 18;

/// A colour is shifted down to 52 bits, so that adding it to a wave cannot overflow.
const COLOR_SHIFT: u32 = 12;

/// More than the classes of a row's two sides can add up to, so that its role stays distinct.
const SIDE_CODES: u64 = 8;

/// The slope of [`wave`] is `WAVE_FACTOR / 2^WAVE_SHIFT`, about 0.81.
const WAVE_FACTOR: u64 = 1663;
const WAVE_SHIFT: u32 = 11;

/// A triangular wave with a slope below 1, so a small change in `phase` gives a smaller change in
/// the result. Its period is about 2.5 doublings of a number, so that numbers a power of two apart
/// get different values.
#[inline]
fn wave(phase: u64) -> u64 {
    (phase.wrapping_mul(WAVE_FACTOR) as i64).unsigned_abs() >> WAVE_SHIFT
}
