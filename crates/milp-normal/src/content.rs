//! A hash of a model's numbers that ignores names and order.
//!
//! Each row and column starts from a hash of its own numbers, and then takes in the sum of its
//! neighbours' hashes, each mixed with the weight between them. Sums do not depend on order.

use std::fmt;

use milp_model::INFINITY_FROM;

use crate::entries::Entries;
use crate::{Fingerprint, Variables};

/// Each round carries information from the columns to the rows and back.
const ROUNDS: usize = 3;

// These numbers go into the hash, so they never change.
const ROW_MARK: u64 = 1;
const COLUMN_MARK: u64 = 2;
/// The marks of a row that holds when its indicator is 0, and when it is 1.
pub(crate) const CONDITIONAL: [u64; 2] = [1, 2];
/// The mark of a row that is not a constraint, such as a user cut.
pub(crate) const IGNORED: u64 = 3;
/// The mark of a semi-continuous or semi-integer variable.
pub(crate) const SEMI: u64 = 1;

/// A 128-bit hash of a model's costs, bounds, integrality, sides and weights. Renaming or
/// reordering rows and columns keeps it, so instances with different hashes are not the same
/// numbers in another order. It is the same on every platform and in every release.
///
/// It is colour refinement, not an isomorphism test: two models can share it if nothing within six
/// steps through the matrix tells their rows and columns apart, as with the same unweighted problem
/// on two regular graphs of one size and degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ContentHash(pub u128);

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// The current hash of each row and column.
pub(crate) struct Refinement {
    rows: Vec<u64>,
    columns: Vec<u64>,
}

impl Refinement {
    pub(crate) fn new(variables: Variables<'_>, row_lower: &[f64], row_upper: &[f64]) -> Self {
        let column = |j: usize| {
            let cost = bits(variables.sense.sign() * variables.costs[j]);
            let domain = interval(variables.lower[j], variables.upper[j]);
            mix(mix(domain, cost), u64::from(variables.integer[j]))
        };
        Self {
            rows: row_lower
                .iter()
                .zip(row_upper)
                .map(|(&lower, &upper)| interval(lower, upper))
                .collect(),
            columns: (0..variables.costs.len()).map(column).collect(),
        }
    }

    /// Gives a row one more trait. Traits may be given in any order.
    pub(crate) fn mark_row(&mut self, row: usize, mark: u64) {
        self.rows[row] = self.rows[row].wrapping_add(mix(ROW_MARK, mark));
    }

    /// Gives a column one more trait. Traits may be given in any order.
    pub(crate) fn mark_column(&mut self, column: usize, mark: u64) {
        self.columns[column] = self.columns[column].wrapping_add(mix(COLUMN_MARK, mark));
    }

    /// The hash of the model, whose minimised objective has the constant `offset`.
    pub(crate) fn finish(mut self, entries: &dyn Entries, offset: f64) -> ContentHash {
        let absorb = |hash: &mut u64, neighbor: u64, weight: f64| {
            *hash = hash.wrapping_add(if weight == 0.0 {
                0
            } else {
                mix(neighbor, weight.to_bits())
            });
        };
        let stir = |hashes: &mut [u64]| hashes.iter_mut().for_each(|hash| *hash = mix(*hash, 0));
        for _ in 0..ROUNDS {
            let (rows, columns) = (self.rows.as_mut_slice(), self.columns.as_slice());
            entries.for_each(move |row, column, weight| {
                absorb(&mut rows[row], columns[column], weight)
            });
            stir(&mut self.rows);
            let (rows, columns) = (self.rows.as_slice(), self.columns.as_mut_slice());
            entries.for_each(move |row, column, weight| {
                absorb(&mut columns[column], rows[row], weight)
            });
            stir(&mut self.columns);
        }
        let sum = |hashes: &[u64]| {
            hashes
                .iter()
                .fold(0_u64, |sum, &hash| sum.wrapping_add(hash))
        };
        let (rows, columns) = (self.rows.len() as u64, self.columns.len() as u64);
        let words = [
            rows,
            columns,
            sum(&self.rows),
            sum(&self.columns),
            bits(offset),
        ];
        ContentHash(Fingerprint::of("content", words).0)
    }
}

/// The bits of a number, with -0 read as 0.
pub(crate) fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

fn interval(lower: f64, upper: f64) -> u64 {
    let [lower, upper] = [lower, upper].map(|end| bits(end.clamp(-INFINITY_FROM, INFINITY_FROM)));
    mix(mix(0, lower), upper)
}

/// The two halves of a 128-bit product, folded together. The constants are the fractional bits of
/// the golden ratio, of √2 and of √3.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let fold = |x: u64, y: u64| {
        let product = u128::from(x) * u128::from(y);
        product as u64 ^ (product >> 64) as u64
    };
    fold(
        a ^ fold(b ^ 0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c909),
        0xbb67_ae85_84ca_a73b,
    )
}
