//! The metrics on families as the docs define them, with no shortcuts and a factor on each part,
//! and the labelled sets on which their ingredients are scored.

#![allow(dead_code, reason = "each test file uses some of this")]

use std::path::PathBuf;

use milp_eval::{Distances, Label, Protocol, Suite, read_labels};
use milp_metric::normal::{
    Cells, ColumnKind, ExtendedForm, Family, InvariantForm, RowKind, TermCounts,
};
use milp_metric::{Form, Inputs, Metric, Weights};

/// A form with families of constraints and of variables.
pub trait Families: Form {
    /// The objective, and the families of constraints and of variables.
    fn points(&self) -> (TermCounts, [Vec<Point>; 2]);

    fn recipe(weights: Weights) -> Recipe;
}

/// A family, as the definition needs it.
pub struct Point {
    cells: Cells,
    labels: Vec<u8>,
    /// Shortness, spread, size and reach.
    grades: [f64; 4],
    nonzeros: f64,
}

fn points(
    rows: &[Family<RowKind>],
    columns: &[Family<ColumnKind>],
    mut spreads: impl Iterator<Item = f64>,
) -> [Vec<Point>; 2] {
    let total: u64 = rows.iter().map(|row| row.nonzeros).sum();
    let mut point = |cells, labels: &[u8], members: u64, nonzeros: u64| {
        let (members, nonzeros) = (members as f64, nonzeros as f64);
        let [size, reach] = [members, nonzeros / members].map(|it| it.log(total as f64 + 1.0));
        let grades = [
            (members / nonzeros).sqrt(),
            spreads.next().unwrap_or(0.0),
            size,
            reach,
        ];
        Point {
            cells,
            labels: labels.to_vec(),
            grades,
            nonzeros,
        }
    };
    let rows = rows
        .iter()
        .map(|it| point(it.kind.terms, &it.kind.labels(), it.members, it.nonzeros));
    let rows = rows.collect();
    let columns = columns
        .iter()
        .map(|it| point(it.kind.uses, &it.kind.labels(), it.members, it.nonzeros));
    [rows, columns.collect()]
}

impl Families for ExtendedForm {
    fn points(&self) -> (TermCounts, [Vec<Point>; 2]) {
        (
            self.objective(),
            points(self.rows(), self.columns(), std::iter::empty()),
        )
    }

    fn recipe(weights: Weights) -> Recipe {
        let (alpha, beta) = (weights.alpha(), weights.beta());
        let (gamma, zeta) = (weights.gamma(), weights.zeta());
        let part = |column, labels| Part {
            factor: 1.0,
            grid: Metric::exact(Weights::new(alpha, column, 0.0, 0.0).unwrap()),
            labels,
            grades: [alpha + beta, 0.0, 0.0, 0.0],
            power: 0.25,
        };
        Recipe {
            objective: zeta,
            rows: part(beta, [gamma, (alpha + beta) / 2.0, alpha, alpha, zeta]),
            columns: part(gamma, [beta, zeta, 0.0, 0.0, 0.0]),
        }
    }
}

impl Families for InvariantForm {
    fn points(&self) -> (TermCounts, [Vec<Point>; 2]) {
        let spreads = self.row_spreads().chain(self.column_spreads());
        (
            self.objective(),
            points(self.rows(), self.columns(), spreads),
        )
    }

    fn recipe(weights: Weights) -> Recipe {
        let mut recipe = ExtendedForm::recipe(weights);
        let Recipe {
            objective,
            rows,
            columns,
        } = &mut recipe;
        let priced = |factor: f64| factor * (weights.alpha() + weights.beta());
        *objective /= 2.0;
        (rows.labels[3], columns.labels[0]) = (2.0 * weights.alpha(), 2.0 * weights.beta());
        rows.grades = [1.0, 1.0, 3.0, 2.0].map(priced);
        columns.grades = [1.0, 1.0, 1.0, 0.0].map(priced);
        (rows.power, columns.power) = (0.125, 0.5);
        recipe
    }
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub objective: f64,
    pub rows: Part,
    pub columns: Part,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub factor: f64,
    grid: Metric,
    /// In the order of the kind's `labels`.
    pub labels: [f64; 5],
    /// In the order of a [`Point`]'s.
    pub grades: [f64; 4],
    /// A family's mass is its nonzeros to this power.
    pub power: f64,
}

impl Recipe {
    pub fn distance<F: Families>(&self, a: &F, b: &F) -> f64 {
        self.between(&a.points(), &b.points())
    }

