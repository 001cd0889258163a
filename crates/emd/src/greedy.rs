//! Greedy transport: the cheapest pair that has mass on both sides goes first.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use fearless_simd::Simd;

use crate::amount::Amount;
use crate::costs::Costs;
use crate::scan::{self, CLOSED};
use crate::tree::Tree;

#[derive(Default)]
pub struct Greedy {
    offers: BinaryHeap<Reverse<u128>>,
}

impl Greedy {
    #[inline(always)]
    pub fn solve<S: Simd, A: Amount>(
        &mut self,
        simd: S,
        costs: &mut Costs<'_>,
        tree: &mut Tree,
        flows: &mut [A],
    ) {
        let (problem, columns) = (costs.problem, tree.columns);
        let key = |row: usize, (cost, column): (f64, usize)| {
            let bits = (cost + 0.0).to_bits();
            let rank = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
            let (source, target) = problem.orient(row, column);
            Reverse(u128::from(rank) << 64 | (source as u128) << 32 | target as u128)
        };
        scan::open(&mut tree.prices, columns);
        self.offers.clear();
        for row in 0..problem.rows.len() {
            self.offers
                .push(key(row, scan::cheapest(simd, costs.row(row), &tree.prices)));
        }
        let mut open = columns;
        while open > 0
            && let Some(mut offer) = self.offers.peek_mut()
        {
            let (row, column) =
                problem.orient((offer.0 >> 32) as u32 as usize, offer.0 as u32 as usize);
            let (cells, node) = (costs.row(row), columns + row);
            if tree.prices.as_flattened()[column] != CLOSED {
                let cost = cells.as_flattened()[column];
                if flows[column] <= flows[node] {
                    tree.prices.as_flattened_mut()[column] = CLOSED;
                    open -= 1;
                }
                if flows[node] <= flows[column] {
                    flows[column] = flows[column] - flows[node];
                    tree.attach(node, column, cost);
                    PeekMut::pop(offer);
                    continue;
                }
                flows[node] = flows[node] - flows[column];
                tree.attach(column, node, cost);
            }
            *offer = key(row, scan::cheapest(simd, cells, &tree.prices));
        }
    }
}
