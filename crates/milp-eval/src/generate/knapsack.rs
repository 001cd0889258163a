//! Knapsacks: one, several, and one with several dimensions.

use super::draft::{Domain, Draft, Generator, column, dot, sum};
use crate::random::Random;

pub(super) const KNAPSACK: Generator = Generator {
    write: knapsack,
    variants: &[
        (&[4, 10, 60], "|copies|least-cost", "one-row"),
        (&[4, 12], "fractional|item-limit", "one-row"),
        (&[4, 12], "copies", "one-row bound-rows"),
    ],
};

pub(super) const MULTIPLE_KNAPSACK: Generator = Generator {
    write: multiple_knapsack,
    variants: &[(&[3, 4, 12, 30], "", "item-sack")],
};

pub(super) const MULTIDIMENSIONAL: Generator = Generator {
    write: multidimensional,
    variants: &[
        (&[3, 4, 12, 40], "", "rows"),
        (&[5, 12], "sparse|side-rules|groups", "rows"),
        (&[6], "two-wide", "rows"),
    ],
};

fn knapsack(model: &mut Draft, random: &mut Random, items: usize) {
    let (weights, profits) = weights_and_profits(random, items);
    let capacity = random.scaled(weights.iter().sum(), 25..=75);
    let domain = if model.has("copies") {
        Domain::Integer(5.0)
    } else if model.has("fractional") {
        Domain::Between(0.0, 1.0)
    } else {
        Domain::Binary
    };
    let take = model.vector("take", domain, profits);
    if model.has("least-cost") {
        return model.at_least("demand", dot(&take, &weights), capacity);
    }
    model.maximize();
    model.at_most("capacity", dot(&take, &weights), capacity);
    if model.has("item-limit") {
        model.at_most("count", sum(&take), items.div_ceil(2) as f64);
    }
}

fn multiple_knapsack(model: &mut Draft, random: &mut Random, items: usize) {
    let (weights, profits) = weights_and_profits(random, items);
    let sacks = model.breadth(random.part(items, 10..=30));
    let even_load = weights.iter().sum::<f64>() / sacks as f64;
    model.maximize();
    let put = model.grid("put", Domain::Binary, (items, sacks), |item, _| {
        profits[item]
    });
    for item in &put {
        model.at_most("once", sum(item), 1.0);
    }
    for sack in 0..sacks {
        let capacity = random.scaled(even_load, 40..=60);
        model.at_most("capacity", dot(column(&put, sack), &weights), capacity);
    }
}

/// With side rules this is capital budgeting, and with groups the multiple-choice problem.
fn multidimensional(model: &mut Draft, random: &mut Random, items: usize) {
    let dimensions = model.breadth(random.part(items, 10..=30));
    model.maximize();
    let take = model.vector("take", Domain::Binary, random.numbers(items, 10..=500));
    for _ in 0..dimensions {
        let needed = if model.has("sparse") {
            random.subset(items, items * 2 / 3)
        } else {
            (0..items).collect()
        };
        let weights = random.numbers(needed.len(), 2..=100);
        let capacity = random.scaled(weights.iter().sum(), 25..=75);
        model.at_most(
            "capacity",
            dot(needed.iter().map(|&item| &take[item]), &weights),
            capacity,
        );
    }
    if model.has("side-rules") {
        model.at_most("exclusive", sum(&take[..2]), 1.0);
        model.only_if("requires", [(take[2], 1.0)], 1.0, take[1]);
    }
    if model.has("groups") {
        take.chunks(3)
            .for_each(|group| model.at_most("choose", sum(group), 1.0));
    }
}

/// Items whose profits are uncorrelated, weakly or strongly correlated with their weights.
fn weights_and_profits(random: &mut Random, items: usize) -> (Vec<f64>, Vec<f64>) {
    let range = if random.chance(50) { 100 } else { 1000 };
    let weights = random.numbers(items, 1..=range);
    let correlation = random.count(0..=2);
    let profit = |&weight: &f64| match correlation {
        0 => random.number(1..=range),
        1 => weight + random.number(0..=range / 5),
        _ => weight + (range / 10) as f64,
    };
    let profits = weights.iter().map(profit).collect();
    (weights, profits)
}