    pub fn between(
        &self,
        a: &(TermCounts, [Vec<Point>; 2]),
        b: &(TermCounts, [Vec<Point>; 2]),
    ) -> f64 {
        self.objective * self.rows.grid.objective_distance(a.0, b.0)
            + self.rows.transport(&a.1[0], &b.1[0])
            + self.columns.transport(&a.1[1], &b.1[1])
    }
}

impl Part {
    fn transport(&self, from: &[Point], to: &[Point]) -> f64 {
        let [supply, demand] = [from, to].map(|points| {
            let masses = points.iter().map(|point| point.nonzeros.powf(self.power));
            let total: f64 = masses.clone().sum();
            masses.map(|mass| mass / total).collect::<Vec<_>>()
        });
        let cost = |(p, q): (&Point, &Point)| {
            let labels = (0..p.labels.len()).filter(|&at| p.labels[at] != q.labels[at]);
            let grades = (0..4).map(|at| self.grades[at] * (p.grades[at] - q.grades[at]).abs());
            self.grid.objective_distance(p.cells.into(), q.cells.into())
                + labels.map(|at| self.labels[at]).chain(grades).sum::<f64>()
        };
        let pairs = from.iter().flat_map(|p| to.iter().map(move |q| (p, q)));
        self.factor * emd::distance(&supply, &demand, &pairs.map(cost).collect::<Vec<_>>()).unwrap()
    }
}

/// Forms with their classes.
pub struct Labelled<F> {
    pub forms: Vec<F>,
    pub protocol: Protocol,
}

impl<F: Families> Labelled<F> {
    pub fn generated(suite: Suite) -> Self {
        let instances = suite.instances();
        let forms = instances
            .iter()
            .map(|instance| F::of(&instance.model()).unwrap());
        let classes = instances.iter().map(|instance| instance.formulation);
        Self {
            forms: forms.collect(),
            protocol: Protocol::leave_one_out(classes).unwrap(),
        }
    }

    /// A library under `MILP_CORPUS`, with the labels that `keep` leaves.
    pub fn read(library: &str, column: &str, keep: fn(Label) -> Option<Label>) -> Self {
        let corpus =
            PathBuf::from(std::env::var_os("MILP_CORPUS").expect("MILP_CORPUS is not set"));
        let folder = corpus.join(library);
        let labels = read_labels(&folder.join("labels.csv"), &folder, column).unwrap();
        let labels: Vec<_> = labels.into_iter().filter_map(keep).collect();
        let loaded = Inputs::new(labels.iter().map(|label| &label.instance)).forms(&());
        Self {
            forms: loaded
                .into_iter()
                .map(|loaded| loaded.unwrap().value)
                .collect(),
            protocol: Protocol::new(&labels).unwrap(),
        }
    }

    pub fn score(&self) -> f64 {
        let measure = Distances::new(&self.forms, Metric::default());
        self.protocol.score(&measure).unwrap().mean
    }
}

/// Calls `check` on pairs of like and of unlike formulations, under several weightings.
fn for_pairs<F: Families>(check: impl Fn(Weights, &F, &F)) {
    let forms = Labelled::generated(Suite {
        per_class: 2,
        size: 12,
        seed: 3,
    })
    .forms;
    let weightings = [
        [1.0; 4],
        [0.3, 2.0, 1.1, 0.7],
        [5.0, 1.0, 3.0, 2.0],
        [0.0, 1.0, 1.0, 1.0],
        [0.0, 0.0, 2.0, 0.0],
    ];
    for [alpha, beta, gamma, zeta] in weightings {
        let weights = Weights::new(alpha, beta, gamma, zeta).unwrap();
        for step in [1, 7, 18] {
            forms
                .iter()
                .zip(&forms[step..])
                .for_each(|(a, b)| check(weights, a, b));
        }
    }
}

pub fn assert_follows_definition<F: Families>() {
    for_pairs::<F>(|weights, a, b| {
        let found = Metric::exact(weights).distance(a, b);
        let wanted = F::recipe(weights).distance(a, b);
        assert!(
            (found - wanted).abs() < 1e-9,
            "{found} is not {wanted} under {weights:?}\n{a}\n{b}"
        );
    });
}

pub fn assert_between_bound_and_greedy<F: Families>() {
    for_pairs::<F>(|weights, a, b| {
        let (exact, greedy) = (Metric::exact(weights), Metric::greedy(weights));
        let ladder = [
            exact.lower_bound(a, b),
            exact.distance(a, b),
            greedy.distance(a, b),
            exact.diameter::<F>(),
        ];
        assert!(
            ladder.is_sorted_by(|low, high| *low <= high + 1e-12),
            "{ladder:?} under {weights:?}\n{a}\n{b}"
        );
    });
}
