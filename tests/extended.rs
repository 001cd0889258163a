//! The extended metric against its definition, and its scores with and without each ingredient.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use milp_eval::{Distances, Label, Protocol, Split, Suite, read_labels};
use milp_metric::normal::{Cells, ExtendedForm, Family};
use milp_metric::{Collection, Inputs, Metric, Weights};
use rayon::prelude::*;

/// The distance as docs/extended.md defines it, with no shortcuts, and with a factor on each part.
#[derive(Clone, Copy)]
struct Recipe {
    weights: Weights,
    objective: f64,
    rows: f64,
    columns: f64,
    /// In the order of `RowKind::labels`.
    row_labels: [f64; 5],
    /// In the order of `ColumnKind::labels`.
    column_labels: [f64; 2],
    shortness: f64,
    /// A family's mass is its nonzeros to this power.
    power: f64,
}

impl Recipe {
    fn new(weights: Weights) -> Self {
        let (alpha, beta, gamma, zeta) = (
            weights.alpha(),
            weights.beta(),
            weights.gamma(),
            weights.zeta(),
        );
        Self {
            weights,
            objective: zeta,
            rows: 1.0,
            columns: 1.0,
            row_labels: [gamma, (alpha + beta) / 2.0, alpha, alpha, zeta],
            column_labels: [beta, zeta],
            shortness: alpha + beta,
            power: 0.25,
        }
    }

    fn distance(&self, a: &ExtendedForm, b: &ExtendedForm) -> f64 {
        let by_class = Metric::exact(self.weights);
        let by_rhs = Metric::exact(
            Weights::new(self.weights.alpha(), self.weights.gamma(), 0.0, 0.0).unwrap(),
        );
        let grids =
            |metric: Metric, p: Cells, q: Cells| metric.objective_distance(p.into(), q.into());
        let rows = self.transport(a.rows(), b.rows(), |p, q| {
            grids(by_class, p.terms, q.terms) + mismatches(p.labels(), q.labels(), self.row_labels)
        });
        let columns = self.transport(a.columns(), b.columns(), |p, q| {
            grids(by_rhs, p.uses, q.uses) + mismatches(p.labels(), q.labels(), self.column_labels)
        });
        let objective = by_class.objective_distance(a.objective(), b.objective());
        self.objective * objective + self.rows * rows + self.columns * columns
    }

    fn transport<K>(
        &self,
        from: &[Family<K>],
        to: &[Family<K>],
        kinds: impl Fn(&K, &K) -> f64,
    ) -> f64 {
        let [supply, demand] = [from, to].map(|families| {
            let masses = families
                .iter()
                .map(|family| (family.nonzeros as f64).powf(self.power));
            let total: f64 = masses.clone().sum();
            masses.map(|mass| mass / total).collect::<Vec<_>>()
        });
        let shortness =
            |family: &Family<K>| (family.members as f64 / family.nonzeros as f64).sqrt();
        let cost = |(p, q): (&Family<K>, &Family<K>)| {
            kinds(&p.kind, &q.kind) + self.shortness * (shortness(p) - shortness(q)).abs()
        };
        let costs: Vec<_> = from
            .iter()
            .flat_map(|p| to.iter().map(move |q| (p, q)))
            .map(cost)
            .collect();
        emd::distance(&supply, &demand, &costs).unwrap()
    }
}

fn mismatches<const N: usize>(a: [u8; N], b: [u8; N], prices: [f64; N]) -> f64 {
    (0..N)
        .filter(|&label| a[label] != b[label])
        .map(|label| prices[label])
        .sum()
}

/// Forms with their classes.
struct Labelled {
    forms: Vec<ExtendedForm>,
    protocol: Protocol,
}

impl Labelled {
    fn generated(suite: Suite) -> Self {
        let instances = suite.instances();
        Self {
            forms: instances
                .iter()
                .map(|instance| ExtendedForm::of(&instance.model()))
                .collect(),
            protocol: Protocol::leave_one_out(
                instances.iter().map(|instance| instance.formulation),
            )
            .unwrap(),
        }
    }

    /// A library under `MILP_CORPUS`, with the labels that `keep` leaves.
    fn read(library: &str, column: &str, keep: fn(Label) -> Option<Label>) -> Self {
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

    fn score(&self) -> f64 {
        let measure = Distances::new(&self.forms, Metric::default());
        self.protocol.score(&measure).unwrap().mean
    }

    fn score_of(&self, recipe: &Recipe) -> f64 {
        let collection = Collection::new(&self.forms);
        let groups = collection.groups();
        let distinct: BTreeMap<_, _> = groups.iter().zip(&self.forms).collect();
        let forms: Vec<_> = distinct.into_values().collect();
        let below = |i: usize| {
            forms[..=i]
                .iter()
                .map(|b| recipe.distance(forms[i], b))
                .collect()
        };
        let triangle: Vec<Vec<f64>> = (0..forms.len()).into_par_iter().map(below).collect();
        let measure =
            |i: usize, j: usize| triangle[groups[i].max(groups[j])][groups[i].min(groups[j])];
        self.protocol.score(&measure).unwrap().mean
    }
}

static TWO_OF_EACH: LazyLock<Vec<ExtendedForm>> = LazyLock::new(|| {
    Labelled::generated(Suite {
        per_class: 2,
        size: 12,
        seed: 3,
    })
    .forms
});

/// Calls `check` on pairs of like and of unlike formulations, under several weightings.
fn for_pairs(check: impl Fn(Weights, &ExtendedForm, &ExtendedForm)) {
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
            TWO_OF_EACH
                .iter()
                .zip(&TWO_OF_EACH[step..])
                .for_each(|(a, b)| check(weights, a, b));
        }
    }
}

