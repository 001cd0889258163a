//! A variable that stands for the objective: the only one with a cost, continuous, and in one row.
//!
//! If that row is tight at every optimum, the variable is a linear function of the row's other
//! terms, and they take its cost. What its bounds said of them stays behind as the row's sides.

use crate::interval::{Interval, Sum};
use crate::reduction::Reduction;

/// The candidate's one entry, which is kept so that a long column is searched only once.
#[derive(Clone, Copy)]
pub(crate) struct Definition {
    column: usize,
    row: usize,
    weight: f64,
}

/// Substitutes the objective variable, if there is one, and says whether it did.
///
/// A free one can go at any time. Whether a bounded one can depends on its row's final sides and
/// on the other variables' final bounds, so it goes only when `is_settled` says that no other rule
/// applies. Otherwise `z - x - s = 0` and `z - x ≥ 0` would part ways.
pub(crate) fn substitute_objective(
    reduction: &mut Reduction,
    known: &mut Option<Definition>,
    is_settled: bool,
) -> bool {
    let Some(j) = reduction.costed.only() else {
        return false;
    };
    let column = &reduction.columns[j];
    if !column.is_continuous_singleton() || !(is_settled || column.bounds.is_free()) {
        return false;
    }
    *known = known.filter(|known| known.column == j).or_else(|| {
        let (row, weight) = reduction.uses(j).next()?;
        Some(Definition {
            column: j,
            row,
            weight,
        })
    });
    known.is_some_and(|definition| substitute(reduction, definition).is_some())
}

fn substitute(
    reduction: &mut Reduction,
    Definition {
        column: j,
        row: i,
        weight,
    }: Definition,
) -> Option<()> {
    let (row, column) = (&reduction.rows[i], &reduction.columns[j]);
    if row.is_conditional || row.sides.is_empty() || column.bounds.is_empty() {
        return None;
    }
    // The row is `term + rest`, and `price` is the cost of a unit of `term`.
    let price = column.cost / weight;
    let side = if price > 0.0 {
        row.sides.lower
    } else {
        row.sides.upper
    };
    let tight = side.is_finite().then_some(Interval {
        lower: side,
        upper: side,
    })?;
    let rest = || reduction.terms(i).filter(|&(other, _)| other != j);

    let mut term = column.bounds.times(weight)?;
    if !term.is_free() {
        let implied = rest().try_fold(tight, |implied, (other, weight)| {
            let (lower, upper) = reduction.columns[other].range();
            implied.without_term(weight, Interval::new(lower, upper))
        });
        if let Some(implied) = implied {
            if !term.lower.exceeds(implied.lower) {
                term.lower = Sum::new(f64::NEG_INFINITY);
            }
            if !implied.upper.exceeds(term.upper) {
                term.upper = Sum::new(f64::INFINITY);
            }
        }
    }
    let stops_short = if price > 0.0 { term.lower } else { term.upper }.is_finite();
    if stops_short && row.sides.point().is_none() {
        return None;
    }

    let sides = tight.without_term(1.0, term)?;
    let constant = reduction.constant + price * side.value();
    let costs: Vec<_> = rest()
        .map(|(other, weight)| (other, -price * weight))
        .collect();
    if !constant.is_finite() || !costs.iter().all(|(_, cost)| cost.is_normal()) {
        return None;
    }
    reduction.constant = constant;
    costs
        .into_iter()
        .for_each(|(other, cost)| reduction.set_cost(other, cost));
    reduction.remove_column(j, [(i, sides)]);
    reduction.removed.objective_variables += 1;
    Some(())
}
