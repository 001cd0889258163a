//! An order of a model's columns that, if it is canonical, does not depend on the file's.

use crate::canonical::{Budget, label};
use crate::colors::Colors;
use crate::hash::{mix, sum};
use crate::refinement::Refinement;
use crate::scaled::Scaled;

pub(crate) struct Order {
    /// The place of each column.
    pub places: Vec<u32>,
    /// A hash of the colours after the first rounds of colour refinement.
    pub refined: u64,
    /// A hash of the ordered model, with its numbers in their classes, if it was labelled.
    pub shape: Option<u64>,
    pub canonical: bool,
}

impl Order {
    /// Orders `model`, given its `colors` and the `class` that they were made with.
    pub fn new(model: &Scaled, colors: Colors, class: impl Fn(f64) -> u64, budget: Budget) -> Self {
        let refinement = Refinement::new(model, colors, class);
        let (Colors { columns, rows }, tied) = (&refinement.colors, &refinement.tied);
        let refined = sum(columns.iter().chain(rows.as_flattened()).copied());
        let labeling = refinement
            .graph(budget.edges)
            .map(|graph| label(&graph, budget));
        // Without a labelling, ties go by the file's order, which many copies keep.
        let mut keys = Vec::from_iter(columns.iter().zip(0u32..).map(|(&color, j)| (color, j, j)));
        if let Some(labeling) = &labeling {
            for (&vertex, rank) in labeling.order[..tied.len()].iter().zip(0..) {
                keys[tied[vertex as usize] as usize].1 = rank;
            }
        }
        keys.sort_unstable_by_key(|&(color, rank, _)| u128::from(color) << 32 | u128::from(rank));
        let mut places = vec![0; keys.len()];
        for (&(_, _, j), place) in keys.iter().zip(0..) {
            places[j as usize] = place;
        }
        Self {
            places,
            refined,
            shape: labeling.as_ref().map(|it| mix(refined, it.hash)),
            canonical: labeling.is_some_and(|it| it.canonical),
        }
    }
}
