//! Assignment: linear, generalised and quadratic.

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, pairs, sum};
use crate::random::Random;

pub(super) const ASSIGNMENT: Generator = Generator {
    write: assignment,
    variants: &[
        (&[3, 5, 14], "|profits", "matching |continuous"),
        (&[4, 10], "|profits spare-workers", "matching |continuous"),
        (&[4, 10], "spare-workers", "matching cover"),
        (&[4, 10], "profits optional", "matching |continuous"),
        (&[4, 10], "several-tasks", "matching"),
    ],
};

pub(super) const GENERALIZED: Generator = Generator {
    write: generalized,
    variants: &[
        (&[3, 4, 12, 60], "|profits", "job-agent"),
        (&[4, 12, 60], "", "job-agent cover"),
        (&[4, 12], "profits optional", "job-agent"),
        (&[6], "two-wide |profits", "job-agent"),
    ],
};

pub(super) const QUADRATIC: Generator = Generator {
    write: quadratic,
    variants: &[
        (&[4, 9], "", "products|mccormick|adams-johnson |continuous"),
        (&[4, 9, 25], "", "kaufman-broeckx"),
    ],
};

fn assignment(model: &mut Draft, random: &mut Random, tasks: usize) {
    let (workers, limit) = if model.has("several-tasks") {
        (model.breadth(tasks / 2), 3.0)
    } else {
        (tasks + usize::from(model.has("spare-workers")), 1.0)
    };
    if model.has_or("profits", random.chance(30)) {
        model.maximize();
    }
    let give = model.grid("assign", model.choice(), (workers, tasks), |_, _| {
        random.number(2..=99)
    });
    let is_optional = model.has("optional");
    let fewest = if workers == tasks && !is_optional {
        1.0
    } else {
        -UNLIMITED
    };
    for worker in &give {
        model.row("worker", fewest, sum(worker), limit);
    }
    for task in 0..tasks {
        assign_once(model, "task", column(&give, task));
    }
}

/// Exactly once, or with the word `optional` at most once.
fn assign_once<'a>(model: &mut Draft, family: &str, choices: impl IntoIterator<Item = &'a usize>) {
    if model.has("optional") {
        model.at_most(family, sum(choices), 1.0);
    } else {
        model.meet(family, sum(choices), 1.0);
    }
}

fn generalized(model: &mut Draft, random: &mut Random, jobs: usize) {
    let agents = model.breadth(random.part(jobs, 10..=30));
    let needs = if random.chance(50) { 5..=25 } else { 1..=100 };
    if model.has_or("profits", random.chance(30)) {
        model.maximize();
    }
    let give = model.grid("give", Domain::Binary, (jobs, agents), |_, _| {
        random.number(10..=50)
    });
    for job in &give {
        assign_once(model, "assign", job);
    }
    for agent in 0..agents {
        let needs = random.numbers(jobs, needs.clone());
        // The capacities are large enough for a round-robin assignment, so the instance is
        // feasible.
        let dealt: f64 = needs.iter().skip(agent).step_by(agents).sum();
        let capacity = random.scaled(dealt, 100..=115);
        model.at_most("capacity", dot(column(&give, agent), &needs), capacity);
    }
}

/// The linearisations of Koopmans and Beckmann's problem.
fn quadratic(model: &mut Draft, random: &mut Random, size: usize) {
    let n = (1 + size.isqrt()).max(3);
    let sites = random.points(n);
    let flows: Vec<Vec<f64>> = (0..n).map(|later| random.numbers(later, 2..=9)).collect();
    let cost = |(a, b): (usize, usize), k: usize, l: usize| {
        flows[b][a] * (1.0 + sites[k].distance(sites[l]))
    };
    let place = model.grid("place", Domain::Binary, (n, n), |_, _| 0.0);
    for i in 0..n {
        model.equal("facility", sum(&place[i]), 1.0);
        model.equal("site", sum(column(&place, i)), 1.0);
    }
    let others = |k| (0..n).filter(move |&l| l != k);
    if model.has("kaufman-broeckx") {
        for (b, l) in (1..n).flat_map(|b| (0..n).map(move |l| (b, l))) {
            let earlier = (0..b).flat_map(|a| others(l).map(move |k| (a, k)));
            let terms = earlier.map(|(a, k)| (place[a][k], cost((a, b), k, l)));
            let big_m: f64 = terms.clone().map(|(_, cost)| cost).sum();
            let charge = model.variable("charge", Domain::NonNegative, 1.0);
            model.at_most(
                "charge",
                terms.chain([(place[b][l], big_m), (charge, -1.0)]),
                big_m,
            );
        }
        return;
    }
    for (a, b) in pairs(n) {
        let (mut of_a, mut of_b) = (vec![Vec::new(); n], vec![Vec::new(); n]);
        for (k, l) in (0..n).flat_map(|k| others(k).map(move |l| (k, l))) {
            let both = model.variable("both", model.choice(), cost((a, b), k, l));
            of_a[k].push(both);
            of_b[l].push(both);
            if !model.has("adams-johnson") {
                model.at_most(
                    "product",
                    [(place[a][k], 1.0), (place[b][l], 1.0), (both, -1.0)],
                    1.0,
                );
            }
            if model.has("mccormick") {
                model.link(both, place[a][k]);
                model.link(both, place[b][l]);
            }
        }
        if model.has("adams-johnson") {
            for (products, &place) in of_a.iter().zip(&place[a]).chain(of_b.iter().zip(&place[b])) {
                model.equal("product", sum(products).chain([(place, -1.0)]), 0.0);
            }
        }
    }
}
