//! What a plan adds up to.

use crate::amount::Amount;
use crate::problem::Problem;
use crate::tree::Tree;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The sum of mass × cost.
    pub cost: f64,
    /// The sum of mass × |cost|.
    pub gross: f64,
    /// The sum of the masses.
    pub mass: f64,
}

impl Tally {
    #[inline(always)]
    pub fn of<A: Amount>(problem: &Problem, tree: &Tree, flows: &[A]) -> Self {
        let mut tally = Self::default();
        for (node, &flow) in tree.nodes.iter().zip(flows) {
            let mass = problem.mass(flow).to_float();
            tally.cost += mass * node.cost;
            tally.gross += mass * node.cost.abs();
            tally.mass += mass;
        }
        tally
    }
}
