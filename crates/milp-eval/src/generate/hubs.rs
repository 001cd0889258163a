//! Hub location: all traffic passes one or two hubs, and is cheaper between them.

use super::draft::{Domain, Draft, Generator, column, minus, pairs, sum};
use crate::random::{Point, Random};

pub(super) const HUB_LOCATION: Generator = Generator {
    write: hub_location,
    variants: &[
        (&[4, 16], "|hub-costs", "flows"),
        (&[4, 9], "|hub-costs", "paths"),
        (&[4, 9], "multiple-allocation |hub-costs", "paths"),
        (&[4], "multiple-allocation", "paths pairwise"),
        (&[4], "|multiple-allocation", "paths binary-paths"),
    ],
};

const DISCOUNT: f64 = 0.75;

fn hub_location(model: &mut Draft, random: &mut Random, size: usize) {
    let n = (1 + size.isqrt()).max(3);
    let points = random.points(n);
    let mut traffic = vec![vec![0.0; n]; n];
    for (a, b) in pairs(n) {
        traffic[a][b] = random.number(2..=30);
        traffic[b][a] = traffic[a][b];
    }
    let has_charges = model.has("hub-costs");
    let charges = random.numbers(n, if has_charges { 1000..=4000 } else { 0..=0 });

    let (hubs, allocate) = if model.has("multiple-allocation") {
        (model.vector("hub", Domain::Binary, charges), None)
    } else {
        // Without path variables, the cost of an allocation covers the trips to the hub and back.
        let trips = if model.has("paths") { 0.0 } else { 2.0 };
        let cost = |i: usize, k: usize| {
            let access = trips * traffic[i].iter().sum::<f64>() * points[i].distance(points[k]);
            if i == k { charges[k] } else { access }
        };
        let allocate = model.grid("allocate", Domain::Binary, (n, n), cost);
        for (i, choices) in allocate.iter().enumerate() {
            model.equal("allocate", sum(choices), 1.0);
            (0..n)
                .filter(|&k| k != i)
                .for_each(|k| model.link(choices[k], allocate[k][k]));
        }
        ((0..n).map(|k| allocate[k][k]).collect(), Some(allocate))
    };
    if !has_charges {
        model.equal("hubs", sum(&hubs), (n / 3).max(2) as f64);
    }
    match &allocate {
        Some(allocate) if !model.has("paths") => by_flows(model, &points, &traffic, allocate),
        _ => by_paths(model, &points, &traffic, &hubs, allocate.as_deref()),
    }
}

/// Ernst and Krishnamoorthy's model: a flow between the hubs for each origin.
fn by_flows(model: &mut Draft, points: &[Point], traffic: &[Vec<f64>], allocate: &[Vec<usize>]) {
    let n = points.len();
    for (origin, traffic) in traffic.iter().enumerate() {
        let (mut leaving, mut entering) = (vec![Vec::new(); n], vec![Vec::new(); n]);
        for (k, l) in pairs(n).flat_map(|(k, l)| [(k, l), (l, k)]) {
            let flow = model.variable(
                "flow",
                Domain::NonNegative,
                DISCOUNT * points[k].distance(points[l]),
            );
            leaving[k].push(flow);
            entering[l].push(flow);
        }
        let sent: f64 = traffic.iter().sum();
        for hub in 0..n {
            let ends = (0..n).map(|j| {
                (
                    allocate[j][hub],
                    if j == origin { -sent } else { traffic[j] },
                )
            });
            model.equal(
                "balance",
                sum(&leaving[hub]).chain(minus(&entering[hub])).chain(ends),
                0.0,
            );
        }
    }
}

/// A variable for each pair of nodes and pair of hubs, after Campbell and Skorin-Kapov.
fn by_paths(
    model: &mut Draft,
    points: &[Point],
    traffic: &[Vec<f64>],
    hubs: &[usize],
    allocate: Option<&[Vec<usize>]>,
) {
    let n = points.len();
    let length = |a: usize, b: usize| points[a].distance(points[b]);
    let domain = if model.has("binary-paths") {
        Domain::Binary
    } else {
        Domain::NonNegative
    };
    for (i, j) in pairs(n) {
        let cost =
            |k, l| 2.0 * traffic[i][j] * (length(i, k) + DISCOUNT * length(k, l) + length(l, j));
        let path = model.grid("path", domain, (n, n), cost);
        if allocate.is_none() {
            model.equal("route", sum(path.iter().flatten()), 1.0);
        }
        for (k, &hub) in hubs.iter().enumerate() {
            for (end, through) in [
                (i, path[k].clone()),
                (j, column(&path, k).copied().collect()),
            ] {
                match allocate {
                    Some(allocate) => model.equal(
                        "through",
                        sum(&through).chain([(allocate[end][k], -1.0)]),
                        0.0,
                    ),
                    None if model.has("pairwise") => {
                        through.iter().for_each(|&path| model.link(path, hub))
                    }
                    None => model.only_if("through", sum(&through), 1.0, hub),
                }
            }
        }
    }
}
