//! A model that comes a row at a time.

use std::borrow::Cow;

use crate::entries::Triplets;
use crate::formulation::Tallied;
use crate::repeats::sum_repeats;
use crate::sides::Sides;
use crate::tally::{Scope, Tally};
use crate::{ContentHash, Error, Formulation, Model, Size, Variables};

/// A model whose rows are pushed one at a time. It keeps a few bytes for each row and column, and
/// none of the matrix.
#[derive(Clone, Debug)]
pub struct RowStream {
    tally: Tally,
    nonzeros: u64,
    /// The row being pushed, as it came and as entries; both are kept for their allocations.
    terms: Vec<(usize, f64)>,
    entries: Triplets,
}

impl RowStream {
    /// A model with these variables and no rows yet.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] or [`Error::Number`].
    pub fn new(variables: Variables<'_>) -> Result<Self, Error> {
        variables.check()?;
        let tally = Tally::new(variables.columns(), Vec::new(), Scope::RowsAndColumns);
        Ok(Self {
            tally,
            nonzeros: 0,
            terms: Vec::new(),
            entries: Triplets::default(),
        })
    }

    /// Adds the row `lower ≤ Σ weight · x[column] ≤ upper`, from its `(column, weight)` terms in
    /// any order. Repeated columns are summed. A side of magnitude 1e20 or more is infinite.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] or [`Error::Number`]. The row is then not added.
    pub fn push(
        &mut self,
        lower: f64,
        upper: f64,
        terms: impl IntoIterator<Item = (usize, f64)>,
    ) -> Result<(), Error> {
        let (row, limit) = (self.tally.sides.len(), self.tally.columns.len());
        if lower.is_nan() || upper.is_nan() {
            return Err(Error::Number {
                array: "sides",
                position: row,
            });
        }
        self.terms.clear();
        for (position, (column, weight)) in terms.into_iter().enumerate() {
            if column >= limit {
                return Err(Error::OutOfRange {
                    array: "terms",
                    position,
                    limit,
                });
            }
            if !weight.is_finite() {
                return Err(Error::Number {
                    array: "terms",
                    position,
                });
            }
            self.terms.push((column, weight));
        }
        sum_repeats(&mut self.terms);
        self.entries.clear();
        for &(column, weight) in &self.terms {
            self.entries.push(row, column, weight);
            self.nonzeros += u64::from(weight != 0.0);
        }
        self.tally.push_row(Sides::new(lower, upper), &self.entries);
        Ok(())
    }
}

impl Tallied for RowStream {
    fn tally(&self, _: Scope) -> Cow<'_, Tally> {
        Cow::Borrowed(&self.tally)
    }
}

impl Formulation for RowStream {
    fn size(&self) -> Size {
        let (rows, columns) = (
            self.tally.sides.len() as u64,
            self.tally.columns.len() as u64,
        );
        Size {
            rows,
            columns,
            nonzeros: self.nonzeros,
        }
    }

    fn content_hash(&self) -> Option<ContentHash> {
        None
    }

    fn to_model(&self) -> Result<Cow<'_, Model>, Error> {
        Err(Error::NoMatrix)
    }
}
