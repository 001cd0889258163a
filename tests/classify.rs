//! How often `classify` is right, on real and on generated instances.
//!
//!     MILP_CORPUS=/path/to/corpus cargo test --release --test classify -- --ignored --nocapture

use std::collections::BTreeSet;
use std::path::PathBuf;

use milp_eval::{Split, Suite, read_labels};
use milp_metric::normal::InvariantForm;
use milp_metric::{AnyForm, Classifier, Example, Inputs, Metric};
use milpdist::{ClassifySettings, Source};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

/// The generated classes that are one structure, each under the name of the first.
const ONE_STRUCTURE: [[&str; 2]; 3] = [
    ["vehicle-routing", "traveling-salesman"],
    ["generalized-assignment", "multiple-knapsack"],
    ["set-packing", "independent-set"],
];

/// strIPlib's textbook classes.
const TEXTBOOK: [[&str; 2]; 9] = [
    ["bpp", "bin-packing"],
    ["col", "graph-coloring"],
    ["cpm", "p-median"],
    ["cut", "cutting-stock"],
    ["cvr", "vehicle-routing"],
    ["cwl", "capacitated-facility-location"],
    ["gap", "generalized-assignment"],
    ["lot", "lot-sizing"],
    ["sch", "job-shop"],
];

const HALVINGS: u64 = 10;

struct Instance {
    form: InvariantForm,
    class: String,
    is_query: bool,
}

/// Counts outcomes, and prints their share.
#[derive(Default)]
struct Tally(usize, usize);

impl Tally {
    fn add(&mut self, is_right: bool) {
        *self = Self(self.0 + usize::from(is_right), self.1 + 1);
    }

    fn percent(&self, title: &str) -> f64 {
        let percent = 100.0 * self.0 as f64 / self.1 as f64;
        println!("{title}: {} of {} ({percent:.1}%)", self.0, self.1);
        percent
    }
}

fn striplib() -> Vec<Instance> {
    let folder = PathBuf::from(std::env::var_os("MILP_CORPUS").unwrap()).join("striplib");
    let labels = read_labels(&folder.join("labels.csv"), &folder, "class").unwrap();
    let forms = Inputs::new(labels.iter().map(|label| &label.instance)).forms(&());
    let instances = labels
        .into_iter()
        .zip(forms)
        .map(|(label, loaded)| Instance {
            form: loaded.unwrap().value,
            class: label.class.unwrap(),
            is_query: label.split == Some(Split::Test),
        });
    instances.collect()
}

/// With a random half of the classes known and then the other half, many times over: the shares of
/// known queries that get their class, of unknown ones that get none, and of confident answers that
/// are right.
fn by_halves(instances: &[Instance], merged: impl Fn(&str) -> &str) -> [f64; 3] {
    let [mut known, mut unknown, mut confident] = <[Tally; 3]>::default();
    let mut bands = <[Tally; 3]>::default();
    let mut classes = Vec::from_iter(BTreeSet::from_iter(
        instances.iter().map(|it| merged(&it.class)),
    ));
    for seed in 0..HALVINGS {
        classes.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        for half in <[_; 2]>::from(classes.split_at(classes.len() / 2)) {
            let is_known = |instance: &Instance| half.contains(&merged(&instance.class));
            let examples = instances.iter().filter(|it| !it.is_query && is_known(it));
            let examples = examples.map(|it| Example {
                form: &it.form,
                class: &it.class,
                batch: None,
            });
            let classifier =
                Classifier::new(&Metric::default(), &Vec::from_iter(examples), &()).unwrap();
            for query in instances.iter().filter(|it| it.is_query) {
                let verdict = classifier.classify(&query.form);
                let is_right = verdict.class.map(&merged) == Some(merged(&query.class));
                if is_known(query) {
                    known.add(is_right);
                } else {
                    unknown.add(verdict.class.is_none());
                }
                match verdict.confidence {
                    0.9.. => confident.add(is_right),
                    0.7.. => bands[0].add(is_right),
                    0.5.. => bands[1].add(is_right),
                    _ if verdict.class.is_some() => bands[2].add(is_right),
                    _ => {}
                }
            }
        }
    }
    for (band, title) in bands.iter().zip(["0.7 to 0.9", "0.5 to 0.7", "under 0.5"]) {
        band.percent(title);
    }
    [
        known.percent("known"),
        unknown.percent("unknown"),
        confident.percent("0.9 or more"),
    ]
}

#[test]
#[ignore = "needs the corpus"]
fn on_striplib_known_classes_are_named_and_unknown_ones_are_not() {
    let [known, unknown, confident] = by_halves(&striplib(), |class| class);
    assert!(known >= 97.0 && unknown >= 97.0 && confident >= 90.0);
}

#[test]
#[ignore = "slow in a debug build"]
fn five_generated_instances_teach_a_class() {
    let suite = Suite {
        per_class: 25,
        seed: 1000,
        ..Suite::default()
    };
    let instances = suite
        .instances()
        .into_iter()
        .enumerate()
        .map(|(place, instance)| Instance {
            form: InvariantForm::of(&instance.model()).unwrap(),
            class: instance.formulation.name().to_owned(),
            is_query: place % 5 != 0,
        });
    let [known, unknown, confident] = by_halves(&Vec::from_iter(instances), |class| {
        ONE_STRUCTURE
            .iter()
            .find(|pair| pair[1] == class)
            .map_or(class, |pair| pair[0])
    });
    assert!(known >= 97.0 && unknown >= 97.0 && confident >= 90.0);
}

#[test]
#[ignore = "needs the corpus"]
fn the_textbook_knows_striplibs_textbook_classes() {
    let instances = striplib();
    let forms = Vec::from_iter(
        instances
            .iter()
            .map(|it| AnyForm::Invariant(it.form.clone())),
    );
    let queries = Vec::from_iter(
        forms
            .iter()
            .map(|form| Source::Form(String::new(), form, Default::default())),
    );
    let answers = milpdist::classify(&queries, &ClassifySettings::default(), &()).unwrap();
    let [mut found, mut given, mut confident, mut others] = <[Tally; 4]>::default();
    for (instance, answer) in instances.iter().zip(answers) {
        let Some([_, class]) = TEXTBOOK.iter().find(|pair| pair[0] == instance.class) else {
            others.add(answer.class.is_none());
            answer.class.inspect(|class| {
                println!("{} as {class}, {:.2}", instance.class, answer.confidence)
            });
            continue;
        };
        let is_right = answer.class.as_deref() == Some(class);
        found.add(is_right);
        if answer.class.is_some() {
            given.add(is_right);
        }
        if answer.confidence >= 0.9 {
            confident.add(is_right);
        }
    }
    others.percent("files of other classes that get none");
    assert!(found.percent("files that get their class") >= 75.0);
    assert!(given.percent("answers that are right") >= 90.0);
    assert!(confident.percent("0.9 or more") >= 90.0);
}
