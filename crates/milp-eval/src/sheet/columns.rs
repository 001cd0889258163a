//! Which columns of an embedding file are not coordinates.

use super::numbers;
use super::table::{FILE, MISSING, Sheet, keyword};
use crate::embedding::LeftOut;

/// Headers of label columns. Using a label as a coordinate would leak the class into the score.
const LABELS: [&str; 4] = ["class", "subclass", "label", "split"];
/// Headers of row numbers, by their letters alone: pandas writes `Unnamed: 0.1` and `level_0`.
const ROW_HEADERS: [&str; 11] = [
    "unnamed",
    "indexlevel",
    "idx",
    "row",
    "rowid",
    "rowname",
    "rownames",
    "rownr",
    "rownumber",
    "rowindex",
    "nr",
];

/// Why `column` is left out, or `None` if it is a coordinate.
pub fn left_out(sheet: &Sheet, column: usize, class_column: &str) -> Option<LeftOut> {
    let name = keyword(sheet.header.cell(column));
    let cells = || sheet.rows.iter().map(move |row| row.cell(column));
    let filled = || cells().filter(|cell| !MISSING.contains(cell));
    if LABELS.contains(&name.as_str()) || name == keyword(class_column) {
        Some(LeftOut::Label)
    } else if filled().next().is_none() {
        Some(LeftOut::Empty)
    } else if ["index", "id", "unnamed: 0"].contains(&name.as_str()) || numbers_rows(sheet, column)
    {
        Some(LeftOut::RowNumbers)
    } else if name.is_empty() {
        Some(LeftOut::Unnamed)
    } else if !filled().any(is_numeric) && filled().any(is_word) {
        Some(LeftOut::Text)
    } else {
        None
    }
}

/// Whether the column counts the rows, or its header shows that it did before they were filtered or
/// shuffled.
fn numbers_rows(sheet: &Sheet, column: usize) -> bool {
    let whole = |cell| numbers::plain(cell).filter(|&value| value >= 0.0 && value.fract() == 0.0);
    let values = sheet.rows.iter().map(|row| whole(row.cell(column)));
    let Some(values) = values.collect::<Option<Vec<f64>>>() else {
        return false;
    };
    let is_before_file = sheet.header.named(FILE).all(|file| column < file);
    // With only one or two rows, a coordinate can look like row numbers by chance.
    let counts = (values.len() > 2 || is_before_file)
        && values[0] <= 1.0
        && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);

    let header = sheet.header.cell(column);
    let name = keyword(header);
    let letters: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    // R calls a column with no name `X`, `X.1` or `V1`, but these also name first coordinates.
    let lacks = |second| sheet.header.named(second).next().is_none();
    let is_r_default = match header {
        "X" => is_before_file || lacks("Y"),
        "X.1" | "X.2" => is_before_file || lacks("X.3"),
        "V1" => is_before_file,
        _ => false,
    };
    counts
        || is_r_default
        || ROW_HEADERS.contains(&letters.as_str())
        || ["", "#", "...1", "level_0", "no", "no."].contains(&name.as_str())
}

/// Whether the cell is meant as numbers, even if it cannot be read, like `Decimal('1.2')`.
fn is_numeric(cell: &str) -> bool {
    let has_fraction = |text: &str| {
        let is_digit = |c: char| c.is_ascii_digit();
        text.match_indices('.')
            .any(|(at, _)| text[..at].ends_with(is_digit))
    };
    let is_call = |(name, rest): (&str, &str)| !name.contains(' ') && has_fraction(rest);
    numbers::plain(cell).is_some()
        || numbers::wrapped(cell).is_some()
        || cell.ends_with(')') && cell.split_once('(').is_some_and(is_call)
}

/// Whether the cell looks like a name or a path.
fn is_word(cell: &str) -> bool {
    cell.trim_start_matches(['.', '/', '\\', '~', '_'])
        .starts_with(char::is_alphabetic)
}
