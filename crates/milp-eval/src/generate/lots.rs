//! Lot sizing: production over periods, with a setup for each lot.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, Term, UNLIMITED, sum};
use super::planning::outflow;
use crate::random::Random;

pub(super) const LOT_SIZING: Generator = Generator {
    write: lot_sizing,
    variants: &[
        (
            &[4, 12],
            "one-product uncapacitated |making-costs",
            "inventory |integer|opening-stock",
        ),
        (&[5], "one-product uncapacitated", "shares"),
        (&[4, 10], "one-product |making-costs", "inventory"),
        (&[6], "one-product uncapacitated backlog", "inventory"),
        (&[4, 10], "|setup-times |making-costs", "inventory"),
        (&[5], "|setup-times hours |making-costs", "inventory"),
        (&[5], "setup-times", "inventory integer|opening-stock"),
        (&[5], "backlog|overtime setup-times", "inventory"),
        (&[10], "idle-periods |setup-times", "inventory"),
        (&[5, 10], "levels |overtime |setup-times", "inventory"),
        (&[4, 8], "carry-over |setup-times", "inventory"),
        (&[6], "two-wide |setup-times |making-costs", "inventory"),
        (&[8], "levels uncapacitated", "inventory"),
    ],
};

fn lot_sizing(model: &mut Draft, random: &mut Random, periods: usize) {
    let products = if model.has("one-product") {
        1
    } else {
        model.breadth(random.part(periods, 30..=80))
    };
    let setup_times = model.has_or("setup-times", random.chance(60));
    let idle = random.count(0..=25);
    let idle = if model.has_or("idle-periods", true) {
        idle
    } else {
        0
    };
    // The use of each period's capacity, and what making every demand when it is due would take.
    let mut usage: Vec<(Vec<Term>, f64)> = vec![(Vec::new(), 0.0); periods];
    let mut earlier: Vec<Product> = Vec::new();
    for product in 0..products {
        // With levels, each product but the first is a part of an earlier one.
        let whole = earlier
            .get(product.wrapping_sub(1) / 2)
            .filter(|_| model.has("levels"));
        let demand = |_| {
            if random.chance(idle) {
                0.0
            } else {
                random.number(20..=180)
            }
        };
        let needs: Vec<f64> = whole.map_or_else(
            || (0..periods).map(demand).collect(),
            |whole| whole.needs.clone(),
        );
        let (holding, charge) = (random.number(1..=5), random.number(200..=1000));
        if model.has("shares") {
            return by_shares(model, &needs, holding, charge);
        }
        let making = if model.has("making-costs") {
            random.number(5..=20)
        } else {
            0.0
        };
        let hours = if model.has("hours") {
            random.number(2..=4)
        } else {
            1.0
        };
        let quantity = model.quantity(UNLIMITED);
        let make = model.vector("make", quantity, repeat_n(making, periods));
        let stock = model.vector("stock", quantity, repeat_n(holding, periods));
        let setup = model.vector("setup", Domain::Binary, repeat_n(charge, periods));
        let late_periods = if model.has("backlog") { periods - 1 } else { 0 };
        let late = model.vector("backlog", quantity, repeat_n(3.0 * holding, late_periods));
        let setup_time = setup_times.then(|| random.number(10..=50));
        // A setup that is carried over from the period before is not paid for again.
        let carried = if model.has("carry-over") {
            periods - 1
        } else {
            0
        };
        let carry = model.vector("carry", Domain::Binary, repeat_n(0.0, carried));
        carry
            .iter()
            .zip(&setup)
            .for_each(|(&carry, &setup)| model.link(carry, setup));
        let mut remaining: f64 = needs.iter().sum();
        for (t, (terms, load)) in usage.iter_mut().enumerate() {
            let mut balance = outflow(&make, &stock, t);
            balance.extend(late.get(t).map(|&late| (late, 1.0)));
            balance.extend(late.get(t.wrapping_sub(1)).map(|&late| (late, -1.0)));
            balance.extend(whole.map(|whole| (whole.make[t], -1.0)));
            if t == 0 && model.has("opening-stock") {
                let opening = model.variable("stock", quantity, 0.0);
                model.equal("opening", [(opening, 1.0)], 0.0);
                balance.push((opening, 1.0));
            }
            model.equal(
                "balance",
                balance,
                if whole.is_some() { 0.0 } else { needs[t] },
            );
            let big_m = remaining.max(1.0);
            let ready = carry.get(t.wrapping_sub(1)).map(|&carry| (carry, -big_m));
            model.only_if(
                "setup",
                [(make[t], 1.0)].into_iter().chain(ready),
                big_m,
                setup[t],
            );
            if late.is_empty() {
                remaining -= needs[t];
            }
            terms.push((make[t], hours));
            terms.extend(setup_time.map(|time| (setup[t], time)));
            *load += hours * needs[t] + setup_time.unwrap_or(0.0);
        }
        earlier.push(Product { make, carry, needs });
    }
    for t in 0..earlier[0].carry.len() {
        model.at_most(
            "one_state",
            sum(earlier.iter().map(|product| &product.carry[t])),
            1.0,
        );
    }
    if model.has("uncapacitated") {
        return;
    }
    let busiest = usage.iter().map(|&(_, load)| load).fold(0.0, f64::max);
    let capacity = random.scaled(busiest, 100..=120);
    for (mut terms, _) in usage {
        if model.has("overtime") {
            terms.push((model.variable("overtime", Domain::NonNegative, 100.0), -1.0));
        }
        model.at_most("capacity", terms, capacity);
    }
}

struct Product {
    make: Vec<usize>,
    carry: Vec<usize>,
    /// What each period takes, for customers or for other products.
    needs: Vec<f64>,
}

/// Krarup and Bilde's model: the share of each period's demand that each earlier period makes.
fn by_shares(model: &mut Draft, demands: &[f64], holding: f64, charge: f64) {
    let setup = model.vector("setup", Domain::Binary, repeat_n(charge, demands.len()));
    for (due, demand) in demands.iter().enumerate() {
        let costs = (0..=due).map(|made| holding * demand * (due - made) as f64);
        let shares = model.vector("share", Domain::NonNegative, costs);
        model.equal("demand", sum(&shares), 1.0);
        shares
            .iter()
            .zip(&setup)
            .for_each(|(&share, &setup)| model.link(share, setup));
    }
}
