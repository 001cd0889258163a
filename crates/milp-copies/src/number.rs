//! When two numbers count as equal.
//!
//! The bits of a positive float, read as an integer, are close to its logarithm: a relative change
//! of ε moves them by between 2⁵² ε and 2⁵³ ε. So tolerances and grids are all counted in those
//! bits.

/// Numbers this near are equal: 2.9 to 5.8 parts in 10¹¹. Writing both numbers of a ratio with 12
/// digits, in both models, moves it by at most 2 parts in 10¹¹, and a change in the 10th digit by
/// at least 10.
pub(crate) const TOLERANCE: u64 = 1 << 18;

/// Whole numbers from here up may differ by 1 and yet be within the tolerance.
const LARGE: f64 = (1u64 << 33) as f64;

/// The size of `value`, on the logarithmic scale of its bits.
#[inline]
pub(crate) fn level(value: f64) -> u64 {
    value.abs().to_bits()
}

/// Whether two numbers are equal but for rounding.
#[inline]
pub(crate) fn near(a: f64, b: f64) -> bool {
    (a < 0.0) == (b < 0.0) && level(a).abs_diff(level(b)) <= TOLERANCE
}

/// The size of `value` to about 11 digits. Sizes with one fine class are within the tolerance.
#[inline]
pub(crate) fn fine_class(value: f64) -> u64 {
    (level(value) + TOLERANCE / 2) / TOLERANCE
}

/// Shifts the boundaries between coarse classes away from simple fractions, which are common in
/// models.
const COARSE_OFFSET: u64 = 0x9e37_79b9;

/// The low bits of a level that a coarse class ignores.
const COARSE_BITS: u32 = 32;

/// The size of `value` to about 6 digits, which rounding seldom changes.
#[inline]
pub(crate) fn coarse_class(value: f64) -> u64 {
    (level(value) + COARSE_OFFSET) >> COARSE_BITS
}

/// Whether a number within the tolerance of `value` can have another coarse class.
#[inline]
pub(crate) fn is_borderline(value: f64) -> bool {
    (level(value) + COARSE_OFFSET + TOLERANCE) % (1 << COARSE_BITS) <= 2 * TOLERANCE
}

/// Whether `value` is a whole number that the tolerance cannot tell from the next.
#[inline]
pub(crate) fn is_large_integer(value: f64) -> bool {
    (LARGE..f64::INFINITY).contains(&value.abs()) && value.fract() == 0.0
}
