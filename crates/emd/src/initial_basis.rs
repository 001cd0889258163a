//! The first basis: each row in turn fills its cheapest open columns.

use fearless_simd::{f64x8, prelude::*};

use crate::cost_window::CostWindow;
use crate::fixed_point::FixedPoint;
use crate::scan::{self, Lanes};
use crate::scatter::scattered;
use crate::tree::Tree;

/// Starting prices are clamped to this, so that subtracting one from a finite cost cannot overflow.
const LARGEST_PRICE: f64 = 1e290;

/// Turns the nodes' masses into the flows of a tree, and returns the largest |cost| in it.
///
/// The masses are perturbed first (Orden's rule): each row gains an epsilon, and one column gains
/// them all. No proper subset of the nodes then balances, so each step here closes exactly one
/// node, every arc of every basis carries flow, and every pivot lowers the cost.
#[inline(always)]
pub fn build<S: Simd, A: FixedPoint>(
    simd: S,
    costs: &mut CostWindow<'_>,
    tree: &mut Tree,
    flows: &mut [A],
) -> f64 {
    let rows = flows.len() - tree.columns;
    scan::open(simd, &mut tree.prices, tree.columns);
    flows[0] = flows[0] + A::shifted(rows as u64, 0);
    let mut largest = 0.0;
    if let Some(cells) = costs.resident() {
        price_at_mean(simd, cells, rows, &mut tree.prices);
    }
    if let (Some(cells), 1) = (costs.resident(), costs.width) {
        for row in scattered(rows) {
            place(simd, row, &cells[row..=row], tree, flows, &mut largest);
        }
    } else {
        for group in costs.scattered_rows() {
            for row in group {
                place(simd, row, costs.row(row), tree, flows, &mut largest);
            }
        }
    }
    tree.root = tree
        .nodes
        .iter()
        .zip(0..)
        .position(|(node, index)| node.parent == index)
        .unwrap_or(0);
    tree.prices.as_flattened_mut()[tree.root] = 0.0;
    largest
}

#[inline(always)]
fn place<S: Simd, A: FixedPoint>(
    simd: S,
    row: usize,
    cells: &[Lanes],
    tree: &mut Tree,
    flows: &mut [A],
    largest: &mut f64,
) {
    let node = tree.columns + row;
    let mut mass = flows[node] + A::shifted(1, 0);
    loop {
        let column = scan::cheapest(simd, cells, &tree.prices[..cells.len()]);
        let cost = cells.as_flattened()[column];
        *largest = if cost.abs() > *largest {
            cost.abs()
        } else {
            *largest
        };
        if mass <= flows[column] {
            (flows[node], flows[column]) = (mass, flows[column] - mass);
            return tree.attach(node, column, cost);
        }
        mass = mass - flows[column];
        tree.attach(column, node, cost);
        scan::close(simd, &mut tree.prices, column);
    }
}

/// Starts each column's price at its mean cost, so that a column that is cheap for every row is not
/// filled by whichever rows come first. This saves up to half of the pivots on small problems. On
/// large geometric ones it would add some, so they skip it.
#[inline(always)]
fn price_at_mean<S: Simd>(simd: S, cells: &[Lanes], rows: usize, prices: &mut [Lanes]) {
    let width = prices.len();
    for (block, price) in prices.iter_mut().enumerate() {
        let mut sum = f64x8::splat(simd, 0.0);
        for row in 0..rows {
            sum += f64x8::load_array_ref(simd, &cells[row * width + block]);
        }
        let mean = (sum * (1.0 / rows as f64)).clamp(-LARGEST_PRICE, LARGEST_PRICE);
        (f64x8::load_array_ref(simd, price) + mean).store_array(price);
    }
}
