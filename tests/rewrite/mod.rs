//! Other spellings of a model, random small models, and the files of the corpus.

// Each test crate uses its own part of this module.
#![allow(dead_code, unused_imports)]

mod random;
mod spelling;

use std::path::PathBuf;

use milp_io::Model;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub use random::random_model;
use spelling::Spelling;

/// A change that keeps a model's meaning. Rows and variables keep their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewriting {
    /// Each row times its own positive number, from 0.001 to 1000.
    ScaleRows,
    /// The objective times such a number, plus a constant.
    ScaleObjective,
    /// Each continuous variable in other units, from 0.001 to 1000 times its own.
    ChangeUnits,
    /// Bounds as rows, a binary's included, in place of the bounds or beside them.
    BoundsAsRows,
    /// Inequalities and ranges as equations with continuous slacks.
    Slacks,
    /// The objective as a free variable, and an equation or an inequality that defines it.
    ObjectiveVariable,
    /// Multiples of rows, with the same sides or looser ones; fixed variables; and unused ones.
    Padding,
    /// Rows negated, equations and ranges split, and `max f` for `min -f` or the reverse.
    Negate,
    /// Rows, columns and terms in a random order.
    Shuffle,
    /// Every number rounded to 12 digits.
    Round,
}

impl Rewriting {
    pub const ALL: [Self; 10] = [
        Self::ScaleRows,
        Self::ScaleObjective,
        Self::ChangeUnits,
        Self::BoundsAsRows,
        Self::Slacks,
        Self::ObjectiveVariable,
        Self::Padding,
        Self::Negate,
        Self::Shuffle,
        Self::Round,
    ];

    /// All that keep the standardised model itself, which is all but a change of units.
    pub fn same_units() -> Vec<Self> {
        Self::ALL
            .into_iter()
            .filter(|&it| it != Self::ChangeUnits)
            .collect()
    }
}

/// `model` after `rewritings`, in a random order that ends with any shuffling and rounding.
pub fn rewrite(model: &Model, rewritings: &[Rewriting], seed: u64) -> Model {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut order = rewritings.to_vec();
    order.shuffle(&mut random);
    order.sort_by_key(|it| matches!(it, Rewriting::Shuffle | Rewriting::Round));
    let mut spelling = Spelling::new(model, random);
    for rewriting in order {
        match rewriting {
            Rewriting::ScaleRows => spelling.scale_rows(),
            Rewriting::ScaleObjective => spelling.scale_objective(),
            Rewriting::ChangeUnits => spelling.change_units(),
            Rewriting::BoundsAsRows => spelling.write_bounds_as_rows(),
            Rewriting::Slacks => spelling.add_slacks(),
            Rewriting::ObjectiveVariable => spelling.add_objective_variable(),
            Rewriting::Padding => spelling.pad(),
            Rewriting::Negate => spelling.negate(),
            Rewriting::Shuffle => spelling.shuffle(),
            Rewriting::Round => spelling.round(),
        }
    }
    spelling.model()
}

/// A folder under `MILP_CORPUS`.
pub fn corpus_folder(library: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MILP_CORPUS").expect("MILP_CORPUS is not set")).join(library)
}

/// The files of `miplib` or `striplib`, in the order of their labels.
pub fn corpus_files(library: &str) -> Vec<PathBuf> {
    let folder = corpus_folder(library);
    let labels = std::fs::read_to_string(folder.join("labels.csv")).unwrap();
    let files = labels
        .lines()
        .skip(1)
        .filter_map(|line| line.split(',').next());
    files.map(|file| folder.join(file)).collect()
}
