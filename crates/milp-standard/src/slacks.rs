//! Continuous variables with no cost that are in one row.
//!
//! Such a variable only widens its row's sides, whatever its weight and its bounds, and whether or
//! not its author meant it as a slack. Widenings add up, so it does not matter which of several
//! goes first. A slack with a cost is a variable like any other.

use crate::reduction::Reduction;

/// Absorbs slacks into the sides of their rows. Says whether any was pending.
pub(crate) fn absorb_slacks(reduction: &mut Reduction) -> bool {
    let columns = std::mem::take(&mut reduction.pending.slacks);
    for &column in &columns {
        if reduction.columns[column as usize].cost == 0.0
            && absorb(reduction, column as usize).is_some()
        {
            reduction.removed.slacks += 1;
        }
    }
    !columns.is_empty()
}

fn absorb(reduction: &mut Reduction, j: usize) -> Option<()> {
    let column = Some(&reduction.columns[j]).filter(|column| column.is_continuous_singleton())?;
    let (i, weight) = reduction.uses(j).next()?;
    let sides = reduction.rows[i].sides;
    // Crossed sides or bounds make the model infeasible, and widening would hide that.
    if sides.is_empty() || column.bounds.is_empty() {
        return None;
    }
    let sides = sides.without_term(weight, column.bounds)?;
    reduction.remove_column(j, [(i, sides)]);
    Some(())
}
