//! How each variable occurs in the rows, and the signs and costs within each row.

use std::hint::select_unpredictable;

use crate::WeightClass;
use crate::class::Side;
use crate::counters::Counters;
use crate::entries::Entries;
use crate::family::kind::{Cells, Costed, Magnitude};
use crate::family::terms::{GROUPS, Terms, group_of};
use crate::grid::{CELLS, cell_at};
use crate::sides::Sides;
use crate::template::cell;
use crate::variables::Column;

/// Flags in a row's `traits`: it has a variable with a cost, and it has one without.
const HAS_COSTED: u8 = 1 << GROUPS;
const HAS_COSTLESS: u8 = HAS_COSTED << 1;

/// The part of a tally that only the extended form needs.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// For each row, those of its terms of class `R` that are negative.
    negative: Counters,
    rows: Vec<Row>,
    columns: Vec<Uses>,
}

/// What is known of a row once all its terms have been counted.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// For each weight class, the cells that a term of that class occupies in its column.
    cells: [Cells; WeightClass::ALL.len()],
    /// How many `≤` constraints it stands for.
    constraints: u8,
    /// The bits of [`Terms::absorbing`], with [`HAS_COSTED`] and [`HAS_COSTLESS`] above them.
    traits: u8,
}

impl Row {
    fn new(terms: Terms, sides: Sides) -> Self {
        let cells = WeightClass::ALL.map(|weight| {
            let mut cells = Cells::default();
            for (weight, side) in [(weight, sides.upper), (weight.negated(), sides.lower)] {
                if let Some(side) = side {
                    cells = cells.with(cell_at(weight, magnitude(side) as usize));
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
pub(crate) struct Uses {
    pub(crate) cells: Cells,
    pub(crate) constraints: u64,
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

pub(crate) fn magnitude(side: Side) -> Magnitude {
    match side {
        Side::Zero => Magnitude::Zero,
        Side::One | Side::MinusOne => Magnitude::Unit,
        Side::Other => Magnitude::Other,
    }
}

impl Usage {
    /// Takes in the `entries` of the rows that are new since the last call. Their `terms` must have
    /// been counted.
    pub(crate) fn count(
        &mut self,
        columns: &[Column],
        sides: &[Sides],
        terms: &Counters,
        entries: &dyn Entries,
    ) {
        let Usage {
            negative,
            rows,
            columns: uses,
        } = self;
        let new_rows = rows.len()..sides.len();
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
            let sides = sides[row];
            let key = Some((terms.key(row), negative.key(row), sides.key()));
            if run.0 != key {
                let terms = Terms::new(terms.get(row), negative.get(row));
                run = (key, Row::new(terms, sides));
            }
            run.1
        }));

        let (rows, uses) = (rows.as_mut_slice(), uses.as_mut_slice());
        entries.for_each_term(move |row, column, value, weight| {
            let (variable, row, uses) = (columns[column], &mut rows[row], &mut uses[column]);
            let group = group_of(value > 0.0, variable.class);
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

    /// A value that only rows with the same signs, absorbed units and costed variables share.
    #[inline]
    pub(crate) fn key(&self, row: usize) -> (u64, u8) {
        (self.negative.key(row), self.rows[row].traits)
    }

    /// The terms of a row whose nine counts are `counts`, and how many of its variables have a
    /// cost.
    pub(crate) fn row(&self, row: usize, counts: [u64; CELLS]) -> (Terms, Costed) {
        let costed = match self.rows[row].traits & (HAS_COSTED | HAS_COSTLESS) {
            HAS_COSTLESS => Costed::None,
            HAS_COSTED => Costed::All,
            _ => Costed::Some,
        };
        (Terms::new(counts, self.negative.get(row)), costed)
    }

    #[inline]
    pub(crate) fn column(&self, column: usize) -> Uses {
        self.columns[column]
    }
}
