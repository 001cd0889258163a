//! Text for a terminal and for a spreadsheet: users' names stay text, and figures are rounded.

pub use milp_metric::printable;
use serde_json::Value;

/// A line of CSV, with its end. Null is an empty field.
pub fn csv_line(cells: &[Value]) -> String {
    let field = |cell: &Value| match cell {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        other => other.to_string(),
    };
    // Spreadsheets in many countries split at semicolons. Naming that as the comment character
    // makes the writer quote every field that holds one.
    let mut writer = (csv::WriterBuilder::new().comment(Some(b';'))).from_writer(Vec::new());
    (writer.write_record(cells.iter().map(field))).expect("it is written to memory");
    let line = writer.into_inner().expect("it is written to memory");
    String::from_utf8(line).expect("each field is text")
}

/// What a spreadsheet would run as a formula gets an apostrophe in front. Control characters are
/// spelled out, since a CSV is as often printed as saved.
fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.len() > 1 && text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// A number and its noun.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How many decimals a person is shown, unless a command asks for fewer.
pub const DECIMALS: usize = 4;
/// A number of this size has too many digits to read without an exponent.
const HUGE: f64 = 1e12;

/// A figure as a person reads it, with the decimals of a table.
pub fn figure(number: f64) -> String {
    rounded(number, DECIMALS)
}

/// `number` with so many decimals, or with an exponent if it is huge or would look like zero. A
/// distance of zero has a meaning of its own.
pub fn rounded(number: f64, decimals: usize) -> String {
    let fixed = format!("{number:.decimals$}");
    if number != 0.0 && fixed.parse() == Ok(0.0) {
        format!("{number:.1e}")
    } else if number.abs() >= HUGE {
        format!("{number:.decimals$e}")
    } else {
        fixed
    }
}
