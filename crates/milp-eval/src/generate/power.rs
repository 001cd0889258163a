//! Unit commitment.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, column, dot, sum};
use crate::random::Random;

pub(super) const UNIT_COMMITMENT: Generator = Generator {
    write: unit_commitment,
    variants: &[
        (&[4, 8], "dwell-times reserve |ramps", "three-binaries"),
        (&[5], "dwell-times |ramps", "three-binaries"),
        (&[4, 8], "|ramps", "starts |cover"),
        (&[5], "|ramps", "three-binaries"),
        (&[5], "reserve |unit-types", "starts cover"),
        (&[4, 8], "free-starts", "on-off |cover"),
        (&[5], "two-wide |free-starts", "starts"),
    ],
};

fn unit_commitment(model: &mut Draft, random: &mut Random, periods: usize) {
    let units = model.breadth(random.part(periods, 25..=60));
    let ratings = random.numbers(units, 50..=450);
    let ramps = model.has_or("ramps", random.chance(70));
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
        model.meet("load", sum(column(&output, t)), load);
        if model.has_or("reserve", true) {
            model.at_least(
                "reserve",
                dot(column(&running, t), &ratings),
                (1.1 * load).round(),
            );
        }
    }
}

/// Adds one generating unit, and returns its state and its output in each period. The minimum up
/// and down times are Rajan and Takriti's.
fn unit(
    model: &mut Draft,
    random: &mut Random,
    periods: usize,
    rating: f64,
    ramps: bool,
) -> (Vec<usize>, Vec<usize>) {
    let state = if model.has("unit-types") {
        Domain::Integer(5.0)
    } else {
        Domain::Binary
    };
    let starts = if model.has("free-starts") { 0 } else { periods };
    let stops = if model.has_or("three-binaries", true) {
        periods
    } else {
        0
    };
    let on = model.vector("on", state, repeat_n(random.number(300..=1000), periods));
    let start = model.vector("start", state, repeat_n(random.number(100..=5000), starts));
    let stop = model.vector("stop", state, repeat_n(0.0, stops));
    let output = model.vector(
        "output",
        Domain::NonNegative,
        repeat_n(random.number(15..=30), periods),
    );
    let (least, ramp) = (
        random.scaled(rating, 20..=35),
        random.scaled(rating, 40..=60),
    );
    let dwell = random.count(2..=5);
    for t in 0..periods {
        model.only_if("rating", [(output[t], 1.0)], rating, on[t]);
        model.at_least("least", [(output[t], 1.0), (on[t], -least)], 0.0);
        if model.has_or("dwell-times", true) {
            let recent = (t + 1).saturating_sub(dwell)..=t;
            model.only_if("stay_up", sum(&start[recent.clone()]), 1.0, on[t]);
            model.at_most("stay_down", sum(&stop[recent]).chain([(on[t], 1.0)]), 1.0);
        }
    }
    for t in 1..periods {
        let change = [(on[t], 1.0), (on[t - 1], -1.0)];
        if stops > 0 {
            model.equal(
                "switch",
                change.into_iter().chain([(start[t], -1.0), (stop[t], 1.0)]),
                0.0,
            );
        } else if starts > 0 {
            model.only_if("switch", change, 1.0, start[t]);
        }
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
