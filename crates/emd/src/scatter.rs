//! An order of the rows in which neighbours are far apart.
//!
//! Rows often come sorted along a line or a grid. Taken in that order, each step undoes part of the
//! one before, and the simplex needs many times as many pivots.

/// Fewer rows than this are taken in their own order.
const MIN_SCATTERED: usize = 64;

/// The stride as a share of the count: 13/34 is close to the golden section, 0.382.
const STRIDE_SHARE: (usize, usize) = (13, 34);

/// Each of `0..count` once, in strides whose length is coprime to `count`.
#[inline(always)]
pub fn scattered(count: usize) -> impl ExactSizeIterator<Item = usize> {
    let (numerator, denominator) = STRIDE_SHARE;
    let mut stride = if count < MIN_SCATTERED {
        1
    } else {
        count / denominator * numerator + count % denominator * numerator / denominator
    };
    while stride > 1 && num_integer::gcd(count, stride) != 1 {
        stride -= 1;
    }
    let mut index = 0;
    (0..count).map(move |_| {
        index += stride;
        index = std::hint::select_unpredictable(index < count, index, index.wrapping_sub(count));
        index
    })
}
