//! The first basis: heaviest row first, each to its cheapest open columns.

use fearless_simd::Simd;

use crate::amount::Amount;
use crate::costs::Costs;
use crate::scan::{self, CLOSED};
use crate::tree::Tree;

/// Turns the nodes' masses into the flows of a tree.
///
/// The masses are perturbed first (Orden's rule): each row gains a crumb, and one column gains
/// them all. No proper subset of the nodes then balances, so each step here closes exactly one
/// node, every arc of every basis carries flow, and every pivot lowers the cost.
#[inline(always)]
pub fn build<S: Simd, A: Amount>(
    simd: S,
    costs: &mut Costs<'_>,
    tree: &mut Tree,
    flows: &mut [A],
    order: &mut Vec<u64>,
) {
    let columns = tree.columns;
    order.clear();
    order.extend(flows[columns..].iter_mut().zip(0..).map(|(mass, row)| {
        *mass = *mass + A::shifted(1, 0);
        !(mass.to_float(0).to_bits() >> 32) << 32 | row
    }));
    order.sort_unstable();
    flows[0] = flows[0] + A::shifted(order.len() as u64, 0);
    scan::open(&mut tree.prices, columns);
    for &key in order.iter() {
        let row = key as u32 as usize;
        let (cells, node) = (costs.row(row), columns + row);
        loop {
            let (cost, column) = scan::cheapest(simd, cells, &tree.prices);
            if flows[node] <= flows[column] {
                flows[column] = flows[column] - flows[node];
                tree.attach(node, column, cost);
                tree.root = column;
                break;
            }
            flows[node] = flows[node] - flows[column];
            tree.attach(column, node, cost);
            tree.prices.as_flattened_mut()[column] = CLOSED;
        }
    }
}
