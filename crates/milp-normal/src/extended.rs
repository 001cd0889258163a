//! The extended form: families of rows and of columns.

use std::collections::BTreeMap;
use std::fmt;

use crate::counters::Counters;
use crate::form::{lowest_terms, merged};
use crate::formulation::Entries;
use crate::table::write_table;
use crate::tally::{Scope, Tally, all_but};
use crate::{Error, Fingerprint, Formulation, RhsClass, TermCounts, VariableClass, WeightClass};

/// For each column, its entries by weight class and right-hand side class.
#[derive(Clone, Debug)]
pub(crate) struct Usage(Counters);

impl Usage {
    pub(crate) fn new(columns: usize) -> Self {
        Self(Counters::new(columns))
    }
}

impl Tally {
    pub(crate) fn count_usage(&mut self, entries: &impl Entries) {
        entries.for_each(|row, column, weight| {
            let Some(weight) = WeightClass::of(weight) else {
                return;
            };
            let sides = self.sides[row];
            for (weight, rhs) in [(weight, sides.upper), (weight.negated(), sides.lower)] {
                if let Some(rhs) = rhs {
                    self.usage
                        .0
                        .increment(column, 3 * weight as usize + rhs as usize);
                }
            }
        });
    }
}

/// Constraints with the same occupied cells and classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowFamily {
    /// Their pooled terms.
    pub terms: TermCounts,
    /// Their right-hand side class.
    pub rhs: RhsClass,
    /// Their length: 1, 2, or 3 for any more.
    pub length: u8,
}

/// Variables with the same occupied cells and classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColumnFamily {
    /// Their pooled entries, by weight class and right-hand side class.
    pub entries: TermCounts,
    /// Their class.
    pub class: VariableClass,
    /// Their cost: 0, 1 for ±1, or 2 for any other.
    pub cost: u8,
}

/// A model's objective, its families of rows and its families of columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ExtendedForm {
    objective: TermCounts,
    rows: Vec<(RowFamily, u64)>,
    columns: Vec<(ColumnFamily, u64)>,
}

fn pool<K: Ord, T: Ord>(
    items: impl Iterator<Item = (K, [u64; 9], u64)>,
    family: impl Fn(K, TermCounts) -> T,
) -> Result<Vec<(T, u64)>, Error> {
    let mut pools: BTreeMap<_, ([u64; 9], u64)> = BTreeMap::new();
    for (key, counts, repeats) in items {
        let pool = pools
            .entry((key, counts.map(|count| count > 0)))
            .or_default();
        (0..9).for_each(|cell| pool.0[cell] += counts[cell] * repeats);
        pool.1 += repeats;
    }
    merged(
        pools
            .into_iter()
            .map(|((key, _), (counts, repeats))| (family(key, counts.into()), repeats)),
    )
}

impl ExtendedForm {
    /// The extended form of `model`.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyTemplates`].
    pub fn of(model: &impl Formulation) -> Result<Self, Error> {
        let tally = model.tally(Scope::RowsAndColumns);
        let placeholders = tally.placeholders();
        let rows = (tally.constraints(&placeholders)).map(|(counts, rhs, repeats)| {
            (
                (rhs, counts.iter().sum::<u64>().min(3) as u8),
                counts,
                repeats,
            )
        });
        let columns = all_but(tally.columns.len(), &placeholders.columns).filter_map(|j| {
            let (column, counts) = (tally.columns[j], tally.usage.0.get(j));
            let cost = column
                .cost
                .map_or(0, |cost| 1 + u8::from(cost == WeightClass::Other));
            (counts != [0; 9]).then_some(((column.class, cost), counts, 1))
        });
        Ok(Self {
            objective: tally.objective(&placeholders),
            rows: pool(rows, |(rhs, length), terms| RowFamily {
                terms,
                rhs,
                length,
            })?,
            columns: pool(columns, |(class, cost), entries| ColumnFamily {
                entries,
                class,
                cost,
            })?,
        })
    }

    /// The terms of the objective, as a minimisation.
    pub fn objective(&self) -> TermCounts {
        self.objective
    }

    /// The families of rows, with their sizes in lowest terms.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (RowFamily, u64)> {
        lowest_terms(&self.rows)
    }

    /// The families of columns, with their sizes in lowest terms.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (ColumnFamily, u64)> {
        lowest_terms(&self.columns)
    }

    /// The hash that all equivalent forms share.
    pub fn fingerprint(&self) -> Fingerprint {
        let words = |counts: TermCounts, rest: [u64; 3]| counts.counts().into_iter().chain(rest);
        let rows = self
            .rows()
            .flat_map(|(row, n)| words(row.terms, [row.rhs as u64, row.length.into(), n]));
        let columns = self
            .columns()
            .flat_map(|(c, n)| words(c.entries, [c.class as u64, c.cost.into(), n]));
        let head = words(
            self.objective,
            [self.rows.len() as u64, self.columns.len() as u64, 0],
        );
        Fingerprint::of("extended", head.chain(rows).chain(columns))
    }
}

impl fmt::Display for RowFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ≤ {}, length {}", self.terms, self.rhs, self.length)
    }
}

impl fmt::Display for ColumnFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, cost {}: {:?}",
            self.class,
            self.cost,
            self.entries.counts()
        )
    }
}

impl fmt::Display for ExtendedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minimize {}", self.objective)?;
        write_table(f, "row", &self.rows)?;
        write_table(f, "column", &self.columns)
    }
}
