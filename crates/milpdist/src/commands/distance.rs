use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use milp_metric::{Explanation, Form, Inputs, Match, Metric};
use serde_json::{Value, json};

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records};
use crate::session::Session;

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
    pub metric: MetricOptions,
}

impl Measuring for Distance {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let read = |path: &PathBuf| Inputs::new([path]).forms::<F>(&());
        let (a, b) = rayon::join(|| read(&self.a), || read(&self.b));
        for (path, count) in [(&self.a, a.len()), (&self.b, b.len())] {
            if count != 1 {
                bail!(
                    "{} stands for {count} instances, not one; `matrix` and `knn` compare sets",
                    path.display()
                );
            }
        }
        let (entries, forms) = session.keep(a.into_iter().chain(b).collect())?;
        let ([name_a, name_b], [a, b]) = (entries.as_slice(), forms.as_slice()) else {
            // The one that could not be read has been reported.
            return Ok(());
        };
        let names = [&name_a.name, &name_b.name];

        Destination::STANDARD_OUTPUT.write(|out| {
            match (self.explain, self.format) {
                (false, Format::Table) => writeln!(out, "{}", json!(metric.distance(a, b))),
                (false, format) => {
                    let mut records = Records::new(["a", "b", "distance"]);
                    records.push([
                        json!(names[0]),
                        json!(names[1]),
                        json!(metric.distance(a, b)),
                    ]);
                    records.write(format, out)
                }
                (true, Format::Table) => write_for_people(&metric.explain(a, b), out),
                (true, Format::Csv) => as_records(&metric.explain(a, b)).write(Format::Csv, out),
                (true, Format::Json) => writeln!(out, "{}", as_json(names, &metric.explain(a, b))),
            }?;
            Ok(())
        })
    }
}

fn write_for_people(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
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

fn as_records(explanation: &Explanation) -> Records {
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

fn as_json([a, b]: [&String; 2], explanation: &Explanation) -> Value {
    let parts = explanation.parts.iter().map(|part| {
        let matches = (part.matches.iter())
            .map(|step| json!({ "from": step.from, "to": step.to, "mass": step.mass, "cost": step.cost }));
        json!({ "part": part.name, "cost": part.cost, "matches": matches.collect::<Value>() })
    });
    json!({ "a": a, "b": b, "distance": explanation.distance, "parts": parts.collect::<Value>() })
}
