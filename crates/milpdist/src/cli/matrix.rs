use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::options::MetricOptions;
use super::output::{Destination, Format, Out, Records, write_npy_header};
use super::session::Session;
use crate::text::csv_line;
use crate::{Axes, Source};

/// The most cells in a table, which is held in memory to be aligned.
const TABLE_CELLS: usize = 1_000_000;
/// A table shows this many columns side by side.
const TABLE_COLUMNS: usize = 7;
/// The usual length of a distance at full precision, with its comma.
const CELL_BYTES: usize = 20;

/// Write the distances between all pairs, as CSV or as a NumPy array
#[derive(Args)]
#[command(after_help = "Examples:
  milpdist matrix instances/ -o distances.csv
  milpdist matrix test/ --against train/ -o distances.npy --names names.csv")]
pub struct Matrix {
    /// The rows: model files, folders, archives, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The columns, if they are not the same as the rows; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Write to FILE; one that ends in .npy gets an array of float64
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the names of the rows and columns, which a .npy file lacks, as CSV
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// How to print [default: csv, or by FILE's ending]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Matrix {
    pub fn run(&self, session: &Session) -> Result<()> {
        let destination = |path: Option<&PathBuf>| {
            Destination::new(
                path.map(PathBuf::as_path),
                self.paths.iter().chain(&self.against),
            )
        };
        let output = destination(self.output.as_ref())?;
        let names_file = self
            .names
            .as_ref()
            .map(|path| destination(Some(path)))
            .transpose()?;
        ensure!(
            names_file.as_ref() != Some(&output),
            "--names and --output must be two files"
        );
        let has_ending = |wanted: &str| {
            self.output
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
        };
        let (npy, json) = (has_ending("npy"), has_ending("json") || has_ending("jsonl"));
        ensure!(
            !npy || self.format.is_none(),
            "a .npy file has its own format; leave out --format"
        );
        let format = self
            .format
            .unwrap_or(if json { Format::Json } else { Format::Csv });

        let layout = if npy {
            Layout::Npy
        } else {
            Layout::Text(format)
        };

        let (rows, columns) = (Source::paths(&self.paths), Source::paths(&self.against));
        let (mut axes, mut table) = (None, Vec::new());
        output.write(session, |out| {
            let sink = |axes: &Axes, first, cells: &[f64]| {
                if layout == Layout::Text(Format::Table) {
                    if axes.rows.len() * axes.columns.len() > TABLE_CELLS {
                        return Err(io::Error::other(
                            "that is too large for a table; use --format csv",
                        ));
                    }
                    table.extend_from_slice(cells);
                    return Ok(());
                }
                session
                    .bar
                    .suspend(|| layout.write_rows(axes, first, cells, out))
            };
            let axes = axes.insert(crate::matrix_each(
                &rows,
                &columns,
                self.metric.choice(),
                session,
                sink,
            )?);
            session.bar.clear();
            if !table.is_empty() {
                write_table(axes, &table, out)?;
            }
            Ok(())
        })?;

        let Some((names_file, axes)) = names_file.zip(axes) else {
            return Ok(());
        };
        let mut records = Records::of_axes(axes.rows, axes.columns);
        names_file.write(session, |out| Ok(records.write(Format::Csv, out)?))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Npy,
    Text(Format),
}

impl Layout {
    /// Writes whole rows from number `first` on, after the header if they are the first.
    fn write_rows(
        self,
        axes: &Axes,
        first: usize,
        cells: &[f64],
        out: &mut Out<'_>,
    ) -> io::Result<()> {
        match (first, self) {
            (0, Self::Npy) => write_npy_header(axes.rows.len(), axes.columns.len(), out)?,
            (0, Self::Text(Format::Csv)) => {
                let names = axes.columns.iter().map(String::as_str);
                Records::new(["file"].into_iter().chain(names)).write(Format::Csv, out)?;
            }
            _ => {}
        }
        let line = |(name, row): (&String, &[f64])| match self {
            Self::Npy => row.iter().flat_map(|cell| cell.to_le_bytes()).collect(),
            Self::Text(Format::Json) => text_line(
                &format!("{{\"file\":{},\"distances\":[", json!(name)),
                row,
                "]}\n",
            ),
            Self::Text(_) => {
                let name_and_comma = csv_line(&[json!(name), Value::Null]);
                text_line(name_and_comma.trim_end(), row, "\n")
            }
        };
        let rows = axes.rows[first..]
            .par_iter()
            .zip(cells.par_chunks(axes.columns.len()));
        let lines: Vec<Vec<u8>> = rows.map(line).collect();
        lines.iter().try_for_each(|line| out.write_all(line))?;
        out.flush()
    }
}

/// Columns go by number, a few at a time, since paths would make them too wide.
fn write_table(
    Axes { rows, columns }: &Axes,
    cells: &[f64],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut legend = Records::new(["column", "file"]);
    columns
        .iter()
        .zip(1..)
        .for_each(|(name, number)| legend.push([json!(number), json!(name)]));
    legend.write(Format::Table, out)?;
    for first in (0..columns.len()).step_by(TABLE_COLUMNS) {
        let shown = first..columns.len().min(first + TABLE_COLUMNS);
        let numbers = shown.clone().map(|column| (column + 1).to_string());
        let mut records = Records::new(["file".to_owned()].into_iter().chain(numbers));
        for (name, row) in rows.iter().zip(cells.chunks(columns.len())) {
            records.push(
                [json!(name)]
                    .into_iter()
                    .chain(row[shown.clone()].iter().map(|cell| json!(cell))),
            );
        }
        writeln!(out)?;
        records.write(Format::Table, out)?;
    }
    Ok(())
}

/// The cells with commas between them, each in the fewest digits that read back exactly. Numbers
/// need no quoting, and passing them through the CSV writer would nearly double the work.
fn text_line(head: &str, row: &[f64], tail: &str) -> Vec<u8> {
    let mut line = Vec::with_capacity(head.len() + CELL_BYTES * row.len() + tail.len());
    let mut digits = zmij::Buffer::new();
    line.extend_from_slice(head.as_bytes());
    for &cell in row {
        line.extend_from_slice(digits.format(cell).as_bytes());
        line.push(b',');
    }
    line.pop();
    line.extend_from_slice(tail.as_bytes());
    line
}
