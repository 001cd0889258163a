use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::MetricOptions;
use super::output::{Format, Records, print};
use super::session::Session;

const STEP_COLUMNS: [&str; 8] = [
    "part",
    "from",
    "to",
    "mass",
    "cost",
    "contribution",
    "from_source",
    "to_source",
];

/// Print the distance between two models
#[derive(Args)]
#[command(
    after_help = "Examples:\n  milpdist distance a.mps b.lp\n  milpdist distance a.mps b.lp --explain --metric extended"
)]
pub struct Distance {
    /// A model file, or - for standard input
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Also show what differs, in the models' own names, and what each difference costs
    #[arg(long)]
    explain: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Distance {
    pub fn run(&self, session: &Session) -> Result<()> {
        let (a, b, choice) = (&(&self.a).into(), &(&self.b).into(), self.metric.choice());
        if self.explain {
            let found = crate::explain(a, b, choice, session)?;
            return print(session, |out| match self.format {
                Format::Table => write!(out, "{found}"),
                Format::Csv => Records::of(STEP_COLUMNS, found.steps()).write(Format::Csv, out),
                Format::Json => writeln!(out, "{}", json!(found)),
            });
        }
        let found = crate::distance(a, b, choice, session)?;
        print(session, |out| match self.format {
            Format::Table => writeln!(out, "{}", json!(found.distance)),
            format => Records::of(["a", "b", "distance"], [&found]).write(format, out),
        })
    }
}