#[test]
fn the_distance_follows_its_definition() {
    for_pairs(|weights, a, b| {
        let (found, wanted) = (
            Metric::exact(weights).distance(a, b),
            Recipe::new(weights).distance(a, b),
        );
        assert!(
            (found - wanted).abs() < 1e-9,
            "{found} is not {wanted} under {weights:?}\n{a}\n{b}"
        );
    });
}

#[test]
fn the_distance_lies_between_its_lower_bound_and_greedy() {
    for_pairs(|weights, a, b| {
        let (exact, greedy) = (Metric::exact(weights), Metric::greedy(weights));
        let ladder = [
            exact.lower_bound(a, b),
            exact.distance(a, b),
            greedy.distance(a, b),
            exact.diameter::<ExtendedForm>(),
        ];
        assert!(
            ladder.is_sorted_by(|low, high| *low <= high + 1e-12),
            "{ladder:?} under {weights:?}\n{a}\n{b}"
        );
    });
}

#[test]
fn length_alone_is_seen_by_the_distance_and_by_its_bound() {
    let [short, long] = ["a + b + c + d", "a + b + c + d + e + f + g + h + i"].map(|sum| {
        let text = format!("Minimize\n obj: {sum}\nSubject To\n row: {sum} <= 1\nEnd\n");
        ExtendedForm::of(&milp_io::read_bytes(text.as_bytes()).unwrap().model)
    });
    let wanted = 2.0 * (1.0 / 2.0 - 1.0 / 3.0);
    assert!((Metric::default().distance(&short, &long) - wanted).abs() < 1e-12);
    assert!((Metric::default().lower_bound(&short, &long) - wanted).abs() < 1e-4);
}

#[test]
fn generated_formulations_stay_together() {
    let score = Labelled::generated(Suite::default()).score();
    assert!(score > 90.0, "{score}");
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_libraries_classes_stay_together() {
    for (library, column, least) in [
        ("striplib", "class", 86.0),
        ("striplib", "subclass", 90.0),
        ("miplib", "class", 70.0),
    ] {
        let score = Labelled::read(library, column, Some).score();
        assert!(score >= least, "{library}, by {column}: {score}");
    }
}

/// With `--nocapture`, prints the table of contributions in docs/extended.md.
#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_ingredient_but_one_raises_the_mean_score() {
    let references = |label: Label| {
        (label.split == Some(Split::Reference)).then_some(Label {
            split: None,
            ..label
        })
    };
    let sets = [
        Labelled::read("striplib", "class", references),
        Labelled::read("striplib", "subclass", references),
        Labelled::read("miplib", "class", Some),
        Labelled::generated(Suite::default()),
    ];
    let total = |name: &str, change: fn(&mut Recipe)| {
        let mut recipe = Recipe::new(Weights::default());
        change(&mut recipe);
        let scores = sets.each_ref().map(|set| set.score_of(&recipe));
        println!(
            "| {name} | {} |",
            scores.map(|score| format!("{score:.1}")).join(" | ")
        );
        scores.iter().sum::<f64>()
    };
    let whole = total("everything", |_| ());
    let partial = [
        total("no objective term", |recipe| recipe.objective = 0.0),
        total("no constraints term", |recipe| recipe.rows = 0.0),
        total("no variables term", |recipe| recipe.columns = 0.0),
        total("no length label", |recipe| recipe.row_labels[1] = 0.0),
        total("no signs label", |recipe| recipe.row_labels[2] = 0.0),
        total("no weighted label", |recipe| recipe.row_labels[3] = 0.0),
        total("no costed label", |recipe| recipe.row_labels[4] = 0.0),
        total("no variable class label", |recipe| {
            recipe.column_labels[0] = 0.0
        }),
        total("no cost label", |recipe| recipe.column_labels[1] = 0.0),
        total("no shortness", |recipe| recipe.shortness = 0.0),
        total("mass as the square root", |recipe| recipe.power = 0.5),
        total("mass with no root", |recipe| recipe.power = 1.0),
        total("equal masses", |recipe| recipe.power = 0.0),
    ];
    assert!(
        partial.iter().all(|&score| score < whole),
        "{whole} against {partial:?}"
    );
    let without = total("no right-hand side label", |recipe| {
        recipe.row_labels[0] = 0.0
    });
    assert!((without - whole).abs() < 1.0, "{whole} against {without}");
}
