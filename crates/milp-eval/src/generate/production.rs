//! Planning over periods: lot sizing and unit commitment.

use std::iter::repeat_n;

use super::draft::{Domain, column, dot, sum};
use super::{Draft, Random};

pub(super) fn lot_sizing(model: &mut Draft, random: &mut Random, periods: usize) {
    let products = random.part(periods, 30..=80);
    let setup_times = random.chance(60);
    let idle = random.count(0..=25);
    // The use of each period's capacity, and what making every demand when it is due would take.
    let mut usage = vec![(Vec::new(), 0.0); periods];
    for _ in 0..products {
        let demand = |_| {
            if random.chance(idle) {
                0.0
            } else {
                random.number(20..=180)
            }
        };
        let demands: Vec<f64> = (0..periods).map(demand).collect();
        let make = model.vector("make", Domain::NonNegative, repeat_n(0.0, periods));
        let stock = model.vector(
            "stock",
            Domain::NonNegative,
            repeat_n(random.number(1..=5), periods),
        );
        let setup = model.vector(
            "setup",
            Domain::Binary,
            repeat_n(random.number(200..=1000), periods),
        );
        let setup_time = setup_times.then(|| random.number(10..=50));
        let mut remaining: f64 = demands.iter().sum();
        for (t, (terms, load)) in usage.iter_mut().enumerate() {
            let carried = t.checked_sub(1).map(|before| (stock[before], 1.0));
            let balance = [(make[t], 1.0), (stock[t], -1.0)]
                .into_iter()
                .chain(carried);
            model.equal("balance", balance, demands[t]);
            model.at_most(
                "setup",
                [(make[t], 1.0), (setup[t], -remaining.max(1.0))],
                0.0,
            );
            remaining -= demands[t];
            terms.push((make[t], 1.0));
            terms.extend(setup_time.map(|time| (setup[t], time)));
            *load += demands[t] + setup_time.unwrap_or(0.0);
        }
    }
    let busiest = usage.iter().map(|&(_, load)| load).fold(0.0, f64::max);
    let capacity = random.scaled(busiest, 100..=120);
    for (terms, _) in usage {
        model.at_most("capacity", terms, capacity);
    }
}

/// Three binaries a unit and period, with Rajan and Takriti's minimum up and down times.
pub(super) fn unit_commitment(model: &mut Draft, random: &mut Random, periods: usize) {
    let units = random.part(periods, 25..=60);
    let ratings = random.numbers(units, 50..=450);
    let ramps = random.chance(70);
    let (running, output): (Vec<_>, Vec<_>) = ratings
        .iter()
        .map(|&rating| unit(model, random, periods, rating, ramps))
        .unzip();
    // Running every unit at the same share of its rating meets this load within the ramps.
    let installed: f64 = ratings.iter().sum();
    let mut percent = random.count(45..=85);
    for t in 0..periods {
        percent = (percent + random.count(0..=20) - 10).clamp(45, 85);
        let load = (installed * percent as f64 / 100.0).round();
        model.equal("load", sum(column(&output, t)), load);
        model.at_least(
            "reserve",
            dot(column(&running, t), &ratings),
            (1.1 * load).round(),
        );
    }
}

/// Adds one generating unit, and returns its state and its output in each period.
fn unit(
    model: &mut Draft,
    random: &mut Random,
    periods: usize,
    rating: f64,
    ramps: bool,
) -> (Vec<usize>, Vec<usize>) {
    let mut series = |family, domain, cost| model.vector(family, domain, repeat_n(cost, periods));
    let on = series("on", Domain::Binary, random.number(300..=1000));
    let start = series("start", Domain::Binary, random.number(100..=5000));
    let stop = series("stop", Domain::Binary, 0.0);
    let output = series("output", Domain::NonNegative, random.number(15..=30));
    let (least, ramp) = (
        random.scaled(rating, 20..=35),
        random.scaled(rating, 40..=60),
    );
    let dwell = random.count(2..=5);
    for t in 0..periods {
        model.at_most("rating", [(output[t], 1.0), (on[t], -rating)], 0.0);
        model.at_least("least", [(output[t], 1.0), (on[t], -least)], 0.0);
        let recent = (t + 1).saturating_sub(dwell)..=t;
        model.at_most(
            "stay_up",
            sum(&start[recent.clone()]).chain([(on[t], -1.0)]),
            0.0,
        );
        model.at_most("stay_down", sum(&stop[recent]).chain([(on[t], 1.0)]), 1.0);
    }
    for t in 1..periods {
        let switch = [
            (on[t], 1.0),
            (on[t - 1], -1.0),
            (start[t], -1.0),
            (stop[t], 1.0),
        ];
        model.equal("switch", switch, 0.0);
        if ramps {
            model.row(
                "ramp",
                -ramp,
                [(output[t], 1.0), (output[t - 1], -1.0)],
                ramp,
            );
        }
    }
    (on, output)
}
