//! Reordering, repeating and joining rows.

use milp_model::{Indicator, Lanes, Order, Parts, RowKind};

/// The rows of each of `kinds` in turn.
pub(super) fn grouped(model: &Parts, kinds: &[RowKind]) -> impl Iterator<Item = usize> {
    let rows = move |kind| (0..model.num_rows()).filter(move |&row| model.row_kinds[row] == kind);
    kinds.iter().copied().flat_map(rows)
}

/// Joins each upper side to the row before, if they still differ in nothing but their sides.
pub(super) fn join_sides(model: &mut Parts, is_upper_side: impl Fn(&[u8]) -> bool) {
    let is_marked = |model: &Parts, row| is_upper_side(model.row_names.get(row));
    if (0..model.num_rows()).any(|row| is_marked(model, row)) {
        let matrix = model.matrix.by_rows();
        let mut kept: Vec<usize> = Vec::new();
        let mut uppers = Vec::new();
        let shape = |row| {
            let condition = model
                .indicator(row)
                .map(|indicator| (indicator.column, indicator.active));
            (model.row_kinds[row], condition, matrix.lane(row))
        };
        for row in 0..model.num_rows() {
            match (kept.last(), uppers.last_mut()) {
                (Some(&before), Some(upper @ &mut f64::INFINITY))
                    if is_marked(model, row)
                        && model.row_lower[row] == f64::NEG_INFINITY
                        && shape(row) == shape(before) =>
                {
                    *upper = model.row_upper[row];
                }
                _ => {
                    kept.push(row);
                    uppers.push(model.row_upper[row]);
                }
            }
        }
        select(model, &kept);
        model.row_upper = uppers;
    }
}

/// Replaces the rows by those listed.
pub(super) fn select(model: &mut Parts, rows: &[usize]) {
    fn pick<T: Copy>(items: &[T], rows: &[usize]) -> Vec<T> {
        rows.iter().map(|&row| items[row]).collect()
    }
    let (matrix, mut lanes) = (model.matrix.by_rows(), Lanes::new(Order::Rows));
    for &row in rows {
        lanes.extend(matrix.lane(row));
        lanes.close();
    }
    model.matrix = lanes.finish(model.num_columns());
    let moved = |(row, &old)| {
        Some(Indicator {
            row,
            ..*model.indicator(old)?
        })
    };
    model.indicators = rows.iter().enumerate().filter_map(moved).collect();
    model.row_names = rows.iter().map(|&row| model.row_names.get(row)).collect();
    model.row_lower = pick(&model.row_lower, rows);
    model.row_upper = pick(&model.row_upper, rows);
    model.row_kinds = pick(&model.row_kinds, rows);
}
