//! The vector kernel: the least of `cost - price` along a row.
//!
//! Blocks have eight lanes whatever the processor, and subtraction and comparison are exact per
//! lane, so every instruction set finds the same cell.

use fearless_simd::{f64x8, prelude::*};

pub const LANES: usize = 8;
pub type Lanes = [f64; LANES];

/// The price that takes a column out of every scan.
pub const CLOSED: f64 = f64::NEG_INFINITY;

/// Opens `columns` columns at a price of zero, and closes the padding.
pub fn open(prices: &mut Vec<Lanes>, columns: usize) {
    prices.clear();
    prices.resize(columns.div_ceil(LANES), [0.0; LANES]);
    prices.as_flattened_mut()[columns..].fill(CLOSED);
}

/// The least `cost - price`, and the first column that has it.
#[inline(always)]
pub fn cheapest<S: Simd>(simd: S, costs: &[Lanes], prices: &[Lanes]) -> (f64, usize) {
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut columns = f64x8::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7.]);
    let mut at = f64x8::splat(simd, 0.0);
    for (costs, prices) in costs.iter().zip(prices) {
        let net = f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, prices);
        let better = net.simd_lt(least);
        least = better.select(net, least);
        at = better.select(columns, at);
        columns += LANES as f64;
    }
    let value = least.reduce_min();
    (
        value,
        least.simd_eq(value).select(at, columns).reduce_min() as usize,
    )
}
