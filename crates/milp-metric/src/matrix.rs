//! Matrices of distances, computed in parallel.

use rayon::prelude::*;

use crate::profile::Profile;
use crate::{Cancelled, Collection, Form, Metric, Progress};

/// A streamed matrix is handed over in pieces of about this many cells (8 MiB).
const PIECE: usize = 1 << 20;

/// Streaming a collection against itself remembers up to this many pairs (512 MiB), and otherwise
/// computes each pair twice.
const REMEMBERED_PAIRS: usize = 1 << 26;

/// A thread takes at least this many pairs of a row.
const CHUNK: usize = 64;

impl<F: Form> Collection<F> {
    /// All pairs, as a square matrix in row-major order.
    pub fn matrix(&self, metric: &Metric) -> Vec<f64> {
        self.cross(metric, self)
    }

    /// The distance from each instance to each of `columns`, in row-major order.
    pub fn cross(&self, metric: &Metric, columns: &Self) -> Vec<f64> {
        let mut matrix = Vec::with_capacity(self.len() * columns.len());
        let Ok(()) = self.stream(metric, columns, &(), |_, rows| {
            matrix.extend_from_slice(rows);
            Ok::<_, std::convert::Infallible>(())
        });
        matrix
    }

    /// The pairs (0, 1), (0, 2), … (1, 2), …, as in SciPy's condensed matrices. It takes no memory
    /// beyond the result. It tells `progress`, and always runs to its end.
    pub fn condensed(&self, metric: &Metric, progress: &dyn Progress) -> Vec<f64> {
        self.try_condensed(metric, &Uncancellable(progress))
            .expect("it cannot be cancelled")
    }

    fn try_condensed(
        &self,
        metric: &Metric,
        progress: &dyn Progress,
    ) -> Result<Vec<f64>, Cancelled> {
        let (groups, n) = (&self.table.groups, self.len());
        let first = |instance: usize| groups.first[groups.of[instance]];
        let profiles: Vec<_> = (0..n)
            .map(|i| (first(i) == i).then(|| self.profile(i)))
            .collect();
        let mut triangle = Triangle::new(metric, &profiles, progress)?;
        if groups.first.len() < n {
            let firsts: Vec<_> = (0..n).map(first).collect();
            let pairs = (0..n).flat_map(|i| (i + 1..n).map(move |j| (i, j)));
            for (cell, (i, j)) in pairs.enumerate() {
                triangle.cells[cell] = triangle.get(firsts[i], firsts[j]);
            }
        }
        Ok(triangle.cells)
    }

    /// Computes [`cross`](Self::cross) in bounded memory. `sink` gets the number of a row and the
    /// cells of one or more whole rows from there on, in order. Pass the collection itself as
    /// `columns` for all pairs.
    ///
    /// # Errors
    ///
    /// The first that `sink` returns, which ends the work. `progress` cannot end it.
    pub fn stream<E>(
        &self,
        metric: &Metric,
        columns: &Self,
        progress: &dyn Progress,
        mut sink: impl FnMut(usize, &[f64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let outcome = self.try_stream(metric, columns, &Uncancellable(progress), &mut sink);
        outcome.expect("it cannot be cancelled")
    }

    /// As [`stream`](Self::stream), whose result it gives unless `progress` cancels it.
    ///
    /// # Errors
    ///
    /// If `progress` does.
    pub fn try_stream<E>(
        &self,
        metric: &Metric,
        columns: &Self,
        progress: &dyn Progress,
        mut sink: impl FnMut(usize, &[f64]) -> Result<(), E>,
    ) -> Result<Result<(), E>, Cancelled> {
        let width = columns.len();
        if width == 0 {
            return Ok(Ok(()));
        }
        let remember =
            std::ptr::eq(self, columns) && pairs(self.profiles.len()) <= REMEMBERED_PAIRS;
        let triangle = remember.then(|| {
            Triangle::new(
                metric,
                &self.profiles.iter().map(Some).collect::<Vec<_>>(),
                progress,
            )
        });
        let triangle = triangle.transpose()?;

        progress.begin("comparing", self.len() as u64);
        let height = PIECE.div_ceil(width);
        let mut piece = Vec::new();
        for start in (0..self.len()).step_by(height) {
            piece.resize(height.min(self.len() - start) * width, 0.0);
            piece
                .par_chunks_mut(width)
                .enumerate()
                .try_for_each(|(offset, row)| {
                    if let Some(triangle) = &triangle {
                        let group = self.groups()[start + offset];
                        (row.iter_mut().zip(self.groups()))
                            .for_each(|(cell, &other)| *cell = triangle.get(group, other));
                    } else {
                        columns.fill_row(metric, self.profile(start + offset), row);
                    }
                    progress.step(1)
                })?;
            if let Err(error) = sink(start, &piece) {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    /// Writes the distance from `query` to each instance.
    pub(crate) fn fill_row(&self, metric: &Metric, query: &Profile, row: &mut [f64]) {
        let cells = row.par_iter_mut().zip(&self.profiles).with_min_len(CHUNK);
        cells.for_each(|(cell, profile)| *cell = metric.between(query, profile));
        // The row now starts with one distance for each group. A group's number is never above that
        // of its members, so copying from the last instance down reads each before it is
        // overwritten.
        for (instance, &group) in self.groups().iter().enumerate().rev() {
            row[instance] = row[group];
        }
    }
}

/// Passes on everything but cancellation, for the calls that have no error to return.
struct Uncancellable<'a>(&'a dyn Progress);

impl Progress for Uncancellable<'_> {
    fn describe(&self, activity: &'static str) {
        self.0.describe(activity);
    }

    fn start(&self, steps: u64) {
        self.0.start(steps);
    }

    fn advance(&self, steps: u64) {
        self.0.advance(steps);
    }
}

fn pairs(n: usize) -> usize {
    n * n.saturating_sub(1) / 2
}

/// The upper triangle of a symmetric matrix with a zero diagonal, row by row.
struct Triangle {
    cells: Vec<f64>,
    n: usize,
}

impl Triangle {
    /// The distances between `profiles`. A pair with a `None` is left at zero.
    fn new(
        metric: &Metric,
        profiles: &[Option<&Profile>],
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let n = profiles.len();
        let mut cells = vec![0.0; pairs(n)];
        let mut rest = cells.as_mut_slice();
        let rows: Vec<_> = (1..n)
            .rev()
            .filter_map(|len| rest.split_off_mut(..len))
            .collect();
        progress.begin("comparing", pairs(n) as u64);
        // Rows differ in cost by orders of magnitude, so each is a task of its own.
        rows.into_par_iter()
            .with_max_len(1)
            .enumerate()
            .try_for_each(|(i, row)| {
                if let Some(a) = profiles[i] {
                    let cells = row
                        .par_iter_mut()
                        .zip(&profiles[i + 1..])
                        .with_min_len(CHUNK);
                    cells.for_each(|(cell, b)| *cell = b.map_or(0.0, |b| metric.between(a, b)));
                }
                progress.step(row.len() as u64)
            })?;
        Ok(Self { cells, n })
    }

    #[inline]
    fn get(&self, i: usize, j: usize) -> f64 {
        let (i, j) = (i.min(j), i.max(j));
        if i == j {
            0.0
        } else {
            self.cells[i * self.n - pairs(i + 1) + j - i - 1]
        }
    }
}
