//! A hash of a matrix whose pattern is distinctive, whatever its costs, bounds and sides.
//!
//! A pattern that a formula generates is shared by unrelated instances, so it is not distinctive.
//! Such a pattern either has symmetries, as an assignment problem has, or has row and column
//! lengths that all occur equally often. A random graph has neither.

use crate::hash::{mix, sum};
use crate::histogram::Histogram;
use crate::kinds::Kinds;
use crate::scaled::Scaled;

/// How many different counts the histogram of the columns' lengths, or the rows', must have.
const LEAST_COUNTS: usize = 6;

/// The share of the columns that must have a unique colour after one round of refinement.
const LEAST_UNIQUE: f64 = 0.25;

/// `weights` has a hash of each row's weights, and `lengths` is the histogram of the rows' lengths.
pub(crate) fn distinctive_pattern(
    model: &Scaled,
    weights: impl Iterator<Item = u64>,
    lengths: &Histogram,
) -> Option<u64> {
    let mut colors = vec![0; model.num_columns()];
    for row in model.rows() {
        row.columns.iter().for_each(|&j| colors[j as usize] += 1);
    }
    let mut degrees = Histogram::default();
    degrees.add(colors.iter().map(|&degree| degree as f64), 1);
    if degrees.distinct_counts().max(lengths.distinct_counts()) < LEAST_COUNTS {
        return None;
    }
    colors.iter_mut().for_each(|color| *color = mix(*color, 0));
    let mut refined = vec![0u64; colors.len()];
    for (row, weights) in model.rows().zip(weights) {
        let columns = || row.columns.iter().map(|&j| j as usize);
        let color = mix(weights, sum(columns().map(|j| colors[j])));
        columns().for_each(|j| refined[j] = refined[j].wrapping_add(color));
    }
    let kinds = Kinds::new(refined.iter().copied());
    let unique = kinds.all.iter().filter(|kind| kind.count == 1).count();
    let hash = sum(refined.iter().map(|&color| mix(color, 0)));
    (unique as f64 >= LEAST_UNIQUE * refined.len() as f64).then_some(hash)
}
