use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{LabelOptions, MetricOptions, PATHS};
use super::output::{Format, Records, print};
use super::session::Session;
use crate::text::{figure, printable};
use crate::{SelectSettings, Source};

/// Choose instances that lie far apart, as for a varied benchmark
#[derive(Args)]
#[command(
    after_help = "It maximises the spread, the smallest distance between two selected instances, and so favours unusual ones. \
For a representative sample, take the medoids of `milpdist cluster -k N`.

Examples:
  milpdist select instances/ -n 20 > benchmark.txt
  milpdist select candidates/ -n 20 --against train/
  milpdist select candidates/ -n 20 --keep @classics.txt --labels labels.csv --class submitter --at-most 2
  milpdist diversity @benchmark.txt"
)]
pub struct Select {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many instances
    #[arg(short, value_name = "N")]
    n: NonZero<usize>,
    /// A set already in use, to keep away from as well; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Instances that must be selected, which count towards N; may be repeated
    #[arg(long, value_name = "PATH")]
    keep: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelOptions,
    /// The most instances from one class of --labels
    #[arg(long, value_name = "N", requires = "labels")]
    at_most: Option<NonZero<usize>>,
    /// The seed of the local search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print; the table is bare paths, which other commands take as @FILE
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Select {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = SelectSettings {
            metric: self.metric.choice(),
            against: Source::paths(&self.against),
            keep: Source::paths(&self.keep),
            labels: self.labels.file(),
            at_most: self.at_most,
            seed: self.seed,
        };
        let selection = crate::select(&Source::paths(&self.paths), self.n, &settings, session)?;
        let picks = &selection.picks;
        print(session, |out| match self.format {
            Format::Table => picks
                .iter()
                .try_for_each(|pick| writeln!(out, "{}", printable(&pick.file))),
            format => Records::of(
                ["file", "nearest", "distance", "stands_for", "kept", "class"],
                picks,
            )
            .write(format, out),
        })?;

        let figures = [
            ("spread", selection.spread),
            ("clearance", selection.clearance),
            ("covering radius", Some(selection.covering_radius)),
        ];
        let figures: Vec<String> = figures
            .iter()
            .filter_map(|(name, value)| Some(format!("{name} {}", figure((*value)?))))
            .collect();
        session.say(format_args!(
            "selected {} of {}: {}",
            picks.len(),
            selection.instances,
            figures.join(", ")
        ));
        Ok(())
    }
}
