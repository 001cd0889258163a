use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{PATHS, metric_kind};
use super::output::{Format, Records, print};
use super::session::Session;
use crate::{MetricKind, Shown, Source};

const COLUMNS: [&str; 6] = ["file", "fingerprint", "part", "count", "template", "source"];

/// Show normal forms, laid out like Table 1 of the paper
#[derive(Args)]
#[command(
    after_help = "Examples:\n  milpdist show model.mps.gz\n  milpdist show instances/ --format json"
)]
pub struct Show {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Whose form to show
    #[arg(long, value_parser = metric_kind(), default_value_t = MetricKind::Paper)]
    metric: MetricKind,
}

impl Show {
    pub fn run(&self, session: &Session) -> Result<()> {
        let shown = crate::show(&Source::paths(&self.paths), self.metric, session)?;
        print(session, |out| match self.format {
            Format::Table => shown.iter().enumerate().try_for_each(|(position, one)| {
                write!(out, "{}{one}", if position == 0 { "" } else { "\n" })
            }),
            Format::Csv => Records::write_csv(COLUMNS, shown.iter().flat_map(Shown::lines), out),
            Format::Json => shown
                .iter()
                .try_for_each(|one| writeln!(out, "{}", json!(one))),
        })
    }
}
