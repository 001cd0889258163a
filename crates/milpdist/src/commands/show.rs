use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use milp_metric::normal::{ExtendedForm, Family, NormalForm, TermCounts};
use milp_metric::{Entry, Form, Inputs};
use serde_json::{Map, Value, json};

use crate::options::Kind;
use crate::output::{Destination, Format, Records, printable};
use crate::session::Session;

/// Show normal forms, laid out like Table 1 of the paper
#[derive(Args)]
#[command(
    after_help = "Examples:\n  milpdist show model.mps.gz\n  milpdist show instances/ --format json"
)]
pub struct Show {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Whose form to show
    #[arg(long, value_enum, default_value_t)]
    metric: Kind,
}

impl Show {
    pub fn run(&self, session: &Session) -> Result<()> {
        match self.metric {
            Kind::Paper => self.show::<NormalForm>(session),
            Kind::Extended => self.show::<ExtendedForm>(session),
        }
    }

    fn show<F: Shown>(&self, session: &Session) -> Result<()> {
        let (entries, forms) = session.load::<F>(Inputs::new(&self.paths))?;
        let mut records = Records::new(["file", "fingerprint", "part", "count", "template"]);
        Destination::STANDARD_OUTPUT.write(|out| {
            for (
                position,
                (
                    Entry {
                        name, size, tag, ..
                    },
                    form,
                ),
            ) in entries.iter().zip(&forms).enumerate()
            {
                let fingerprint = form.fingerprint().to_string();
                match self.format {
                    Format::Table => {
                        writeln!(
                            out,
                            "{}{}",
                            if position == 0 { "" } else { "\n" },
                            printable(name)
                        )?;
                        writeln!(
                            out,
                            "{} rows, {} columns, {} nonzeros",
                            size.rows, size.columns, size.nonzeros
                        )?;
                        tag.iter()
                            .try_for_each(|tag| writeln!(out, "tag {}", printable(tag)))?;
                        writeln!(out, "fingerprint {fingerprint}\n{form}")?;
                    }
                    Format::Csv => {
                        for (part, count, template) in Shown::lines(form) {
                            records.push([
                                json!(name),
                                json!(fingerprint),
                                json!(part),
                                json!(count),
                                json!(template),
                            ]);
                        }
                        records.write(Format::Csv, out)?;
                    }
                    Format::Json => {
                        let head = [
                            ("file", json!(name)),
                            ("fingerprint", json!(fingerprint)),
                            ("size", json!(size)),
                        ];
                        let fields = head
                            .into_iter()
                            .chain(tag.iter().map(|tag| ("tag", json!(tag))));
                        writeln!(out, "{}", fields.chain(form.fields()).collect::<Value>())?;
                    }
                }
            }
            Ok(())
        })
    }
}

/// A form in the formats for programs.
trait Shown: Form {
    /// Its JSON fields.
    fn fields(&self) -> Vec<(&'static str, Value)>;

    /// Its CSV lines: the part, the count and the template in words.
    fn lines(&self) -> Vec<(&'static str, u64, String)>;
}

impl Shown for NormalForm {
    fn fields(&self) -> Vec<(&'static str, Value)> {
        let constraints = self.constraints().iter().map(|(template, count)| {
            json!({ "count": count, "terms": terms(template.terms), "rhs": template.rhs.to_string() })
        });
        vec![
            ("objective", terms(self.objective())),
            ("constraints", constraints.collect()),
        ]
    }

    fn lines(&self) -> Vec<(&'static str, u64, String)> {
        let constraints = self
            .constraints()
            .iter()
            .map(|(template, count)| ("constraint", *count, template.to_string()));
        [("objective", 1, self.objective().to_string())]
            .into_iter()
            .chain(constraints)
            .collect()
    }
}

impl Shown for ExtendedForm {
    fn fields(&self) -> Vec<(&'static str, Value)> {
        let constraints = self.rows().iter().map(
            |&Family {
                 kind,
                 members,
                 nonzeros,
             }| {
                json!({
                    "count": members,
                    "nonzeros": nonzeros,
                    "terms": terms(kind.terms.into()),
                    "rhs": kind.rhs.to_string(),
                    "length": kind.length.to_string(),
                    "signs": kind.signs.to_string(),
                    "weighted": kind.weighted,
                    "costed": kind.costed.to_string(),
                })
            },
        );
        let variables = self.columns().iter().map(
            |&Family {
                 kind,
                 members,
                 nonzeros,
             }| {
                let uses = kind.occurrences().map(
                    |(weight, rhs)| json!({ "weight": weight.to_string(), "rhs": rhs.to_string() }),
                );
                json!({
                    "count": members,
                    "nonzeros": nonzeros,
                    "uses": uses.collect::<Value>(),
                    "class": kind.class.to_string(),
                    "cost": kind.cost.to_string(),
                })
            },
        );
        vec![
            ("objective", terms(self.objective())),
            ("constraints", constraints.collect()),
            ("variables", variables.collect()),
        ]
    }

    fn lines(&self) -> Vec<(&'static str, u64, String)> {
        let constraints = self
            .rows()
            .iter()
            .map(|row| ("constraint", row.members, row.to_string()));
        let variables = self
            .columns()
            .iter()
            .map(|column| ("variable", column.members, column.to_string()));
        let objective = ("objective", 1, self.objective().to_string());
        [objective]
            .into_iter()
            .chain(constraints)
            .chain(variables)
            .collect()
    }
}

/// The counts that are not zero, under keys such as `-1*B`.
fn terms(counts: TermCounts) -> Value {
    let fields = counts
        .iter()
        .map(|(weight, variable, count)| (format!("{weight}*{variable}"), json!(count)));
    fields.collect::<Map<_, _>>().into()
}
