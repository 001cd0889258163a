//! Items and capacities: bin packing, cutting stock, knapsacks and generalised assignment.

use std::iter::repeat_n;

use super::draft::{Domain, column, dot, sum};
use super::{Draft, Random};

pub(super) fn bin_packing(model: &mut Draft, random: &mut Random, items: usize) {
    pack(model, random, items, &[]);
}

pub(super) fn bin_packing_conflicts(model: &mut Draft, random: &mut Random, items: usize) {
    let degree = random.count(2..=6);
    let conflicts = random.edges(items, degree);
    pack(model, random, items, &conflicts);
}

fn pack(model: &mut Draft, random: &mut Random, items: usize, conflicts: &[(usize, usize)]) {
    let capacity = 50 * random.count(2..=20);
    let heaviest = capacity * random.count(40..=70) / 100;
    let weights = random.numbers(items, capacity / 10..=heaviest);
    let capacity = capacity as f64;
    let bins = first_fit(&weights, capacity, conflicts);

    let used = model.vector("used", Domain::Binary, repeat_n(1.0, bins));
    let put = model.grid("put", Domain::Binary, (items, bins), |_, _| 0.0);
    let most = exactly_or_at_least(random);
    for item in &put {
        model.row("pack", 1.0, sum(item), most);
    }
    for (bin, &used) in used.iter().enumerate() {
        model.at_most(
            "capacity",
            dot(column(&put, bin), &weights).chain([(used, -capacity)]),
            0.0,
        );
        for &(a, b) in conflicts {
            model.at_most(
                "conflict",
                [(put[a][bin], 1.0), (put[b][bin], 1.0), (used, -1.0)],
                0.0,
            );
        }
    }
    break_symmetry(model, random, &used);
}

pub(super) fn cutting_stock(model: &mut Draft, random: &mut Random, orders: usize) {
    let roll = 100 * random.count(1..=10);
    let widths = random.numbers(orders, roll / 20..=roll * 2 / 5);
    let largest_order = random.count(4..=9);
    let demands = random.numbers(orders, 2..=largest_order);
    let roll = roll as f64;
    let pieces = widths
        .iter()
        .zip(&demands)
        .flat_map(|(&width, &n)| repeat_n(width, n as usize));
    let rolls = first_fit(&pieces.collect::<Vec<_>>(), roll, &[]);

    let used = model.vector("used", Domain::Binary, repeat_n(1.0, rolls));
    let most = exactly_or_at_least(random);
    let mut cut = Vec::new();
    for (width, &demand) in widths.iter().zip(&demands) {
        let fit = Domain::Integer((roll / width).floor().min(demand));
        let pieces = model.vector("cut", fit, repeat_n(0.0, rolls));
        model.row("demand", demand, sum(&pieces), most * demand);
        cut.push(pieces);
    }
    for (k, &used) in used.iter().enumerate() {
        model.at_most(
            "width",
            dot(column(&cut, k), &widths).chain([(used, -roll)]),
            0.0,
        );
    }
    break_symmetry(model, random, &used);
}

/// The upper side of a unit demand: textbooks ask for it exactly, or at least.
fn exactly_or_at_least(random: &mut Random) -> f64 {
    if random.chance(70) {
        1.0
    } else {
        f64::INFINITY
    }
}

/// In some instances, makes interchangeable bins open in order.
fn break_symmetry(model: &mut Draft, random: &mut Random, used: &[usize]) {
    if random.chance(30) {
        for pair in used.windows(2) {
            model.at_least("order", [(pair[0], 1.0), (pair[1], -1.0)], 0.0);
        }
    }
}

/// A number of bins that is enough: one more than first fit takes.
fn first_fit(weights: &[f64], capacity: f64, conflicts: &[(usize, usize)]) -> usize {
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

pub(super) fn knapsack(model: &mut Draft, random: &mut Random, items: usize) {
    let (weights, profits) = weights_and_profits(random, items);
    model.maximize();
    let take = model.vector("take", Domain::Binary, profits);
    model.at_most(
        "capacity",
        dot(&take, &weights),
        random.scaled(weights.iter().sum(), 25..=75),
    );
}

pub(super) fn multiple_knapsack(model: &mut Draft, random: &mut Random, items: usize) {
    let (weights, profits) = weights_and_profits(random, items);
    let sacks = random.part(items, 10..=30);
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

pub(super) fn generalized_assignment(model: &mut Draft, random: &mut Random, jobs: usize) {
    let agents = random.part(jobs, 10..=30);
    let needs = if random.chance(50) { 5..=25 } else { 1..=100 };
    if random.chance(30) {
        model.maximize();
    }
    let give = model.grid("give", Domain::Binary, (jobs, agents), |_, _| {
        random.number(10..=50)
    });
    for job in &give {
        model.equal("assign", sum(job), 1.0);
    }
    for agent in 0..agents {
        let needs = random.numbers(jobs, needs.clone());
        // Dealing the jobs out in turn stays feasible.
        let dealt: f64 = needs.iter().skip(agent).step_by(agents).sum();
        let capacity = random.scaled(dealt, 100..=115);
        model.at_most("capacity", dot(column(&give, agent), &needs), capacity);
    }
}
