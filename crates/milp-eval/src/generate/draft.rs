//! A modeller's shorthand over [`ModelBuilder`].

use std::fmt::Write;

use milp_io::{Model, ModelBuilder, Sense, VariableKind};

/// A variable and its coefficient.
pub(super) type Term = (usize, f64);

/// The values that a variable may take.
#[derive(Clone, Copy)]
pub(super) enum Domain {
    Binary,
    /// From zero to the given bound.
    Integer(f64),
    NonNegative,
    Between(f64, f64),
}

/// A model being written. Variables and rows are named by their family and a running number.
pub(super) struct Draft {
    builder: ModelBuilder,
    variables: usize,
    rows: usize,
    name: String,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self {
            builder: ModelBuilder::new(name),
            variables: 0,
            rows: 0,
            name: String::new(),
        }
    }

    pub fn maximize(&mut self) {
        self.builder.set_sense(Sense::Maximize);
    }

    pub fn variable(&mut self, family: &str, domain: Domain, cost: f64) -> usize {
        let (kind, lower, upper) = match domain {
            Domain::Binary => (VariableKind::Integer, 0.0, 1.0),
            Domain::Integer(upper) => (VariableKind::Integer, 0.0, upper),
            Domain::NonNegative => (VariableKind::Continuous, 0.0, f64::INFINITY),
            Domain::Between(lower, upper) => (VariableKind::Continuous, lower, upper),
        };
        let name = next_name(&mut self.name, family, &mut self.variables);
        self.builder.add_variable(name, kind, lower, upper, cost)
    }

    /// One variable for each cost.
    pub fn vector(
        &mut self,
        family: &str,
        domain: Domain,
        costs: impl IntoIterator<Item = f64>,
    ) -> Vec<usize> {
        costs
            .into_iter()
            .map(|cost| self.variable(family, domain, cost))
            .collect()
    }

    /// Variables with two indices.
    pub fn grid(
        &mut self,
        family: &str,
        domain: Domain,
        (rows, columns): (usize, usize),
        mut cost: impl FnMut(usize, usize) -> f64,
    ) -> Vec<Vec<usize>> {
        (0..rows)
            .map(|i| self.vector(family, domain, (0..columns).map(|j| cost(i, j))))
            .collect()
    }

    pub fn at_most(&mut self, family: &str, terms: impl IntoIterator<Item = Term>, side: f64) {
        self.row(family, f64::NEG_INFINITY, terms, side);
    }

    pub fn at_least(&mut self, family: &str, terms: impl IntoIterator<Item = Term>, side: f64) {
        self.row(family, side, terms, f64::INFINITY);
    }

    pub fn equal(&mut self, family: &str, terms: impl IntoIterator<Item = Term>, side: f64) {
        self.row(family, side, terms, side);
    }

    pub fn row(
        &mut self,
        family: &str,
        lower: f64,
        terms: impl IntoIterator<Item = Term>,
        upper: f64,
    ) {
        let name = next_name(&mut self.name, family, &mut self.rows);
        self.builder.add_row(name, lower, upper, terms);
    }

    pub fn finish(self) -> Model {
        self.builder
            .build()
            .expect("generators write finite data on variables that they declared")
    }
}

fn next_name<'a>(name: &'a mut String, family: &str, count: &mut usize) -> &'a str {
    *count += 1;
    name.clear();
    write!(name, "{family}_{count}").expect("a string takes any text");
    name
}

/// The terms that add `variables` up.
pub(super) fn sum<'a>(
    variables: impl IntoIterator<Item = &'a usize>,
) -> impl Iterator<Item = Term> {
    variables.into_iter().map(|&variable| (variable, 1.0))
}

/// The terms that subtract `variables`.
pub(super) fn minus<'a>(
    variables: impl IntoIterator<Item = &'a usize>,
) -> impl Iterator<Item = Term> {
    variables.into_iter().map(|&variable| (variable, -1.0))
}

/// The terms that weigh each of `variables` by its own weight.
pub(super) fn dot<'a>(
    variables: impl IntoIterator<Item = &'a usize>,
    weights: &[f64],
) -> impl Iterator<Item = Term> {
    variables.into_iter().copied().zip(weights.iter().copied())
}

/// The variables of a grid whose second index is `j`.
pub(super) fn column(grid: &[Vec<usize>], j: usize) -> impl Iterator<Item = &usize> {
    grid.iter().map(move |row| &row[j])
}
