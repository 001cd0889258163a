//! Conditional rows, read as their big-M form.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::entries::{Batch, Entries, Triplets};

/// Stands for M. Only its class and its sign are used.
const M: f64 = f64::MAX;

/// For each conditional row, its indicator's column and whether it is active at 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Indicators(BTreeMap<usize, (usize, bool)>);

impl Indicators {
    pub(crate) fn set(&mut self, row: usize, column: usize, active: bool) {
        self.0.insert(row, (column, active));
    }

    /// Each `(row, column, active)`, by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        self.0
            .iter()
            .map(|(&row, &(column, active))| (row, column, active))
    }
}

/// A matrix in which each indicator has the weight M in its row, in place of any that it had.
pub(crate) struct BigM<'a> {
    pub(crate) matrix: &'a dyn Entries,
    pub(crate) indicators: &'a Indicators,
}

impl Entries for BigM<'_> {
    fn batches(&self, visit: &mut dyn FnMut(Batch<'_>)) {
        if self.indicators.0.is_empty() {
            return self.matrix.batches(visit);
        }
        let columns: HashMap<_, _> = self
            .indicators
            .iter()
            .map(|(row, column, _)| (row, column))
            .collect();
        Triplets::relay(visit, |push| {
            self.matrix.for_each(|row, column, weight| {
                if columns.get(&row) != Some(&column) {
                    push(row, column, weight);
                }
            });
            self.indicators
                .iter()
                .for_each(|(row, column, _)| push(row, column, M));
        });
    }
}

/// [`BigM`], with each conditional row repeated after the last row, for its lower side. M relaxes
/// both sides, so its sign differs between them.
pub(crate) struct OneSided<'a> {
    pub(crate) big_m: BigM<'a>,
    pub(crate) rows: usize,
}

impl Entries for OneSided<'_> {
    fn batches(&self, visit: &mut dyn FnMut(Batch<'_>)) {
        let indicators = &self.big_m.indicators.0;
        if indicators.is_empty() {
            return self.big_m.batches(visit);
        }
        let lower_rows: HashMap<_, _> = (indicators.iter().zip(self.rows..))
            .map(|((&row, &indicator), lower_row)| (row, (lower_row, indicator)))
            .collect();
        Triplets::relay(visit, |push| {
            <dyn Entries>::for_each(&self.big_m, |row, column, weight| {
                let Some(&(lower_row, (indicator, active))) = lower_rows.get(&row) else {
                    return push(row, column, weight);
                };
                let (upper, lower) = match (column == indicator, active) {
                    (false, _) => (weight, weight),
                    (true, true) => (M, -M),
                    (true, false) => (-M, M),
                };
                push(row, column, upper);
                push(lower_row, column, lower);
            });
        });
    }
}
