//! The scores on strIPlib and MIPLIB. `MILP_CORPUS` is the folder that holds both.

use std::collections::BTreeSet;
use std::path::PathBuf;

use milp_eval::{
    Distances, Features, Label, Measure, Protocol, RowClass, ablations, read_embedding, read_labels,
};
use milp_io::Model;
use milp_metric::normal::NormalForm;
use milp_metric::{Inputs, Metric};

/// A library's folder.
struct Library(PathBuf);

impl Library {
    fn new(name: &str) -> Self {
        Self(PathBuf::from(std::env::var_os("MILP_CORPUS").expect("MILP_CORPUS is set")).join(name))
    }

    fn labels(&self, column: &str) -> Vec<Label> {
        read_labels(&self.0.join("labels.csv"), &self.0, column).unwrap()
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.labels("class").into_iter().map(|label| label.instance)
    }

    fn read<T: Send>(&self, take: impl Fn(&Model) -> T + Sync) -> Vec<T> {
        let outcomes = Inputs::new(self.files()).read(|model| Ok(take(model)), &());
        outcomes
            .into_iter()
            .map(|outcome| outcome.unwrap().value)
            .collect()
    }

    fn forms_and_features(&self) -> (Vec<NormalForm>, Vec<Features>) {
        self.read(|model| (NormalForm::of(model).unwrap(), Features::of(model)))
            .into_iter()
            .unzip()
    }

    #[track_caller]
    fn assert_score(&self, column: &str, measure: &impl Measure, expected: f64) {
        let mean = Protocol::new(&self.labels(column))
            .unwrap()
            .score(measure)
            .unwrap()
            .mean;
        assert!(
            (mean - expected).abs() < 0.06,
            "{mean} by {column}, not {expected}"
        );
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_distance_its_ablations_and_the_features_keep_their_striplib_scores() {
    let library = Library::new("striplib");
    let (forms, features) = library.forms_and_features();
    let exact = Distances::new(&forms, Metric::default());
    library.assert_score("class", &exact, 80.9);
    library.assert_score("subclass", &exact, 80.3);
    for (metric, expected) in ablations(Metric::default())
        .into_iter()
        .zip([67.25, 71.23, 80.68, 74.65])
    {
        library.assert_score("class", &Distances::new(&forms, metric), expected);
    }
    library.assert_score("class", &Features::embed(&features), 82.4);
    library.assert_score("subclass", &Features::embed(&features), 84.1);
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_networks_outputs_keep_their_striplib_scores() {
    let library = Library::new("striplib");
    for (file, classes, subclasses) in [
        ("gnn-logits.csv", 80.7, 74.9),
        ("gnn-softmax.csv", 89.3, 62.8),
    ] {
        let embedding =
            read_embedding(&library.0.join(file), &library.0, "class", library.files()).unwrap();
        library.assert_score("class", &embedding, classes);
        library.assert_score("subclass", &embedding, subclasses);
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_distance_and_the_features_keep_their_miplib_scores() {
    let library = Library::new("miplib");
    let (forms, features) = library.forms_and_features();
    library.assert_score("class", &Distances::new(&forms, Metric::default()), 66.0);
    library.assert_score("class", &Features::embed(&features), 69.7);
}

/// MIPLIB's tag for each class of [`RowClass::ALL`] but the first three, which have none.
const TAGS: &str = "aggregations precedence variable_bound set_partitioning set_packing set_covering \
                    cardinality invariant_knapsack equation_knapsack binpacking knapsack \
                    integer_knapsack mixed_binary general_linear";

#[test]
#[ignore = "needs MILP_CORPUS"]
fn row_classes_agree_with_the_miplib_tags() {
    let library = Library::new("miplib");
    let found = library.read(|model| BTreeSet::from_iter(RowClass::of_rows(model)));
    let disagreements = library
        .labels("tags")
        .into_iter()
        .zip(found)
        .map(|(label, classes)| {
            let tags = label.class.unwrap_or_default();
            let differs = |&(tag, class): &(&str, _)| {
                tags.split(' ').any(|t| t == tag) != classes.contains(class)
            };
            TAGS.split(' ')
                .zip(&RowClass::ALL[3..])
                .filter(differs)
                .count()
        });
    let disagreements: Vec<usize> = disagreements.collect();
    assert_eq!(disagreements.len(), 146);
    assert_eq!(
        disagreements.iter().filter(|&&count| count == 0).count(),
        107
    );
    assert_eq!(disagreements.iter().sum::<usize>(), 62);
}
