//! Small models, each made of random rows of one real instance.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use milp_metric::io::{Model, ModelBuilder};
use milp_metric::normal::ExtendedForm;
use milp_metric::{Index, Inputs};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// So many rows of each real instance are kept to draw from.
const KEPT_ROWS: usize = 400;

/// A longer row is cut to a random length up to this.
const MAX_TERMS: usize = 60;

/// The fewest and the most rows in a small model.
const ROWS: std::ops::RangeInclusive<usize> = 4..=24;

/// Some rows of each instance under `folders`.
pub fn originals(folders: &[&Path]) -> Vec<Model> {
    let some_rows = |model: &Model| {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        Ok(random_rows(model, KEPT_ROWS, usize::MAX, &mut rng))
    };
    let read = Inputs::new(folders).read(some_rows, &());
    read.into_iter().map(|read| read.unwrap().value).collect()
}

/// The first `count` models that `seed` gives, with their names. Nine in ten have an extended form
/// that none before them has.
pub fn models(
    originals: &[Model],
    count: usize,
    seed: u64,
) -> impl Iterator<Item = (String, Model)> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut seen = HashSet::new();
    (0..count).map(move |number| {
        loop {
            let original = originals.choose(&mut rng).unwrap();
            let rows = rng.random_range(ROWS);
            let model = random_rows(original, rows, MAX_TERMS, &mut rng);
            let twins = number - seen.len();
            if seen.insert(ExtendedForm::of(&model).fingerprint()) || 10 * twins < number {
                break (format!("models/{number:07}.mps"), model);
            }
        }
    })
}

pub fn save_index(models: impl Iterator<Item = (String, Model)>, path: &Path) {
    let mut index = Index::new();
    for (name, model) in models {
        index.insert(&name, None, &model).unwrap();
    }
    index.save(path).unwrap();
}

/// Up to `count` rows of `model`, and the variables in them.
fn random_rows(model: &Model, count: usize, max_terms: usize, rng: &mut impl Rng) -> Model {
    let (matrix, rows) = (model.matrix().by_rows(), model.num_rows());
    let (mut builder, mut columns) = (ModelBuilder::new("rows"), HashMap::new());
    builder.set_sense(model.sense());
    for row in rand::seq::index::sample(rng, rows, count.min(rows)) {
        let (indices, values) = matrix.lane(row);
        let length = match indices.len() {
            length if length > max_terms => rng.random_range(max_terms / 2..=max_terms),
            length => length,
        };
        let mut terms = Vec::new();
        for (&column, &value) in indices.iter().zip(values).take(length) {
            let column = column as usize;
            let place = *columns.entry(column).or_insert_with(|| {
                builder.add_variable(
                    format!("x{column}"),
                    model.kinds()[column],
                    model.column_lower()[column],
                    model.column_upper()[column],
                    model.costs()[column],
                )
            });
            terms.push((place, value));
        }
        let (lower, upper) = (model.row_lower()[row], model.row_upper()[row]);
        builder.add_row(format!("r{row}"), lower, upper, terms);
    }
    builder.build().unwrap()
}
