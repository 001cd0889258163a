//! Satisfiability, with a row for each clause.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, sum};
use crate::random::Random;

pub(super) const SATISFIABILITY: Generator = Generator {
    write: satisfiability,
    variants: &[
        (&[4, 10], "all-clauses |fewest-true", "clauses |literals"),
        (&[4, 10], "most-clauses|penalties |weighted", "clauses"),
        (&[5], "all-clauses|most-clauses short-clauses", "clauses"),
    ],
};

fn satisfiability(model: &mut Draft, random: &mut Random, variables: usize) {
    let cost = f64::from(u8::from(model.has("fewest-true")));
    let truth = model.vector("true", Domain::Binary, repeat_n(cost, variables));
    let falsity = model
        .has("literals")
        .then(|| model.vector("false", Domain::Binary, repeat_n(0.0, variables)));
    for (yes, no) in truth.iter().zip(falsity.iter().flatten()) {
        model.equal("value", sum([yes, no]), 1.0);
    }
    let weights = if model.has_or("weighted", random.chance(50)) {
        2..=20
    } else {
        1..=1
    };
    let hidden: Vec<bool> = (0..variables).map(|_| random.chance(50)).collect();
    for _ in 0..variables * random.count(3..=4) {
        let length = if model.has("short-clauses") {
            random.count(2..=3)
        } else {
            3
        };
        let (mut terms, mut side) = (Vec::new(), 1.0);
        for (place, variable) in random.subset(variables, length).into_iter().enumerate() {
            // The first literal holds under the hidden assignment, so all clauses can hold at once.
            let is_positive = if place == 0 {
                hidden[variable]
            } else {
                random.chance(50)
            };
            terms.push(match &falsity {
                _ if is_positive => (truth[variable], 1.0),
                Some(falsity) => (falsity[variable], 1.0),
                None => {
                    side -= 1.0;
                    (truth[variable], -1.0)
                }
            });
        }
        let weight = random.number(weights.clone());
        if model.has("penalties") {
            terms.push((model.variable("violated", Domain::Binary, weight), 1.0));
        } else if !model.has("all-clauses") {
            model.maximize();
            terms.push((model.variable("satisfied", Domain::Binary, weight), -1.0));
            side -= 1.0;
        }
        model.at_least("clause", terms, side);
    }
}
