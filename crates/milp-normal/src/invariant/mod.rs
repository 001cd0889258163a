//! The invariant form: the families of the standardised model, by classes that have no scale.

mod big_m;
mod classes;
mod pool;

use std::fmt::{self, Display};

use milp_standard::{Standardized, standardize};

use crate::extended::display::{sum_of_terms, write_families};
use crate::members::{Lists, Members};
use crate::{Cells, ColumnKind, Error, Family, Fingerprint, Formulation, RowKind, TermCounts};
use big_m::Linear;
use pool::{Families, Pool};

/// The objective and the families of a model that has been [standardised](milp_standard).
///
/// It has the kinds of family of an [`ExtendedForm`](crate::ExtendedForm), but no class depends on
/// the scale of a row, of the objective or of a continuous variable. So a model has one form,
/// however it is spelled.
///
/// ```
/// use milp_normal::standard::model::{ModelBuilder, VariableKind::{Continuous, Integer}};
/// use milp_normal::InvariantForm;
///
/// let cover = |scale: f64, with_slack: bool| {
///     let mut builder = ModelBuilder::new("cover");
///     let x = [3.0, 4.0].map(|cost| builder.add_variable("", Integer, 0.0, 1.0, cost));
///     let slack = builder.add_variable("", Continuous, 0.0, f64::INFINITY, 0.0);
///     let (upper, weight) = if with_slack { (scale, -1.0) } else { (f64::INFINITY, 0.0) };
///     builder.add_row("", scale, upper, [(x[0], scale), (x[1], scale), (slack, weight)]);
///     builder.build()
/// };
/// let form = InvariantForm::of(&cover(1.0, false)?)?;
/// assert_eq!(form, InvariantForm::of(&cover(40.0, true)?)?);
/// assert_eq!(form.rows()[0].kind.to_string(), "-1·B ≤ ±1, 2 terms, negative, all costed");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct InvariantForm {
    objective: Cells,
    rows: Families<RowKind>,
    columns: Families<ColumnKind>,
}

impl InvariantForm {
    /// The invariant form of `model`.
    ///
    /// # Errors
    ///
    /// Those of [`Formulation::to_model`]: a [`RowStream`](crate::RowStream) keeps no matrix to
    /// standardise, and gives [`Error::NoMatrix`].
    pub fn of(model: &impl Formulation) -> Result<Self, Error> {
        Ok(Self::of_standardized(&standardize(&*model.to_model()?)))
    }

    /// The same, for a model that has been standardised already.
    pub fn of_standardized(standardized: &Standardized) -> Self {
        let linear = Linear::of(standardized.model());
        let (mut rows, mut columns) = (Pool::default(), Pool::default());
        let objective = classes::classify(
            &linear.model,
            |_, kind, length| rows.add(kind, length),
            |_, kind, length| columns.add(kind, length),
        );
        Self {
            objective,
            rows: rows.finish(),
            columns: columns.finish(),
        }
    }

    /// Which rows and columns of the original make up the families of
    /// [`of_standardized(standardized)`](Self::of_standardized).
    pub fn members(standardized: &Standardized) -> Members {
        let linear = Linear::of(standardized.model());
        let (mut rows, mut columns) = (Lists::new(), Lists::new());
        classes::classify(
            &linear.model,
            |row, kind, _| {
                let origins = linear.origin(row).map(|row| standardized.row_origins(row));
                rows.add(kind, origins.unwrap_or_default().iter().copied());
            },
            |column, kind, _| columns.add(kind, standardized.column_origins().get(column).copied()),
        );
        Members {
            rows: rows.finish(),
            columns: columns.finish(),
        }
    }

    /// The kinds of term in the minimised objective, each counted once.
    pub fn objective(&self) -> TermCounts {
        self.objective.into()
    }

    /// The families of `≤` constraints, in ascending order of their kinds.
    pub fn rows(&self) -> &[Family<RowKind>] {
        self.rows.families()
    }

    /// The families of variables, in ascending order of their kinds.
    pub fn columns(&self) -> &[Family<ColumnKind>] {
        self.columns.families()
    }

    /// The terms of all `≤` constraints.
    pub fn nonzeros(&self) -> u64 {
        let rows = self.rows().iter();
        rows.fold(0, |sum, row| sum.saturating_add(row.nonzeros))
    }

    /// For each family of constraints, how much its members differ in length, from 0 to 1: their
    /// standard deviation over their root mean square.
    pub fn row_spreads(&self) -> impl Iterator<Item = f64> {
        self.rows.spreads()
    }

    /// The same for each family of variables.
    pub fn column_spreads(&self) -> impl Iterator<Item = f64> {
        self.columns.spreads()
    }

    /// The mass of a family of constraints, before the masses are scaled to add up to one: the
    /// eighth root of its nonzeros.
    pub fn row_mass(family: &Family<RowKind>) -> f64 {
        family.mass().sqrt()
    }

    /// The mass of a family of variables: the square root of its nonzeros.
    pub fn column_mass(family: &Family<ColumnKind>) -> f64 {
        (family.nonzeros as f64).sqrt()
    }

    /// The hash that equal forms share. Only equal forms are at distance zero.
    pub fn fingerprint(&self) -> Fingerprint {
        let head = [self.objective.bits().into(), self.rows().len() as u64];
        let families = self.rows.words().chain(self.columns.words());
        Fingerprint::of("invariant", head.into_iter().chain(families))
    }
}

/// The objective, and a table of each kind of family with the heaviest first.
impl Display for InvariantForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minimize {}", sum_of_terms(self.objective))?;
        write_families(f, "constraint", self.rows(), Self::row_mass)?;
        write_families(f, "variable", self.columns(), Self::column_mass)
    }
}
