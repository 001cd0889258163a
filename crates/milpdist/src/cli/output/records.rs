//! Rows of results, in the format that was asked for.

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Map, Value};

use super::table;
use crate::text::{DECIMALS, csv_line, printable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Aligned and rounded, for people
    #[default]
    Table,
    /// With a header row, at full precision
    Csv,
    /// One object on each line, at full precision
    Json,
}

/// Rows under named columns. Cells are JSON values: strings, numbers, booleans or null.
pub struct Records {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
    decimals: usize,
    continued: bool,
}

impl Records {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self {
            columns,
            rows: Vec::new(),
            decimals: DECIMALS,
            continued: false,
        }
    }

    /// Some fields of each of `rows`.
    pub fn of<'a>(
        columns: impl IntoIterator<Item = &'a str>,
        rows: impl IntoIterator<Item = impl Serialize>,
    ) -> Self {
        let mut records = Self::new(columns);
        rows.into_iter().for_each(|row| records.push_fields(row));
        records
    }

    /// Writes some fields of each of `rows` as CSV, and holds only one row at a time.
    pub fn write_csv<'a>(
        columns: impl IntoIterator<Item = &'a str>,
        rows: impl IntoIterator<Item = impl Serialize>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut records = Self::new(columns);
        rows.into_iter().try_for_each(|row| {
            records.push_fields(row);
            records.write(Format::Csv, out)
        })
    }

    fn push_fields(&mut self, row: impl Serialize) {
        let mut fields = serde_json::json!(row);
        let cell = |column| fields.get_mut(column).map(Value::take).unwrap_or_default();
        self.rows.push(self.columns.iter().map(cell).collect());
    }

    /// Writes names so that other commands take them as `@FILE`: bare, or in the column `file`.
    pub fn write_list(names: &[String], format: Format, out: &mut impl Write) -> io::Result<()> {
        if format == Format::Table {
            return names
                .iter()
                .try_for_each(|name| writeln!(out, "{}", printable(name)));
        }
        let mut records = Self::new(["file"]);
        names
            .iter()
            .for_each(|name| records.push([name.as_str().into()]));
        records.write(format, out)
    }

    /// The names of a matrix's rows and columns.
    pub fn of_axes(rows: Vec<String>, columns: Vec<String>) -> Self {
        let mut records = Self::new(["axis", "position", "file"]);
        for (axis, names) in [("row", rows), ("column", columns)] {
            for (position, name) in names.into_iter().enumerate() {
                records.push([axis.into(), position.into(), name.into()]);
            }
        }
        records
    }

    /// Sets how many decimals a table shows.
    pub fn with_decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Value>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Writes the rows pushed since the last call. A CSV has its header only the first time.
    pub fn write(&mut self, format: Format, out: &mut impl Write) -> io::Result<()> {
        let rows = std::mem::take(&mut self.rows);
        let continued = std::mem::replace(&mut self.continued, true);
        match format {
            Format::Table => table::write(&self.columns, &rows, self.decimals, out),
            Format::Csv => {
                let header =
                    (!continued).then(|| self.columns.iter().cloned().map(Value::from).collect());
                (header.iter().chain(&rows))
                    .try_for_each(|row: &Vec<Value>| out.write_all(csv_line(row).as_bytes()))
            }
            Format::Json => rows.into_iter().try_for_each(|row| {
                writeln!(
                    out,
                    "{}",
                    Value::from(self.columns.iter().cloned().zip(row).collect::<Map<_, _>>())
                )
            }),
        }
    }
}
