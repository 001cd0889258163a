//! Edits that make another model out of a given one.

// Each test crate uses its own part of this module.
#![allow(dead_code)]

use milp_io::{Model, ModelBuilder};
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// A twentieth of the rows, rounded up, are dropped.
    Drop,
    /// A twentieth of the rows get other variables, drawn at random.
    Replace,
    /// As `Replace`, and each of their weights is multiplied by a random number from 0.5 to 1.5.
    ReplaceWithNewWeights,
    /// Each cost is multiplied by a random number from 0.5 to 1.5.
    Costs,
    /// Each row's sides are multiplied by a random number from 0.5 to 1.5.
    Sides,
}

impl Edit {
    pub const ALL: [Self; 5] = [
        Self::Drop,
        Self::Replace,
        Self::ReplaceWithNewWeights,
        Self::Costs,
        Self::Sides,
    ];

    pub fn apply(self, model: &Model, seed: u64) -> Model {
        let random = &mut Pcg64Mcg::seed_from_u64(seed);
        let factor = |wanted: bool, random: &mut Pcg64Mcg| {
            if wanted {
                random.random_range(0.5..1.5)
            } else {
                1.0
            }
        };
        let mut builder = ModelBuilder::new("edited");
        builder.set_sense(model.sense());
        for j in 0..model.num_columns() {
            let cost = model.costs()[j] * factor(self == Self::Costs, random);
            builder.add_variable(
                "",
                model.kinds()[j],
                model.column_lower()[j],
                model.column_upper()[j],
                cost,
            );
        }
        let mut chosen = vec![false; model.num_rows()];
        if !matches!(self, Self::Costs | Self::Sides) {
            let rows = sample(random, model.num_rows(), model.num_rows().div_ceil(20));
            rows.into_iter().for_each(|i| chosen[i] = true);
        }
        for (i, (columns, weights)) in model.matrix().by_rows().lanes().enumerate() {
            let columns: Vec<usize> = match (chosen[i], self) {
                (false, _) => columns.iter().map(|&j| j as usize).collect(),
                (true, Self::Drop) => continue,
                (true, _) => sample(random, model.num_columns(), columns.len()).into_vec(),
            };
            let scale = factor(self == Self::Sides, random);
            let (lower, upper) = (model.row_lower()[i] * scale, model.row_upper()[i] * scale);
            let is_new = chosen[i] && self == Self::ReplaceWithNewWeights;
            let weights = weights.iter().map(|weight| weight * factor(is_new, random));
            let row = builder.add_row_of_kind(
                model.row_kinds()[i],
                "",
                lower,
                upper,
                columns.into_iter().zip(weights),
            );
            if let Some(indicator) = model.indicator(i) {
                builder.add_indicator(row, indicator.column, indicator.active);
            }
        }
        for set in model.sos() {
            builder.add_sos("", set.kind, set.members.iter().copied());
        }
        builder.build().unwrap()
    }
}
