//! A constraint with everything but its classes taken away (section 3.3 of the paper).

use std::fmt;

use crate::grid::{CELLS, cell_at, position};
use crate::{RhsClass, VariableClass, WeightClass};

/// A smaller share would print as 0.00 or 0.01, so it is printed with an exponent.
const SMALLEST_DECIMAL: f64 = 0.01;

/// How many terms of a row have each pair of weight class and variable class, in lowest terms.
///
/// The nine counts are in the order `-1·B`, `-1·I`, `-1·C`, `1·B`, … `R·C`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[u64; 9]"))]
#[cfg_attr(feature = "serde", serde(into = "[u64; 9]"))]
pub struct TermCounts([u64; 9]);

impl TermCounts {
    /// Puts `counts` in lowest terms.
    pub fn new(counts: [u64; 9]) -> Self {
        Self(match common_divisor(counts) {
            1 => counts,
            divisor => counts.map(|count| count / divisor),
        })
    }

    /// The nine counts.
    pub fn counts(&self) -> [u64; 9] {
        self.0
    }

    /// Whether there is no term, as in an empty objective.
    pub fn is_empty(&self) -> bool {
        self.0 == [0; CELLS]
    }

    /// The pairs that occur, in canonical order, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (WeightClass, VariableClass, u64)> + use<> {
        let counts = self.0.into_iter().enumerate();
        counts.filter(|&(_, count)| count > 0).map(|(cell, count)| {
            let (weight, variable) = position(cell);
            (weight, VariableClass::ALL[variable], count)
        })
    }
}

impl From<[u64; 9]> for TermCounts {
    fn from(counts: [u64; 9]) -> Self {
        Self::new(counts)
    }
}

impl From<TermCounts> for [u64; 9] {
    fn from(terms: TermCounts) -> Self {
        terms.0
    }
}

/// Shares and classes, as in `0.83 × R·C + 0.17 × -1·C`, or `0` when there is no term.
impl fmt::Display for TermCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("0");
        }
        let total: f64 = self.iter().map(|(_, _, count)| count as f64).sum();
        for (place, (weight, variable, count)) in self.iter().enumerate() {
            let plus = if place == 0 { "" } else { " + " };
            match count as f64 / total {
                share if share < SMALLEST_DECIMAL => {
                    write!(f, "{plus}{share:.1e} × {weight}·{variable}")?
                }
                share => write!(f, "{plus}{share:.2} × {weight}·{variable}")?,
            }
        }
        Ok(())
    }
}

/// A `≤` constraint, reduced to classes. Templates are ordered by their counts, then by `rhs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Template {
    /// The left-hand side.
    pub terms: TermCounts,
    /// The class of the right-hand side.
    pub rhs: RhsClass,
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ≤ {}", self.terms, self.rhs)
    }
}

/// The place of a pair among the nine counts.
#[inline]
pub(crate) fn cell(weight: WeightClass, variable: VariableClass) -> usize {
    cell_at(weight, variable as usize)
}

/// The counts of a row after all its weights have changed sign.
pub(crate) fn negated(counts: [u64; CELLS]) -> [u64; CELLS] {
    std::array::from_fn(|cell| {
        let (weight, variable) = position(cell);
        counts[cell_at(weight.negated(), variable)]
    })
}

/// The greatest common divisor of `numbers`, or 1 if they are all zero.
pub(crate) fn common_divisor(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, num_integer::gcd).max(1)
}
