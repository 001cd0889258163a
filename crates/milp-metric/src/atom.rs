//! The points of a distribution, and the ground cost between two of them.

use std::cmp::Ordering;

use milp_normal::TermCounts;

use crate::Weights;

/// The rows of an atom's grid, and also its columns.
pub(crate) const SIDE: usize = 3;

/// The cells of the grid, which are numbered row by row.
pub(crate) const CELLS: usize = SIDE * SIDE;

/// The most labels that an atom can have.
pub(crate) const LABELS: usize = 5;

/// The most grades that an atom can have.
pub(crate) const GRADES: usize = 4;

/// A point of a distribution: nine counts on a 3 × 3 grid, a few categorical labels and a few
/// grades.
#[derive(Clone, Copy, Debug)]
pub struct Atom {
    /// Whole numbers, row by row. As floats they stay exact far beyond any real model.
    pub(crate) counts: [f64; CELLS],
    pub(crate) total: f64,
    pub(crate) mass: f64,
    /// Zero where unused.
    pub(crate) labels: [u8; LABELS],
    /// Numbers from 0 to 1, such as a family's shortness. Zero where unused.
    pub(crate) grades: [f64; GRADES],
}

impl Atom {
    pub(crate) fn new(counts: TermCounts, labels: &[u8], mass: f64) -> Self {
        debug_assert!(labels.len() <= LABELS);
        let counts = counts.counts().map(|count| count as f64);
        Self {
            counts,
            total: counts.iter().sum(),
            mass,
            labels: std::array::from_fn(|label| labels.get(label).copied().unwrap_or(0)),
            grades: [0.0; GRADES],
        }
    }

    pub(crate) fn with_grades(mut self, grades: &[f64]) -> Self {
        self.grades[..grades.len()].copy_from_slice(grades);
        self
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
                self.labels.cmp(&other.labels).then_with(|| {
                    self.grades
                        .map(f64::to_bits)
                        .cmp(&other.grades.map(f64::to_bits))
                })
            })
    }
}

/// The ground cost between two atoms: a transport on the grid, plus a price for each label that
/// differs, plus a price in proportion to the difference in each grade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundCost {
    /// For moving a unit to another row of the grid.
    pub(crate) row: f64,
    /// For moving a unit to another column of the grid.
    pub(crate) column: f64,
    labels: [f64; LABELS],
    num_labels: usize,
    /// For each grade, the price of a difference of 1.
    grades: [f64; GRADES],
    num_grades: usize,
}

impl GroundCost {
    #[inline]
    pub(crate) fn new(
        [row, column]: [f64; 2],
        labels: impl IntoIterator<Item = f64>,
        grades: impl IntoIterator<Item = f64>,
    ) -> Self {
        let mut ground = Self {
            row,
            column,
            labels: [0.0; LABELS],
            num_labels: 0,
            grades: [0.0; GRADES],
            num_grades: 0,
        };
        for price in grades {
            ground.grades[ground.num_grades] = price;
            ground.num_grades += 1;
        }
        for price in labels {
            ground.labels[ground.num_labels] = price;
            ground.num_labels += 1;
        }
        ground
    }

    /// The prices between two lists of terms with no right-hand side.
    pub(crate) fn of_terms(weights: &Weights) -> Self {
        Self::new([weights.alpha(), weights.beta()], [], [])
    }

    #[inline]
    pub(crate) fn labels(&self) -> &[f64] {
        &self.labels[..self.num_labels]
    }

    #[inline]
    pub(crate) fn grades(&self) -> &[f64] {
        &self.grades[..self.num_grades]
    }

    /// The cost between two atoms that have nothing in common.
    pub(crate) fn largest(&self) -> f64 {
        (self.labels().iter().chain(self.grades()))
            .fold(self.row + self.column, |sum, price| sum + price)
    }

    /// Whether only equal atoms are at cost zero.
    pub(crate) fn are_positive(&self) -> bool {
        self.row > 0.0
            && self.column > 0.0
            && self
                .labels()
                .iter()
                .chain(self.grades())
                .all(|&price| price > 0.0)
    }
}
