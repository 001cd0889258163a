use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_metric::{Collection, Entry, Form, Inputs, Metric};
use rayon::prelude::*;
use serde_json::json;

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records, csv_text};
use crate::session::Session;

/// A table is aligned in memory, so it is only for what a person could read.
const TABLE_CELLS: usize = 1_000_000;
const TABLE_COLUMNS: usize = 7;

/// Write the distances between all pairs, as CSV or as a NumPy array
#[derive(Args)]
#[command(after_help = "Examples:
  milpdist matrix instances/ -o distances.csv
  milpdist matrix test/ --against train/ -o distances.npy --names names.csv")]
pub struct Matrix {
    /// The rows: model files, folders, indexes, @LISTs, or - for standard input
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
    pub metric: MetricOptions,
}

impl Measuring for Matrix {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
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

        let load = |paths: &[PathBuf]| {
            let (entries, forms) = session.load::<F>(Inputs::new(paths))?;
            anyhow::Ok((entries, Collection::new(&forms)))
        };
        let first = load(&self.paths)?;
        let second = (!self.against.is_empty())
            .then(|| load(&self.against))
            .transpose()?;
        let ((row_names, rows), (column_names, columns)) =
            (&first, second.as_ref().unwrap_or(&first));

        output.write(|out| {
            if format == Format::Table {
                ensure!(
                    rows.len() * columns.len() <= TABLE_CELLS,
                    "that is too large for a table; use --format csv"
                );
                return Ok(write_table(
                    row_names,
                    column_names,
                    &rows.cross(metric, columns),
                    out,
                )?);
            }
            let line: fn(&Entry, &[f64]) -> Vec<u8> = if npy {
                write_npy_header(rows.len(), columns.len(), out)?;
                |_, row| row.iter().flat_map(|cell| cell.to_le_bytes()).collect()
            } else if format == Format::Csv {
                let names = column_names.iter().map(|entry| entry.name.as_str());
                Records::new(["file"].into_iter().chain(names)).write(Format::Csv, out)?;
                |entry, row| text_line(&format!("{},", csv_text(&entry.name)), row, "\n")
            } else {
                |entry, row| {
                    text_line(
                        &format!("{{\"file\":{},\"distances\":[", json!(entry.name)),
                        row,
                        "]}\n",
                    )
                }
            };
            let bar = session.progress("comparing");
            rows.stream(metric, columns, &bar, |start, cells| {
                let piece = row_names[start..]
                    .par_iter()
                    .zip(cells.par_chunks(columns.len()));
                let lines: Vec<_> = piece.map(|(entry, row)| line(entry, row)).collect();
                bar.suspend(|| {
                    lines
                        .iter()
                        .try_for_each(|line| out.write_all(line))
                        .and_then(|()| out.flush())
                })
            })?;
            Ok(())
        })?;

        let Some(names_file) = names_file else {
            return Ok(());
        };
        let mut records = Records::new(["axis", "position", "file"]);
        for (axis, entries) in [("row", row_names), ("column", column_names)] {
            entries.iter().zip(0..).for_each(|(entry, position)| {
                records.push([json!(axis), json!(position), json!(entry.name)])
            });
        }
        names_file.write(|out| Ok(records.write(Format::Csv, out)?))
    }
}

/// Columns go by number, a few at a time, since paths would make them too wide.
fn write_table(
    rows: &[Entry],
    columns: &[Entry],
    cells: &[f64],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut legend = Records::new(["column", "file"]);
    columns
        .iter()
        .zip(1..)
        .for_each(|(entry, number)| legend.push([json!(number), json!(entry.name)]));
    legend.write(Format::Table, out)?;
    for first in (0..columns.len()).step_by(TABLE_COLUMNS) {
        let shown = first..columns.len().min(first + TABLE_COLUMNS);
        let numbers = shown.clone().map(|column| (column + 1).to_string());
        let mut records = Records::new(["file".to_owned()].into_iter().chain(numbers));
        for (entry, row) in rows.iter().zip(cells.chunks(columns.len())) {
            records.push(
                [json!(entry.name)]
                    .into_iter()
                    .chain(row[shown.clone()].iter().map(|cell| json!(cell))),
            );
        }
        writeln!(out)?;
        records.write(Format::Table, out)?;
    }
    Ok(())
}

/// The cells with commas between them, each in the fewest digits that read back exactly.
fn text_line(head: &str, row: &[f64], tail: &str) -> Vec<u8> {
    let mut line = Vec::with_capacity(head.len() + 20 * row.len() + tail.len());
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

/// Version 1.0 of the format, padded to 128 bytes.
fn write_npy_header(rows: usize, columns: usize, out: &mut impl Write) -> io::Result<()> {
    let description =
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{description:117}")
}
