//! Embedding files.

use std::collections::HashMap;
use std::path::Path;

use super::columns::left_out;
use super::error::{SheetError, SheetProblem};
use super::numbers;
use super::table::{FILE, Row, Sheet, error, identity, keyword};
use crate::embedding::{Columns, Embedding, LeftOut};

/// Reads the vectors of `files`, in their order, from a CSV with a `file` column and a column for
/// each coordinate.
///
/// Paths and the file's form are as for [`read_labels`](crate::read_labels), and numbers may have
/// decimal commas. A cell may also hold a printed scalar or vector, such as `tensor(1.2)` or
/// `[0.5 1.2]`. Rows for other files are ignored.
///
/// Labels, row numbers and text are not coordinates; see [`LeftOut`]. [`Embedding::columns`] names
/// the columns that were used, and the others.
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
    let (columns, names) = coordinates(&sheet, class_column)?;
    let cells = || {
        sheet
            .rows
            .iter()
            .flat_map(|row| columns.iter().map(|&column| row.cell(column)))
            .filter(|cell| !cell.ends_with([')', ']']))
    };
    let decimal_comma =
        cells().any(numbers::proves_decimal_comma) && !cells().any(|cell| cell.contains('.'));
    // How many numbers each column has in the first row.
    let mut lengths = vec![None; columns.len()];
    let vector = |row: &Row| {
        let mut vector = Vec::with_capacity(columns.len());
        for (&column, expected) in columns.iter().zip(&mut lengths) {
            let start = vector.len();
            append_numbers(&sheet, row, column, decimal_comma, &mut vector)?;
            let found = vector.len() - start;
            let expected = *expected.get_or_insert(found);
            if found != expected {
                let name = sheet.header.cell(column).to_owned();
                return Err(sheet.error(row, SheetProblem::Length(name, found, expected)));
            }
        }
        Ok(vector)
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
        None => Ok(Embedding {
            vectors,
            columns: Some(names),
        }),
    }
}

/// The places of the columns that hold coordinates, and the names of all.
fn coordinates(sheet: &Sheet, class_column: &str) -> Result<(Vec<usize>, Columns), SheetError> {
    let (mut places, mut columns) = (Vec::new(), Columns::default());
    for (column, name) in sheet.header.cells.iter().enumerate() {
        if keyword(name) == FILE {
            continue;
        }
        if let Some(why) = left_out(sheet, column, class_column) {
            columns.left_out.push((name.to_owned(), why));
        } else {
            places.push(column);
            columns.used.push(name.to_owned());
        }
    }
    if !places.is_empty() {
        return Ok((places, columns));
    }
    let row_numbers = columns
        .left_out
        .into_iter()
        .find(|(_, why)| *why == LeftOut::RowNumbers);
    let problem = row_numbers.map_or(SheetProblem::NoNumbers, |(name, _)| {
        SheetProblem::OnlyRowNumbers(name)
    });
    Err(sheet.error(&sheet.header, problem))
}

fn append_numbers(
    sheet: &Sheet,
    row: &Row,
    column: usize,
    decimal_comma: bool,
    vector: &mut Vec<f64>,
) -> Result<(), SheetError> {
    let (cell, start) = (row.cell(column), vector.len());
    match numbers::plain(cell) {
        Some(_) if cell.contains(',') && !decimal_comma => {
            return Err(sheet.error(row, SheetProblem::Comma(cell.to_owned())));
        }
        Some(number) => vector.push(number),
        None => vector.extend(numbers::wrapped(cell).unwrap_or_default()),
    }
    if vector.len() == start || !vector[start..].iter().all(|number| number.is_finite()) {
        let name = sheet.header.cell(column).to_owned();
        return Err(sheet.error(row, SheetProblem::Number(cell.to_owned(), name)));
    }
    Ok(())
}
