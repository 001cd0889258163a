//! The search for an entering cell, in floats.

use fearless_simd::Simd;

use crate::costs::Costs;
use crate::scan;
use crate::tree::{Entering, Tree};

/// The best cell of the next row that has a reduced cost below `-tolerance`.
#[inline(always)]
pub fn search<S: Simd>(
    simd: S,
    costs: &mut Costs<'_>,
    tree: &Tree,
    cursor: &mut usize,
    tolerance: f64,
) -> Option<Entering> {
    let rows = costs.problem.rows.len();
    for _ in 0..rows {
        let row = *cursor;
        *cursor = if row + 1 == rows { 0 } else { row + 1 };
        let cells = costs.row(row);
        let (net, column) = scan::cheapest(simd, cells, &tree.prices);
        if net - tree.row_potential(tree.columns + row) < -tolerance {
            return Some(Entering {
                row,
                column,
                cost: cells.as_flattened()[column],
            });
        }
    }
    None
}
