//! Facility location and the p-median problem.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, sum};
use crate::random::Random;

pub(super) const UNCAPACITATED: Generator = Generator {
    write: uncapacitated,
    variants: &[
        (&[4, 12], "", "strong|aggregated |continuous |cover"),
        (&[12], "in-towns|one-in-town", "strong |continuous"),
    ],
};

pub(super) const CAPACITATED: Generator = Generator {
    write: capacitated,
    variants: &[
        (&[4, 10, 20, 50], "|single-source", "weak |cover"),
        (&[4, 10], "|single-source", "linked|strong |cover"),
        (&[4, 10], "|single-source", "links-only"),
        (&[3, 4, 12], "", "quantities |cover |integer"),
        (&[4, 10], "", "quantities linked|links-only"),
        (&[6], "two-wide", "weak|quantities"),
        (&[20], "|single-source in-towns|one-in-town", "weak"),
    ],
};

pub(super) const P_MEDIAN: Generator = Generator {
    write: p_median,
    variants: &[
        (&[4, 10], "|sites", "strong|aggregated |continuous"),
        (&[4, 10], "", "diagonal"),
        (&[6], "|sites", "strong at-most|cover"),
        (&[5, 12, 32], "capacitated |sites", "weak |cover"),
        (&[5, 10], "capacitated |sites", "strong"),
    ],
};

fn uncapacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    // Some optimum serves each customer from one site, so either domain will do.
    let share = if model.has_or("continuous", !random.chance(30)) {
        Domain::Between(0.0, 1.0)
    } else {
        Domain::Binary
    };
    let plan = Plan::new(model, random, customers, share);
    only_from_open(model, &plan.serve, &plan.open);
}

fn capacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    let (is_single, by_quantity) = (model.has("single-source"), model.has("quantities"));
    let share = match (is_single, by_quantity) {
        (true, _) => Domain::Binary,
        (_, true) => model.quantity(UNLIMITED),
        _ => Domain::Between(0.0, 1.0),
    };
    let Plan {
        open,
        serve,
        demands,
    } = Plan::new(model, random, customers, share);
    let total: f64 = demands.iter().sum();
    let spare = if is_single {
        LARGEST_DEMAND as f64
    } else {
        0.0
    };
    let capacities: Vec<f64> = open
        .iter()
        .map(|_| random.scaled(total / open.len() as f64, 150..=400) + spare)
        .collect();
    let loads = if by_quantity {
        &vec![1.0; customers]
    } else {
        &demands
    };
    for (site, (&open, &capacity)) in open.iter().zip(&capacities).enumerate() {
        let load = dot(column(&serve, site), loads);
        if model.has("links-only") {
            model.at_most("capacity", load, capacity);
        } else {
            model.only_if("capacity", load, capacity, open);
        }
    }
    // The strong formulation adds two redundant families, which tighten the relaxation.
    let strong = model.has_or("strong", random.chance(60));
    if strong || model.has("linked") || model.has("links-only") {
        for ((customer, demand), load) in serve.iter().zip(&demands).zip(loads) {
            for (&serve, &open) in customer.iter().zip(&open) {
                model.only_if("link", [(serve, 1.0)], demand / load, open);
            }
        }
    }
    if strong {
        model.at_least("total", dot(&open, &capacities), total);
    }
}

/// The medians are among the points themselves or, with the word `sites`, among other places.
fn p_median(model: &mut Draft, random: &mut Random, size: usize) {
    let points = random.points(size);
    let sites = if model.has("sites") {
        random.points(model.breadth(size * 2 / 3))
    } else {
        points.clone()
    };
    let on_diagonal = model.has("diagonal");
    let mut open = model.vector(
        "open",
        Domain::Binary,
        repeat_n(0.0, if on_diagonal { 0 } else { sites.len() }),
    );
    let serve = model.grid("serve", model.choice(), (size, sites.len()), |i, j| {
        points[i].distance(sites[j])
    });
    if on_diagonal {
        open = (0..size).map(|point| serve[point][point]).collect();
    }
    for customer in &serve {
        model.meet("demand", sum(customer), 1.0);
    }
    if !model.has("weak") {
        only_from_open(model, &serve, &open);
    }
    let medians = random.part(size, 10..=35) as f64;
    let fewest = if model.has("at-most") {
        -UNLIMITED
    } else {
        medians
    };
    model.row("medians", fewest, sum(&open), medians);
    if model.has("capacitated") {
        let demands = random.numbers(size, 2..=LARGEST_DEMAND);
        let capacity = (demands.iter().sum::<f64>() / medians).ceil() + LARGEST_DEMAND as f64;
        for (site, &open) in open.iter().enumerate() {
            model.only_if(
                "capacity",
                dot(column(&serve, site), &demands),
                capacity,
                open,
            );
        }
    }
}

/// With this much room beyond an even load at each site, no demand needs to be split.
const LARGEST_DEMAND: usize = 35;

/// Sites to open at a fixed cost, and customers who must all be served from them.
struct Plan {
    open: Vec<usize>,
    serve: Vec<Vec<usize>>,
    demands: Vec<f64>,
}

impl Plan {
    /// A customer's variables are shares of the demand or, with the word `quantities`, units of it.
    fn new(model: &mut Draft, random: &mut Random, size: usize, share: Domain) -> Self {
        let sites = model.breadth(random.part(size, 25..=70));
        let (mut sites, customers) = (random.points(sites), random.points(size));
        // Sites often stand in the customers' own towns, which then cost nothing to serve.
        let shared = if model.has("in-towns") {
            sites.len().min(size)
        } else {
            usize::from(model.has("one-in-town"))
        };
        sites[..shared].copy_from_slice(&customers[..shared]);
        let demands = random.numbers(size, 5..=LARGEST_DEMAND);
        let open = model.vector(
            "open",
            Domain::Binary,
            random.numbers(sites.len(), 600..=1500),
        );
        let wholes = if model.has("quantities") {
            demands.clone()
        } else {
            vec![1.0; size]
        };
        let cost = |i: usize, j: usize| demands[i] / wholes[i] * customers[i].distance(sites[j]);
        let serve = model.grid("serve", share, (size, sites.len()), cost);
        for (customer, &whole) in serve.iter().zip(&wholes) {
            model.meet("demand", sum(customer), whole);
        }
        Self {
            open,
            serve,
            demands,
        }
    }
}

fn only_from_open(model: &mut Draft, serve: &[Vec<usize>], open: &[usize]) {
    if model.has("aggregated") {
        for (site, &open) in open.iter().enumerate() {
            model.only_if("link", sum(column(serve, site)), serve.len() as f64, open);
        }
        return;
    }
    for customer in serve {
        for (&serve, &open) in customer
            .iter()
            .zip(open)
            .filter(|(serve, open)| serve != open)
        {
            model.link(serve, open);
        }
    }
}
