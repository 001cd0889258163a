//! Variables whose value is known: the fixed ones, and those in no row.

use crate::interval::Interval;
use crate::reduction::Reduction;

/// Moves such variables into the sides and the objective's constant. Says whether any was pending.
pub(crate) fn remove_constants(reduction: &mut Reduction) -> bool {
    let columns = std::mem::take(&mut reduction.pending.constants);
    let mut sides = Vec::new();
    for &column in &columns {
        remove_if_constant(reduction, column as usize, &mut sides);
    }
    !columns.is_empty()
}

fn remove_if_constant(
    reduction: &mut Reduction,
    j: usize,
    sides: &mut Vec<(usize, Interval)>,
) -> Option<()> {
    let column = Some(&reduction.columns[j]).filter(|column| column.is_removable())?;
    let fixed = column.bounds.point().filter(|_| !column.kind.is_semi());
    let is_empty = column.bounds.is_empty();
    let value = match fixed {
        Some(value) => value,
        None if column.len > 0 => return None,
        None if column.cost == 0.0 || is_empty => 0.0,
        None if column.cost > 0.0 => column.range().0,
        None => column.range().1,
    };
    let constant = Some(reduction.constant + column.cost * value).filter(|it| it.is_finite())?;

    sides.clear();
    if column.len > 0 {
        for (i, weight) in reduction.uses(j) {
            let rest =
                (reduction.rows[i].sides).without_term(weight, column.bounds.narrowed_to(value));
            sides.push((i, rest?));
        }
    }
    match fixed {
        Some(_) => reduction.removed.fixed_variables += 1,
        None => reduction.removed.unused_variables += 1,
    }
    reduction.is_contradicted |= is_empty;
    reduction.constant = constant;
    reduction.remove_column(j, sides.drain(..));
    Some(())
}
