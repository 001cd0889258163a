//! Greedy transport: the cheapest pair that has mass on both sides goes first.
//!
//! Nothing is sorted. Each open row offers its cheapest cell, and a tournament finds the best
//! offer. An offer for a column that has closed since is still a lower bound on the row's next, so
//! it is renewed only when it wins.

use fearless_simd::Simd;

use crate::cost_window::CostWindow;
use crate::fixed_point::FixedPoint;
use crate::plan_totals::PlanTotals;
use crate::problem::Problem;
use crate::scan::{self, CLOSED, Lanes};
use crate::tree::Tree;

/// A cell's cost, source and target, packed so that integer order is greedy's order.
type PackedCell = u128;
const NO_CELL: PackedCell = PackedCell::MAX;

#[derive(Default)]
pub struct Greedy {
    /// The second half has each row's offer. Entry `i` of the first has the lesser of entries `2i`
    /// and `2i + 1`.
    tournament: Vec<PackedCell>,
}

impl Greedy {
    /// Turns the nodes' masses into the flows of a forest, and returns the cost. Each move closes a
    /// node, which takes the other end as its parent.
    #[inline(always)]
    pub fn solve<S: Simd, A: FixedPoint>(
        &mut self,
        simd: S,
        costs: &mut CostWindow<'_>,
        tree: &mut Tree,
        flows: &mut [A],
    ) -> f64 {
        let (problem, columns, rows) = (costs.problem, tree.columns, costs.problem.rows.len());
        let Tree { nodes, prices, .. } = tree;
        scan::open(simd, prices, columns);
        // A power of two gives every replay the same length, which the processor can predict.
        let leaves = rows.next_power_of_two();
        self.tournament.clear();
        self.tournament.resize(2 * leaves, NO_CELL);
        let tournament = &mut self.tournament[..];
        for row in 0..rows {
            tournament[leaves + row] = offer(simd, problem, row, costs.row(row), prices);
        }
        for entry in (1..leaves).rev() {
            tournament[entry] = tournament[2 * entry].min(tournament[2 * entry + 1]);
        }

        // Unless the rows have mass to spare, all that remain end in the last column, in any order.
        let total = |masses: &[A]| masses.iter().fold(A::ZERO, |sum, &mass| sum + mass);
        let unordered = usize::from(total(&flows[columns..]) <= total(&flows[..columns]));
        let (mut best, mut open) = (tournament[1], columns);
        while best != NO_CELL && open > unordered {
            let (row, column) = problem.orient((best >> 32) as u32 as usize, best as u32 as usize);
            let (cells, node) = (costs.row(row), columns + row);
            let mut row_is_open = true;
            if prices.as_flattened()[column] != CLOSED {
                let (supply, demand) = (flows[node], flows[column]);
                row_is_open = supply > demand;
                if supply >= demand {
                    scan::close(simd, prices, column);
                    open -= 1;
                }
                let (child, parent) = if row_is_open {
                    (column, node)
                } else {
                    (node, column)
                };
                flows[parent] = flows[parent] - flows[child];
                (nodes[child].parent, nodes[child].cost) =
                    (parent as u32, cells.as_flattened()[column]);
            }

            best = if row_is_open {
                offer(simd, problem, row, cells, prices)
            } else {
                NO_CELL
            };
            let mut entry = leaves + row;
            while entry > 1 {
                tournament[entry] = best;
                let rival = tournament[entry ^ 1];
                best = std::hint::select_unpredictable(rival < best, rival, best);
                entry /= 2;
            }
        }

        if let Some(last) = prices
            .as_flattened()
            .iter()
            .position(|&price| price != CLOSED)
        {
            for (row, node) in nodes[columns..].iter_mut().enumerate() {
                if node.parent as usize >= columns {
                    (node.parent, node.cost) = (last as u32, costs.row(row).as_flattened()[last]);
                }
            }
        }

        // What the heavier side still holds does not move.
        for ((node, flow), index) in nodes.iter().zip(&mut *flows).zip(0..) {
            if node.parent == index {
                *flow = A::ZERO;
            }
        }
        PlanTotals::of(problem, tree, flows).cost
    }
}

#[inline(always)]
fn offer<S: Simd>(
    simd: S,
    problem: &Problem,
    row: usize,
    cells: &[Lanes],
    prices: &[Lanes],
) -> PackedCell {
    let column = scan::cheapest(simd, cells, prices);
    // Adding zero makes -0.0 tie with 0.0.
    let bits = (cells.as_flattened()[column] + 0.0).to_bits();
    let rank = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    let (source, target) = problem.orient(row as u64, column as u64);
    PackedCell::from(rank) << 64 | PackedCell::from(source << 32 | target)
}
