use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use milp_metric::Match;
use serde_json::json;

use super::options::MetricOptions;
use super::output::{Format, Records, print};
use super::session::Session;
use crate::text::{figure, printable};
use crate::{Explanation, Gloss, NamedMatch};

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
                Format::Table => write_for_people(&found, out),
                Format::Csv => as_records(&found).write(Format::Csv, out),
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

/// Matches that cost nothing are left out, and at distance zero so are the differences.
fn write_for_people(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let Explanation {
        pair,
        parts,
        differences,
        notes,
    } = explanation;
    writeln!(out, "{}", json!(pair.distance))?;
    if pair.distance == 0.0 {
        writeln!(out, "\nThe metric sees no difference.")?;
    } else if !differences.is_empty() {
        writeln!(out, "\nwhat differs, from A to B")?;
        for difference in differences {
            writeln!(out, "  {}", printable(&difference.to_string()))?;
        }
    }
    for part in parts.iter().filter(|part| part.cost > 0.0) {
        writeln!(out, "\n{}: {}", part.part, figure(part.cost))?;
        for NamedMatch {
            step,
            from_source,
            to_source,
        } in &part.matches
        {
            let Match {
                from,
                to,
                mass,
                cost,
            } = step;
            if mass * cost > 0.0 {
                let [added, mass, cost] = [mass * cost, *mass, *cost].map(figure);
                writeln!(out, "  {added} = mass {mass} × cost {cost}")?;
                write_end("A", from, from_source, out)?;
                write_end("B", to, to_source, out)?;
            }
        }
    }
    for (note, gap) in notes.iter().zip(["\n", ""]) {
        writeln!(out, "{gap}{}", printable(note))?;
    }
    Ok(())
}

fn write_end(
    side: &str,
    template: &Option<String>,
    gloss: &Option<Gloss>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(
        out,
        "    {side}: {}",
        template.as_deref().unwrap_or("nothing")
    )?;
    gloss
        .iter()
        .try_for_each(|gloss| writeln!(out, "       {}", printable(&gloss.to_string())))
}

fn as_records(explanation: &Explanation) -> Records {
    let mut records = Records::new([
        "part",
        "from",
        "to",
        "mass",
        "cost",
        "contribution",
        "from_source",
        "to_source",
    ]);
    for part in &explanation.parts {
        for NamedMatch {
            step,
            from_source,
            to_source,
        } in &part.matches
        {
            let [from_source, to_source] =
                [from_source, to_source].map(|gloss| json!(gloss.as_ref().map(Gloss::to_string)));
            records.push([
                json!(part.part),
                json!(step.from),
                json!(step.to),
                json!(step.mass),
                json!(step.cost),
                json!(step.mass * step.cost),
                from_source,
                to_source,
            ]);
        }
    }
    records
}
