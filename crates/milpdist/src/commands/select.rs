use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_metric::{Form, Inputs, Metric};
use serde_json::json;

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records, printable};
use crate::session::Session;
use crate::set::{Set, counted};

/// Choose instances that lie far apart, as for a varied benchmark
#[derive(Args)]
#[command(
    after_help = "It maximises the spread, the smallest distance between two selected instances, and so favours unusual ones. \
For a representative sample, take the medoids of `milpdist cluster -k N`.

Examples:
  milpdist select instances/ -n 20 > benchmark.txt
  milpdist select candidates/ -n 20 --against train/
  milpdist diversity @benchmark.txt"
)]
pub struct Select {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many instances
    #[arg(short, value_name = "N")]
    n: NonZero<usize>,
    /// A set already in use, to keep away from as well; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// The seed of the local search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print; the table is bare paths, which other commands take as @FILE
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pub metric: MetricOptions,
}

impl Measuring for Select {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let (entries, forms) = session.load::<F>(Inputs::new(&self.paths))?;
        let count = self.n.get();
        ensure!(
            count <= entries.len(),
            "-n asks for {count}, but the set has only {}; lower it",
            counted(entries.len(), "instance")
        );
        let clearances = match self.against.as_slice() {
            [] => None,
            paths => Some(
                Set::new(&session.load::<F>(Inputs::new(paths))?.1)
                    .distances_from(&forms, metric, session),
            ),
        };
        let space = Set::new(&forms).space(metric, session)?;
        let selection = session.during("selecting", || {
            space.select(count, clearances.as_deref(), self.seed)
        })?;

        let mut names = selection.items.iter().map(|&item| &entries[item].name);
        Destination::STANDARD_OUTPUT.write(|out| {
            if self.format == Format::Table {
                return Ok(names.try_for_each(|name| writeln!(out, "{}", printable(name)))?);
            }
            let mut records = Records::new(["file"]);
            names.for_each(|name| records.push([json!(name)]));
            Ok(records.write(self.format, out)?)
        })?;

        let figures = [
            ("spread", selection.spread),
            ("clearance", selection.clearance),
            ("covering radius", Some(selection.covering_radius)),
        ];
        let figures: Vec<String> = figures
            .iter()
            .filter_map(|(name, value)| Some(format!("{name} {:?}", (*value)?)))
            .collect();
        session.note(format_args!(
            "selected {count} of {}: {}",
            entries.len(),
            figures.join(", ")
        ));
        if selection.spread == Some(0.0) {
            session.note(format_args!(
                "note: the set has only {}, so some repeat",
                counted(space.points(), "distinct structure")
            ));
        }
        if selection.clearance == Some(0.0) {
            session.note("note: too few structures are new, so some selected ones are also in the --against set");
        }
        Ok(())
    }
}
