//! Auxiliary variables, for traits that have no spelling on which solvers agree.
//!
//! Gurobi takes a constant in an LP objective for a variable's name, so it becomes the cost of a
//! variable that is fixed at 1. CPLEX refuses the MPS bound `SI`, and HiGHS and Xpress misread what
//! CPLEX wants instead, so a semi-integer becomes a semi-continuous variable that equals an
//! integer.

use std::borrow::Cow;

use milp_model::{Lanes, Order, Parts, RowKind, VariableKind};

use super::dialect::Dialect;
use super::names::{AUXILIARY, has_mark};
use super::rows;

const FREE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// The model with the auxiliary columns and rows that it needs, after its own.
pub(super) fn add<D: Dialect>(original: &Parts) -> Cow<'_, Parts> {
    let is_tied = |&column: &usize| original.kinds[column] == VariableKind::SemiInteger;
    let width = if D::SEMI_INTEGERS {
        0
    } else {
        original.num_columns()
    };
    let tied: Vec<_> = (0..width).filter(is_tied).collect();
    let has_constant = !D::OFFSET && original.offset != 0.0;
    if tied.is_empty() && !has_constant {
        return Cow::Borrowed(original);
    }
    let mut model = original.clone();
    let mut lanes = Lanes::new(Order::Rows);
    for lane in original.matrix.by_rows().lanes() {
        lanes.extend(lane);
        lanes.close();
    }
    for column in tied {
        let name = original.column_names.get(column);
        lanes.extend((&[column as u32, model.num_columns() as u32], &[1.0, -1.0]));
        lanes.close();
        model.kinds[column] = VariableKind::SemiContinuous;
        model.push_column(VariableKind::Integer, FREE.0, FREE.1, 0.0);
        model.column_names.push(name);
        model.push_row(RowKind::Ordinary, 0.0, 0.0);
        model.row_names.push(name);
    }
    if has_constant {
        let constant = std::mem::take(&mut model.offset);
        model.push_column(VariableKind::Continuous, 1.0, 1.0, constant);
        model.column_names.push(b"constant");
    }
    model.matrix = lanes.finish(model.num_columns());
    Cow::Owned(model)
}

/// The column of each member of a set, and of each indicator.
pub(crate) fn condition_columns(model: &Parts) -> impl Iterator<Item = usize> {
    let members = model.sos.iter().flat_map(|set| &set.members);
    let switches = model.indicators.iter().map(|indicator| indicator.column);
    members.map(|&(column, _)| column).chain(switches)
}

/// Undoes [`add`]. It removes auxiliary columns from the end, and stops at one that was edited.
pub(super) fn remove(model: &mut Parts) {
    let is_last_marked =
        |model: &Parts| (model.column_names.last()).is_some_and(|name| has_mark(name, AUXILIARY));
    if !is_last_marked(model) {
        return;
    }
    let matrix = std::mem::take(&mut model.matrix);
    let (by_rows, by_columns) = (matrix.by_rows(), matrix.by_columns());
    let last_in_conditions = condition_columns(model).max();
    let mut dropped = vec![false; model.num_rows()];
    while is_last_marked(model) && last_in_conditions < Some(model.num_columns() - 1) {
        let last = model.num_columns() - 1;
        let bounds = (model.column_lower[last], model.column_upper[last]);
        match (
            model.kinds[last],
            bounds,
            model.costs[last],
            by_columns.lane(last),
        ) {
            (VariableKind::Continuous, (1.0, 1.0), cost, ([], _)) => model.offset += cost,
            (VariableKind::Integer, FREE, 0.0, (&[row], &[-1.0])) => {
                let row = row as usize;
                let is_equation = (model.row_lower[row], model.row_upper[row]) == (0.0, 0.0)
                    && model.row_kinds[row] == RowKind::Ordinary
                    && model.indicator(row).is_none();
                match by_rows.lane(row) {
                    (&[tied, _], [1.0, _]) if is_equation && (tied as usize) < last => {
                        model.kinds[tied as usize].make_integer();
                    }
                    _ => break,
                }
                dropped[row] = true;
            }
            _ => break,
        }
        model.column_names.pop();
        model.kinds.pop();
        for numbers in [
            &mut model.costs,
            &mut model.column_lower,
            &mut model.column_upper,
        ] {
            numbers.pop();
        }
    }
    model.matrix = by_rows.into_owned();
    let kept: Vec<_> = (0..dropped.len()).filter(|&row| !dropped[row]).collect();
    rows::select(model, &kept);
}
