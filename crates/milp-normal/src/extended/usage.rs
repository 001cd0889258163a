//! From a tally to families: what each row and column learns from the other.

use super::family::pooled;
use super::{Cells, ColumnKind, CostSign, Costed, Family, Length, Magnitude, RowKind};
use crate::class::Side;
use crate::formulation::Entries;
use crate::tally::{Placeholders, Tally, all_but};
use crate::template::cell;
use crate::{TermCounts, VariableClass, WeightClass};

/// In a row's traits, beside a bit for each variable class whose `±1` count as `R` there.
const HAS_COSTED: u8 = 1 << 3;
const HAS_COSTLESS: u8 = 1 << 4;

/// The part of a tally that only the extended form needs.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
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
            traits: Vec::new(),
            columns: vec![Uses::default(); columns],
        }
    }
}

/// A bit for each variable class whose `±1` count as `R`, because `are_data(units, others)`.
///
/// A knapsack's item of weight 1 is an item like any other. If it kept its class it would make a
/// new kind of row and a family of its own, in this instance and not in the next.
fn absorbing_classes(counts: [u64; 9], are_data: impl Fn(u64, u64) -> bool) -> u8 {
    let bit = |class: VariableClass| {
        let [minus, plus, other] = WeightClass::ALL.map(|weight| counts[cell(weight, class)]);
        u8::from(are_data(minus + plus, other)) << class as u8
    };
    VariableClass::ALL.into_iter().map(bit).sum()
}

/// What `weight` counts as on a variable of `class`.
#[inline]
fn absorbed(weight: WeightClass, class: VariableClass, absorbing: u8) -> WeightClass {
    std::hint::select_unpredictable(
        absorbing >> class as u8 & 1 == 1,
        WeightClass::Other,
        weight,
    )
}

fn occupied_cells(counts: [u64; 9], absorbing: u8) -> Cells {
    let occupied = (0..9).filter(|&cell| counts[cell] > 0);
    occupied.fold(Cells::default(), |cells, at| {
        let (weight, class) = (WeightClass::ALL[at / 3], VariableClass::ALL[at % 3]);
        cells.with(cell(absorbed(weight, class, absorbing), class))
    })
}

/// An objective has no big M, so a single `R` absorbs the `±1` of its variable class.
pub(super) fn objective_cells(objective: TermCounts) -> Cells {
    let counts = objective.counts();
    occupied_cells(counts, absorbing_classes(counts, |_, others| others > 0))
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
            traits,
            columns: uses,
        } = &mut self.usage;
        let mut run = (None, 0);
        traits.extend((traits.len()..self.sides.len()).map(|row| {
            let key = Some(self.terms.key(row));
            if run.0 != key {
                // One `R` among several `±1` is a big M, so it takes a majority to absorb them.
                let outnumbered = |units, others| others > units;
                run = (key, absorbing_classes(self.terms.get(row), outnumbered));
            }
            run.1
        }));

        let (traits, uses) = (traits.as_mut_slice(), uses.as_mut_slice());
        let (columns, sides) = (self.columns.as_slice(), self.sides.as_slice());
        entries.for_each(|row, column, weight| {
            let Some(weight) = WeightClass::of(weight) else {
                return;
            };
            let (variable, sides, uses) = (columns[column], sides[row], &mut uses[column]);
            let weight = absorbed(weight, variable.class, traits[row]);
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
        let traits = &self.usage.traits;
        let shapes = self.shapes(placeholders, |row| traits[row]);
        pooled(shapes.flat_map(|(row, repeats)| {
            let costed = match traits[row] & (HAS_COSTED | HAS_COSTLESS) {
                HAS_COSTLESS => Costed::None,
                HAS_COSTED => Costed::All,
                _ => Costed::Some,
            };
            self.constraints_of(row).map(move |(counts, side)| {
                let terms = counts.iter().sum();
                let length = match terms {
                    1 => Length::One,
                    2 => Length::Two,
                    _ => Length::More,
                };
                let kind = RowKind {
                    terms: occupied_cells(counts, traits[row]),
                    rhs: magnitude(side),
                    length,
                    costed,
                };
                Family {
                    kind,
                    members: repeats,
                    nonzeros: repeats * terms,
                }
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
