//! The search for entering cells, in floats, on a problem too large to scan for every pivot.
//!
//! A sweep over all costs leaves each row a candidate list: its best cell in each lane. Most pivots
//! come from those, so a solve reads the costs some ten to thirty times.

use fearless_simd::prelude::*;

use crate::cost_window::CostWindow;
use crate::pivot::{Entering, Pivot};
use crate::pricing::StoppingRule;
use crate::scan::{self, LANES, LaneMinima, Lanes};
use crate::scatter::scattered;
use crate::tree::Tree;

/// The candidate lists that are scanned for each pivot.
const BATCH: usize = 8;

#[derive(Clone, Copy, Default)]
struct CandidateList {
    costs: Lanes,
    columns: [u32; LANES],
}

#[derive(Default)]
pub struct CandidateLists {
    rows: Vec<CandidateList>,
}

impl CandidateLists {
    /// Pivots until a sweep finds no cell. Returns how far below zero the reduced costs then go, or
    /// `None` if it gave up.
    #[inline(always)]
    pub fn improve<S: Simd>(
        &mut self,
        simd: S,
        costs: &mut CostWindow<'_>,
        tree: &mut Tree,
        pivot: Pivot<'_>,
        mut limits: StoppingRule,
    ) -> Option<f64> {
        self.rows
            .resize(costs.problem.rows.len(), CandidateList::default());
        let mut first_block = 0;
        loop {
            let (mut found, mut worst) = (0, 0.0_f64);
            for row in costs.scattered_rows().flatten() {
                // Each row starts its scan at another block. Otherwise ties would put the same
                // columns on every list.
                first_block = (first_block + 1) % costs.width;
                let cells = costs.row(row);
                let mut least = LaneMinima::below(simd, f64::INFINITY);
                least.offer_columns(simd, cells, &tree.prices, first_block);
                least.offer_columns(simd, &cells[..first_block], &tree.prices, 0);
                let cells = cells.as_flattened();
                let columns = least.tags.to_array().map(|column| column as u32);
                self.rows[row] = CandidateList {
                    columns,
                    costs: columns.map(|column| cells[column as usize]),
                };
                let (net, column) = least.reduce(simd);
                let reduced = net - tree.row_potential(row);
                worst = worst.min(reduced);
                if reduced < -limits.tolerance {
                    pivot(
                        tree,
                        Entering {
                            row,
                            column,
                            cost: cells[column],
                        },
                    );
                    found += 1;
                }
            }
            if found == 0 {
                return Some(-worst);
            }
            limits.pivots = limits.pivots.checked_sub(found)?;
            loop {
                let pivots = self.pass(simd, tree, pivot, limits.tolerance);
                limits.pivots = limits.pivots.checked_sub(pivots)?;
                if pivots <= found / (2 * BATCH) {
                    break;
                }
            }
        }
    }

    /// Takes the best cell of each batch of candidate lists once, and returns the number of pivots.
    #[inline(always)]
    fn pass<S: Simd>(&self, simd: S, tree: &mut Tree, pivot: Pivot<'_>, tolerance: f64) -> usize {
        let mut pivots = 0;
        for batch in scattered(self.rows.len().div_ceil(BATCH)) {
            let mut least = LaneMinima::below(simd, -tolerance);
            let prices = tree.prices.as_flattened();
            for (row, list) in (batch * BATCH..).zip(self.rows[batch * BATCH..].iter().take(BATCH))
            {
                let prices = list.columns.map(|column| prices[column as usize]);
                let reduced = scan::net(simd, &list.costs, &prices) - tree.row_potential(row);
                least.offer(reduced, f64::from(row as u32).simd_into(simd));
            }
            if least.values.simd_lt(-tolerance).any_true() {
                let lane = scan::least_lane(least.values);
                let row = least.tags[lane] as u32 as usize;
                let CandidateList { costs, columns } = &self.rows[row];
                pivot(
                    tree,
                    Entering {
                        row,
                        column: columns[lane] as usize,
                        cost: costs[lane],
                    },
                );
                pivots += 1;
            }
        }
        pivots
    }
}
