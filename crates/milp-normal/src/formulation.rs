//! The routes by which a model comes in.

use std::borrow::Cow;

use crate::ContentHash;
use crate::tally::{Scope, Tally};

/// The dimensions of a model as it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// Rows, without the objective. An equation is one row.
    pub rows: u64,
    /// Variables.
    pub columns: u64,
    /// Nonzero entries of the matrix.
    pub nonzeros: u64,
}

/// A model that has a normal form: a [`ModelView`](crate::ModelView), a
/// [`RowStream`](crate::RowStream) or, with the `milp-io` feature, a `milp_io::Model`.
/// All give the same forms for the same model.
pub trait Formulation: Tallied {
    /// Its rows, columns and nonzeros.
    fn size(&self) -> Size;

    /// A hash of all its numbers that ignores names and order. It takes several passes over the
    /// matrix, so a [`RowStream`](crate::RowStream), which keeps none, gives `None`.
    fn content_hash(&self) -> Option<ContentHash>;
}

/// Seals [`Formulation`].
pub trait Tallied {
    /// The counts from which the forms are made.
    fn tally(&self, scope: Scope) -> Cow<'_, Tally>;
}
