//! What can be wrong with a CSV file.

use std::io;
use std::path::PathBuf;

/// A labels or embedding file that cannot be used. Its message names the file, the line and the
/// cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {problem}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct SheetError {
    /// The CSV file.
    pub path: PathBuf,
    /// The line, from 1, if one is to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub problem: SheetProblem,
}

/// The cause of a [`SheetError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SheetProblem {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is neither UTF-8 nor UTF-16 with a byte order mark.
    #[error("this is not UTF-8 text; save the sheet as \"CSV UTF-8\"")]
    Encoding,
    /// No row names a `file` column.
    #[error("no header row has a column called \"file\"")]
    NoHeader,
    /// The header has no column of this name. The second field lists the columns that it has.
    #[error("there is no column called {0:?}; the columns are {1:?}")]
    NoColumn(String, Vec<String>),
    /// Two columns have this name.
    #[error("two columns are called {0:?}; rename or remove one")]
    RepeatedColumn(String),
    /// Nothing follows the header.
    #[error("there are no rows below the header")]
    NoRows,
    /// This cell is to the right of the last named column.
    #[error("{0:?} is beyond the last column; quote any cell that holds the separator")]
    ExtraCell(String),
    /// A cell runs over several lines.
    #[error("a cell runs over several lines; is a closing quote missing?")]
    LineBreak,
    /// A row has content but names no file.
    #[error("the \"file\" cell is empty")]
    NoFile,
    /// This file is listed twice with different values. The second field is the earlier line.
    #[error("{0:?} is also on line {1}, with other values; keep one of the two")]
    RepeatedFile(String, usize),
    /// Two classes differ only in letter case. The fields are the later spelling, the earlier one,
    /// and the line of the earlier.
    #[error(
        "class {0:?} differs only in case from {1:?} on line {2}; spell them alike, or rename one"
    )]
    ClassCase(String, String, usize),
    /// This cell of the `split` column names neither the test side nor the reference side.
    #[error("the split is {0:?}; write \"test\" or \"reference\", or empty the whole column")]
    Split(String),
    /// This cell, in the column named second, is not a finite number.
    #[error("{0:?} in column {1:?} is not a finite number, such as -1234.5")]
    Number(String, String),
    /// The comma in this number may separate decimals or thousands.
    #[error("the comma in {0:?} may mark decimals or thousands; write every number like 1234.5")]
    Comma(String),
    /// No column of an embedding holds numbers.
    #[error("no column holds numbers")]
    NoNumbers,
    /// The only numbers of an embedding are in this column, which numbers the rows.
    #[error("column {0:?} only numbers the rows, and no other holds coordinates")]
    OnlyRowNumbers(String),
    /// A cell's vector has the wrong length. The fields are the column, that length, and the length
    /// in the first row.
    #[error("column {0:?} holds a vector of length {1} here, but of length {2} in the first row")]
    Length(String, usize, usize),
    /// An embedding has no row for this file. The second field is the number of files with no row.
    #[error("no row is for \"{path}\" (files with no row: {1})", path = .0.display())]
    NoVector(PathBuf, usize),
}
