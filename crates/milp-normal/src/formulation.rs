//! The routes by which a model comes in.

use std::borrow::Cow;
use std::fmt;

use milp_model::Model;

use crate::tally::{Scope, Tally};
use crate::{ContentHash, Digest, Error};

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

/// As in `1 row, 5 columns, 5 nonzeros`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.rows, "row"),
            (self.columns, "column"),
            (self.nonzeros, "nonzero"),
        ];
        let counts = counts
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        f.write_str(&counts.join(", "))
    }
}

/// A model that has a normal form: a [`ModelView`](crate::ModelView), a
/// [`RowStream`](crate::RowStream) or a [`Model`].
/// All give the same forms for the same model.
pub trait Formulation: Tallied {
    /// Its rows, columns and nonzeros.
    fn size(&self) -> Size;

    /// A hash of all its numbers that ignores names and order. It takes several passes over the
    /// matrix, so a [`RowStream`](crate::RowStream), which keeps none, gives `None`.
    fn content_hash(&self) -> Option<ContentHash>;

    /// A hash of the model exactly as it stands, in its order, or `None` for a
    /// [`RowStream`](crate::RowStream).
    fn digest(&self) -> Option<Digest> {
        self.to_model().ok().map(|model| Digest::of(&model))
    }

    /// It as a [`Model`]: itself, or a copy of a view's arrays.
    ///
    /// # Errors
    ///
    /// [`Error::NoMatrix`] for a [`RowStream`](crate::RowStream), and [`Error::Model`] if repeated
    /// entries add up to infinity.
    fn to_model(&self) -> Result<Cow<'_, Model>, Error>;
}

/// Seals [`Formulation`].
pub trait Tallied {
    /// The counts from which the forms are made.
    fn tally(&self, scope: Scope) -> Cow<'_, Tally>;
}
