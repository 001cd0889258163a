//! A model in a solver's own arrays.

use std::borrow::Cow;

use crate::class::Side;
use crate::content::Refinement;
use crate::error::{check_length, check_not_nan};
use crate::formulation::{Entries, Tallied};
use crate::tally::{Scope, Sides, Tally};
use crate::variables::Column;
use crate::{Compressed, ContentHash, Error, Formulation, Size, VariableClass, Variables};

/// A model in borrowed arrays that have been checked against each other.
#[derive(Clone, Debug)]
pub struct ModelView<'a, S, I> {
    pub(crate) variables: Variables<'a>,
    pub(crate) row_lower: &'a [f64],
    pub(crate) row_upper: &'a [f64],
    pub(crate) matrix: Compressed<'a, S, I>,
    /// For each row, its indicator's column and active value. Empty if no row has one.
    pub(crate) indicators: Vec<Option<(usize, bool)>>,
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
            row_lower,
            row_upper,
            matrix,
            indicators: Vec::new(),
            ignored: Vec::new(),
        })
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
            self.set_indicator(row, column, active);
        }
        Ok(self)
    }

    pub(crate) fn set_indicator(&mut self, row: usize, column: usize, active: bool) {
        self.indicators.resize(self.row_lower.len(), None);
        self.indicators[row] = Some((column, active));
    }

    /// Each indicator as `(row, column, active)`.
    pub(crate) fn indicators(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        let rows = self.indicators.iter().enumerate();
        rows.filter_map(|(row, indicator)| indicator.map(|(column, active)| (row, column, active)))
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = self.variables.columns();
        self.indicators()
            .for_each(|(_, column, _)| columns[column].class = VariableClass::Binary);
        columns
    }

    fn sides(&self) -> Vec<Sides> {
        let ends = self.row_lower.iter().zip(self.row_upper);
        let mut sides: Vec<_> = ends
            .map(|(&lower, &upper)| Sides::new(lower, upper))
            .collect();
        for (row, _, _) in self.indicators().filter(|&(_, _, active)| active) {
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
        for (row, _, _) in self.indicators() {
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
        self.indicators()
            .for_each(|(row, _, active)| refinement.mark_row(row, 1 + u64::from(active)));
        self.ignored
            .iter()
            .for_each(|&row| refinement.mark_row(row, 3));
        refinement
    }
}

/// The matrix with each conditional row in its big-M form.
pub(crate) struct BigM<'v, 'a, S, I>(pub(crate) &'v ModelView<'a, S, I>);

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Entries for BigM<'_, '_, S, I> {
    #[inline]
    fn for_each(&self, mut visit: impl FnMut(usize, usize, f64)) {
        let view = self.0;
        if view.indicators.is_empty() {
            return view.matrix.for_each(visit);
        }
        view.matrix.for_each(|row, column, weight| {
            // M absorbs a weight that the indicator already has in its row.
            if view.indicators[row].is_none_or(|(indicator, _)| indicator != column) {
                visit(row, column, weight);
            }
        });
        view.indicators()
            .for_each(|(row, column, _)| visit(row, column, f64::MAX));
    }
}

/// [`BigM`], with each conditional row repeated after the last row, for its lower side. M relaxes
/// both sides, so its sign differs between them.
struct OneSided<'v, 'a, S, I>(&'v ModelView<'a, S, I>);

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Entries for OneSided<'_, '_, S, I> {
    #[inline]
    fn for_each(&self, mut visit: impl FnMut(usize, usize, f64)) {
        let view = self.0;
        if view.indicators.is_empty() {
            return view.matrix.for_each(visit);
        }
        let mut twins = vec![0; view.indicators.len()];
        for (twin, (row, _, _)) in (twins.len()..).zip(view.indicators()) {
            twins[row] = twin;
        }
        BigM(view).for_each(|row, column, weight| {
            let Some((indicator, active)) = view.indicators[row] else {
                return visit(row, column, weight);
            };
            let (upper, lower) = match (column == indicator, active) {
                (false, _) => (weight, weight),
                (true, true) => (weight, -weight),
                (true, false) => (-weight, weight),
            };
            visit(row, column, upper);
            visit(twins[row], column, lower);
        });
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Tallied for ModelView<'_, S, I> {
    fn tally(&self, scope: Scope) -> Cow<'_, Tally> {
        Cow::Owned(Tally::of(
            self.columns(),
            self.sides(),
            &OneSided(self),
            scope,
        ))
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Formulation for ModelView<'_, S, I> {
    fn size(&self) -> Size {
        let mut nonzeros = 0;
        self.matrix
            .for_each(|_, _, weight| nonzeros += u64::from(weight != 0.0));
        Size {
            rows: self.row_lower.len() as u64,
            columns: self.variables.costs.len() as u64,
            nonzeros,
        }
    }

    fn content_hash(&self) -> Option<ContentHash> {
        Some(self.refinement().finish(&BigM(self), 0.0))
    }
}
