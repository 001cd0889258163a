//! The search for entering cells, in floats, on a problem whose costs all fit in the window.

use std::hint::select_unpredictable as select;

use fearless_simd::{f64x8, prelude::*};

use crate::pivot::{Entering, Pivot};
use crate::scan::{self, LANES, LaneMinima, Lanes};
use crate::tree::Tree;

/// The vectors that are scanned for each pivot. This makes a scan take about as long as a pivot.
const BATCH: usize = 64;

/// When a search in floats stops.
#[derive(Clone, Copy)]
pub struct StoppingRule {
    /// A cell enters only if its reduced cost is below minus this.
    pub tolerance: f64,
    /// After so many pivots, the search gives up.
    pub pivots: usize,
}

/// Takes the best cell of each batch of rows, until none has one. Returns how far below zero the
/// reduced costs then go, or `None` if it gave up.
#[inline(always)]
pub fn improve<S: Simd>(
    simd: S,
    cells: &[Lanes],
    tree: &mut Tree,
    pivot: Pivot<'_>,
    limits: StoppingRule,
) -> Option<f64> {
    // A constant width unrolls the scan of a short row.
    match tree.prices.len() {
        1 => improve_at(simd, cells, 1, tree, pivot, limits),
        2 => improve_at(simd, cells, 2, tree, pivot, limits),
        width => improve_at(simd, cells, width, tree, pivot, limits),
    }
}

#[inline(always)]
fn improve_at<S: Simd>(
    simd: S,
    cells: &[Lanes],
    width: usize,
    tree: &mut Tree,
    pivot: Pivot<'_>,
    mut limits: StoppingRule,
) -> Option<f64> {
    let rows = tree.nodes.len() - tree.columns;
    let batch = (BATCH as u32 / (width as u32 + 1)).max(2) as usize;
    let zero = f64x8::splat(simd, 0.0);
    let (mut first, mut clean, mut worst) = (0, 0, zero);
    while clean < rows {
        let end = rows.min(first + batch);
        let prices = &tree.prices[..width];
        let mut least = LaneMinima::below(simd, 0.0);
        let mut tag = f64x8::splat(simd, f64::from(first as u32));
        for (node, row) in tree.nodes[tree.columns..][first..end]
            .iter()
            .zip(cells[first * width..end * width].chunks_exact(width))
        {
            least.offer(
                scan::least_by_lane(simd, row, prices) - node.potential(prices),
                tag,
            );
            tag += 1.0;
        }
        (clean, worst) = (clean + end - first, worst.min(least.values));
        first = if end == rows { 0 } else { end };
        if least.values.simd_lt(-limits.tolerance).any_true() {
            limits.pivots = limits.pivots.checked_sub(1)?;
            let lane = scan::least_lane(least.values);
            let row = least.tags[lane] as u32 as usize;
            let cells = &cells[row * width..][..width];
            let (mut best, mut best_net) = (0, f64::INFINITY);
            for (block, (cells, prices)) in cells.iter().zip(prices).enumerate() {
                let net = cells[lane] - prices[lane];
                (best, best_net) = select(net < best_net, (block, net), (best, best_net));
            }
            pivot(
                tree,
                Entering {
                    row,
                    column: best * LANES + lane,
                    cost: cells[best][lane],
                },
            );
            (clean, worst) = (0, zero);
        }
    }
    Some(-worst.reduce_min())
}
