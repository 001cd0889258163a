//! Cutting stock, by rolls (Kantorovich) and by patterns (Gilmore and Gomory).

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, sum};
use super::packing::{exactly_or_at_least, first_fit};
use crate::random::Random;

pub(super) const CUTTING_STOCK: Generator = Generator {
    write: cutting_stock,
    variants: &[
        (&[4, 8, 32], "|small-orders", "rolls |cover"),
        (&[4, 10], "roll-costs", "rolls |cover"),
        (&[4, 10], "", "rolls |cover ordered"),
        (&[3, 4], "long-pieces", "rolls"),
        (&[3, 4, 7], "long-pieces |roll-costs", "patterns |cover"),
        (&[4, 7], "long-pieces trim-loss", "patterns cover"),
        (&[4, 7], "long-pieces fractional", "patterns cover"),
        (
            &[3, 4, 6],
            "long-pieces few-patterns |trim-loss",
            "patterns cover",
        ),
    ],
};

fn cutting_stock(model: &mut Draft, random: &mut Random, orders: usize) {
    let roll = 100 * random.count(1..=10);
    let widths = if model.has("long-pieces") {
        roll / 5 + 1..=roll / 2
    } else {
        roll / 20..=roll * 2 / 5
    };
    let widths = random.numbers(orders, widths);
    let largest_order = random.count(4..=9);
    let demands = if model.has("small-orders") {
        1..=3
    } else {
        2..=largest_order
    };
    let demands = random.numbers(orders, demands);
    let roll = roll as f64;
    let most = exactly_or_at_least(model, random);
    let cost = if model.has("roll-costs") { 15.0 } else { 1.0 };
    if model.has("patterns") {
        return by_patterns(model, &widths, &demands, roll, cost);
    }
    let pieces = widths
        .iter()
        .zip(&demands)
        .flat_map(|(&width, &n)| repeat_n(width, n as usize));
    let rolls = model.breadth(first_fit(&pieces.collect::<Vec<_>>(), roll, &[]));

    let used = model.vector("used", Domain::Binary, repeat_n(cost, rolls));
    let mut cut = Vec::new();
    for (width, &demand) in widths.iter().zip(&demands) {
        let fit = Domain::Integer((roll / width).floor().min(demand.max(2.0)));
        let pieces = model.vector("cut", fit, repeat_n(0.0, rolls));
        model.row("demand", demand, sum(&pieces), most * demand);
        cut.push(pieces);
    }
    for (k, &used) in used.iter().enumerate() {
        model.only_if("width", dot(column(&cut, k), &widths), roll, used);
    }
    if model.has_or("ordered", random.chance(30)) {
        model.in_order(&used);
    }
}

/// Where an order may be exceeded, only patterns with no room for another piece are listed.
fn by_patterns(model: &mut Draft, widths: &[f64], demands: &[f64], roll: f64, cost: f64) {
    // The pieces of each width, and what is left of the roll.
    let mut patterns = vec![(Vec::new(), roll)];
    for width in widths {
        let extend = |(counts, left): &(Vec<f64>, f64)| {
            let with = |n| {
                (
                    [&counts[..], &[f64::from(n)]].concat(),
                    left - f64::from(n) * width,
                )
            };
            (0..=(left / width) as u32).map(with).collect::<Vec<_>>()
        };
        patterns = patterns.iter().flat_map(extend).collect();
    }
    let narrowest = widths.iter().copied().fold(roll, f64::min);
    let waste = if model.has("cover") { narrowest } else { roll };
    patterns.retain(|&(_, left)| left < waste);
    if model.has("few-patterns") {
        // For each width, the two that waste least.
        patterns.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut listed = vec![0; widths.len()];
        patterns.retain(|(counts, _)| {
            let is_needed = counts
                .iter()
                .zip(&listed)
                .any(|(&count, &n)| count > 0.0 && n < 2);
            listed
                .iter_mut()
                .zip(counts)
                .for_each(|(n, &count)| *n += usize::from(count > 0.0));
            is_needed
        });
    }

    let domain = if model.has("fractional") {
        Domain::NonNegative
    } else {
        Domain::Integer(UNLIMITED)
    };
    let by_loss = model.has("trim-loss");
    let costs = patterns
        .iter()
        .map(|&(_, left)| if by_loss { left } else { cost });
    let rolls = model.vector("pattern", domain, costs);
    for (order, &demand) in demands.iter().enumerate() {
        let pieces = rolls
            .iter()
            .zip(&patterns)
            .map(|(&rolls, (counts, _))| (rolls, counts[order]));
        model.meet("demand", pieces.filter(|&(_, count)| count > 0.0), demand);
    }
}
