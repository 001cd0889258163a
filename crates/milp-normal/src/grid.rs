//! The 3 × 3 grid on which terms are counted.
//!
//! Its rows are the weight classes. Its columns are the variable classes or, for the uses of a
//! variable, the magnitudes of the right-hand side. Cells are numbered row by row.

use crate::WeightClass;

const COLUMNS: usize = 3;

/// The number of cells.
pub(crate) const CELLS: usize = WeightClass::ALL.len() * COLUMNS;

/// The number of the cell in the row of `weight` and in `column`.
#[inline]
pub(crate) fn cell_at(weight: WeightClass, column: usize) -> usize {
    COLUMNS * weight as usize + column
}

/// The row and the column of a cell.
#[inline]
pub(crate) fn position(cell: usize) -> (WeightClass, usize) {
    (WeightClass::ALL[cell / COLUMNS], cell % COLUMNS)
}
