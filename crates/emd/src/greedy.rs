//! Greedy transport: the cheapest pair that has mass on both sides goes first.
//!
//! Nothing is sorted. A tournament tree holds the cheapest cell of each row that still has mass,
//! and its root is the cheapest of all. A cell whose column has since been filled is still a lower
//! bound for its row, so it is replaced only when it reaches the root.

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
    /// A binary heap layout: the second half holds each row's cheapest cell, and entry `i` of the
    /// first half holds the lesser of entries `2i` and `2i + 1`.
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
        // With a power of two, every path from a leaf to the root has the same length, so the loop
        // that updates one is predicted well.
        let leaves = rows.next_power_of_two();
        self.tournament.clear();
        self.tournament.resize(2 * leaves, NO_CELL);
        let tournament = &mut self.tournament[..];
        for row in 0..rows {
            tournament[leaves + row] = cheapest_cell(simd, problem, row, costs.row(row), prices);
        }
        for entry in (1..leaves).rev() {
            tournament[entry] = tournament[2 * entry].min(tournament[2 * entry + 1]);
        }

        // If the rows have no excess mass, then once one column is left every remaining row must go
        // to it, so the loop can stop one column early.
        let total = |masses: &[A]| masses.iter().fold(A::ZERO, |sum, &mass| sum + mass);
        let left_open = usize::from(total(&flows[columns..]) <= total(&flows[..columns]));
        let (mut best, mut open) = (tournament[1], columns);
        while best != NO_CELL && open > left_open {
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
                cheapest_cell(simd, problem, row, cells, prices)
            } else {
                NO_CELL
            };
            let mut entry = leaves + row;
            while entry > 1 {
                tournament[entry] = best;
                let sibling = tournament[entry ^ 1];
                best = std::hint::select_unpredictable(sibling < best, sibling, best);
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
fn cheapest_cell<S: Simd>(
    simd: S,
    problem: &Problem,
    row: usize,
    cells: &[Lanes],
    prices: &[Lanes],
) -> PackedCell {
    let column = scan::cheapest(simd, cells, prices);
    // Adding zero turns -0.0 into 0.0. Flipping the sign bit, or all bits of a negative number,
    // then gives integers in the same order as the costs.
    let bits = (cells.as_flattened()[column] + 0.0).to_bits();
    let rank = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    let (source, target) = problem.orient(row as u64, column as u64);
    PackedCell::from(rank) << 64 | PackedCell::from(source << 32 | target)
}
