//! A borrowed sparse matrix.

use std::ops::Range;

use milp_model::{Matrix, ModelError, Order};

use crate::Error;
use crate::entries::{BATCH, Batch, Entries, Triplets, vectorized};
use crate::error::{check_finite, check_length};
use crate::repeats::sum_repeats;

/// Lane numbers are written this many at a time.
const STRIDE: usize = 8;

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

/// The index as a `usize`. A negative one becomes `usize::MAX`, which fails every range check.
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
        self.check_starts()?;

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
        self.repeats = self.count_descents() > 0 && self.has_repeats(limit);
        Ok(self)
    }

    pub(crate) fn to_matrix(self, rows: usize, columns: usize) -> Result<Matrix, ModelError> {
        let (order, width) = if self.by_rows {
            (Order::Rows, columns)
        } else {
            (Order::Columns, rows)
        };
        Matrix::new(order, width, self.starts, self.indices, self.values)
    }

    /// The entries that are not zero once repeats are summed.
    pub(crate) fn nonzeros(&self) -> u64 {
        let count = |values: &[f64]| values.iter().filter(|&&value| value != 0.0).count() as u64;
        if !self.repeats {
            return count(self.values);
        }
        let mut nonzeros = 0;
        self.batches_by_lane(&mut |batch| nonzeros += count(batch.weights));
        nonzeros
    }

    fn check_starts(&self) -> Result<(), Error> {
        let (mut previous, last) = (0, self.starts.len() - 1);
        for (position, &start) in self.starts.iter().enumerate() {
            let least = if position == last {
                self.indices.len()
            } else {
                previous
            };
            let most = if position == 0 { 0 } else { self.indices.len() };
            previous = widen(start);
            if previous < least || previous > most {
                return Err(Error::Starts { position });
            }
        }
        Ok(())
    }

    /// Counts the entries whose index is not above the one before it in its lane. With none, no
    /// lane has repeats; and unlike a walk by lanes, this vectorises.
    fn count_descents(&self) -> usize {
        let descends = |before: I, index: I| usize::from(widen(index) <= widen(before));
        let pairs = self
            .indices
            .iter()
            .zip(self.indices.get(1..).unwrap_or_default());
        let mut descents: usize = pairs.map(|(&before, &index)| descends(before, index)).sum();
        for (_, Range { start, end }) in self.lanes() {
            if 0 < start && start < end {
                descents -= descends(self.indices[start - 1], self.indices[start]);
            }
        }
        descents
    }

    fn has_repeats(&self, limit: usize) -> bool {
        let mut last_lane = vec![0; limit];
        let mut repeats = false;
        self.batches_by_lane(&mut |batch| {
            let entries = batch.rows.iter().zip(batch.columns);
            repeats |= entries.fold(false, |seen, (&lane, &index)| {
                seen | (std::mem::replace(&mut last_lane[index], lane + 1) > lane)
            });
        });
        repeats
    }

    fn lanes(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.starts
            .windows(2)
            .map(|ends| widen(ends[0])..widen(ends[1]))
            .enumerate()
    }

    /// Visits batches whose `rows` are the lanes, and whose `columns` are the indices.
    fn batches_by_lane(&self, visit: &mut dyn FnMut(Batch<'_>)) {
        if self.repeats {
            return Triplets::relay(visit, |push| {
                let mut summed = Vec::new();
                for (lane, range) in self.lanes() {
                    summed.extend(
                        range.map(|entry| (widen(self.indices[entry]), self.values[entry])),
                    );
                    sum_repeats(&mut summed);
                    summed
                        .drain(..)
                        .for_each(|(index, value)| push(lane, index, value));
                }
            });
        }
        let (mut lanes, mut indices) = ([0; BATCH + STRIDE], [0; BATCH]);
        let mut lane = 0;
        for (number, (narrow, weights)) in self
            .indices
            .chunks(BATCH)
            .zip(self.values.chunks(BATCH))
            .enumerate()
        {
            vectorized(
                #[inline(always)]
                || {
                    indices
                        .iter_mut()
                        .zip(narrow)
                        .for_each(|(wide, &index)| *wide = widen(index));
                    lane =
                        self.find_lanes(lane, number * BATCH, &mut lanes[..narrow.len() + STRIDE]);
                },
            );
            visit(Batch {
                rows: &lanes[..narrow.len()],
                columns: &indices[..narrow.len()],
                weights,
            });
        }
    }

    /// Writes the lane of each entry from number `first` on into `lanes`, whose last `STRIDE`
    /// elements are scratch space. The search starts at `lane`. Returns the last lane written.
    #[inline(always)]
    fn find_lanes(&self, mut lane: usize, first: usize, lanes: &mut [usize]) -> usize {
        let (len, mut filled) = (lanes.len() - STRIDE, 0);
        loop {
            let end = (widen(self.starts[lane + 1]) - first).min(len);
            // A short lane takes one fixed-size write. The next lane overwrites the excess.
            loop {
                lanes[filled..][..STRIDE].fill(lane);
                filled += STRIDE;
                if filled >= end {
                    break;
                }
            }
            if end == len {
                return lane;
            }
            (filled, lane) = (end, lane + 1);
        }
    }
}

impl<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>> Entries for Compressed<'_, S, I> {
    fn batches(&self, visit: &mut dyn FnMut(Batch<'_>)) {
        if self.by_rows {
            self.batches_by_lane(visit);
        } else {
            self.batches_by_lane(&mut |batch| {
                visit(Batch {
                    rows: batch.columns,
                    columns: batch.rows,
                    ..batch
                })
            });
        }
    }
}
