//! Variables that stand for the objective or for a part of it: continuous, costed, and in one row.
//!
//! If that row is tight at every optimum, the variable is a linear function of the row's other
//! terms, and they take its cost. The variable's bounds become the sides of what is left of the
//! row.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use crate::interval::{Interval, Sum};
use crate::reduction::Reduction;

/// Far above any real cost, and low enough that no sum of them overflows.
const LARGEST_COST: f64 = 1e280;

/// The only entry of a variable that is in one row.
#[derive(Clone, Copy)]
struct Definition {
    column: usize,
    row: usize,
    weight: f64,
}

/// A definition that holds at every optimum.
struct Substitution {
    definition: Definition,
    /// The cost of a unit of the variable's term.
    price: f64,
    /// What the row adds up to.
    total: f64,
    /// The sides of the row once the variable is gone.
    sides: Interval,
}

/// What has been tried, so that no long row or column is read again and again.
#[derive(Default)]
pub(crate) struct ObjectiveVariables {
    whole: Option<Definition>,
    tried_columns: HashSet<u32>,
    tried_rows: HashSet<usize>,
}

impl ObjectiveVariables {
    /// Substitutes the only variable that has a cost, and says whether it did.
    ///
    /// A free one can go at any time. Whether a bounded one can depends on its row's final sides
    /// and on the other variables' final bounds, so it goes only when `is_settled` says that no
    /// other rule applies. Otherwise `z - x - s = 0` and `z - x ≥ 0` would give different results.
    pub fn substitute_whole(&mut self, reduction: &mut Reduction, is_settled: bool) -> bool {
        let Some(j) = reduction.costed.only() else {
            return false;
        };
        let column = &reduction.columns[j];
        if !column.is_continuous_singleton() || !(is_settled || column.bounds.is_free()) {
            return false;
        }
        self.whole = self.whole.filter(|known| known.column == j).or_else(|| {
            let (row, weight) = reduction.uses(j).next()?;
            Some(Definition {
                column: j,
                row,
                weight,
            })
        });
        let substitution = self.whole.and_then(|whole| check(reduction, whole));
        apply(reduction, substitution.as_slice())
    }

    /// Substitutes the variables whose rows only define them, such as a total of transport costs,
    /// and says whether there were any. Call it only when no other rule applies. All are judged
    /// before any goes, so their order does not matter, and a row with two candidates defines
    /// neither.
    pub fn substitute_parts(&mut self, reduction: &mut Reduction) -> bool {
        let columns = std::mem::take(&mut reduction.pending.costed_singletons);
        let rows: BTreeSet<usize> = (columns.into_iter())
            .filter(|&j| reduction.columns[j as usize].is_continuous_singleton())
            .filter(|&j| self.tried_columns.insert(j))
            .filter_map(|j| Some(reduction.uses(j as usize).next()?.0))
            .collect();
        let substitutions: Vec<_> = (rows.into_iter())
            .filter(|&row| self.tried_rows.insert(row))
            .filter_map(|row| check(reduction, defined_by(reduction, row)?))
            .filter(|substitution| substitution.sides.is_free())
            .collect();
        apply(reduction, &substitutions)
    }
}

/// The row's only continuous variable that is in no other row, or the only free one among several.
fn defined_by(reduction: &Reduction, row: usize) -> Option<Definition> {
    let only = |must_be_free: bool| {
        let mut candidates = reduction.terms(row).filter(|&(j, _)| {
            let column = &reduction.columns[j];
            column.is_continuous_singleton() && (!must_be_free || column.bounds.is_free())
        });
        candidates.next().filter(|_| candidates.next().is_none())
    };
    let (column, weight) = only(false).or_else(|| only(true))?;
    Some(Definition {
        column,
        row,
        weight,
    })
}

/// The other terms of the defining row.
fn rest(reduction: &Reduction, definition: Definition) -> impl Iterator<Item = (usize, f64)> {
    let terms = reduction.terms(definition.row);
    terms.filter(move |&(j, _)| j != definition.column)
}

/// The substitution for a definition, if its row is tight at every optimum and the numbers fit.
fn check(reduction: &Reduction, definition: Definition) -> Option<Substitution> {
    let row = &reduction.rows[definition.row];
    let column = &reduction.columns[definition.column];
    if row.is_conditional || row.sides.is_empty() || column.bounds.is_empty() {
        return None;
    }
    let price = column.cost / definition.weight;
    let side = if price > 0.0 {
        row.sides.lower
    } else {
        row.sides.upper
    };
    let tight = side.is_finite().then_some(Interval {
        lower: side,
        upper: side,
    })?;

    // The bounds of the variable's term, without those that the tight row implies.
    let mut term = column.bounds.times(definition.weight)?;
    let implied = rest(reduction, definition).try_fold(tight, |implied, (j, weight)| {
        let (lower, upper) = reduction.columns[j].range();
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
    let stops_short = if price > 0.0 { term.lower } else { term.upper }.is_finite();
    if stops_short && row.sides.point().is_none() {
        return None;
    }

    let total = side.value();
    let fits = |cost: f64| cost.is_normal() && cost.abs() < LARGEST_COST;
    let costs_fit = rest(reduction, definition).all(|(_, weight)| fits(price * weight));
    let constant_fits = (price * total).abs().max(reduction.constant.abs()) < LARGEST_COST;
    (fits(price) && costs_fit && constant_fits).then_some(Substitution {
        definition,
        price,
        total,
        sides: tight.without_term(1.0, term)?,
    })
}

/// Makes the substitutions, and says whether there were any.
fn apply(reduction: &mut Reduction, substitutions: &[Substitution]) -> bool {
    let mut costs = BTreeMap::new();
    for &Substitution {
        definition,
        price,
        total,
        sides,
    } in substitutions
    {
        for (j, weight) in rest(reduction, definition) {
            let cost = costs
                .entry(j)
                .or_insert(Sum::new(reduction.columns[j].cost));
            *cost = *cost + Sum::new(-price * weight);
        }
        reduction.constant += price * total;
        reduction.remove_column(definition.column, [(definition.row, sides)]);
        reduction.removed.objective_variables += 1;
    }
    for (j, cost) in costs {
        reduction.set_cost(j, cost.value());
        reduction.review_column(j);
    }
    !substitutions.is_empty()
}
