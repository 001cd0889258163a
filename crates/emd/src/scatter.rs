//! An order of the rows in which neighbours are far apart.
//!
//! Rows often come sorted along a line or a grid. Taken in that order, each step undoes part of the
//! one before, and the simplex needs many times as many pivots.

/// Each of `0..count` once, in strides of about the golden section.
#[inline(always)]
pub fn scattered(count: usize) -> impl ExactSizeIterator<Item = usize> {
    let mut stride = if count < 64 {
        1
    } else {
        count / 34 * 13 + count % 34 * 13 / 34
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
