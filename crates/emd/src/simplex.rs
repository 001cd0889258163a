//! The network simplex: pivot in floats, bound the duality gap, and finish exactly if in doubt.
//!
//! Flows are integers, so every basis is feasible whatever rounding does to the prices. Rounding
//! can only make the float search stop early, which the duality gap reveals, or fail to stop, which
//! a limit on pivots prevents. In both cases the exact search, which has no tolerance and no limit,
//! continues from the same basis.

use fearless_simd::dispatch;

use crate::candidate_lists::CandidateLists;
use crate::cost_window::CostWindow;
use crate::exact_pricing::ExactPricing;
use crate::fixed_point::FixedPoint;
use crate::initial_basis;
use crate::pivot::Pivot;
use crate::plan_totals::PlanTotals;
use crate::pricing::{self, StoppingRule};
use crate::tree::Tree;

/// The float search ignores reduced costs within this share of the largest number in the tree.
const TOLERANCE: f64 = 256.0 * f64::EPSILON;
/// The largest duality gap that is accepted, as a share of the sum of mass × |cost|.
const GAP: f64 = 1e-11;
/// The most float searches that run before the exact one.
const ROUNDS: usize = 6;
/// The limit on the pivots of one float search. It usually needs under ten for each node.
const PIVOTS_PER_NODE: usize = 128;

/// If the tree holds a number of `SAFE_SCALE` or more, prices might overflow, so costs are first
/// capped at `SAFE_COST`.
const SAFE_SCALE: f64 = 1e305;
const SAFE_COST: f64 = 1e302;

#[derive(Default)]
pub struct Simplex {
    candidates: CandidateLists,
    exact: ExactPricing,
}

impl Simplex {
    /// Turns the nodes' masses into the flows of an optimal tree, and returns the cost. If
    /// `strict`, no gap at all is accepted.
    ///
    /// One huge cost in the tree, even with no flow, rounds away the other costs in every price
    /// below it. So after a failed round, costs are capped at a value that exceeds the cost of any
    /// path through the cells in use. That only lowers costs, so an optimal plan that uses no
    /// capped cell is optimal without the cap too, and its potentials still hold.
    pub fn solve<A: FixedPoint>(
        &mut self,
        costs: &mut CostWindow<'_>,
        tree: &mut Tree,
        flows: &mut [A],
        strict: bool,
    ) -> f64 {
        let mut largest_cost =
            dispatch!(costs.level, simd => initial_basis::build(simd, costs, tree, flows));
        let mut cap = f64::INFINITY;
        let mut last_scale = 2.0 * SAFE_SCALE;
        for _ in 0..ROUNDS {
            tree.reprice(|prices, _, above, cost, row_cost| prices[above] + (cost - row_cost));
            let scale = tree.largest_price().max(largest_cost);
            if scale < last_scale / 2.0 {
                last_scale = scale;
            } else if cap > SAFE_COST && !(..SAFE_SCALE).contains(&scale) {
                cap = SAFE_COST;
                set_cap(costs, tree, cap);
                largest_cost = tree.largest_cost();
                continue;
            } else {
                break;
            }
            let pivot = &mut |tree: &mut Tree, entering| tree.pivot(flows, entering);
            if let Some(violation) = self.improve(costs, tree, pivot, scale) {
                let totals = PlanTotals::of(costs.problem, tree, flows);
                // Lowering each row's potential by the violation and the rounding of its scan makes
                // the dual feasible. A unit of mass then costs at most this more than its
                // potentials, apart from a rounding error relative to its own cost.
                let gap = violation
                    + tree.largest_arc_error()
                    + 4.0 * f64::EPSILON * tree.largest_price();
                if totals.absolute_cost.is_finite()
                    && gap <= GAP * (totals.absolute_cost / totals.mass)
                    && (cap == f64::INFINITY || largest_used_cost(costs, tree, flows) <= cap)
                {
                    if strict {
                        break;
                    }
                    return totals.cost;
                }
            }
            let prohibitive = 2.0 * tree.columns as f64 * largest_used_cost(costs, tree, flows);
            if prohibitive < tree.largest_cost() {
                cap = prohibitive;
                set_cap(costs, tree, cap);
            }
            largest_cost = tree.largest_cost();
        }
        loop {
            self.exact.finish(costs, tree, &mut |tree, entering| {
                tree.pivot(flows, entering)
            });
            if largest_used_cost(costs, tree, flows) <= cap {
                return PlanTotals::of(costs.problem, tree, flows).cost;
            }
            cap = f64::INFINITY;
            set_cap(costs, tree, cap);
        }
    }

    /// One search in floats, in a tree whose largest number is `scale`.
    #[inline(never)]
    fn improve(
        &mut self,
        costs: &mut CostWindow<'_>,
        tree: &mut Tree,
        pivot: Pivot<'_>,
        scale: f64,
    ) -> Option<f64> {
        let limits = StoppingRule {
            tolerance: TOLERANCE * scale,
            pivots: PIVOTS_PER_NODE.saturating_mul(tree.nodes.len()),
        };
        match costs.resident() {
            Some(cells) => {
                dispatch!(costs.level, simd => pricing::improve(simd, cells, tree, pivot, limits))
            }
            None => {
                let lists = &mut self.candidates;
                dispatch!(costs.level, simd => lists.improve(simd, costs, tree, pivot, limits))
            }
        }
    }
}

/// The largest |cost|, without the cap, of the cells that carry mass.
fn largest_used_cost<A: FixedPoint>(costs: &CostWindow<'_>, tree: &Tree, flows: &[A]) -> f64 {
    (0..flows.len())
        .filter(|&node| costs.problem.mass(flows[node]).digits != 0)
        .map(|node| tree.cell(node))
        .fold(0.0, |most, (row, column)| {
            costs.at(row, column).abs().max(most)
        })
}

fn set_cap(costs: &mut CostWindow<'_>, tree: &mut Tree, cap: f64) {
    costs.set_cap(cap);
    for node in 0..tree.nodes.len() {
        if node != tree.root {
            let (row, column) = tree.cell(node);
            tree.nodes[node].cost = costs.at(row, column).min(cap);
        }
    }
}
