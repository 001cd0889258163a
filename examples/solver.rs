//! Inside a solver: classify the model at hand by the instances in an index, and take the setting
//! that served its class.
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
use milpdist::io::{ModelBuilder, ModelError, Sense, VariableKind};
use milpdist::{ClassifySettings, Index, Model, Source};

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

    let model = as_model(&variables, Sense::Maximize, &value, &constraints)?;
    let settings = ClassifySettings {
        known: vec![Source::Index(&index)],
        ..ClassifySettings::default()
    };
    let answer =
        milpdist::classify(&[Source::Model("items".into(), &model)], &settings, &())?.remove(0);
    let gap = match answer
        .class
        .as_deref()
        .and_then(|tag| tag.strip_prefix("gap="))
    {
        Some(gap) => {
            let nearest = answer.nearest.unwrap_or_default();
            println!("like {nearest}, with confidence {:.2}", answer.confidence);
            gap.parse()?
        }
        // Nothing known is near, so the default stands.
        None => 0.0,
    };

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

/// A `good_lp` model as ours.
fn as_model(
    variables: &ProblemVariables,
    sense: Sense,
    objective: &Expression,
    constraints: &[Constraint],
) -> Result<Model, ModelError> {
    use good_lp::IntoAffineExpression;

    let mut builder = ModelBuilder::new("");
    builder.set_sense(sense);
    let costs: HashMap<_, _> = objective.linear_coefficients().collect();
    let mut columns = HashMap::new();
    for (variable, definition) in variables.iter_variables_with_def() {
        let kind = if definition.is_integer() {
            VariableKind::Integer
        } else {
            VariableKind::Continuous
        };
        let cost = costs.get(&variable).copied().unwrap_or(0.0);
        columns.insert(
            variable,
            builder.add_variable("", kind, definition.get_min(), definition.get_max(), cost),
        );
    }
    for constraint in constraints {
        // `good_lp` holds a constraint as `expression ≤ 0` or `expression = 0`.
        let expression = constraint.expression();
        let upper = -expression.constant();
        let lower = if constraint.is_equality() {
            upper
        } else {
            f64::NEG_INFINITY
        };
        let terms = expression.linear_coefficients();
        builder.add_row(
            "",
            lower,
            upper,
            terms.map(|(variable, weight)| (columns[&variable], weight)),
        );
    }
    builder.build()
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
