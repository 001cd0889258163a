use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{MetricOptions, PATHS, radius};
use super::output::{Destination, Format, Records};
use super::session::Session;
use crate::text::printable;
use crate::{Answer, KnnSettings, Neighbor, Source};

/// Find the nearest known instances
#[derive(Args)]
#[command(
    after_help = "A query is left out of its own answer when the queries are the searched set, or when it lies in a searched \
folder, archive or index under its own path.

Examples:
  milpdist knn query.mps --in instances/ -k 5
  milpdist knn new/ --in library.idx --within 0 --format csv"
)]
pub struct Knn {
    #[arg(help = PATHS, required = true, value_name = "QUERY")]
    queries: Vec<PathBuf>,
    /// Where to look; may be repeated. A single index is the fastest
    #[arg(long = "in", required = true, value_name = "PATH")]
    known: Vec<PathBuf>,
    /// How many neighbours [default: 10, or all that are --within R]
    #[arg(short, value_name = "N")]
    k: Option<NonZero<usize>>,
    /// Only neighbours at distance R or less
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = radius)]
    within: Option<f64>,
    /// Also list every instance that ties for the last place
    #[arg(long)]
    ties: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Knn {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = KnnSettings {
            metric: self.metric.choice(),
            k: self.k,
            within: self.within,
            ties: self.ties,
        };
        let (queries, known) = (Source::paths(&self.queries), Source::paths(&self.known));
        let mut printer = Printer::new(self.format);
        Destination::STANDARD_OUTPUT.write(session, |out| {
            let sink = |answers: Vec<Answer>| {
                session.bar.suspend(|| {
                    answers
                        .into_iter()
                        .try_for_each(|answer| printer.print(answer, out))?;
                    out.flush()
                })
            };
            Ok(crate::knn_each(&queries, &known, &settings, session, sink)?)
        })?;

        let Printer {
            queries,
            queries_cut,
            tied,
            ..
        } = printer;
        if tied > 0 {
            let tie = if tied == 1 {
                "instance ties"
            } else {
                "instances tie"
            };
            let scope = if queries == 1 {
                String::new()
            } else {
                format!(", in {queries_cut} of {queries} queries")
            };
            session.say(format_args!(
                "note: {tied} more {tie} for the last place{scope}; --ties lists them"
            ));
        }
        Ok(())
    }
}

struct Printer {
    format: Format,
    records: Records,
    /// The answers so far, those that left out ties, and the instances that they left out.
    queries: usize,
    queries_cut: usize,
    tied: usize,
}

impl Printer {
    fn new(format: Format) -> Self {
        let columns = [
            "query", "rank", "neighbor", "distance", "rows", "columns", "nonzeros", "tag",
        ];
        Self {
            format,
            records: Records::new(columns),
            queries: 0,
            queries_cut: 0,
            tied: 0,
        }
    }

    /// In a table, the query is a heading instead of a column.
    fn print(&mut self, answer: Answer, out: &mut impl Write) -> io::Result<()> {
        let in_table = self.format == Format::Table;
        if in_table {
            let gap = if self.queries == 0 { "" } else { "\n" };
            let none = if answer.neighbors.is_empty() {
                "\nno neighbours"
            } else {
                ""
            };
            writeln!(out, "{gap}{}{none}", printable(&answer.query))?;
        }
        self.queries += 1;
        self.queries_cut += usize::from(answer.tied > 0);
        self.tied += answer.tied;
        for Neighbor {
            rank,
            neighbor,
            distance,
            size,
            tag,
        } in answer.neighbors
        {
            self.records.push([
                json!((!in_table).then_some(&answer.query)),
                rank.into(),
                neighbor.into(),
                distance.into(),
                size.rows.into(),
                size.columns.into(),
                size.nonzeros.into(),
                tag.into(),
            ]);
        }
        self.records.write(self.format, out)
    }
}
