//! The vector kernels, which scan a row of costs.
//!
//! Blocks have eight lanes whatever the processor, and lanes are only subtracted and compared, so
//! every instruction set finds the same cell.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

pub const LANES: usize = 8;
pub type Lanes = [f64; LANES];

/// The price that takes a column out of every scan.
pub const CLOSED: f64 = f64::NEG_INFINITY;

/// Opens `columns` columns at a price of zero, and closes the padding.
#[inline(always)]
pub fn open<S: Simd>(simd: S, prices: &mut Vec<Lanes>, columns: usize) {
    prices.clear();
    prices.extend((0..columns.div_ceil(LANES)).map(
        #[inline(always)]
        |block| {
            let is_open = lane_numbers(simd).simd_lt((columns - block * LANES) as f64);
            is_open
                .select(f64x8::splat(simd, 0.0), f64x8::splat(simd, CLOSED))
                .to_array()
        },
    ));
}

/// Closes a column. It stores the whole block, because a vector load straight after the store of a
/// single lane would stall.
#[inline(always)]
pub fn close<S: Simd>(simd: S, prices: &mut [Lanes], column: usize) {
    let block = &mut prices[column / LANES];
    let lane = lane_numbers(simd).simd_eq((column % LANES) as f64);
    lane.select(
        f64x8::splat(simd, CLOSED),
        f64x8::load_array_ref(simd, block),
    )
    .store_array(block);
}

#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> f64x8<S> {
    f64x8::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7.])
}

/// The least of zero and the costs, if all are below `bound` in magnitude.
pub fn least_cost(level: Level, costs: &[f64], bound: f64) -> Option<f64> {
    dispatch!(level, simd => least_cost_with(simd, costs, bound))
}

#[inline(always)]
fn least_cost_with<S: Simd>(simd: S, costs: &[f64], bound: f64) -> Option<f64> {
    let (blocks, rest) = costs.as_chunks::<LANES>();
    let last = costs
        .last_chunk()
        .copied()
        .unwrap_or_else(|| std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0.0)));
    let last = f64x8::load_array(simd, last);
    let (mut least, mut within) = (last.min(0.0), last.abs().simd_lt(bound));
    for block in blocks {
        let block = f64x8::load_array_ref(simd, block);
        least = least.min(block);
        within &= block.abs().simd_lt(bound);
    }
    // Adding zero turns -0.0 into 0.0, since processors differ on which is the minimum of the two.
    within.all_true().then_some(least.reduce_min() + 0.0)
}

/// In each lane, the least value so far and the first tag that came with it.
#[derive(Clone, Copy)]
pub struct LaneMinima<S: Simd> {
    pub values: f64x8<S>,
    pub tags: f64x8<S>,
}

impl<S: Simd> LaneMinima<S> {
    /// Only values below `bound` count.
    #[inline(always)]
    pub fn below(simd: S, bound: f64) -> Self {
        Self {
            values: f64x8::splat(simd, bound),
            tags: f64x8::splat(simd, 0.0),
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, values: f64x8<S>, tags: f64x8<S>) {
        self.tags = values.simd_lt(self.values).select(tags, self.tags);
        self.values = values.min(self.values);
    }

    /// Offers `cost - price` for each column from block `first` on, tagged with the column.
    #[inline(always)]
    pub fn offer_columns(&mut self, simd: S, costs: &[Lanes], prices: &[Lanes], first: usize) {
        let mut columns = lane_numbers(simd) + (first * LANES) as f64;
        for (costs, prices) in costs[first..].iter().zip(&prices[first..]) {
            self.offer(net(simd, costs, prices), columns);
            columns += LANES as f64;
        }
    }

    /// The least value of all lanes, and its least tag.
    #[inline(always)]
    pub fn reduce(self, simd: S) -> (f64, usize) {
        let value = self.values.reduce_min();
        let tags = self
            .values
            .simd_eq(value)
            .select(self.tags, f64x8::splat(simd, f64::INFINITY));
        (value, tags.reduce_min() as u32 as usize)
    }
}

#[inline(always)]
pub fn net<S: Simd>(simd: S, costs: &Lanes, prices: &Lanes) -> f64x8<S> {
    f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, prices)
}

/// The first lane that has the least value.
#[inline(always)]
pub fn least_lane<S: Simd>(values: f64x8<S>) -> usize {
    values
        .simd_eq(values.reduce_min())
        .to_bitmask()
        .trailing_zeros() as usize
        % LANES
}

/// The least `cost - price` in each lane.
#[inline(always)]
pub fn least_by_lane<S: Simd>(simd: S, costs: &[Lanes], prices: &[Lanes]) -> f64x8<S> {
    let mut least = net(simd, &costs[0], &prices[0]);
    for (costs, prices) in costs[1..].iter().zip(&prices[1..]) {
        least = net(simd, costs, prices).min(least);
    }
    least
}

/// The first column with the least `cost - price`.
#[inline(always)]
pub fn cheapest<S: Simd>(simd: S, costs: &[Lanes], prices: &[Lanes]) -> usize {
    if let ([costs], [prices]) = (costs, prices) {
        return least_lane(net(simd, costs, prices));
    }
    let mut least = LaneMinima::below(simd, f64::INFINITY);
    least.offer_columns(simd, costs, prices, 0);
    least.reduce(simd).1
}
