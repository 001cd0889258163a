//! Class counts for each row and column, from which the paper's form and the extended one are made.
//!
//! A tally is filled by two passes over the entries, in any order within a pass. The first counts
//! each row's terms. The second records, for each column, the kinds of row that hold it. A matrix
//! goes through one pass and then the other; a pushed row goes through both when it is pushed.

use std::hash::Hash;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::counters::Counters;
use crate::entries::Entries;
use crate::grid::CELLS;
use crate::sides::Sides;
use crate::template::{cell, negated};
use crate::usage::Usage;
use crate::variables::Column;
use crate::{RhsClass, TermCounts, VariableClass, WeightClass};

/// How much of a tally is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Enough for the paper's form.
    Rows,
    /// Enough for the extended form too.
    RowsAndColumns,
}

/// Class counts for each row and column of a model.
#[derive(Clone, Debug)]
pub struct Tally {
    pub(crate) columns: Vec<Column>,
    /// A row that is not a constraint, such as a user cut, has free sides here.
    pub(crate) sides: Vec<Sides>,
    /// For each row, its terms by weight class and variable class.
    pub(crate) terms: Counters,
    /// Kept only for [`Scope::RowsAndColumns`].
    pub(crate) usage: Usage,
    /// For each continuous variable, whether it shares a constraint with another variable.
    shared: Vec<bool>,
    /// The `(row, column)` of each constraint whose only term is a continuous variable.
    singletons: Vec<(usize, usize)>,
}

/// Fixed continuous variables that only stand for a constant, and the rows that hold them. The
/// forms leave both out. Both lists are sorted.
#[derive(Default)]
pub(crate) struct Placeholders {
    pub(crate) columns: SmallVec<[usize; 2]>,
    pub(crate) rows: SmallVec<[usize; 2]>,
}

impl Tally {
    /// The tally of a model with no entries yet.
    pub(crate) fn new(columns: Vec<Column>, sides: Vec<Sides>, scope: Scope) -> Self {
        Self {
            terms: Counters::new(sides.len()),
            usage: Usage::new(if scope == Scope::Rows {
                0
            } else {
                columns.len()
            }),
            shared: vec![false; columns.len()],
            singletons: Vec::new(),
            columns,
            sides,
        }
    }

    /// The tally of a whole model.
    pub(crate) fn of(
        columns: Vec<Column>,
        sides: Vec<Sides>,
        entries: &dyn Entries,
        scope: Scope,
    ) -> Self {
        let mut tally = Self::new(columns, sides, scope);
        tally.count_terms(entries);
        if tally.may_have_placeholders() {
            tally.find_singletons(entries);
        }
        if scope == Scope::RowsAndColumns {
            tally.count_usage(entries);
        }
        tally
    }

    /// Adds a row, whose `entries` must carry the next row number.
    pub(crate) fn push_row(&mut self, sides: Sides, entries: &dyn Entries) {
        self.sides.push(sides);
        self.terms.push_line();
        self.count_terms(entries);
        self.find_singletons(entries);
        self.count_usage(entries);
    }

    fn count_usage(&mut self, entries: &dyn Entries) {
        self.usage
            .count(&self.columns, &self.sides, &self.terms, entries);
    }

    fn count_terms(&mut self, entries: &dyn Entries) {
        let (mut increment, columns) = (self.terms.incrementer(), self.columns.as_slice());
        entries.for_each_term(move |row, column, _, weight| {
            increment(row, cell(weight, columns[column].class))
        });
    }

    fn may_have_placeholders(&self) -> bool {
        let mut continuous = self
            .columns
            .iter()
            .filter(|column| column.class == VariableClass::Continuous);
        let fixes = |(row, sides): (usize, &Sides)| sides.equation && self.terms.is_single(row);
        continuous.clone().next().is_some()
            && (continuous.any(|column| column.fixed) || self.sides.iter().enumerate().any(fixes))
    }

    fn find_singletons(&mut self, entries: &dyn Entries) {
        let (columns, shared) = (self.columns.as_slice(), self.shared.as_mut_slice());
        let (sides, terms, singletons) = (&self.sides, &self.terms, &mut self.singletons);
        entries.for_each(move |row, column, weight| {
            let open = (columns[column].class == VariableClass::Continuous) & !shared[column];
            if open && WeightClass::of(weight).is_some() && !sides[row].is_free() {
                if terms.is_single(row) {
                    singletons.push((row, column));
                } else {
                    shared[column] = true;
                }
            }
        });
    }

