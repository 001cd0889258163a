//! Embedding files.

use std::collections::HashMap;
use std::path::Path;

use super::{FILE, Row, Sheet, SheetError, SheetProblem, error, identity, keyword};
use crate::Embedding;

/// Columns that are no coordinates even when they hold numbers: labels, which would give the answer
/// away, and the row numbers that pandas and R write.
const NOT_COORDINATES: [&str; 9] = [
    FILE,
    "class",
    "subclass",
    "label",
    "split",
    "",
    "unnamed: 0",
    "index",
    "id",
];

/// Reads the vectors of `files`, in their order, from a CSV with a `file` column and a column for
/// each coordinate.
///
/// Paths and the file's form are as for [`read_labels`](crate::read_labels), and numbers may have
/// decimal commas. Rows for other files are ignored. So are columns of words, columns with no name,
/// `class_column`, and those called `class`, `subclass`, `label`, `split`, `index` or `id`.
///
/// # Errors
///
/// If the file cannot be read, one of `files` has no row, or a coordinate is missing, not finite or
/// ambiguous, as `1,234` is when no other number shows what the comma means.
pub fn read_embedding(
    path: &Path,
    folder: &Path,
    class_column: &str,
    files: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<Embedding, SheetError> {
    let sheet = Sheet::read(path)?;
    let is_word = |cell: &str| {
        cell.chars().next().is_none_or(char::is_alphabetic) && cell.parse::<f64>().is_err()
    };
    let is_coordinate = |&column: &usize| {
        let name = keyword(sheet.header.cell(column));
        !NOT_COORDINATES.contains(&name.as_str())
            && name != keyword(class_column)
            && !sheet.rows.iter().all(|row| is_word(row.cell(column)))
    };
    let columns: Vec<usize> = (0..sheet.header.cells.len())
        .filter(is_coordinate)
        .collect();
    if columns.is_empty() {
        return Err(sheet.error(&sheet.header, SheetProblem::NoNumbers));
    }

    let cells = || {
        sheet
            .rows
            .iter()
            .flat_map(|row| columns.iter().map(|&column| row.cell(column)))
    };
    let decimal_comma =
        cells().any(proves_decimal_comma) && !cells().any(|cell| cell.contains('.'));
    let vector = |row: &Row| -> Result<Vec<f64>, _> {
        columns
            .iter()
            .map(|&column| number(&sheet, row, column, decimal_comma))
            .collect()
    };
    let rows = sheet.by_file(folder, vector)?;
    let rows: HashMap<_, _> = rows
        .iter()
        .map(|(file, vector)| (identity(file), vector))
        .collect();

    let (mut vectors, mut missing) = (Vec::new(), Vec::new());
    for file in files {
        match rows.get(&identity(file.as_ref())) {
            Some(&vector) => vectors.push(vector.clone()),
            None => missing.push(file.as_ref().to_owned()),
        }
    }
    match missing.first() {
        Some(file) => Err(error(
            path,
            None,
            SheetProblem::NoVector(file.clone(), missing.len()),
        )),
        None => Ok(Embedding { vectors }),
    }
}

/// Whether this number has a comma that cannot be a separator of thousands.
fn proves_decimal_comma(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '+'])
        .split_once(',')
        .is_some_and(|(whole, fraction)| {
            let groups = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            !(groups && fraction.split(',').all(|group| group.len() == 3))
        })
}

fn number(sheet: &Sheet, row: &Row, column: usize, decimal_comma: bool) -> Result<f64, SheetError> {
    let cell = row.cell(column);
    let parsed = cell
        .parse()
        .or_else(|_| cell.replace('−', "-").replace(',', ".").parse());
    let problem = match parsed.ok().filter(|number: &f64| number.is_finite()) {
        Some(number) if decimal_comma || !cell.contains(',') => return Ok(number),
        Some(_) => SheetProblem::Comma(cell.to_owned()),
        None => SheetProblem::Number(cell.to_owned(), sheet.header.cell(column).to_owned()),
    };
    Err(sheet.error(row, problem))
}
