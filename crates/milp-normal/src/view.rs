//! A model in a solver's own arrays.

use std::borrow::Cow;

use milp_model::{Indicator, Model, Parts, VariableKind};

use crate::class::Side;
use crate::content::{CONDITIONAL, IGNORED, Refinement};
use crate::entries::vectorized;
use crate::error::{check_finite, check_length, check_not_nan};
use crate::formulation::Tallied;
use crate::indicators::{BigM, Indicators, OneSided};
use crate::sides::Sides;
use crate::tally::{Scope, Tally};
use crate::variables::Column;
use crate::{Compressed, ContentHash, Error, Formulation, Size, VariableClass, Variables};

/// A model in borrowed arrays that have been checked against each other.
#[derive(Clone, Debug)]
pub struct ModelView<'a, S, I> {
    pub(crate) variables: Variables<'a>,
    pub(crate) offset: f64,
    pub(crate) row_lower: &'a [f64],
    pub(crate) row_upper: &'a [f64],
    pub(crate) matrix: Compressed<'a, S, I>,
    pub(crate) indicators: Indicators,
    /// The rows that are not constraints of the model, such as user cuts.
    pub(crate) ignored: Vec<usize>,
}

impl<'a, S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> ModelView<'a, S, I> {
    /// The model with `row_lower ≤ matrix · x ≤ row_upper`. A side of magnitude 1e20 or more is
    /// infinite.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::Starts`], [`Error::OutOfRange`] or [`Error::Number`], naming the
    /// array and the position.
    pub fn new(
        variables: Variables<'a>,
        row_lower: &'a [f64],
        row_upper: &'a [f64],
        matrix: Compressed<'a, S, I>,
    ) -> Result<Self, Error> {
        variables.check()?;
        check_length("row_upper", row_upper.len(), row_lower.len())?;
        check_not_nan("row_lower", row_lower)?;
        check_not_nan("row_upper", row_upper)?;
        let matrix = matrix.checked(row_lower.len(), variables.costs.len())?;
        Ok(Self {
            variables,
            offset: 0.0,
            row_lower,
            row_upper,
            matrix,
            indicators: Indicators::default(),
            ignored: Vec::new(),
        })
    }

    /// Gives the objective a constant term. The forms ignore it, and the hashes do not.
    ///
    /// # Errors
    ///
    /// [`Error::Number`] if it is not finite.
    pub fn with_offset(self, offset: f64) -> Result<Self, Error> {
        check_finite("offset", &[offset])?;
        Ok(Self { offset, ..self })
    }

    /// Makes rows conditional. Each `(row, column, active)` says that the row holds only when that
    /// variable is 1 (`active`) or 0. Such a row counts as its big-M form.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`].
    pub fn with_indicators(
        mut self,
        indicators: impl IntoIterator<Item = (usize, usize, bool)>,
    ) -> Result<Self, Error> {
        for (position, (row, column, active)) in indicators.into_iter().enumerate() {
            for (index, limit) in [
                (row, self.row_lower.len()),
                (column, self.variables.costs.len()),
            ] {
                if index >= limit {
                    return Err(Error::OutOfRange {
                        array: "indicators",
                        position,
                        limit,
                    });
                }
            }
            self.indicators.set(row, column, active);
        }
        Ok(self)
    }

    /// The matrix with each conditional row in its big-M form.
    fn big_m(&self) -> BigM<'_> {
        BigM {
            matrix: &self.matrix,
            indicators: &self.indicators,
        }
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = self.variables.columns();
        self.indicators
            .iter()
            .for_each(|(_, column, _)| columns[column].class = VariableClass::Binary);
        columns
    }

    fn sides(&self) -> Vec<Sides> {
        let ends = self.row_lower.iter().zip(self.row_upper);
        let mut sides = vec![Sides::default(); ends.len()];
        vectorized(
            #[inline(always)]
            || {
                sides
                    .iter_mut()
                    .zip(ends)
                    .for_each(|(sides, (&lower, &upper))| *sides = Sides::new(lower, upper))
            },
        );
        for (row, _, _) in self.indicators.iter().filter(|&(_, _, active)| active) {
            let Sides { upper, lower, .. } = &mut sides[row];
            [upper, lower]
                .into_iter()
                .flatten()
                .for_each(|class| *class = Side::Other);
        }
        self.ignored
            .iter()
            .for_each(|&row| sides[row] = Sides::default());
        // The lower side of each conditional row becomes a row of its own: see `OneSided`.
        for (row, _, _) in self.indicators.iter() {
            sides[row].equation = false;
            let lower = sides[row].lower.take();
            sides.push(Sides {
                lower,
                ..Sides::default()
            });
        }
        sides
    }

    pub(crate) fn refinement(&self) -> Refinement {
        let mut refinement = Refinement::new(self.variables, self.row_lower, self.row_upper);
        self.indicators.iter().for_each(|(row, _, active)| {
            refinement.mark_row(row, CONDITIONAL[usize::from(active)])
        });
        self.ignored
            .iter()
            .for_each(|&row| refinement.mark_row(row, IGNORED));
        refinement
    }

    pub(crate) fn content_hash_from(&self, refinement: Refinement) -> ContentHash {
        refinement.finish(&self.big_m(), self.variables.sense.sign() * self.offset)
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Tallied for ModelView<'_, S, I> {
    fn tally(&self, scope: Scope) -> Cow<'_, Tally> {
        Cow::Owned(Tally::of(
            self.columns(),
            self.sides(),
            &OneSided {
                big_m: self.big_m(),
                rows: self.row_lower.len(),
            },
            scope,
        ))
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Formulation for ModelView<'_, S, I> {
    fn size(&self) -> Size {
        Size {
            rows: self.row_lower.len() as u64,
            columns: self.variables.costs.len() as u64,
            nonzeros: self.matrix.nonzeros(),
        }
    }

    fn content_hash(&self) -> Option<ContentHash> {
        Some(self.content_hash_from(self.refinement()))
    }

    fn to_model(&self) -> Result<Cow<'_, Model>, Error> {
        let Variables {
            sense,
            costs,
            lower,
            upper,
            integer,
        } = self.variables;
        let kind = |&integer| {
            if integer {
                VariableKind::Integer
            } else {
                VariableKind::Continuous
            }
        };
        let indicator = |(row, column, active)| Indicator {
            row,
            column,
            active,
        };
        Ok(Cow::Owned(Model::new(Parts {
            sense,
            offset: self.offset,
            costs: costs.to_vec(),
            column_lower: lower.to_vec(),
            column_upper: upper.to_vec(),
            kinds: integer.iter().map(kind).collect(),
            row_lower: self.row_lower.to_vec(),
            row_upper: self.row_upper.to_vec(),
            matrix: self.matrix.to_matrix(self.row_lower.len(), costs.len())?,
            indicators: self.indicators.iter().map(indicator).collect(),
            ..Parts::default()
        })?))
    }
}
