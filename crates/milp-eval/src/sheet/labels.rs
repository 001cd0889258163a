//! Labels files.

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::error::{SheetError, SheetProblem};
use super::table::{MISSING, Row, Sheet, keyword};
use crate::{Label, Split};

/// Reads a labels file: a CSV with the columns `file`, `class_column` and, optionally, `split`.
///
/// - A file's path is relative to `folder`, or else a path of its own. It need not exist.
/// - An empty class, `NA`, `N/A` or a dash means that the file has none.
/// - A split is `test` (or `query`) or `reference` (or `train`). Without the column, or with an
///   empty one, every file is a query against all the others.
///
/// The file may be UTF-8 or UTF-16, with commas, semicolons or tabs, any line ends, blank rows and
/// titles above the header. Column names may be in any letter case, and other columns are ignored.
///
/// # Errors
///
/// If the file cannot be read, or is ambiguous: a file with two different labels, two classes that
/// differ only in letter case, or a split that leaves a labelled file out.
pub fn read_labels(
    path: &Path,
    folder: &Path,
    class_column: &str,
) -> Result<Vec<Label>, SheetError> {
    let sheet = Sheet::read(path)?;
    let class_column = sheet.column(class_column)?;
    let is_filled = |&column: &usize| {
        sheet
            .rows
            .iter()
            .any(|row| !MISSING.contains(&row.cell(column)))
    };
    let split_column = sheet.optional_column("split")?.filter(is_filled);

    let mut spellings = HashMap::new();
    let labels = sheet.by_file(folder, |row| {
        let Some(class) = class(sheet.name(row, class_column)?) else {
            return Ok((None, split_column.map(|_| Split::Reference)));
        };
        let (first, line) = spellings
            .entry(class.to_lowercase())
            .or_insert((class.clone(), row.line));
        if *first != class {
            return Err(sheet.error(row, SheetProblem::ClassCase(class, first.clone(), *line)));
        }
        Ok((
            Some(class),
            split_column
                .map(|column| split(&sheet, row, column))
                .transpose()?,
        ))
    })?;
    Ok(labels
        .into_iter()
        .map(|(instance, (class, split))| Label {
            instance,
            class,
            split,
        })
        .collect())
}

/// One spelling for names that look the same: composed accents and single, plain spaces.
fn class(cell: &str) -> Option<String> {
    let words: Vec<&str> = cell
        .split(|c: char| c.is_whitespace() || c == '\0')
        .filter(|word| !word.is_empty())
        .collect();
    Some(words.join(" ").nfc().collect::<String>())
        .filter(|class| !MISSING.contains(&class.as_str()))
}

fn split(sheet: &Sheet, row: &Row, column: usize) -> Result<Split, SheetError> {
    match keyword(row.cell(column)).as_str() {
        "test" | "query" => Ok(Split::Test),
        "reference" | "ref" | "train" | "training" => Ok(Split::Reference),
        _ => Err(sheet.error(row, SheetProblem::Split(row.cell(column).to_owned()))),
    }
}
