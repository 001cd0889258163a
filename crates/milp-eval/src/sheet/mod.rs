//! CSV files with a row for each model file, as spreadsheets save them.

mod columns;
mod embedding;
mod error;
mod labels;
mod numbers;
mod table;

pub use embedding::read_embedding;
pub use error::{SheetError, SheetProblem};
pub use labels::read_labels;
