use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use milp_metric::Match;
use serde_json::json;

use super::options::MetricOptions;
use super::output::{Format, Records, print};
use super::session::Session;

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
    /// Also show which templates were matched with which, and the objective's part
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
        let job = if self.explain {
            crate::explain
        } else {
            crate::distance
        };
        let found = job(
            &(&self.a).into(),
            &(&self.b).into(),
            self.metric.choice(),
            session,
        )?;
        print(session, |out| match self.format {
            Format::Table => write_for_people(&found, out),
            Format::Csv if self.explain => as_records(&found).write(Format::Csv, out),
            Format::Csv => Records::of(["a", "b", "distance"], [&found]).write(Format::Csv, out),
            Format::Json => writeln!(out, "{}", json!(found)),
        })
    }
}

fn write_for_people(explanation: &crate::Distance, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", json!(explanation.distance))?;
    for part in &explanation.parts {
        writeln!(out, "\n{}: {:.6}", part.name, part.cost)?;
        for Match {
            from,
            to,
            mass,
            cost,
        } in &part.matches
        {
            let [from, to] = [from, to].map(|template| template.as_deref().unwrap_or("nothing"));
            writeln!(
                out,
                "  {:.6} = mass {mass:.6} × cost {cost:.6}",
                mass * cost
            )?;
            if from == to && *cost == 0.0 {
                writeln!(out, "    both: {from}")?;
            } else {
                writeln!(out, "    A: {from}\n    B: {to}")?;
            }
        }
    }
    Ok(())
}

fn as_records(explanation: &crate::Distance) -> Records {
    let mut records = Records::new(["part", "from", "to", "mass", "cost", "contribution"]);
    for part in &explanation.parts {
        for step in &part.matches {
            let (mass, cost) = (step.mass, step.cost);
            records.push([
                json!(part.name),
                json!(step.from),
                json!(step.to),
                json!(mass),
                json!(cost),
                json!(mass * cost),
            ]);
        }
    }
    records
}
