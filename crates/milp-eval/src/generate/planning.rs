//! Production planning: a product mix, or a plan over periods with no setups.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, Term, UNLIMITED, column, dot, sum};
use crate::random::Random;

pub(super) const PRODUCTION_PLANNING: Generator = Generator {
    write: production_planning,
    variants: &[
        (&[3, 4, 12], "product-mix |whole-units", "resources"),
        (
            &[3, 4, 10],
            "product-mix |whole-units markets",
            "resources bound-rows",
        ),
        (
            &[4, 8],
            "product-mix |whole-units orders|setups",
            "resources",
        ),
        (&[4, 8], "|sales|overtime", "inventory"),
        (
            &[4, 8],
            "one-product |overtime|workforce",
            "inventory |integer",
        ),
        (&[4], "whole-units", "inventory"),
        (&[4], "sales", "inventory bound-rows"),
        (&[4], "workforce", "inventory"),
        (
            &[3, 4],
            "product-mix two-products |whole-units |total-limit",
            "resources",
        ),
        (
            &[3],
            "product-mix two-products |whole-units |total-limit one-market",
            "resources bound-rows",
        ),
        (&[4], "product-mix |whole-units total-limit", "resources"),
        (&[6], "|two-wide unit-hours |storage", "inventory"),
        (&[6], "|two-wide|one-product storage", "inventory"),
        (&[6], "two-wide", "inventory"),
    ],
};

fn production_planning(model: &mut Draft, random: &mut Random, size: usize) {
    if model.has("product-mix") {
        product_mix(model, random, size);
    } else {
        over_periods(model, random, size);
    }
}

fn product_mix(model: &mut Draft, random: &mut Random, products: usize) {
    let resources = model.breadth(random.part(products, 30..=60));
    let products = if model.has("two-products") {
        2
    } else {
        products
    };
    model.maximize();
    let mut make = Vec::new();
    for product in 0..products {
        let market = if model.has("markets") || model.has("one-market") && product == 0 {
            random.number(20..=60)
        } else {
            UNLIMITED
        };
        let domain = if model.has("whole-units") {
            Domain::Integer(market)
        } else {
            Domain::Between(0.0, market)
        };
        let made = model.variable("make", domain, random.number(5..=60));
        if model.has("orders") {
            model.at_least("order", [(made, 1.0)], random.number(2..=10));
        } else if model.has("setups") {
            let setup = model.variable("setup", Domain::Binary, -random.number(50..=200));
            model.only_if("setup", [(made, 1.0)], 100.0 * products as f64, setup);
        }
        make.push(made);
    }
    for resource in 0..resources {
        let mut needs = random.numbers(products, 2..=9);
        // Exercises often have a resource of which each unit takes one, such as land or space.
        if resource == 0 && model.has("total-limit") {
            needs.fill(1.0);
        } else if resource == 1 && model.has("total-limit") {
            needs[0] = 1.0;
        }
        let available = random.scaled(needs.iter().sum(), 1000..=2000);
        model.at_most("resource", dot(&make, &needs), available);
    }
}

/// The supply in period `t`: its production, and what it takes from stock.
pub(super) fn outflow(make: &[usize], stock: &[usize], t: usize) -> Vec<Term> {
    let carried = t.checked_sub(1).map(|before| (stock[before], 1.0));
    [(make[t], 1.0), (stock[t], -1.0)]
        .into_iter()
        .chain(carried)
        .collect()
}

fn over_periods(model: &mut Draft, random: &mut Random, periods: usize) {
    const LARGEST_DEMAND: usize = 180;
    let products = if model.has("one-product") {
        1
    } else {
        model.breadth(random.part(periods, 30..=80))
    };
    let quantity = if model.has("whole-units") {
        Domain::Integer(UNLIMITED)
    } else {
        model.quantity(UNLIMITED)
    };
    let has_sales = model.has("sales");
    let sign = if has_sales { -1.0 } else { 1.0 };
    if has_sales {
        model.maximize();
    }
    let (mut usage, mut peak) = (vec![Vec::new(); periods], 0.0);
    let mut stocks = Vec::new();
    for _ in 0..products {
        let hours = if products == 1 || model.has("unit-hours") {
            1.0
        } else {
            random.number(2..=6)
        };
        let costs = random
            .numbers(periods, 10..=30)
            .into_iter()
            .map(|cost| sign * cost);
        let make = model.vector("make", quantity, costs);
        let stock = model.vector(
            "stock",
            quantity,
            repeat_n(sign * random.number(2..=5), periods),
        );
        for (t, usage) in usage.iter_mut().enumerate() {
            let (mut terms, mut demand) = (
                outflow(&make, &stock, t),
                random.number(20..=LARGEST_DEMAND),
            );
            if has_sales {
                let market = model.quantity(std::mem::take(&mut demand));
                terms.push((model.variable("sell", market, random.number(35..=60)), -1.0));
            }
            model.equal("balance", terms, demand);
            usage.push((make[t], hours));
        }
        stocks.push(stock);
        peak += hours * LARGEST_DEMAND as f64;
    }

    let staff = model.has("workforce").then(|| workforce(model, periods));
    for (t, mut usage) in usage.into_iter().enumerate() {
        if model.has("storage") {
            model.at_most("storage", sum(column(&stocks, t)), peak);
        }
        if let Some(staff) = &staff {
            model.only_if("capacity", usage, 20.0, staff[t]);
        } else if model.has("overtime") {
            usage.push((model.variable("overtime", quantity, 15.0), -1.0));
            model.at_most("capacity", usage, peak / 2.0);
        } else {
            // The first periods can make what later ones cannot.
            model.at_most(
                "capacity",
                usage,
                if t % 2 == 0 { 1.5 * peak } else { peak / 2.0 },
            );
        }
    }
}

/// The workers of each period, who are hired and fired at a cost.
fn workforce(model: &mut Draft, periods: usize) -> Vec<usize> {
    let mut series =
        |family, cost| model.vector(family, Domain::Integer(UNLIMITED), repeat_n(cost, periods));
    let (staff, hire, fire) = (
        series("workers", 200.0),
        series("hire", 90.0),
        series("fire", 150.0),
    );
    for (t, &fire) in fire.iter().enumerate() {
        let mut change = outflow(&hire, &staff, t);
        change.push((fire, -1.0));
        model.equal("workforce", change, if t == 0 { -5.0 } else { 0.0 });
    }
    staff
}
