//! From a tally to families: what each row and column learns from the other.

use std::hint::select_unpredictable;

use super::family::pooled;
use super::terms::Terms;
use super::{Cells, ColumnKind, CostSign, Costed, Family, Magnitude, RowKind};
use crate::WeightClass;
use crate::class::Side;
use crate::counters::Counters;
use crate::formulation::Entries;
use crate::tally::{Placeholders, Tally, all_but};
use crate::template::cell;

/// In a row's traits, above the six bits of [`Terms::absorbing`].
const HAS_COSTED: u8 = 1 << 6;
const HAS_COSTLESS: u8 = 1 << 7;

/// The part of a tally that only the extended form needs.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// For each row, those of its terms of class `R` that are negative.
    negative: Counters,
    traits: Vec<u8>,
    columns: Vec<Uses>,
}

/// Where one variable occurs.
#[derive(Clone, Copy, Debug, Default)]
struct Uses {
    cells: Cells,
    constraints: u64,
}

impl Usage {
    pub(crate) fn new(columns: usize) -> Self {
        Self {
            negative: Counters::new(0),
            traits: Vec::new(),
            columns: vec![Uses::default(); columns],
        }
    }
}

#[inline]
fn magnitude(side: Side) -> Magnitude {
    [
        Magnitude::Zero,
        Magnitude::Unit,
        Magnitude::Other,
        Magnitude::Unit,
    ][side as usize]
}

impl Tally {
    /// Takes in the `entries` of the rows that are new since the last call. Their terms must have
    /// been counted.
    pub(crate) fn count_usage(&mut self, entries: &impl Entries) {
        let Usage {
            negative,
            traits,
            columns: uses,
        } = &mut self.usage;
        let new_rows = traits.len()..self.sides.len();
        new_rows.clone().for_each(|_| negative.push_line());
        entries.for_each(|row, column, weight| {
            if (weight < 0.0) & (WeightClass::of(weight) == Some(WeightClass::Other)) {
                negative.increment(row, cell(WeightClass::Other, self.columns[column].class));
            }
        });

        let mut run = (None, 0);
        traits.extend(new_rows.map(|row| {
            let key = Some((self.terms.key(row), negative.key(row)));
            if run.0 != key {
                run = (
                    key,
                    Terms::new(self.terms.get(row), negative.get(row)).absorbing(),
                );
            }
            run.1
        }));

        let (traits, uses) = (traits.as_mut_slice(), uses.as_mut_slice());
        let (columns, sides) = (self.columns.as_slice(), self.sides.as_slice());
        entries.for_each(|row, column, value| {
            let Some(weight) = WeightClass::of(value) else {
                return;
            };
            let (variable, sides, uses) = (columns[column], sides[row], &mut uses[column]);
            let group = 3 * u8::from(value > 0.0) + variable.class as u8;
            let weight =
                select_unpredictable(traits[row] >> group & 1 == 1, WeightClass::Other, weight);
            traits[row] |= if variable.cost.is_some() {
                HAS_COSTED
            } else {
                HAS_COSTLESS
            };
            for (weight, side) in [(weight, sides.upper), (weight.negated(), sides.lower)] {
                if let Some(side) = side {
                    uses.cells = uses
                        .cells
                        .with(3 * weight as usize + magnitude(side) as usize);
                    uses.constraints += 1;
                }
            }
        });
    }

    pub(super) fn row_families(&self, placeholders: &Placeholders) -> Vec<Family<RowKind>> {
        let Usage {
            negative, traits, ..
        } = &self.usage;
        let shapes = self.shapes(placeholders, |row| (negative.key(row), traits[row]));
        pooled(shapes.flat_map(|(row, repeats)| {
            let costed = match traits[row] & (HAS_COSTED | HAS_COSTLESS) {
                HAS_COSTLESS => Costed::None,
                HAS_COSTED => Costed::All,
                _ => Costed::Some,
            };
            let (terms, sides) = (
                Terms::new(self.terms.get(row), negative.get(row)),
                self.sides[row],
            );
            let constraints = [(terms, sides.upper), (terms.negated(), sides.lower)];
            constraints.into_iter().filter_map(move |(terms, side)| {
                let kind = terms.kind(magnitude(side.filter(|_| terms.len() > 0)?), costed);
                Some(Family {
                    kind,
                    members: repeats,
                    nonzeros: repeats * terms.len(),
                })
            })
        }))
    }

    pub(super) fn column_families(&self, placeholders: &Placeholders) -> Vec<Family<ColumnKind>> {
        let columns = all_but(self.columns.len(), &placeholders.columns);
        pooled(columns.filter_map(|column| {
            let (variable, uses) = (self.columns[column], self.usage.columns[column]);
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
            (uses.constraints > 0).then_some(Family {
                kind,
                members: 1,
                nonzeros: uses.constraints,
            })
        }))
    }
}
