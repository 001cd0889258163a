//! The normalised representation of an instance (equation 2 of the paper).

use crate::formulation::Tallied;
use crate::members::{Lists, Members};
use crate::repeats::sum_repeats;
use crate::tally::{Scope, Tally};
use crate::template::common_divisor;
use crate::{Error, Fingerprint, Formulation, MAX_TEMPLATES, Model, Template, TermCounts};

/// A model's objective, and each of its distinct templates with its number of repeats.
///
/// `Display` lays it out like Table 1 of the paper.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct NormalForm {
    objective: TermCounts,
    /// Strictly ascending, none empty, at most `MAX_TEMPLATES`. Repeats are positive, and their sum
    /// fits in a `u64`.
    constraints: Vec<(Template, u64)>,
}

impl NormalForm {
    /// The normal form of `model`.
    ///
    /// Every finite side of a row is one `≤` constraint, and a maximised objective is negated.
    /// Empty rows, free rows, bounds and placeholders (fixed continuous variables that share no
    /// constraint with another variable) are left out.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyTemplates`].
    pub fn of(model: &impl Formulation) -> Result<Self, Error> {
        Self::of_tally(&model.tally(Scope::Rows))
    }

    /// As [`of`](Self::of), with the rows that make up each template.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyTemplates`].
    pub fn with_members(model: &Model) -> Result<(Self, Members), Error> {
        let (tally, mut lists) = (model.tally(Scope::Rows), Lists::new());
        let form = Self::of_tally(&tally)?;
        for (row, rows) in tally.shapes::<_, Vec<_>>(&tally.placeholders(), |_| ()) {
            for (counts, rhs) in tally.constraints_of(row) {
                lists.add_tallied(
                    Template {
                        terms: TermCounts::new(counts),
                        rhs,
                    },
                    &rows,
                    model,
                );
            }
        }
        Ok((
            form,
            Members {
                rows: lists.finish(),
                columns: Vec::new(),
            },
        ))
    }

    fn of_tally(tally: &Tally) -> Result<Self, Error> {
        let placeholders = tally.placeholders();
        let constraints = tally
            .constraints(&placeholders)
            .map(|(counts, rhs, repeats)| {
                (
                    Template {
                        terms: TermCounts::new(counts),
                        rhs,
                    },
                    repeats,
                )
            });
        Self::new(tally.objective(&placeholders), constraints)
    }

    /// The form with this objective and these templates, which may come in any order and more than
    /// once, each with its repeats.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidTemplate`] and [`Error::TooManyTemplates`].
    pub fn new(
        objective: TermCounts,
        constraints: impl IntoIterator<Item = (Template, u64)>,
    ) -> Result<Self, Error> {
        let constraints = merged(constraints)?;
        if constraints
            .iter()
            .any(|(template, _)| template.terms.is_empty())
        {
            return Err(Error::InvalidTemplate);
        }
        Ok(Self {
            objective,
            constraints,
        })
    }

    /// The terms of the objective, as a minimisation.
    pub fn objective(&self) -> TermCounts {
        self.objective
    }

    /// The distinct templates in canonical order, each with its number of repeats.
    pub fn constraints(&self) -> &[(Template, u64)] {
        &self.constraints
    }

    /// The number of `≤` constraints, repeats included.
    pub fn num_constraints(&self) -> u64 {
        self.constraints.iter().map(|&(_, repeats)| repeats).sum()
    }

    /// The templates, with their repeats in lowest terms.
    pub fn proportions(&self) -> impl ExactSizeIterator<Item = (Template, u64)> {
        lowest_terms(&self.constraints)
    }

    /// Whether the two forms are equal once their repeats are in lowest terms. Under positive
    /// weights, that is when their distance is zero.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self.objective == other.objective && self.proportions().eq(other.proportions())
    }

    /// The hash that all equivalent forms share.
    pub fn fingerprint(&self) -> Fingerprint {
        let constraints = self.proportions().flat_map(|(template, repeats)| {
            template
                .terms
                .counts()
                .into_iter()
                .chain([template.rhs as u64, repeats])
        });
        Fingerprint::of(
            "paper",
            self.objective.counts().into_iter().chain(constraints),
        )
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for NormalForm {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "NormalForm")]
        struct Unchecked {
            objective: TermCounts,
            constraints: Vec<(Template, u64)>,
        }
        let form = Unchecked::deserialize(deserializer)?;
        Self::new(form.objective, form.constraints).map_err(serde::de::Error::custom)
    }
}

/// Each distinct item once, in ascending order, with the sum of its repeats, if that is not zero.
pub(crate) fn merged<T: Ord>(
    items: impl IntoIterator<Item = (T, u64)>,
) -> Result<Vec<(T, u64)>, Error> {
    let mut items: Vec<_> = items
        .into_iter()
        .filter(|&(_, repeats)| repeats > 0)
        .collect();
    let total = items
        .iter()
        .try_fold(0_u64, |sum, &(_, repeats)| sum.checked_add(repeats));
    total.ok_or(Error::InvalidTemplate)?;
    sum_repeats(&mut items);
    items.shrink_to_fit();
    if items.len() > MAX_TEMPLATES {
        Err(Error::TooManyTemplates)
    } else {
        Ok(items)
    }
}

/// The items, with their repeats divided by their greatest common divisor.
pub(crate) fn lowest_terms<T: Copy>(items: &[(T, u64)]) -> impl ExactSizeIterator<Item = (T, u64)> {
    let divisor = common_divisor(items.iter().map(|&(_, repeats)| repeats));
    items
        .iter()
        .map(move |&(item, repeats)| (item, repeats / divisor))
}
