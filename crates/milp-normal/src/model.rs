//! The forms of an owned model, through a view of it.

use std::borrow::Cow;

use milp_model::{Model, Order, RowKind};

use crate::content::{SEMI, bits, mix};
use crate::formulation::Tallied;
use crate::indicators::Indicators;
use crate::tally::{Scope, Tally};
use crate::{Compressed, ContentHash, Error, Formulation, ModelView, Size, Variables};

/// Calls `work` on a view of `model`, whose own invariants stand in for the view's checks.
fn with_view<T>(model: &Model, work: impl FnOnce(&ModelView<'_, usize, u32>) -> T) -> T {
    let integer: Vec<bool> = model.kinds().iter().map(|kind| kind.is_integer()).collect();
    let matrix = model.matrix();
    let compressed = match matrix.order() {
        Order::Rows => Compressed::by_rows,
        Order::Columns => Compressed::by_columns,
    };
    let kinds = model.row_kinds().iter().enumerate();
    let mut view = ModelView {
        variables: Variables {
            sense: model.sense(),
            costs: model.costs(),
            lower: model.column_lower(),
            upper: model.column_upper(),
            integer: &integer,
        },
        offset: model.offset(),
        row_lower: model.row_lower(),
        row_upper: model.row_upper(),
        matrix: compressed(matrix.starts(), matrix.indices(), matrix.values()),
        indicators: Indicators::default(),
        ignored: kinds
            .filter(|&(_, &kind)| kind == RowKind::UserCut)
            .map(|(row, _)| row)
            .collect(),
    };
    for indicator in model.indicators() {
        view.indicators
            .set(indicator.row, indicator.column, indicator.active);
    }
    work(&view)
}

impl Tallied for Model {
    fn tally(&self, scope: Scope) -> Cow<'_, Tally> {
        Cow::Owned(with_view(self, |view| view.tally(scope).into_owned()))
    }
}

impl Formulation for Model {
    fn size(&self) -> Size {
        Size {
            rows: self.num_rows() as u64,
            columns: self.num_columns() as u64,
            nonzeros: self.num_nonzeros() as u64,
        }
    }

    fn content_hash(&self) -> Option<ContentHash> {
        with_view(self, |view| {
            let mut refinement = view.refinement();
            for (column, _) in self
                .kinds()
                .iter()
                .enumerate()
                .filter(|(_, kind)| kind.is_semi())
            {
                refinement.mark_column(column, SEMI);
            }
            for set in self.sos() {
                let kind = mix(set.kind as u64, set.members.len() as u64);
                for &(column, weight) in &set.members {
                    refinement.mark_column(column, mix(kind, bits(weight)));
                }
            }
            Some(view.content_hash_from(refinement))
        })
    }

    fn to_model(&self) -> Result<Cow<'_, Model>, Error> {
        Ok(Cow::Borrowed(self))
    }
}