    /// The continuous variables that are fixed, by their bounds or by a one-term equation, and
    /// share no constraint with another variable.
    pub(crate) fn placeholders(&self) -> Placeholders {
        let alone =
            |j: usize| self.columns[j].class == VariableClass::Continuous && !self.shared[j];
        let by_bounds = (0..self.columns.len()).filter(|&j| self.columns[j].fixed);
        let by_equation = self
            .singletons
            .iter()
            .filter(|&&(row, _)| self.sides[row].equation);
        let fixed = by_bounds.chain(by_equation.map(|&(_, column)| column));

        let mut found = Placeholders::default();
        found.columns.extend(fixed.filter(|&column| alone(column)));
        found.columns.sort_unstable();
        found.columns.dedup();
        let theirs = self
            .singletons
            .iter()
            .filter(|(_, column)| found.columns.binary_search(column).is_ok());
        found.rows.extend(theirs.map(|&(row, _)| row));
        found.rows.sort_unstable();
        found
    }

    pub(crate) fn objective(&self, placeholders: &Placeholders) -> TermCounts {
        let mut counts = [0; CELLS];
        for column in all_but(self.columns.len(), &placeholders.columns).map(|j| self.columns[j]) {
            if let Some(cost) = column.cost {
                counts[cell(cost, column.class)] += 1;
            }
        }
        TermCounts::new(counts)
    }

    /// The `≤` constraints as `(counts, right-hand side, repeats)`, in no order. The counts are not
    /// reduced, and equal constraints may come more than once.
    pub(crate) fn constraints(
        &self,
        placeholders: &Placeholders,
    ) -> impl Iterator<Item = ([u64; CELLS], RhsClass, u64)> {
        let shapes = self.shapes(placeholders, |_| ());
        shapes.flat_map(|(row, repeats)| {
            self.constraints_of(row)
                .map(move |(counts, rhs)| (counts, rhs, repeats))
        })
    }

    /// The `≤` constraints that one row stands for.
    pub(crate) fn constraints_of(
        &self,
        row: usize,
    ) -> impl Iterator<Item = ([u64; CELLS], RhsClass)> + use<> {
        let (counts, sides) = (self.terms.get(row), self.sides[row]);
        let upper = sides.upper.map(|side| (counts, side.class()));
        let lower = sides.lower.map(|side| (negated(counts), side.class()));
        upper
            .into_iter()
            .chain(lower)
            .filter(move |_| counts != [0; CELLS])
    }

    /// Groups the rows by their counts, sides and `mark`. Each item is the first row of a group and
    /// the [`Group`] itself, in no order. Equal rows that are long may be in separate groups.
    pub(crate) fn shapes<M: Copy + Eq + Hash, G: Group>(
        &self,
        placeholders: &Placeholders,
        mark: impl Fn(usize) -> M,
    ) -> impl Iterator<Item = (usize, G)> {
        // Rows come in runs of one shape, so only the start of a run is looked up.
        let mut shapes: HashMap<(u64, u8, M), (usize, G)> = HashMap::default();
        let mut run = (None, &mut G::default());
        for row in all_but(self.sides.len(), &placeholders.rows) {
            let key = (self.terms.key(row), self.sides[row].key(), mark(row));
            if run.0 != Some(key) {
                run = (
                    Some(key),
                    &mut shapes.entry(key).or_insert((row, G::default())).1,
                );
            }
            run.1.add(row);
        }
        shapes.into_values()
    }
}

/// What is kept of a group of rows: their number, or the rows.
pub(crate) trait Group: Default {
    fn add(&mut self, row: usize);
}

impl Group for u64 {
    #[inline]
    fn add(&mut self, _: usize) {
        *self += 1;
    }
}

impl Group for Vec<usize> {
    #[inline]
    fn add(&mut self, row: usize) {
        self.push(row);
    }
}

/// `0..count` without the sorted numbers in `left_out`.
pub(crate) fn all_but(count: usize, left_out: &[usize]) -> impl Iterator<Item = usize> {
    let mut left_out = left_out.iter().copied();
    let mut next = left_out.next();
    (0..count).filter(move |&number| {
        let kept = next != Some(number);
        if !kept {
            next = left_out.next();
        }
        kept
    })
}
