//! Small random models and forms, full of ties, with empty ones among them.

#![allow(dead_code, reason = "each test file uses some of this")]

pub mod nearby;
pub mod plain;

use milp_metric::normal::standard::model::{ModelBuilder, VariableKind};
use milp_metric::normal::{
    NormalForm, RhsClass, RowStream, Sense, Template, TermCounts, Variables,
};
use milp_metric::{Form, Weights};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

pub const INF: f64 = f64::INFINITY;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The same `count` values of `strategy` on every run.
pub fn samples<S: Strategy>(strategy: S, count: u32) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded(count));
    let sample = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..count).map(sample).collect()
}

#[derive(Clone, Debug)]
pub struct Row {
    pub lower: f64,
    pub terms: Vec<(usize, f64)>,
    pub upper: f64,
}

impl Row {
    pub fn renumbered(&self, column: impl Fn(usize) -> usize) -> Self {
        let terms = self.terms.iter().map(|&(j, weight)| (column(j), weight));
        Self {
            terms: terms.collect(),
            ..*self
        }
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub sense: Sense,
    /// Cost, bounds and integrality.
    pub variables: Vec<(f64, (f64, f64), bool)>,
    pub rows: Vec<Row>,
}

impl Model {
    pub fn stream(&self) -> RowStream {
        let (costs, (lower, upper), integer): (Vec<_>, (Vec<_>, Vec<_>), Vec<_>) =
            self.variables.iter().copied().collect();
        let variables = Variables {
            sense: self.sense,
            costs: &costs,
            lower: &lower,
            upper: &upper,
            integer: &integer,
        };
        let mut stream = RowStream::new(variables).unwrap();
        for row in &self.rows {
            stream
                .push(row.lower, row.upper, row.terms.iter().copied())
                .unwrap();
        }
        stream
    }

    pub fn model(&self) -> milp_metric::normal::Model {
        let mut builder = ModelBuilder::new("");
        builder.set_sense(self.sense);
        for &(cost, (lower, upper), integer) in &self.variables {
            let kind = if integer {
                VariableKind::Integer
            } else {
                VariableKind::Continuous
            };
            builder.add_variable("", kind, lower, upper, cost);
        }
        for row in &self.rows {
            builder.add_row("", row.lower, row.upper, row.terms.iter().copied());
        }
        builder.build().unwrap()
    }

    /// Copies of it side by side.
    pub fn replicated(&self, copies: usize) -> Self {
        let n = self.variables.len();
        let copy = |copy: usize| {
            self.rows
                .iter()
                .map(move |row| row.renumbered(|j| j + copy * n))
        };
        Self {
            sense: self.sense,
            variables: self.variables.repeat(copies),
            rows: (0..copies).flat_map(copy).collect(),
        }
    }

    pub fn form<F: Form>(&self) -> F {
        // The invariant form needs the matrix, which a stream does not keep.
        F::of(&self.stream())
            .or_else(|_| F::of(&self.model()))
            .unwrap()
    }
}

fn number() -> impl Strategy<Value = f64> {
    select(&[0.0, 0.0, 1.0, 1.0, -1.0, 2.5, -7.0])
}

fn bounds() -> impl Strategy<Value = (f64, f64)> {
    select(&[(0.0, 1.0), (0.0, 1.0), (0.0, INF), (-3.0, 4.0), (1.0, 1.0)])
}

fn sides() -> impl Strategy<Value = (f64, f64)> {
    select(&[
        (-INF, 0.0),
        (-INF, 1.0),
        (-INF, 9.0),
        (1.0, INF),
        (-1.0, 4.0),
        (1.0, 1.0),
        (0.0, 0.0),
        (-INF, INF),
    ])
}

pub fn model() -> impl Strategy<Value = Model> {
    (1..8_usize).prop_flat_map(|n| {
        let row = (sides(), vec((0..n, number()), 0..7)).prop_map(|((lower, upper), terms)| Row {
            lower,
            terms,
            upper,
        });
        let sense = select(vec![Sense::Minimize, Sense::Maximize]);
        (
            sense,
            vec((number(), bounds(), any::<bool>()), n),
            vec(row, 0..8),
        )
            .prop_map(|(sense, variables, rows)| Model {
                sense,
                variables,
                rows,
            })
    })
}

/// Counts that may be all zero.
pub fn counts() -> impl Strategy<Value = TermCounts> {
    let sparse = proptest::array::uniform9(prop_oneof![4 => Just(0), 1 => 1..3_u64]);
    prop_oneof![sparse, proptest::array::uniform9(0..12_u64)].prop_map(TermCounts::new)
}

/// The template whose terms are all in one cell.
pub fn one_term(cell: usize, rhs: RhsClass) -> Template {
    let terms = TermCounts::new(std::array::from_fn(|at| u64::from(at == cell)));
    Template { terms, rhs }
}

pub fn template() -> impl Strategy<Value = Template> {
    (
        counts().prop_filter("has terms", |terms| !terms.is_empty()),
        select(&RhsClass::ALL[..]),
    )
        .prop_map(|(terms, rhs)| Template { terms, rhs })
}

/// `count` forms of up to 20 templates, drawn from one pool so that they have mass in common.
pub fn forms(count: usize) -> impl Strategy<Value = Vec<NormalForm>> {
    let picks = vec((0..24_usize, prop_oneof![1..3_u64, 1..1000_u64]), 0..20);
    (vec(template(), 24), vec((counts(), picks), count)).prop_map(|(pool, forms)| {
        let form = |(objective, picks): (_, Vec<(usize, u64)>)| {
            NormalForm::new(
                objective,
                picks
                    .into_iter()
                    .map(|(pick, repeats)| (pool[pick], repeats)),
            )
            .unwrap()
        };
        forms.into_iter().map(form).collect()
    })
}

fn weights_from(weight: impl Strategy<Value = f64>) -> impl Strategy<Value = Weights> {
    proptest::array::uniform4(weight).prop_map(|[a, b, c, d]| Weights::new(a, b, c, d).unwrap())
}

pub fn positive_weights() -> impl Strategy<Value = Weights> {
    weights_from(prop_oneof![Just(1.0), Just(2.0), 0.01..5.0])
}

pub fn weights() -> impl Strategy<Value = Weights> {
    weights_from(prop_oneof![1 => Just(0.0), 2 => Just(1.0), 1 => Just(2.0), 3 => 0.01..5.0])
}

/// Zero, and small whole numbers, under which ties between costs are exact.
pub fn whole_weights() -> impl Strategy<Value = Weights> {
    weights_from((0..4_u8).prop_map(f64::from))
}
