use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};

use super::options::{LabelOptions, MetricOptions};
use super::output::{Format, print};
use super::scores::Scores;
use super::session::Session;
use crate::EvalSettings;

/// Score how well a measure keeps classes together
#[derive(Args)]
#[command(
    after_help = "A query scores the share of its k nearest references that are in its class, \
where k is the number of references in that class. Scores are in per cent.

The paths in --labels are relative to DIR. An optional column `split` says `test` or `reference`; with none, each file \
is a query against all the others.

Examples:
  milpdist eval --all
  milpdist eval instances/ --sample --metric extended
  milpdist eval instances/ --labels labels.csv --class subclass --all --embedding gnn.csv"
)]
#[command(group(ArgGroup::new("files").args(["folder", "labels"]).multiple(true)))]
pub struct Eval {
    /// A folder whose subfolders are the classes, or that --labels describes [default: generated
    /// instances of 22 formulations]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelOptions,
    /// Draw 10 test and 40 reference instances from each class, as the paper does
    #[arg(long)]
    sample: bool,
    /// The seed of the sample and of the generated instances
    #[arg(long, value_name = "N", default_value_t = EvalSettings::default().seed)]
    seed: u64,
    /// Ignore the labels' split, and query each file against all the others
    #[arg(long, conflicts_with = "sample")]
    leave_one_out: bool,
    /// Print a table like the paper's Table 2: four ablations, exact, greedy, the other metrics and
    /// the baselines, with the time a query takes
    #[arg(long)]
    all: bool,
    /// Score MIPLIB-style features instead of the distance
    #[arg(long)]
    features: bool,
    /// Score the vectors in this CSV (a `file` column and numbers) instead of the distance, or
    /// beside it with --all; may be repeated
    #[arg(long, value_name = "CSV", requires = "files")]
    embedding: Vec<PathBuf>,
    /// List the share of each class's neighbours that every other class takes, instead of the
    /// scores
    #[arg(long)]
    confusion: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Eval {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = EvalSettings {
            folder: self.folder.clone(),
            labels: self.labels.file(),
            sample: self.sample,
            seed: self.seed,
            leave_one_out: self.leave_one_out,
            metric: self.metric.choice(),
            all: self.all,
            features: self.features,
            embeddings: self.embedding.clone(),
        };
        let scores = Scores {
            evaluation: crate::eval(&settings, session)?,
            timed: self.all,
        };
        print(session, |out| {
            if self.confusion {
                scores.write_confusion(self.format, out)
            } else {
                scores.write(self.format, out)
            }
        })
    }
}
