//! From a tally to families: what each row and column learns from the other.

use std::hint::select_unpredictable;

use super::family::pooled;
use super::terms::Terms;
use super::{Cells, ColumnKind, CostSign, Costed, Family, Magnitude, RowKind};
use crate::WeightClass;
use crate::class::Side;
use crate::counters::Counters;
use crate::entries::Entries;
use crate::tally::{Group, Placeholders, Sides, Tally, all_but};
use crate::template::cell;

/// In a row's traits, above the six bits of [`Terms::absorbing`].
const HAS_COSTED: u8 = 1 << 6;
const HAS_COSTLESS: u8 = 1 << 7;

/// The part of a tally that only the extended form needs.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// For each row, those of its terms of class `R` that are negative.
    negative: Counters,
    rows: Vec<Row>,
    columns: Vec<Uses>,
}

/// What a finished row tells its variables, and what it learns from them.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// For each weight class, the cells that a term of that class occupies in its column.
    cells: [Cells; 3],
    /// How many `≤` constraints it stands for.
    constraints: u8,
    traits: u8,
}

impl Row {
    fn new(terms: Terms, sides: Sides) -> Self {
        let cells = WeightClass::ALL.map(|weight| {
            let mut cells = Cells::default();
            for (weight, side) in [(weight, sides.upper), (weight.negated(), sides.lower)] {
                if let Some(side) = side {
                    cells = cells.with(3 * weight as usize + magnitude(side) as usize);
                }
            }
            cells
        });
        let constraints = u8::from(sides.upper.is_some()) + u8::from(sides.lower.is_some());
        Self {
            cells,
            constraints,
            traits: terms.absorbing(),
        }
    }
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
            rows: Vec::new(),
            columns: vec![Uses::default(); columns],
        }
    }
}

fn magnitude(side: Side) -> Magnitude {
    match side {
        Side::Zero => Magnitude::Zero,
        Side::One | Side::MinusOne => Magnitude::Unit,
        Side::Other => Magnitude::Other,
    }
}

impl Tally {
    /// Takes in the `entries` of the rows that are new since the last call. Their terms must have
    /// been counted.
    pub(crate) fn count_usage(&mut self, entries: &dyn Entries) {
        let Usage {
            negative,
            rows,
            columns: uses,
        } = &mut self.usage;
        let columns = self.columns.as_slice();
        let new_rows = rows.len()..self.sides.len();
        new_rows.clone().for_each(|_| negative.push_line());
        let mut increment = negative.incrementer();
        entries.for_each_term(move |row, column, value, weight| {
            if (value < 0.0) & (weight == WeightClass::Other) {
                increment(row, cell(WeightClass::Other, columns[column].class));
            }
        });

        // Rows come in runs of one shape, so only the start of a run is worked out.
        let mut run = (None, Row::default());
        rows.extend(new_rows.map(|row| {
            let sides = self.sides[row];
            let key = Some((self.terms.key(row), negative.key(row), sides.key()));
            if run.0 != key {
                let terms = Terms::new(self.terms.get(row), negative.get(row));
                run = (key, Row::new(terms, sides));
            }
            run.1
        }));

        let (rows, uses) = (rows.as_mut_slice(), uses.as_mut_slice());
        entries.for_each_term(move |row, column, value, weight| {
            let (variable, row, uses) = (columns[column], &mut rows[row], &mut uses[column]);
            let group = 3 * u8::from(value > 0.0) + variable.class as u8;
            let absorbed = row.traits >> group & 1 == 1;
            let weight = select_unpredictable(absorbed, WeightClass::Other, weight);
            uses.cells = uses.cells.union(row.cells[weight as usize]);
            uses.constraints += u64::from(row.constraints);
            row.traits |= if variable.cost.is_some() {
                HAS_COSTED
            } else {
                HAS_COSTLESS
            };
        });
    }

    pub(super) fn row_families(&self, placeholders: &Placeholders) -> Vec<Family<RowKind>> {
        pooled(
            self.row_shapes::<u64>(placeholders)
                .flat_map(|(row, repeats)| {
                    self.row_kinds(row).map(move |(kind, length)| Family {
                        kind,
                        members: repeats,
                        nonzeros: repeats * length,
                    })
                }),
        )
    }

    /// Groups of rows that give the same kinds, as [`shapes`](Self::shapes) has them.
    pub(super) fn row_shapes<G: Group>(
        &self,
        placeholders: &Placeholders,
    ) -> impl Iterator<Item = (usize, G)> {
        let Usage { negative, rows, .. } = &self.usage;
        self.shapes(placeholders, |row| (negative.key(row), rows[row].traits))
    }

    /// The kind and the length of each `≤` constraint that a row stands for.
    pub(super) fn row_kinds(&self, row: usize) -> impl Iterator<Item = (RowKind, u64)> {
        let costed = match self.usage.rows[row].traits & (HAS_COSTED | HAS_COSTLESS) {
            HAS_COSTLESS => Costed::None,
            HAS_COSTED => Costed::All,
            _ => Costed::Some,
        };
        let (terms, sides) = (
            Terms::new(self.terms.get(row), self.usage.negative.get(row)),
            self.sides[row],
        );
        let constraints = [(terms, sides.upper), (terms.negated(), sides.lower)];
        constraints.into_iter().filter_map(move |(terms, side)| {
            Some((
                terms.kind(magnitude(side.filter(|_| terms.len() > 0)?), costed),
                terms.len(),
            ))
        })
    }

    /// Each variable that is in a constraint, as a family of one.
    pub(super) fn column_kinds(
        &self,
        placeholders: &Placeholders,
    ) -> impl Iterator<Item = (usize, Family<ColumnKind>)> {
        all_but(self.columns.len(), &placeholders.columns).filter_map(|column| {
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
            (uses.constraints > 0).then_some((
                column,
                Family {
                    kind,
                    members: 1,
                    nonzeros: uses.constraints,
                },
            ))
        })
    }
}
