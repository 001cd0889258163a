//! From a tally to families.

use crate::family::kind::{ColumnKind, CostSign, RowKind};
use crate::family::{Family, pooled};
use crate::tally::{Group, Placeholders, Tally, all_but};
use crate::usage::magnitude;

impl Tally {
    pub(super) fn row_families(&self, placeholders: &Placeholders) -> Vec<Family<RowKind>> {
        pooled(
            self.row_shapes::<u64>(placeholders)
                .flat_map(|(row, repeats)| {
                    self.row_kinds(row).map(move |(kind, length)| Family {
                        kind,
                        members: repeats,
                        nonzeros: repeats * length,
                    })
                }),
        )
    }

    /// Like [`shapes`](Self::shapes), but the rows of a group also give the same [`RowKind`]s.
    pub(super) fn row_shapes<G: Group>(
        &self,
        placeholders: &Placeholders,
    ) -> impl Iterator<Item = (usize, G)> {
        self.shapes(placeholders, |row| self.usage.key(row))
    }

    /// The kind and the length of each `≤` constraint that a row stands for.
    pub(super) fn row_kinds(&self, row: usize) -> impl Iterator<Item = (RowKind, u64)> {
        let ((terms, costed), sides) = (self.usage.row(row, self.terms.get(row)), self.sides[row]);
        let constraints = [(terms, sides.upper), (terms.negated(), sides.lower)];
        constraints.into_iter().filter_map(move |(terms, side)| {
            Some((
                terms.kind(magnitude(side.filter(|_| terms.len() > 0)?), costed),
                terms.len(),
            ))
        })
    }

    /// Each variable that is in a constraint, as a family of one.
    pub(super) fn column_kinds(
        &self,
        placeholders: &Placeholders,
    ) -> impl Iterator<Item = (usize, Family<ColumnKind>)> {
        all_but(self.columns.len(), &placeholders.columns).filter_map(|column| {
            let (variable, uses) = (self.columns[column], self.usage.column(column));
            let cost = match (variable.cost, variable.gains) {
                (None, _) => CostSign::Zero,
                (_, true) => CostSign::Negative,
                (_, false) => CostSign::Positive,
            };
            let kind = ColumnKind {
                uses: uses.cells,
                class: variable.class,
                cost,
            };
            (uses.constraints > 0).then_some((
                column,
                Family {
                    kind,
                    members: 1,
                    nonzeros: uses.constraints,
                },
            ))
        })
    }
}
