//! A form of either kind, prepared for comparison.

use std::cmp::Ordering;

use milp_normal::{Fingerprint, TermCounts};
use smallvec::SmallVec;

use crate::form::Part;
use crate::{Form, Weights};

/// The most labels that an atom can have.
pub(crate) const LABELS: usize = 5;

/// A point of a distribution: nine counts on a 3 × 3 grid, a few categorical labels and a grade.
#[derive(Clone, Copy, Debug)]
pub struct Atom {
    /// Whole numbers, row by row. As floats they stay exact far beyond any real model.
    pub(crate) counts: [f64; 9],
    pub(crate) total: f64,
    pub(crate) mass: f64,
    /// Zero where unused.
    pub(crate) labels: [u8; LABELS],
    /// From 0 to 1, and zero where unused.
    pub(crate) grade: f64,
}

impl Atom {
    pub(crate) fn new(counts: TermCounts, labels: &[u8], mass: f64) -> Self {
        let counts = counts.counts().map(|count| count as f64);
        Self {
            counts,
            total: counts.iter().sum(),
            mass,
            labels: padded(labels),
            grade: 0.0,
        }
    }

    pub(crate) fn graded(self, grade: f64) -> Self {
        Self { grade, ..self }
    }

    /// The canonical order, in which mass plays no part.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        // Floats that are not negative are ordered like their bits.
        let counts = self
            .counts
            .iter()
            .zip(&other.counts)
            .map(|(a, b)| a.to_bits().cmp(&b.to_bits()));
        counts
            .into_iter()
            .find(|order| order.is_ne())
            .unwrap_or_else(|| {
                self.labels
                    .cmp(&other.labels)
                    .then(self.grade.total_cmp(&other.grade))
            })
    }
}

fn padded<T: Copy + Default>(values: &[T]) -> [T; LABELS] {
    debug_assert!(values.len() <= LABELS);
    std::array::from_fn(|label| values.get(label).copied().unwrap_or_default())
}

/// The ground cost between two atoms: a transport on the grid, plus a price for each label that
/// differs, plus a price in proportion to the difference in grade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// For moving a unit to another row of the grid.
    pub(crate) row: f64,
    /// For moving a unit to another column of the grid.
    pub(crate) column: f64,
    labels: [f64; LABELS],
    num_labels: usize,
    /// Between grades 0 and 1, if the atoms are graded.
    pub(crate) grade: Option<f64>,
}

impl Prices {
    pub(crate) fn new(row: f64, column: f64, labels: &[f64]) -> Self {
        Self {
            row,
            column,
            labels: padded(labels),
            num_labels: labels.len(),
            grade: None,
        }
    }

    pub(crate) fn graded(self, price: f64) -> Self {
        Self {
            grade: Some(price),
            ..self
        }
    }

    /// The prices between two lists of terms with no right-hand side.
    pub(crate) fn of_terms(weights: &Weights) -> Self {
        Self::new(weights.alpha(), weights.beta(), &[])
    }

    #[inline]
    pub(crate) fn labels(&self) -> &[f64] {
        &self.labels[..self.num_labels]
    }

    /// The cost between two atoms that have nothing in common.
    pub(crate) fn largest(&self) -> f64 {
        (self.labels().iter().chain(&self.grade))
            .fold(self.row + self.column, |sum, price| sum + price)
    }

    /// Whether only equal atoms are at cost zero.
    pub(crate) fn are_positive(&self) -> bool {
        self.row > 0.0
            && self.column > 0.0
            && self
                .labels()
                .iter()
                .chain(&self.grade)
                .all(|&price| price > 0.0)
    }
}

/// Distinct atoms in canonical order.
#[derive(Clone, Debug)]
pub(crate) struct Distribution {
    pub(crate) atoms: Vec<Atom>,
    /// The sum of their masses.
    pub(crate) mass: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) objective: Atom,
    pub(crate) parts: &'static [Part],
    /// One for each part.
    pub(crate) distributions: SmallVec<[Distribution; 2]>,
}

impl Profile {
    pub(crate) fn of<F: Form>(form: &F) -> Self {
        let distribution = |part| {
            let atoms = form.atoms(part);
            Distribution {
                mass: atoms.iter().map(|atom| atom.mass).sum(),
                atoms,
            }
        };
        Self {
            fingerprint: form.fingerprint(),
            objective: Atom::new(form.objective(), &[], 1.0),
            parts: F::PARTS,
            distributions: (0..F::PARTS.len()).map(distribution).collect(),
        }
    }

    /// The order in which two profiles are compared, whichever way round they were given. It makes
    /// the rounding errors of d(a, b) and d(b, a) the same.
    pub(crate) fn goes_before(&self, other: &Self) -> bool {
        self.fingerprint <= other.fingerprint
    }
}
