//! The network simplex: pivot in floats, check the duality gap, and finish exactly if in doubt.

use fearless_simd::{Level, dispatch};

use crate::amount::Amount;
use crate::costs::Costs;
use crate::exact_pricing::ExactPricing;
use crate::mass::Sealed;
use crate::tree::Tree;
use crate::{pricing, start};

/// Reduced costs above minus this share of the largest potential count as zero.
const TOLERANCE: f64 = 256.0 * f64::EPSILON;
/// The largest duality gap that is accepted, as a share of the sum of `flow * |cost|`.
const GAP: f64 = 1e-11;
const ROUNDS: usize = 4;
const PIVOTS_PER_NODE: usize = 64;

#[derive(Default)]
pub struct Simplex {
    order: Vec<u64>,
    exact: ExactPricing,
}

impl Simplex {
    pub fn solve<A: Amount>(
        &mut self,
        level: Level,
        costs: &mut Costs<'_>,
        tree: &mut Tree,
        flows: &mut [A],
        strict: bool,
    ) {
        dispatch!(level, simd => start::build(simd, costs, tree, flows, &mut self.order));
        let mut cursor = 0;
        'rounds: for _ in 0..ROUNDS {
            let prices = tree.prices.as_flattened_mut();
            prices[tree.root] = 0.0;
            let mut largest = 0.0_f64;
            Tree::descend(&tree.nodes, tree.root, |column, above, cost, row_cost| {
                prices[column] = prices[above] + (cost - row_cost);
                largest = largest.max(prices[column].abs());
            });
            largest = tree
                .nodes
                .iter()
                .fold(largest, |largest, node| largest.max(node.cost.abs()));
            if largest > 1e304 {
                break;
            }
            let tolerance = TOLERANCE * largest;
            for _ in 0..PIVOTS_PER_NODE * flows.len() {
                match dispatch!(level, simd => pricing::search(simd, costs, tree, &mut cursor, tolerance))
                {
                    Some(entering) => tree.pivot(flows, entering),
                    None if strict => break 'rounds,
                    None if is_certified(costs, tree, flows, tolerance) => return,
                    None => break,
                }
            }
        }
        self.exact.finish(costs, tree, &mut |tree, entering| {
            tree.pivot(flows, entering)
        });
    }
}

fn is_certified<A: Amount>(costs: &Costs<'_>, tree: &Tree, flows: &[A], tolerance: f64) -> bool {
    let prices = tree.prices.as_flattened();
    let (mut gap, mut gross) = (0.0, 0.0);
    for (index, (node, &flow)) in tree.nodes.iter().zip(flows).enumerate() {
        if index == tree.root {
            continue;
        }
        let mass = f64::from_binary(costs.problem.mass(flow));
        let parent = node.parent as usize;
        let (row, column) = if index < tree.columns {
            (parent, index)
        } else {
            (index, parent)
        };
        let potential = tree.row_potential(row);
        let drift = (node.cost - prices[column] - potential).abs();
        gap += mass
            * (tolerance + drift + 4.0 * f64::EPSILON * (potential.abs() + prices[column].abs()));
        gross += mass * node.cost.abs();
    }
    gap <= GAP * gross && gross.is_finite()
}
