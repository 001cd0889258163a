use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{LabelOptions, MetricOptions, PATHS};
use super::output::{Format, Records, print};
use super::session::Session;
use crate::{ClassifySettings, MetricKind, Source};

/// Say what kind of problem a model is, or that nothing known is near
#[derive(Args)]
#[command(
    mut_arg("metric", |metric| metric.default_value(MetricKind::Invariant.name())),
    after_help = "With no --in, it knows 40 textbook classes. With it, the classes are those of --labels, or else an \
index's tags, or else the subfolders. How near is near is calibrated on the known instances.

Examples:
  milpdist classify model.lp
  milpdist classify new/ --in known/ --format csv
  milpdist classify model.lp --in library.idx --labels labels.csv"
)]
pub struct Classify {
    #[arg(help = PATHS, required = true, value_name = "QUERY")]
    queries: Vec<PathBuf>,
    /// The known instances; may be repeated [default: the textbook]
    #[arg(long = "in", value_name = "PATH")]
    known: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelOptions,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Classify {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = ClassifySettings {
            metric: self.metric.choice(),
            known: Source::paths(&self.known),
            labels: self.labels.file(),
        };
        let answers = crate::classify(&Source::paths(&self.queries), &settings, session)?;
        let columns = [
            "file",
            "class",
            "confidence",
            "nearest",
            "distance",
            "runner_up",
        ];
        print(session, |out| match self.format {
            Format::Table => (answers.iter().enumerate()).try_for_each(|(position, answer)| {
                out.write_all(if position == 0 { b"" } else { b"\n" })?;
                write!(out, "{answer}")
            }),
            Format::Csv => Records::of(columns, &answers).write(Format::Csv, out),
            Format::Json => answers
                .iter()
                .try_for_each(|answer| writeln!(out, "{}", json!(answer))),
        })
    }
}
