//! A matrix as flat batches of entries.
//!
//! Whatever the layout and index types of the source, each pass over a matrix is one loop over
//! plain slices. It has no branch at the end of a row to mispredict, and its arithmetic vectorises.

use fearless_simd::{Level, dispatch};

use crate::WeightClass;

/// The most entries in a batch. A batch then stays in the first-level cache.
pub(crate) const BATCH: usize = 256;

/// Some entries of a matrix. The three slices have the same length.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) rows: &'a [usize],
    pub(crate) columns: &'a [usize],
    pub(crate) weights: &'a [f64],
}

/// A matrix, or a part of one, that can be walked more than once.
pub(crate) trait Entries {
    /// Visits each entry once, in any order, with repeats summed.
    fn batches(&self, visit: &mut dyn FnMut(Batch<'_>));
}

impl dyn Entries + '_ {
    /// Visits each `(row, column, weight)`.
    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize, usize, f64)) {
        self.batches(&mut move |batch| {
            batch
                .iter()
                .for_each(|(row, column, weight)| visit(row, column, weight))
        });
    }

    /// Visits each `(row, column, weight, its class)` whose weight is not within rounding of zero.
    #[inline]
    pub(crate) fn for_each_term(&self, mut visit: impl FnMut(usize, usize, f64, WeightClass)) {
        self.batches(&mut move |batch| {
            let mut classes = [None; BATCH];
            classify(batch.weights, &mut classes);
            for ((row, column, weight), class) in batch.iter().zip(&classes) {
                if let Some(class) = *class {
                    visit(row, column, weight, class);
                }
            }
        });
    }
}

fn classify(weights: &[f64], classes: &mut [Option<WeightClass>]) {
    vectorized(
        #[inline(always)]
        || {
            classes
                .iter_mut()
                .zip(weights)
                .for_each(|(class, &weight)| *class = WeightClass::of(weight))
        },
    );
}

impl Batch<'_> {
    #[inline]
    fn iter(self) -> impl Iterator<Item = (usize, usize, f64)> {
        let places = self.rows.iter().zip(self.columns);
        places
            .zip(self.weights)
            .map(|((&row, &column), &weight)| (row, column, weight))
    }
}

/// Gathers single entries into batches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Triplets {
    rows: Vec<usize>,
    columns: Vec<usize>,
    weights: Vec<f64>,
}

impl Triplets {
    #[inline]
    pub(crate) fn push(&mut self, row: usize, column: usize, weight: f64) {
        self.rows.push(row);
        self.columns.push(column);
        self.weights.push(weight);
    }

    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.columns.clear();
        self.weights.clear();
    }

    /// Hands the entries that `produce` pushes to `visit`, a batch at a time.
    pub(crate) fn relay(
        visit: &mut dyn FnMut(Batch<'_>),
        produce: impl FnOnce(&mut dyn FnMut(usize, usize, f64)),
    ) {
        let mut triplets = Self::default();
        produce(&mut |row, column, weight| {
            triplets.push(row, column, weight);
            if triplets.rows.len() == BATCH {
                triplets.batches(visit);
                triplets.clear();
            }
        });
        triplets.batches(visit);
    }
}

impl Entries for Triplets {
    fn batches(&self, visit: &mut dyn FnMut(Batch<'_>)) {
        let places = self.rows.chunks(BATCH).zip(self.columns.chunks(BATCH));
        places
            .zip(self.weights.chunks(BATCH))
            .for_each(|((rows, columns), weights)| {
                visit(Batch {
                    rows,
                    columns,
                    weights,
                })
            });
    }
}

/// Runs `work`, which must be inlined, with the widest vectors that this processor has.
#[inline]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}
