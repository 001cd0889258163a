//! A modeller's shorthand over [`ModelBuilder`].

use std::fmt::Write;

use milp_io::{Model, ModelBuilder, Sense, VariableKind};

use crate::random::Random;

/// How a class is written.
pub(super) struct Generator {
    /// Writes an instance of some size. Its random draws must not depend on the formulation's
    /// words, so that all formulations of one problem describe the same instance.
    pub write: fn(&mut Draft, &mut Random, usize),
    /// The variants, as rows of (sizes, words of the problem, words of the formulation). Blanks
    /// separate choices, and `|` separates a choice's alternatives, which may be empty. A row
    /// stands for every combination. `write` tests for a word with [`Draft::has`]; a word that it
    /// never tests for only names the default.
    pub variants: &'static [(&'static [usize], &'static str, &'static str)],
}

/// A variable and its coefficient.
pub(super) type Term = (usize, f64);

pub(super) const UNLIMITED: f64 = f64::INFINITY;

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
    /// The words of the variant being written. With `None`, the seed chooses among the usual
    /// formulations.
    words: Option<Vec<&'static str>>,
    /// The least length of a second index, such as the bins or the sites.
    narrowest: usize,
    has_bound_rows: bool,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self {
            builder: ModelBuilder::new(name),
            variables: 0,
            rows: 0,
            name: String::new(),
            words: None,
            narrowest: 2,
            has_bound_rows: false,
        }
    }

    /// With the word `bound-rows`, every bound but a binary's and zero is written as a row.
    pub fn of_variant(name: &str, words: Vec<&'static str>, narrowest: usize) -> Self {
        Self {
            has_bound_rows: words.contains(&"bound-rows"),
            words: Some(words),
            narrowest,
            ..Self::new(name)
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.has_or(word, false)
    }

    /// Whether the variant has this word. With no variant, the answer is the random choice `drawn`.
    pub fn has_or(&self, word: &str, drawn: bool) -> bool {
        self.words
            .as_ref()
            .map_or(drawn, |words| words.contains(&word))
    }

    /// The length of a second index: 2 with the word `two-wide`, and otherwise `drawn`, raised to
    /// the minimum.
    pub fn breadth(&self, drawn: usize) -> usize {
        if self.has("two-wide") {
            2
        } else {
            drawn.max(self.narrowest)
        }
    }

    /// A quantity up to `upper`, which is whole with the word `integer`.
    pub fn quantity(&self, upper: f64) -> Domain {
        if self.has("integer") {
            Domain::Integer(upper)
        } else {
            Domain::Between(0.0, upper)
        }
    }

    /// A binary, or with the word `continuous` its relaxation.
    pub fn choice(&self) -> Domain {
        if self.has("continuous") {
            Domain::Between(0.0, 1.0)
        } else {
            Domain::Binary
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
        if !self.has_bound_rows || matches!(domain, Domain::Binary) {
            return self.builder.add_variable(name, kind, lower, upper, cost);
        }
        let variable = self.builder.add_variable(name, kind, 0.0, UNLIMITED, cost);
        if lower > 0.0 {
            self.at_least("minimum", [(variable, 1.0)], lower);
        }
        if upper < UNLIMITED {
            self.at_most("maximum", [(variable, 1.0)], upper);
        }
        variable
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

    /// An equation, or with the word `cover` a lower bound.
    pub fn meet(&mut self, family: &str, terms: impl IntoIterator<Item = Term>, side: f64) {
        let upper = if self.has("cover") { UNLIMITED } else { side };
        self.row(family, side, terms, upper);
    }

    /// The terms are at most `bound` times the variable `switch`.
    pub fn only_if(
        &mut self,
        family: &str,
        terms: impl IntoIterator<Item = Term>,
        bound: f64,
        switch: usize,
    ) {
        self.at_most(family, terms.into_iter().chain([(switch, -bound)]), 0.0);
    }

    /// `variable` is at most `switch`.
    pub fn link(&mut self, variable: usize, switch: usize) {
        self.only_if("link", [(variable, 1.0)], 1.0, switch);
    }

    /// Breaks symmetry: each of the binaries `used` may be 1 only if the one before it is.
    pub fn in_order(&mut self, used: &[usize]) {
        for pair in used.windows(2) {
            self.at_least("order", [(pair[0], 1.0), (pair[1], -1.0)], 0.0);
        }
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

/// Each (a, b) with a < b < `count`.
pub(super) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}
