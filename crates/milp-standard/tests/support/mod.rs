//! Small models, written as lists.

#![allow(dead_code, reason = "each test file uses some of this")]

use milp_standard::model::VariableKind::{self, Continuous, Integer};
use milp_standard::model::{Model, ModelBuilder};
use milp_standard::{Standardized, standardize};

pub const INF: f64 = f64::INFINITY;

/// Its kind, its bounds and its cost.
pub type Variable = (VariableKind, f64, f64, f64);
pub type Row<'a> = (f64, &'a [(usize, f64)], f64);

pub const BINARY: Variable = (Integer, 0.0, 1.0, 1.0);
pub const SLACK: Variable = (Continuous, 0.0, INF, 0.0);

pub fn builder(variables: &[Variable], rows: &[Row]) -> ModelBuilder {
    let mut builder = ModelBuilder::new("");
    for &(kind, lower, upper, cost) in variables {
        builder.add_variable("", kind, lower, upper, cost);
    }
    for &(lower, terms, upper) in rows {
        builder.add_row("", lower, upper, terms.iter().copied());
    }
    builder
}

pub fn finish(builder: ModelBuilder) -> Standardized {
    standardize(&builder.build().unwrap())
}

pub fn standard(variables: &[Variable], rows: &[Row]) -> Standardized {
    finish(builder(variables, rows))
}

pub fn sides(model: &Model) -> Vec<(f64, f64)> {
    let lower = model.row_lower().iter().copied();
    lower.zip(model.row_upper().iter().copied()).collect()
}
