use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::diversity_table;
use super::options::{MetricOptions, PATHS};
use super::output::{Format, Records, print};
use super::session::Session;
use crate::Source;

/// Measure how varied a set is, and how far it is from another
#[derive(Args)]
#[command(
    after_help = "Twins are instances at distance zero: they have the same structure. Copies are the same model, \
as `milpdist duplicates` finds them.

Examples:
  milpdist diversity instances/
  milpdist diversity test/ --against train/
  milpdist diversity generated/ --against real/
  milpdist diversity test/ --against train/ --format csv"
)]
pub struct Diversity {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Another set to compare with; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// In the table, print long lists whole
    #[arg(long)]
    all: bool,
    /// How to print: CSV has a row for each instance, and JSON one object with everything
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Diversity {
    pub fn run(&self, session: &Session) -> Result<()> {
        let (sources, against) = (Source::paths(&self.paths), Source::paths(&self.against));
        let found = crate::diversity(&sources, &against, self.metric.choice(), session)?;
        print(session, |out| match self.format {
            Format::Table => diversity_table::write(&found, self.all, out),
            Format::Csv => write_csv(&found, out),
            Format::Json => {
                serde_json::to_writer(&mut *out, &found)?;
                writeln!(out)
            }
        })
    }
}

/// A row for each instance.
fn write_csv(found: &crate::Diversity, out: &mut impl Write) -> io::Result<()> {
    let columns = [
        "file", "group", "outlier", "nearest", "distance", "relation",
    ];
    let more = found
        .against
        .iter()
        .flat_map(|_| ["against_nearest", "against_distance", "against_relation"]);
    Records::write_csv(columns.into_iter().chain(more), found.rows(), out)
}
