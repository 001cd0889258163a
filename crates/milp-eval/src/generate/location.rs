//! Facility location and the p-median problem.

use std::iter::repeat_n;

use super::draft::{Domain, column, dot, sum};
use super::{Draft, Random};

pub(super) fn uncapacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    // Some optimum serves each customer from one site, so either domain will do.
    let share = if random.chance(30) {
        Domain::Binary
    } else {
        Domain::Between(0.0, 1.0)
    };
    let plan = Plan::new(model, random, customers, share);
    only_from_open(model, &plan.serve, &plan.open);
}

pub(super) fn capacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    let Plan {
        open,
        serve,
        demands,
    } = Plan::new(model, random, customers, Domain::Between(0.0, 1.0));
    let total: f64 = demands.iter().sum();
    let capacities: Vec<f64> = open
        .iter()
        .map(|_| random.scaled(total / open.len() as f64, 150..=400))
        .collect();
    for (site, (&open, capacity)) in open.iter().zip(&capacities).enumerate() {
        let load = dot(column(&serve, site), &demands);
        model.at_most("capacity", load.chain([(open, -capacity)]), 0.0);
    }
    // The strong formulation adds two redundant families, which tighten the relaxation.
    if random.chance(60) {
        only_from_open(model, &serve, &open);
        model.at_least("total", dot(&open, &capacities), total);
    }
}

pub(super) fn p_median(model: &mut Draft, random: &mut Random, size: usize) {
    let points = random.points(size);
    let open = model.vector("open", Domain::Binary, repeat_n(0.0, size));
    let serve = model.grid("serve", Domain::Binary, (size, size), |i, j| {
        points[i].distance(points[j])
    });
    serve_everyone(model, &serve);
    only_from_open(model, &serve, &open);
    model.equal("medians", sum(&open), random.part(size, 10..=35) as f64);
}

/// Sites to open at a fixed cost, and customers who must all be served from them.
struct Plan {
    open: Vec<usize>,
    serve: Vec<Vec<usize>>,
    demands: Vec<f64>,
}

impl Plan {
    fn new(model: &mut Draft, random: &mut Random, size: usize, share: Domain) -> Self {
        let sites = random.part(size, 25..=70);
        let (sites, customers) = (random.points(sites), random.points(size));
        let demands = random.numbers(size, 5..=35);
        let open = model.vector(
            "open",
            Domain::Binary,
            random.numbers(sites.len(), 600..=1500),
        );
        let cost = |i: usize, j: usize| demands[i] * customers[i].distance(sites[j]);
        let serve = model.grid("serve", share, (size, sites.len()), cost);
        serve_everyone(model, &serve);
        Self {
            open,
            serve,
            demands,
        }
    }
}

fn serve_everyone(model: &mut Draft, serve: &[Vec<usize>]) {
    for customer in serve {
        model.equal("demand", sum(customer), 1.0);
    }
}

fn only_from_open(model: &mut Draft, serve: &[Vec<usize>], open: &[usize]) {
    for customer in serve {
        for (&serve, &open) in customer.iter().zip(open) {
            model.at_most("link", [(serve, 1.0), (open, -1.0)], 0.0);
        }
    }
}
