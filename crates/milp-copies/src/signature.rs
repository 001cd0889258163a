//! All that is kept of an instance in order to find its copies.

use milp_model::Model;
use milp_standard::{Standardized, standardize};
use serde::{Deserialize, Serialize};

use crate::canonical::Budget;
use crate::colors::Colors;
use crate::digest::digest;
use crate::key::Key;
use crate::number::coarse_class;
use crate::order::Order;
use crate::scaled::Scaled;
use crate::sketch::Sketch;

/// What [`find`](crate::find) needs to know of a model, in less than a kilobyte. It is the same on
/// every platform.
///
/// Signatures of copies need not be equal: only `find` compares them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub(crate) key: Key,
    pub(crate) form: Hashes,
    pub(crate) sketch: Sketch,
}

impl Signature {
    /// Grows whenever a model's signature changes. Store it beside signatures, and never mix those
    /// of two revisions.
    pub const REVISION: u32 = 1;

    /// The signature of `model`.
    pub fn of(model: &Model) -> Self {
        Self::of_standardized(model, &standardize(model))
    }

    /// As [`of`](Self::of), for a caller that already has `standardize(model)`.
    pub fn of_standardized(model: &Model, standardized: &Standardized) -> Self {
        let model = Scaled::new(model, standardized.model());
        let colors = Colors::new(&model, coarse_class);
        Self {
            key: Key::of(&model),
            sketch: Sketch::of(&model, &colors),
            form: Hashes::of(&model, colors, Budget::SMALL),
        }
    }
}

/// Hashes of a model in the best order that a budget allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hashes {
    /// A hash of the colours after colour refinement, with numbers in coarse classes.
    pub refined: u64,
    /// Models that share it are equal once their numbers are put in coarse classes.
    pub shape: u64,
    /// Whether the order is known to be the canonical one.
    pub canonical: bool,
    /// The ordered model, with numbers in fine classes.
    pub digest: u128,
}

impl Hashes {
    /// `colors` are those of the coarse classes.
    pub fn of(model: &Scaled, colors: Colors, budget: Budget) -> Self {
        let order = Order::new(model, colors, coarse_class, budget);
        let digest = digest(model, &order.places);
        Self {
            refined: order.refined,
            shape: order.shape.unwrap_or(digest as u64),
            canonical: order.canonical,
            digest,
        }
    }
}
