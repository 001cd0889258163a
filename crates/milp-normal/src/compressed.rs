//! A borrowed sparse matrix.

use std::ops::Range;

use crate::Error;
use crate::error::{check_finite, check_length};
use crate::formulation::Entries;

/// A borrowed matrix in compressed rows or compressed columns.
///
/// `S` and `I` are any primitive integers, such as the `i32`, `i64` or `usize` that solvers use.
/// Within a row or column the entries may come in any order; repeated ones are summed.
#[derive(Clone, Copy, Debug)]
pub struct Compressed<'a, S, I> {
    by_rows: bool,
    /// Whether some lane holds an index twice. Set by `checked`.
    repeats: bool,
    starts: &'a [S],
    indices: &'a [I],
    values: &'a [f64],
}

impl<'a, S, I> Compressed<'a, S, I> {
    /// Row `i` has `values[k]` in column `columns[k]`, for `k` in `starts[i]..starts[i + 1]`.
    pub fn by_rows(starts: &'a [S], columns: &'a [I], values: &'a [f64]) -> Self {
        Self {
            by_rows: true,
            repeats: false,
            starts,
            indices: columns,
            values,
        }
    }

    /// Column `j` has `values[k]` in row `rows[k]`, for `k` in `starts[j]..starts[j + 1]`.
    pub fn by_columns(starts: &'a [S], rows: &'a [I], values: &'a [f64]) -> Self {
        Self {
            by_rows: false,
            ..Self::by_rows(starts, rows, values)
        }
    }
}

/// A negative index becomes one that is out of every range.
#[inline]
fn widen(index: impl TryInto<usize>) -> usize {
    index.try_into().unwrap_or(usize::MAX)
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Compressed<'_, S, I> {
    pub(crate) fn checked(mut self, rows: usize, columns: usize) -> Result<Self, Error> {
        let (lanes, limit) = if self.by_rows {
            (rows, columns)
        } else {
            (columns, rows)
        };
        check_length("starts", self.starts.len(), lanes + 1)?;
        check_length("values", self.values.len(), self.indices.len())?;
        check_finite("values", self.values)?;
        let descents = self.count_descents()?;

        let in_range = |&index: &I| widen(index) < limit;
        if !self
            .indices
            .iter()
            .fold(true, |all, index| all & in_range(index))
        {
            let position = self
                .indices
                .iter()
                .take_while(|index| in_range(index))
                .count();
            return Err(Error::OutOfRange {
                array: "indices",
                position,
                limit,
            });
        }
        self.repeats = descents > 0 && self.has_repeats(limit);
        Ok(self)
    }

    /// Checks `starts`, and counts the entries whose index is not above the one before it in its
    /// lane. With none, no lane has repeats; and unlike a walk by lanes, this vectorises.
    fn count_descents(&self) -> Result<usize, Error> {
        let descends = |pair: &[I]| usize::from(widen(pair[1]) <= widen(pair[0]));
        let mut descents: usize = self.indices.windows(2).map(descends).sum();
        let (mut previous, entries) = (0, self.indices.len());
        for (position, &start) in self.starts.iter().enumerate() {
            let start = widen(start);
            if start < previous || start > entries || (position == 0 && start != 0) {
                return Err(Error::Starts { position });
            }
            if previous < start && start < entries {
                descents -= descends(&self.indices[start - 1..=start]);
            }
            previous = start;
        }
        if previous == entries {
            Ok(descents)
        } else {
            Err(Error::Starts {
                position: self.starts.len() - 1,
            })
        }
    }

    fn has_repeats(&self, limit: usize) -> bool {
        let mut last_lane = vec![0; limit];
        self.lanes().any(|(lane, range)| {
            let seen =
                |&index: &I| std::mem::replace(&mut last_lane[widen(index)], lane + 1) > lane;
            self.indices[range].iter().any(seen)
        })
    }

    fn lanes(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.starts
            .windows(2)
            .map(|ends| widen(ends[0])..widen(ends[1]))
            .enumerate()
    }

    /// Visits `(lane, index, value)`.
    #[inline]
    fn for_each_by_lane(&self, mut visit: impl FnMut(usize, usize, f64)) {
        let mut summed = Vec::new();
        for (lane, range) in self.lanes() {
            let indices = self.indices[range.clone()]
                .iter()
                .map(|&index| widen(index));
            let entries = indices.zip(self.values[range].iter().copied());
            if self.repeats {
                summed.clear();
                summed.extend(entries);
                sum_repeats(&mut summed);
                summed
                    .iter()
                    .for_each(|&(index, value)| visit(lane, index, value));
            } else {
                entries.for_each(|(index, value)| visit(lane, index, value));
            }
        }
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Entries for Compressed<'_, S, I> {
    #[inline]
    fn for_each(&self, mut visit: impl FnMut(usize, usize, f64)) {
        if self.by_rows {
            self.for_each_by_lane(visit);
        } else {
            self.for_each_by_lane(|column, row, value| visit(row, column, value));
        }
    }
}

/// Leaves one entry for each index, adding up its values in the order in which they came.
pub(crate) fn sum_repeats(entries: &mut Vec<(usize, f64)>) {
    entries.sort_by_key(|&(index, _)| index);
    entries.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 += next.1;
        }
        same
    });
}
