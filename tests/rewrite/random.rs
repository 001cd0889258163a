//! Small models that are full of the cases in which the rules of standardising meet.

use milp_io::{Model, ModelBuilder, Sense, SosKind, VariableKind};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const INFINITY: f64 = f64::INFINITY;

/// A feasible model of up to nine variables, which may be unbounded. With `conditions` it may have
/// semi-continuous variables, indicators and a special ordered set, and may then be infeasible.
pub fn random_model(seed: u64, conditions: bool) -> Model {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let pick = |values: &[f64], random: &mut Pcg64Mcg| *values.choose(random).unwrap();
    let mut builder = ModelBuilder::new(format!("random {seed}"));
    if random.random() {
        builder.set_sense(Sense::Maximize);
    }
    builder.set_offset(pick(&[0.0, 2.5], random));

    // A point that satisfies every row.
    let (mut point, mut binaries) = (Vec::new(), Vec::new());
    let costed = pick(&[0.15, 0.5, 0.9], random);
    for j in 0..random.random_range(2..10) {
        let value = pick(&[0.0, 0.0, 1.0, 1.0, 3.0, -2.0], random);
        let mut lower = value - pick(&[0.0, 0.0, 1.0, 4.0, INFINITY], random);
        let mut upper = value + pick(&[0.0, 1.0, 1.0, 2.5, 7.0, INFINITY], random);
        let kind = match random.random_range(0..8) {
            0 | 1 if value == 0.0 || value == 1.0 => {
                (lower, upper) = (0.0, 1.0);
                binaries.push(j);
                VariableKind::Integer
            }
            0..=2 => {
                // A solver's search might not end among unbounded integers.
                (lower, upper) = (lower.max(-9.0), upper.min(9.0));
                VariableKind::Integer
            }
            3 if conditions => VariableKind::SemiContinuous,
            _ => VariableKind::Continuous,
        };
        let cost = pick(&[1.0, 1.0, -1.0, 2.0, -3.0, 0.3], random);
        let cost = if random.random_bool(costed) {
            cost
        } else {
            0.0
        };
        builder.add_variable(format!("x{j}"), kind, lower, upper, cost);
        point.push(value);
    }

    let columns: Vec<usize> = (0..point.len()).collect();
    let mut terms: Vec<(usize, f64)> = Vec::new();
    for i in 0..random.random_range(1..9) {
        if terms.is_empty() || random.random_bool(0.85) {
            let length = *[1, 2, 2, 2, 3, 3, 4, 6].choose(random).unwrap();
            let chosen: Vec<_> = columns.choose_multiple(random, length).collect();
            let weights = [1.0, 1.0, 1.0, -1.0, -1.0, 2.0, -3.0, 0.1, 7.0];
            terms = chosen
                .into_iter()
                .map(|&j| (j, pick(&weights, random)))
                .collect();
        }
        // Whole tenths, so that a side that should be zero is zero.
        let tenths: f64 = terms
            .iter()
            .map(|&(j, weight)| 10.0 * weight * point[j])
            .sum();
        let room = [0.0, 0.0, 10.0, 35.0, INFINITY, INFINITY];
        let (lower, upper) = (tenths - pick(&room, random), tenths + pick(&room, random));
        let row = builder.add_row(format!("r{i}"), lower / 10.0, upper / 10.0, terms.clone());
        if conditions
            && random.random_bool(0.2)
            && let Some(&column) = binaries.choose(random)
        {
            builder.add_indicator(row, column, random.random());
        }
    }
    if conditions && random.random_bool(0.2) {
        let members = columns.choose_multiple(random, 2).copied().zip([1.0, 2.0]);
        builder.add_sos("set", SosKind::One, members);
    }
    builder.build().unwrap()
}
