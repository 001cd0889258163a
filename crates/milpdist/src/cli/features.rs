use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::output::{Destination, Format, Records, write_npy_header};
use super::session::Session;
use crate::{FeaturesSettings, Source};

/// Write each instance's 95 MIPLIB-style features, as CSV or as a NumPy array
#[derive(Args)]
#[command(after_help = "Examples:
  milpdist features instances/ -o features.csv
  milpdist features instances/ --scaled -o features.npy --names names.csv")]
pub struct Features {
    /// Model files, folders, archives, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write to FILE; one that ends in .npy gets an array of float64, and any other CSV
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the names of the rows and columns, which a .npy file lacks, as CSV
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// Map each feature onto [0, 1] over these instances, as `eval --features` does
    #[arg(long)]
    scaled: bool,
}

impl Features {
    pub fn run(&self, session: &Session) -> Result<()> {
        let output = Destination::new(self.output.as_deref(), &self.paths)?;
        let names_file = self
            .names
            .as_deref()
            .map(|path| Destination::new(Some(path), &self.paths));
        let names_file = names_file.transpose()?;
        ensure!(
            names_file.as_ref() != Some(&output),
            "--names and --output must be two files"
        );

        let settings = FeaturesSettings {
            scaled: self.scaled,
        };
        let table = crate::features(&Source::paths(&self.paths), &settings, session)?;
        session.bar.clear();
        let ending = self.output.as_ref().and_then(|path| path.extension());
        output.write(session, |out| {
            if ending.is_some_and(|ending| ending.eq_ignore_ascii_case("npy")) {
                write_npy_header(table.files.len(), table.columns.len(), out)?;
                let mut values = table.values.iter();
                return Ok(values.try_for_each(|value| out.write_all(&value.to_le_bytes()))?);
            }
            let columns = table.columns.iter().map(String::as_str);
            let mut records = Records::new(["file"].into_iter().chain(columns));
            for (file, values) in table
                .files
                .iter()
                .zip(table.values.chunks(table.columns.len()))
            {
                records.push(
                    [json!(file)]
                        .into_iter()
                        .chain(values.iter().map(|value| json!(value))),
                );
                records.write(Format::Csv, out)?;
            }
            Ok(())
        })?;
        names_file.map_or(Ok(()), |file| {
            let mut records = Records::of_axes(table.files, table.columns);
            file.write(session, |out| Ok(records.write(Format::Csv, out)?))
        })
    }
}
