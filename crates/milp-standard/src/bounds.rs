//! Rows that say no more than a bound, or nothing.

use crate::interval::Interval;
use crate::reduction::Reduction;

/// Turns one-term rows into bounds, and drops free and empty rows. Says whether any was pending.
pub(crate) fn remove_short_rows(reduction: &mut Reduction) -> bool {
    let rows = std::mem::take(&mut reduction.pending.short_rows);
    for &row in &rows {
        remove_if_short(reduction, row as usize);
    }
    !rows.is_empty()
}

fn remove_if_short(reduction: &mut Reduction, i: usize) -> Option<()> {
    let row = Some(&reduction.rows[i]).filter(|row| row.is_live)?;
    if row.sides.is_free() || (row.len == 0 && row.sides.contains_zero()) {
        reduction.removed.redundant_rows += 1;
    } else if row.is_conditional || row.len > 1 {
        return None;
    } else if let Some((j, weight)) = { reduction.terms(i).next() } {
        let bounds = row
            .sides
            .over(weight)
            .filter(|it| Interval::is_representable(*it))?;
        reduction.columns[j].restrict(bounds);
        reduction.review_column(j);
        reduction.removed.bound_rows += 1;
    } else {
        reduction.contradictions.push(i);
        reduction.is_contradicted = true;
    }
    reduction.remove_row(i);
    Some(())
}
