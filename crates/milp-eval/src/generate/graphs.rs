//! Problems on graphs: colouring, independent sets and network design.

use std::iter::repeat_n;

use super::draft::{Domain, column, minus, sum};
use super::{Draft, Random};

pub(super) fn coloring(model: &mut Draft, random: &mut Random, vertices: usize) {
    let degree = random.part(vertices.isqrt(), 80..=180);
    let edges = random.edges(vertices, degree);
    // Colouring the vertices in order needs one colour more than any has earlier neighbours.
    let mut earlier = vec![0; vertices];
    for &(_, later) in &edges {
        earlier[later] += 1;
    }
    let colors = earlier.into_iter().max().unwrap_or(0) + 1;

    let used = model.vector("used", Domain::Binary, repeat_n(1.0, colors));
    let paint = model.grid("paint", Domain::Binary, (vertices, colors), |_, _| 0.0);
    for vertex in &paint {
        model.equal("color", sum(vertex), 1.0);
    }
    for &(a, b) in &edges {
        for (color, &used) in used.iter().enumerate() {
            let ends = [(paint[a][color], 1.0), (paint[b][color], 1.0), (used, -1.0)];
            model.at_most("differ", ends, 0.0);
        }
    }
    // Méndez-Díaz and Zabala's rows against symmetry.
    if random.chance(40) {
        for (color, &used) in used.iter().enumerate() {
            model.at_most(
                "needed",
                minus(column(&paint, color)).chain([(used, 1.0)]),
                0.0,
            );
        }
        for pair in used.windows(2) {
            model.at_least("order", [(pair[0], 1.0), (pair[1], -1.0)], 0.0);
        }
    }
}

pub(super) fn independent_set(model: &mut Draft, random: &mut Random, vertices: usize) {
    let weights = if random.chance(60) { 1..=1 } else { 1..=200 };
    model.maximize();
    let pick = model.vector("pick", Domain::Binary, random.numbers(vertices, weights));
    let degree = random.part(vertices, 10..=50);
    for (a, b) in random.edges(vertices, degree) {
        model.at_most("edge", [(pick[a], 1.0), (pick[b], 1.0)], 1.0);
    }
}

pub(super) fn network_design(model: &mut Draft, random: &mut Random, nodes: usize) {
    let commodities = random.part(nodes, 20..=60);
    let demands = random.numbers(commodities, 5..=25);
    let total: f64 = demands.iter().sum();
    // A ring that can carry everything keeps the instance feasible; the chords are tighter.
    let mut arcs: Vec<_> = (0..nodes)
        .map(|node| (node, (node + 1) % nodes, total))
        .collect();
    let degree = random.count(2..=5);
    for (a, b) in random.edges(nodes, degree) {
        arcs.extend([(a, b), (b, a)].map(|(from, to)| (from, to, random.scaled(total, 30..=80))));
    }
    let points = random.points(nodes);
    let lengths: Vec<f64> = arcs
        .iter()
        .map(|arc| points[arc.0].distance(points[arc.1]))
        .collect();

    let charges = lengths
        .iter()
        .map(|&length| random.scaled(length + 1.0, 1000..=3000));
    let open = model.vector("open", Domain::Binary, charges);
    let flow = model.grid(
        "flow",
        Domain::NonNegative,
        (arcs.len(), commodities),
        |a, _| lengths[a],
    );
    for (k, &demand) in demands.iter().enumerate() {
        let mut balances = vec![Vec::new(); nodes];
        for (&(from, to, _), &flow) in arcs.iter().zip(column(&flow, k)) {
            balances[from].push((flow, 1.0));
            balances[to].push((flow, -1.0));
        }
        let mut supplies = vec![0.0; nodes];
        let ends = random.subset(nodes, 2);
        (supplies[ends[0]], supplies[ends[1]]) = (demand, -demand);
        for (balance, supply) in balances.into_iter().zip(supplies) {
            model.equal("balance", balance, supply);
        }
    }
    let strong = random.chance(50);
    for ((&(_, _, capacity), flows), &open) in arcs.iter().zip(&flow).zip(&open) {
        model.at_most("capacity", sum(flows).chain([(open, -capacity)]), 0.0);
        if strong {
            for (&flow, demand) in flows.iter().zip(&demands) {
                model.at_most("link", [(flow, 1.0), (open, -demand.min(capacity))], 0.0);
            }
        }
    }
}
