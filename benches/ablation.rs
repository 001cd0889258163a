//! Leave-one-out accuracy of the extended and invariant metrics, with one ingredient changed at a
//! time. It prints the tables of docs/extended.md and docs/invariant.md.

#[path = "../tests/recipe/mod.rs"]
mod recipe;
mod support;

use std::collections::BTreeMap;

use milp_eval::{Label, Split, Suite};
use milp_metric::normal::{ExtendedForm, InvariantForm};
use milp_metric::{Collection, Weights};
use rayon::prelude::*;
use recipe::{Families, Labelled, Recipe};

/// The title of a row of the table, and how it changes the metric.
type Change = (&'static str, fn(&mut Recipe));

const EXTENDED: &[Change] = &[
    ("everything", |_| ()),
    ("no objective term", |it| it.objective = 0.0),
    ("no constraints term", |it| it.rows.factor = 0.0),
    ("no variables term", |it| it.columns.factor = 0.0),
    ("no `rhs` label", |it| it.rows.labels[0] = 0.0),
    ("no `length` label", |it| it.rows.labels[1] = 0.0),
    ("no `signs` label", |it| it.rows.labels[2] = 0.0),
    ("no `weighted` label", |it| it.rows.labels[3] = 0.0),
    ("no `costed` label", |it| it.rows.labels[4] = 0.0),
    ("no `class` label", |it| it.columns.labels[0] = 0.0),
    ("no `cost` label", |it| it.columns.labels[1] = 0.0),
    ("no shortness", |it| drop_grade(it, 0)),
    ("mass as the square root", |it| set_power(it, 0.5)),
    ("mass with no root", |it| set_power(it, 1.0)),
    ("equal masses", |it| set_power(it, 0.0)),
];

const INVARIANT: &[Change] = &[
    ("everything", |_| ()),
    ("no spread", |it| drop_grade(it, 1)),
    ("no size", |it| drop_grade(it, 2)),
    ("no reach", |it| drop_grade(it, 3)),
    ("masses as fourth roots", |it| set_power(it, 0.25)),
    ("the extended metric's prices, grades and masses", |it| {
        *it = ExtendedForm::recipe(Weights::default())
    }),
];

fn drop_grade(recipe: &mut Recipe, grade: usize) {
    (recipe.rows.grades[grade], recipe.columns.grades[grade]) = (0.0, 0.0);
}

fn set_power(recipe: &mut Recipe, power: f64) {
    (recipe.rows.power, recipe.columns.power) = (power, power);
}

/// The accuracy on `set` of the metric that `recipe` defines, in per cent.
fn score<F: Families>(set: &Labelled<F>, recipe: &Recipe) -> f64 {
    let collection = Collection::new(&set.forms);
    let groups = collection.groups();
    let distinct: BTreeMap<_, _> = groups.iter().zip(&set.forms).collect();
    let forms: Vec<_> = distinct.into_values().map(F::points).collect();
    let below = |i: usize| Vec::from_iter(forms[..=i].iter().map(|b| recipe.between(&forms[i], b)));
    let triangle: Vec<_> = (0..forms.len()).into_par_iter().map(below).collect();
    let measure = |i: usize, j: usize| triangle[groups[i].max(groups[j])][groups[i].min(groups[j])];
    set.protocol.score(&measure).unwrap().mean
}

fn print_table<F: Families>(title: &str, changes: &[Change]) {
    // Only strIPlib's reference split is used, each instance as a query against the others.
    let references = |label: Label| {
        (label.split == Some(Split::Reference)).then_some(Label {
            split: None,
            ..label
        })
    };
    let sets = [
        Labelled::<F>::read("striplib", "class", references),
        Labelled::read("striplib", "subclass", references),
        Labelled::read("miplib", "class", Some),
        Labelled::generated(Suite::default()),
    ];
    println!("\n| {title} | strIPlib classes | strIPlib subclasses | MIPLIB groups | generated |");
    println!("|---|--:|--:|--:|--:|");
    for (name, change) in changes {
        let mut recipe = F::recipe(Weights::default());
        change(&mut recipe);
        let scores = sets.each_ref().map(|set| score(set, &recipe));
        let cells = scores.map(|score| format!("{score:.1}"));
        println!("| {name} | {} |", cells.join(" | "));
    }
}

fn main() {
    if support::libraries().len() < 2 {
        return println!("skipped: set MILP_CORPUS to a folder that holds striplib/ and miplib/");
    }
    print_table::<ExtendedForm>("extended", EXTENDED);
    print_table::<InvariantForm>("invariant", INVARIANT);
}
