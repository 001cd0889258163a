//! Fitting a model to what a format can say, in a way that reading undoes.
//!
//! Other solvers must read our files, so nothing is added to the grammars. A name that cannot be
//! spelled is percent-encoded, a row that cannot be two-sided becomes two rows, and a few traits
//! are expressed with auxiliary variables. Comments at the top tell our readers to undo all this.

mod auxiliary;
mod dialect;
mod names;
mod rows;

use std::borrow::Cow;

use milp_model::{Parts, RowKind};

pub(crate) use auxiliary::condition_columns;
pub(crate) use dialect::Dialect;
pub(crate) use names::rename;
use names::{AUXILIARY, Tails, UPPER_SIDE};

/// The first comment, after its opening character.
const NOTICE: &str =
    "milp-io: names are percent-encoded, and a row marked %~ is the upper side of the row before";

const LAZY_FIRST: &str = "milp-io: in the model, the lazy rows come before the user cuts";

/// A model that `dialect` can write as it stands, with the rows of each kind together, and the
/// comments that it needs.
pub(crate) fn fit<'a, D: Dialect>(model: &'a Parts, dialect: &D) -> (Cow<'a, Parts>, Vec<Vec<u8>>) {
    let mut comments = Vec::new();
    let mut fitted = auxiliary::add::<D>(model);
    let mut kinds = vec![RowKind::Ordinary];
    for kind in &model.row_kinds {
        if !kinds.contains(kind) {
            kinds.push(*kind);
        }
    }
    // User cuts are written before lazy rows. CPLEX and Xpress refuse the other order in MPS, and
    // in LP it makes SCIP take the last lazy row for a cut.
    if kinds[1..] == [RowKind::Lazy, RowKind::UserCut] {
        kinds.swap(1, 2);
        comments.push(LAZY_FIRST.into());
    }
    let mut order = Vec::with_capacity(fitted.num_rows());
    for row in rows::grouped(&fitted, &kinds) {
        let special = fitted.row_kinds[row] != RowKind::Ordinary || fitted.indicator(row).is_some();
        order.push(row);
        if !dialect.has_sides(fitted.row_lower[row], fitted.row_upper[row], special) {
            order.push(row);
        }
    }
    let encoded = order.len() > model.num_rows()
        || fitted.num_columns() > model.num_columns()
        || !names::are_spelled(model, dialect);
    if !order.iter().copied().eq(0..fitted.num_rows()) {
        rows::select(fitted.to_mut(), &order);
    }
    if encoded {
        let fitted = fitted.to_mut();
        let is_second = |row: usize| row > 0 && order[row] == order[row - 1];
        for row in (0..order.len()).filter(|&row| is_second(row)) {
            fitted.row_upper[row - 1] = f64::INFINITY;
            fitted.row_lower[row] = f64::NEG_INFINITY;
        }
        let row_mark = |row| match *order.get(row)? < model.num_rows() {
            true => is_second(row).then_some(UPPER_SIDE),
            false => Some(AUXILIARY),
        };
        let column_mark = |column| (column >= model.num_columns()).then_some(AUXILIARY);
        names::encode(fitted, dialect, row_mark, column_mark);
        comments.insert(0, NOTICE.into());
        comments.extend(names::shorten(fitted));
    }
    (fitted, comments)
}

/// What the comments of a file say was done by [`fit`].
#[derive(Default)]
pub(crate) struct Notes {
    encoded: bool,
    lazy_first: bool,
    tails: Tails,
}

impl Notes {
    /// Takes note of a comment, with its opening character.
    pub fn note(&mut self, comment: &[u8]) {
        let text = comment.get(1..).unwrap_or_default().trim_ascii();
        self.encoded |= text == NOTICE.as_bytes();
        self.lazy_first |= text == LAZY_FIRST.as_bytes();
        if self.encoded {
            self.tails.note(text);
        }
    }

    /// Undoes [`fit`], except in parts of the file that were edited after it was written.
    pub fn restore(self, model: &mut Parts) {
        if self.encoded {
            self.tails.rejoin(model);
            auxiliary::remove(model);
            rows::join_sides(model, |name| names::has_mark(name, UPPER_SIDE));
            rename(model, names::decode);
        }
        if self.lazy_first {
            let kinds = [RowKind::Ordinary, RowKind::Lazy, RowKind::UserCut];
            let order: Vec<_> = rows::grouped(model, &kinds).collect();
            rows::select(model, &order);
        }
    }
}
