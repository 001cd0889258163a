//! What a plan adds up to.

use crate::fixed_point::FixedPoint;
use crate::problem::Problem;
use crate::tree::Tree;

#[derive(Clone, Copy, Default)]
pub struct PlanTotals {
    /// The sum of mass × cost.
    pub cost: f64,
    /// The sum of mass × |cost|.
    pub absolute_cost: f64,
    /// The sum of the masses.
    pub mass: f64,
}

impl PlanTotals {
    #[inline(always)]
    pub fn of<A: FixedPoint>(problem: &Problem, tree: &Tree, flows: &[A]) -> Self {
        let mut totals = Self::default();
        for (node, &flow) in tree.nodes.iter().zip(flows) {
            let mass = problem.mass(flow).to_float();
            totals.cost += mass * node.cost;
            totals.absolute_cost += mass * node.cost.abs();
            totals.mass += mass;
        }
        totals
    }
}
