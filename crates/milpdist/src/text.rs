//! Users' text stays text, in a terminal and in a spreadsheet.

pub use milp_metric::printable;
use serde_json::Value;

/// `text` as a CSV field. What a spreadsheet would run as a formula gets an apostrophe in front.
/// Control characters are spelled out, since a CSV is as often printed as saved.
pub fn csv_text(text: &str) -> String {
    let text = printable(text);
    let guard = if text.len() > 1 && text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    // Spreadsheets in many countries split at semicolons.
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A line of CSV, with its end. Null is an empty field.
pub fn csv_line(cells: &[Value]) -> String {
    let field = |cell: &Value| match cell {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text),
        other => other.to_string(),
    };
    cells.iter().map(field).collect::<Vec<_>>().join(",") + "\n"
}

/// A number and its noun.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
