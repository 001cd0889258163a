//! Inside a solver: look up the model at hand in an index, and take a setting from its nearest known
//! instance.
//!
//!     cargo run --example solver [INDEX]
//!
//! With no index, it makes one of generated instances. Its tags stand for what a tuning run would
//! have found: here, the relative gap at which to stop.

use std::collections::HashMap;
use std::error::Error;

use good_lp::{
    Constraint, Expression, ProblemVariables, Solution, SolverModel, WithMipGap, microlp, variable,
};
use milp_eval::Formulation;
use milp_metric::normal::{self, NormalForm, RowStream, Sense, Variables};
use milp_metric::{Index, Metric, Search};

/// Farther than this, an instance says little about the model at hand.
const NEAR: f64 = 0.5;

fn main() -> Result<(), Box<dyn Error>> {
    let index = match std::env::args_os().nth(1) {
        Some(path) => Index::open(path)?,
        None => tuned_instances()?,
    };

    // Choose the most valuable items that fit.
    let mut variables = ProblemVariables::new();
    let chosen = variables.add_vector(variable().binary(), 6);
    let total = |amounts: [f64; 6]| {
        chosen
            .iter()
            .zip(amounts)
            .map(|(&item, amount)| amount * item)
            .sum::<Expression>()
    };
    let value = total([10.0, 13.0, 18.0, 31.0, 7.0, 15.0]);
    let constraints = vec![total([11.0, 15.0, 20.0, 35.0, 10.0, 33.0]).leq(47.0)];

    let form = normal_form(&variables, Sense::Maximize, &value, &constraints)?;
    let found = index.nearest(&Metric::default(), &form, &Search::nearest(1).within(NEAR))?;
    let mut gap = 0.0;
    if let Some(neighbor) = found.nearest.first() {
        let entry = index.entry(neighbor.index)?;
        println!(
            "nearest known instance: {}, at {}",
            entry.name, neighbor.distance
        );
        gap = entry
            .tag
            .as_deref()
            .and_then(|tag| tag.strip_prefix("gap="))
            .map_or(Ok(gap), str::parse)?;
    }

    let solution = variables
        .maximise(&value)
        .using(microlp)
        .with_mip_gap(gap)?
        .with_all(constraints)
        .solve()?;
    println!(
        "solved with a gap of {gap}: value {}",
        solution.eval(&value)
    );
    Ok(())
}

/// The normal form of a `good_lp` model. Its rows are pushed one at a time, and none is kept.
fn normal_form(
    variables: &ProblemVariables,
    sense: Sense,
    objective: &Expression,
    constraints: &[Constraint],
) -> Result<NormalForm, normal::Error> {
    use good_lp::IntoAffineExpression;

    let definitions = || variables.iter_variables_with_def();
    let columns: HashMap<_, usize> = definitions()
        .map(|(variable, _)| variable)
        .zip(0..)
        .collect();
    let (lower, upper, integer): (Vec<_>, Vec<_>, Vec<_>) = definitions()
        .map(|(_, variable)| {
            (
                variable.get_min(),
                variable.get_max(),
                variable.is_integer(),
            )
        })
        .collect();
    let mut costs = vec![0.0; columns.len()];
    objective
        .linear_coefficients()
        .for_each(|(variable, cost)| costs[columns[&variable]] = cost);

    let mut rows = RowStream::new(Variables {
        sense,
        costs: &costs,
        lower: &lower,
        upper: &upper,
        integer: &integer,
    })?;
    for constraint in constraints {
        // `good_lp` holds a constraint as `expression ≤ 0` or `expression = 0`.
        let expression = constraint.expression();
        let side = -expression.constant();
        let terms = expression
            .linear_coefficients()
            .map(|(variable, weight)| (columns[&variable], weight));
        rows.push(
            if constraint.is_equality() {
                side
            } else {
                f64::NEG_INFINITY
            },
            side,
            terms,
        )?;
    }
    NormalForm::of(&rows)
}

fn tuned_instances() -> Result<Index, Box<dyn Error>> {
    let mut index = Index::new();
    for &formulation in Formulation::ALL {
        let setting = if formulation == Formulation::Knapsack {
            "gap=0.01"
        } else {
            "gap=0.05"
        };
        index.insert(
            formulation.name(),
            Some(setting),
            &formulation.generate(12, 1),
        )?;
    }
    Ok(index)
}
