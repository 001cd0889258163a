//! Bin packing, with and without conflicts.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, sum};
use crate::random::Random;

pub(super) const BIN_PACKING: Generator = Generator {
    write: bin_packing,
    variants: &[
        (&[4, 8, 16, 50], "|bin-costs", "item-bin |cover"),
        (
            &[4, 10],
            "|bin-costs",
            "item-bin |cover ordered|linked|links-only|counted",
        ),
    ],
};

pub(super) const BIN_PACKING_CONFLICTS: Generator = Generator {
    write: bin_packing_conflicts,
    variants: &[(&[4, 10], "", "item-bin |cover |pairwise")],
};

fn bin_packing(model: &mut Draft, random: &mut Random, items: usize) {
    pack(model, random, items, &[]);
}

fn bin_packing_conflicts(model: &mut Draft, random: &mut Random, items: usize) {
    let degree = random.count(2..=6);
    let conflicts = random.edges(items, degree);
    pack(model, random, items, &conflicts);
}

fn pack(model: &mut Draft, random: &mut Random, items: usize, conflicts: &[(usize, usize)]) {
    let capacity = 50 * random.count(2..=20);
    let heaviest = capacity * random.count(40..=70) / 100;
    let weights = random.numbers(items, capacity / 10..=heaviest);
    let capacity = capacity as f64;
    let bins = model.breadth(first_fit(&weights, capacity, conflicts));

    let cost = if model.has("bin-costs") { 40.0 } else { 1.0 };
    let used = model.vector("used", Domain::Binary, repeat_n(cost, bins));
    let put = model.grid("put", Domain::Binary, (items, bins), |_, _| 0.0);
    let most = exactly_or_at_least(model, random);
    for item in &put {
        model.row("pack", 1.0, sum(item), most);
    }
    for (bin, &used) in used.iter().enumerate() {
        let load = dot(column(&put, bin), &weights);
        if model.has("links-only") || model.has("counted") {
            model.at_most("capacity", load, capacity);
        } else {
            model.only_if("capacity", load, capacity, used);
        }
        if model.has("counted") {
            model.only_if("open", sum(column(&put, bin)), items as f64, used);
        } else if model.has("linked") || model.has("links-only") {
            column(&put, bin).for_each(|&put| model.link(put, used));
        }
        for &(a, b) in conflicts {
            let both = [(put[a][bin], 1.0), (put[b][bin], 1.0)];
            if model.has("pairwise") {
                model.at_most("conflict", both, 1.0);
            } else {
                model.only_if("conflict", both, 1.0, used);
            }
        }
    }
    if model.has_or("ordered", random.chance(30)) {
        model.in_order(&used);
    }
}

/// The upper side of a unit demand: textbooks ask for it exactly, or at least.
pub(super) fn exactly_or_at_least(model: &Draft, random: &mut Random) -> f64 {
    if model.has_or("cover", !random.chance(70)) {
        UNLIMITED
    } else {
        1.0
    }
}

/// A number of bins that is enough: one more than first fit takes.
pub(super) fn first_fit(weights: &[f64], capacity: f64, conflicts: &[(usize, usize)]) -> usize {
    let mut earlier = vec![Vec::new(); weights.len()];
    for &(a, b) in conflicts {
        earlier[b].push(a);
    }
    let mut loads = vec![0.0];
    let mut bin_of = Vec::new();
    for (weight, rivals) in weights.iter().zip(&earlier) {
        let fits = |&bin: &usize| {
            loads[bin] + weight <= capacity && rivals.iter().all(|&rival| bin_of[rival] != bin)
        };
        let bin = (0..loads.len()).find(fits).expect("the last bin is empty");
        loads[bin] += weight;
        bin_of.push(bin);
        if bin + 1 == loads.len() {
            loads.push(0.0);
        }
    }
    loads.len()
}
