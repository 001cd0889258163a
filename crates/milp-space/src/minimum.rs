//! Minima of distances, which are never NaN or negative, without branches.

use std::hint::select_unpredictable as select;

/// Unlike `f64::min`, this ignores NaN, and so compiles to one vector instruction.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The place and value of the first smallest of some numbers, none of them negative.
#[inline(always)]
pub(crate) fn least(values: impl Iterator<Item = f64>) -> (usize, f64) {
    // The bits of non-negative floats have the same order as the floats, and integers are compared
    // and selected without a branch.
    let (place, bits) = values
        .map(f64::to_bits)
        .enumerate()
        .fold((0, f64::INFINITY.to_bits()), |best, next| {
            (select(next.1 < best.1, next.0, best.0), best.1.min(next.1))
        });
    (place, f64::from_bits(bits))
}
