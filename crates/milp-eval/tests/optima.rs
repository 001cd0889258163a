//! A solver's verdict on the generated instances.

use std::collections::HashMap;

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, microlp, variable};
use milp_eval::Formulation;
use milp_io::{Model, Sense};

/// The optimum, if there is one.
fn solve(model: &Model) -> Option<f64> {
    let mut variables = ProblemVariables::new();
    let x: Vec<_> = (0..model.num_columns())
        .map(|j| {
            let bounded = variable()
                .min(model.column_lower()[j])
                .max(model.column_upper()[j]);
            variables.add(if model.kinds()[j].is_integer() {
                bounded.integer()
            } else {
                bounded
            })
        })
        .collect();
    let objective: Expression = x
        .iter()
        .zip(model.costs())
        .map(|(&x, &cost)| cost * x)
        .sum();
    let sign = if model.sense() == Sense::Maximize {
        -1.0
    } else {
        1.0
    };
    let mut problem = variables.minimise(sign * objective.clone()).using(microlp);
    for (i, (columns, weights)) in model.matrix().by_rows().lanes().enumerate() {
        let row: Expression = columns
            .iter()
            .zip(weights)
            .map(|(&j, &a)| a * x[j as usize])
            .sum();
        for (sign, side) in [(-1.0, model.row_lower()[i]), (1.0, model.row_upper()[i])] {
            if side.is_finite() {
                problem.add_constraint((sign * row.clone()).leq(sign * side));
            }
        }
    }
    Some(problem.solve().ok()?.eval(objective))
}

#[test]
fn small_instances_of_every_formulation_have_an_optimum() {
    for formulation in Formulation::TEXTBOOK {
        for seed in 0..2 {
            let model = formulation.generate(4, seed);
            assert!(
                solve(&model).is_some_and(|optimum| optimum >= 0.0),
                "{}",
                model.name()
            );
        }
    }
}

#[test]
fn all_formulations_of_one_instance_have_one_optimum() {
    let mut compared = 0;
    for class in Formulation::TEXTBOOK {
        let mut optima = HashMap::new();
        for variant in class.variants() {
            let (size, name) = (variant.sizes()[0].min(4), variant.name());
            let optimum = solve(&variant.generate(size, 1));
            let optimum = optimum.unwrap_or_else(|| panic!("{class}: {name} has no optimum"));
            if let Some((other, expected)) =
                optima.insert((variant.problem(), size), (name.clone(), optimum))
            {
                compared += 1;
                assert!(
                    (optimum - expected).abs() <= 1e-6 * (1.0 + expected.abs()),
                    "{class}: {name} gives {optimum}, but {other} gives {expected}"
                );
            }
        }
    }
    assert!(compared > 150, "{compared}");
}
