//! The extended form: a model's families of constraints and of variables.

pub(crate) mod display;
mod families;

use crate::family::kind::{Cells, ColumnKind, RowKind};
use crate::family::{self, Family, terms};
use crate::formulation::Tallied;
use crate::members::{Lists, Members};
use crate::tally::{Scope, Tally};
use crate::template::common_divisor;
use crate::{Fingerprint, Formulation, Model, TermCounts};

/// A model's objective, its families of constraints and its families of variables.
///
/// Where a [`NormalForm`](crate::NormalForm) keeps the proportions of the terms in each constraint,
/// which change with the size of an instance, this keeps only which kinds of term occur. It adds
/// how long the constraints are, how the variables are used, and where the costs lie. A model has a
/// handful of families, and never more than [`MAX_TEMPLATES`](crate::MAX_TEMPLATES).
///
/// ```
/// use milp_normal::{ExtendedForm, RowStream, Sense, Variables};
///
/// let mut knapsack = RowStream::new(Variables {
///     sense: Sense::Maximize,
///     costs: &[5.0, 4.0, 3.0],
///     lower: &[0.0; 3],
///     upper: &[1.0; 3],
///     integer: &[true; 3],
/// })?;
/// knapsack.push(f64::NEG_INFINITY, 6.0, [(0, 4.0), (1, 3.0), (2, 1.0)])?;
///
/// let form = ExtendedForm::of(&knapsack);
/// let kind = form.rows()[0].kind.to_string();
/// assert_eq!(kind, "R·B ≤ R, 3+ terms, weighted, positive, all costed");
/// assert_eq!(form.columns()[0].kind.to_string(), "B, cost < 0, as R in ≤ R");
/// assert_eq!(form.columns()[0].members, 3);
/// # Ok::<(), milp_normal::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ExtendedForm {
    objective: Cells,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "family::checked"))]
    rows: Vec<Family<RowKind>>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "family::checked"))]
    columns: Vec<Family<ColumnKind>>,
}

impl ExtendedForm {
    /// The extended form of `model`.
    ///
    /// It starts from the same `≤` constraints as [`NormalForm::of`](crate::NormalForm::of), and
    /// leaves out the same things. A variable that is in no constraint counts only in the
    /// objective.
    pub fn of(model: &impl Formulation) -> Self {
        Self::of_tally(&model.tally(Scope::RowsAndColumns))
    }

    /// As [`of`](Self::of), with the rows and columns that make up each family.
    pub fn with_members(model: &Model) -> (Self, Members) {
        let tally = model.tally(Scope::RowsAndColumns);
        let (placeholders, mut rows, mut columns) =
            (tally.placeholders(), Lists::new(), Lists::new());
        for (row, alike) in tally.row_shapes::<Vec<_>>(&placeholders) {
            (tally.row_kinds(row)).for_each(|(kind, _)| rows.add_tallied(kind, &alike, model));
        }
        (tally.column_kinds(&placeholders))
            .for_each(|(column, family)| columns.add(family.kind, [column]));
        (
            Self::of_tally(&tally),
            Members {
                rows: rows.finish(),
                columns: columns.finish(),
            },
        )
    }

    fn of_tally(tally: &Tally) -> Self {
        let placeholders = tally.placeholders();
        Self {
            objective: terms::objective_cells(tally.objective(&placeholders)),
            rows: tally.row_families(&placeholders),
            columns: family::pooled(tally.column_kinds(&placeholders).map(|(_, family)| family)),
        }
    }

    /// The kinds of term in the minimised objective, each counted once.
    pub fn objective(&self) -> TermCounts {
        self.objective.into()
    }

    /// The families of `≤` constraints, in ascending order of their kinds.
    pub fn rows(&self) -> &[Family<RowKind>] {
        &self.rows
    }

    /// The families of variables, in ascending order of their kinds.
    pub fn columns(&self) -> &[Family<ColumnKind>] {
        &self.columns
    }

    /// The form with the numbers of its rows in lowest terms, and those of its columns too. Two
    /// forms are equivalent, and at distance zero, when this makes them equal.
    pub fn reduced(&self) -> Self {
        Self {
            objective: self.objective,
            rows: reduced(&self.rows),
            columns: reduced(&self.columns),
        }
    }

    /// The hash that all equivalent forms share.
    pub fn fingerprint(&self) -> Fingerprint {
        let Self {
            objective,
            rows,
            columns,
        } = self.reduced();
        let head = [objective.bits().into(), rows.len() as u64];
        let rows = rows.iter().flat_map(Family::words);
        let columns = columns.iter().flat_map(Family::words);
        Fingerprint::of("extended", head.into_iter().chain(rows).chain(columns))
    }
}

fn reduced<K: Copy>(families: &[Family<K>]) -> Vec<Family<K>> {
    let divisor = common_divisor(
        families
            .iter()
            .flat_map(|family| [family.members, family.nonzeros]),
    );
    let divided = |family: &Family<K>| Family {
        kind: family.kind,
        members: family.members / divisor,
        nonzeros: family.nonzeros / divisor,
    };
    families.iter().map(divided).collect()
}
