//! Set covering, packing and partitioning: one kind of matrix under three kinds of row.

use std::collections::BTreeSet;

use super::draft::{Domain, Draft, Generator, sum};
use crate::random::Random;

pub(super) const SET_COVERING: Generator = Generator {
    write: covering,
    variants: &[
        (&[4, 10, 30], "|unit-costs", "incidence"),
        (&[5, 10], "|unit-costs few-sets", "incidence"),
    ],
};

pub(super) const SET_PACKING: Generator = Generator {
    write: packing,
    variants: &[
        (&[4, 10, 30], "|unit-costs", "incidence"),
        (&[5, 10], "|unit-costs few-sets", "incidence"),
    ],
};

pub(super) const SET_PARTITIONING: Generator = Generator {
    write: partitioning,
    variants: &[
        (&[4, 10, 30], "|unit-costs", "incidence"),
        (&[5, 10], "few-sets|set-limit", "incidence"),
    ],
};

fn covering(model: &mut Draft, random: &mut Random, elements: usize) {
    for sets in incidence(model, random, elements) {
        model.at_least("cover", sum(&sets), 1.0);
    }
}

fn packing(model: &mut Draft, random: &mut Random, elements: usize) {
    model.maximize();
    for sets in incidence(model, random, elements) {
        model.at_most("pack", sum(&sets), 1.0);
    }
}

fn partitioning(model: &mut Draft, random: &mut Random, elements: usize) {
    let sets_of = incidence(model, random, elements);
    for sets in &sets_of {
        model.equal("partition", sum(sets), 1.0);
    }
    if model.has("set-limit") {
        let sets: BTreeSet<&usize> = sets_of.iter().flatten().collect();
        model.at_most("count", sum(sets), elements.div_ceil(2) as f64);
    }
}

/// Adds a binary for each set, and returns those of each element. The sets begin with a partition,
/// so that all three problems are feasible.
fn incidence(model: &mut Draft, random: &mut Random, elements: usize) -> Vec<Vec<usize>> {
    let largest = random.part(elements, 5..=20) + 1;
    let unit_costs = model.has_or("unit-costs", random.chance(25));
    let mut sets: Vec<_> = random
        .permutation(elements)
        .chunks(largest - 1)
        .map(<[usize]>::to_vec)
        .collect();
    let more = if model.has("few-sets") {
        elements
    } else {
        elements * random.count(2..=6)
    };
    for _ in 0..more {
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
