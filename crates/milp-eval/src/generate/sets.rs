//! Set covering, packing and partitioning: one kind of matrix under three kinds of row.

use super::draft::{Domain, sum};
use super::{Draft, Random};

pub(super) fn covering(model: &mut Draft, random: &mut Random, elements: usize) {
    for sets in incidence(model, random, elements) {
        model.at_least("cover", sum(&sets), 1.0);
    }
}

pub(super) fn packing(model: &mut Draft, random: &mut Random, elements: usize) {
    model.maximize();
    for sets in incidence(model, random, elements) {
        model.at_most("pack", sum(&sets), 1.0);
    }
}

pub(super) fn partitioning(model: &mut Draft, random: &mut Random, elements: usize) {
    for sets in incidence(model, random, elements) {
        model.equal("partition", sum(&sets), 1.0);
    }
}

/// Adds a binary for each set, and returns those of each element. The sets begin with a partition,
/// so that all three problems are feasible.
fn incidence(model: &mut Draft, random: &mut Random, elements: usize) -> Vec<Vec<usize>> {
    let largest = random.part(elements, 5..=20) + 1;
    let unit_costs = random.chance(25);
    let mut sets: Vec<_> = random
        .permutation(elements)
        .chunks(largest - 1)
        .map(<[usize]>::to_vec)
        .collect();
    for _ in 0..elements * random.count(2..=6) {
        let len = random.count(2..=largest);
        sets.push(random.subset(elements, len));
    }
    let mut sets_of = vec![Vec::new(); elements];
    for set in sets {
        let cost = if unit_costs {
            1.0
        } else {
            random.number(set.len()..=20 * set.len())
        };
        let chosen = model.variable("set", Domain::Binary, cost);
        for element in set {
            sets_of[element].push(chosen);
        }
    }
    sets_of
}
