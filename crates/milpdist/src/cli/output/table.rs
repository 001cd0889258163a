//! Aligned columns that fit the terminal.

use std::io::{self, Write};

use console::{Alignment, Term, measure_text_width, pad_str};
use serde_json::Value;

use crate::text::{printable, rounded};

const GAP: &str = "  ";
/// A column of text is not narrowed below this.
const NARROWEST: usize = 16;

/// Writes a table with text aligned left and numbers right. An empty column is left out. On a
/// terminal that is too narrow, the longest texts are cut at the start, since a path's end says the
/// most.
pub fn write(
    header: &[String],
    rows: &[Vec<Value>],
    decimals: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut columns: Vec<Column> = (header.iter().enumerate())
        .filter_map(|(position, name)| {
            Column::new(name, rows.iter().map(|row| &row[position]), decimals)
        })
        .collect();
    if let Some((_, room)) = Term::stdout().size_checked() {
        let needed: usize = columns.iter().map(|column| column.width + GAP.len()).sum();
        for _ in usize::from(room) + GAP.len()..needed {
            let narrowable = columns
                .iter_mut()
                .filter(|column| column.is_text && column.width > NARROWEST);
            let Some(widest) = narrowable.max_by_key(|column| column.width) else {
                break;
            };
            widest.width -= 1;
        }
    }
    for line in 0..columns.first().map_or(0, |column| column.cells.len()) {
        let cells: Vec<String> = columns.iter().map(|column| column.fitted(line)).collect();
        writeln!(out, "{}", cells.join(GAP).trim_end())?;
    }
    Ok(())
}

struct Column {
    /// The header, then a cell for each row.
    cells: Vec<String>,
    width: usize,
    is_text: bool,
}

impl Column {
    fn new<'a>(
        name: &str,
        values: impl Iterator<Item = &'a Value> + Clone,
        decimals: usize,
    ) -> Option<Self> {
        let is_text = !values.clone().find(|value| !value.is_null())?.is_number();
        let shown = values.map(|value| match (value, value.as_f64()) {
            (Value::Null, _) => String::new(),
            (Value::String(text), _) => printable(text).into_owned(),
            (_, Some(number)) if value.is_f64() => rounded(number, decimals),
            _ => value.to_string(),
        });
        let cells: Vec<String> = [printable(name).into_owned()]
            .into_iter()
            .chain(shown)
            .collect();
        Some(Self {
            width: cells.iter().map(|cell| measure_text_width(cell)).max()?,
            cells,
            is_text,
        })
    }

    fn fitted(&self, line: usize) -> String {
        let cell = &self.cells[line];
        let tails = cell
            .char_indices()
            .map(|(start, _)| format!("…{}", &cell[start..]));
        let fitting = [cell.clone()]
            .into_iter()
            .chain(tails)
            .find(|text| measure_text_width(text) <= self.width);
        let alignment = if self.is_text {
            Alignment::Left
        } else {
            Alignment::Right
        };
        pad_str(&fitting.unwrap_or_default(), self.width, alignment, None).into_owned()
    }
}
