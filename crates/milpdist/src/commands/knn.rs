use std::collections::HashSet;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_metric::{Collection, Entry, Form, Index, Inputs, Metric, Neighbors, Progress, Search};
use rayon::prelude::*;
use serde_json::json;

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records, printable};
use crate::session::Session;

const DEFAULT_K: usize = 10;

/// Queries are answered, and then printed, this many at a time.
const QUERIES_AT_ONCE: usize = 128;

/// Find the nearest known instances
#[derive(Args)]
#[command(after_help = "A query's own file is never its neighbour.

Examples:
  milpdist knn query.mps --in instances/ -k 5
  milpdist knn new/ --in library.idx --within 0 --format csv")]
pub struct Knn {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "QUERY")]
    queries: Vec<PathBuf>,
    /// Where to look; may be repeated. A single index is the fastest
    #[arg(long = "in", required = true, value_name = "PATH")]
    known: Vec<PathBuf>,
    /// How many neighbours [default: 10, or all that are --within R]
    #[arg(short, value_name = "N")]
    k: Option<NonZero<usize>>,
    /// Only neighbours at distance R or less
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    within: Option<f64>,
    /// Also list every instance that ties for the last place
    #[arg(long)]
    ties: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pub metric: MetricOptions,
}

impl Measuring for Knn {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let radius = self.within.unwrap_or(f64::INFINITY);
        ensure!(
            radius >= 0.0,
            "--within must be a number from 0 up, not {radius}"
        );
        let k = self.k.map_or(
            if self.within.is_some() {
                usize::MAX
            } else {
                DEFAULT_K
            },
            NonZero::get,
        );
        let search = Search::nearest(k).within(radius);

        // Content tells a query's own file from a namesake, in an index that has moved.
        let (inputs, indexed) = (
            Inputs::new(&self.queries),
            self.known.iter().any(Index::is_index_file),
        );
        let (queries, forms) = session.load::<F>(if indexed {
            inputs.with_content_hashes()
        } else {
            inputs
        })?;
        let known = match self.known.as_slice() {
            paths if paths == self.queries => Known::read(queries.clone(), &forms),
            [path] if Index::is_index_file(path) => Known::Indexed(Box::new(Index::open(path)?)),
            paths => session
                .load::<F>(Inputs::new(paths))
                .map(|(entries, forms)| Known::read(entries, &forms))?,
        };

        let mut printer = Printer::new(self.format);
        let mut cut_short = Vec::new();
        let bar = session.progress("searching");
        bar.start(queries.len() as u64);
        Destination::STANDARD_OUTPUT.write(|out| {
            for (queries, forms) in queries
                .chunks(QUERIES_AT_ONCE)
                .zip(forms.chunks(QUERIES_AT_ONCE))
            {
                let answer = |(query, form)| {
                    known
                        .nearest(metric, query, form, search)
                        .inspect(|_| bar.advance(1))
                };
                let answers: Vec<Neighbors> = queries
                    .par_iter()
                    .zip(forms)
                    .map(answer)
                    .collect::<Result<_>>()?;
                bar.suspend(|| {
                    for (query, Neighbors { mut nearest, tied }) in queries.iter().zip(answers) {
                        if self.ties {
                            nearest.extend(tied);
                        } else if !tied.is_empty() {
                            cut_short.push(tied.len());
                        }
                        let found = nearest
                            .iter()
                            .map(|found| Ok((known.entry(found.index)?, found.distance)));
                        printer.print(query, found.collect::<Result<_>>()?, out)?;
                    }
                    anyhow::Ok(out.flush()?)
                })?;
            }
            Ok(())
        })?;
        drop(bar);

        let (more, queries_cut) = (cut_short.iter().sum::<usize>(), cut_short.len());
        let tie = if more == 1 {
            "instance ties"
        } else {
            "instances tie"
        };
        let scope = if queries.len() == 1 {
            String::new()
        } else {
            format!(", in {queries_cut} of {} queries", queries.len())
        };
        if more > 0 {
            session.note(format_args!(
                "note: {more} more {tie} for the last place{scope}; --ties lists them"
            ));
        }
        Ok(())
    }
}

/// The instances to search.
enum Known<F> {
    Indexed(Box<Index>),
    Read(Vec<Entry>, Box<Collection<F>>),
}

impl<F: Form> Known<F> {
    /// An instance that the paths give twice counts once.
    fn read(entries: Vec<Entry>, forms: &[F]) -> Self {
        let mut seen = HashSet::new();
        let distinct = entries.into_iter().zip(forms).filter(|(entry, form)| {
            let origin = entry.file().unwrap_or(entry.name.as_ref());
            seen.insert((origin.to_owned(), entry.size, form.fingerprint()))
        });
        let (entries, forms): (Vec<_>, Vec<_>) = distinct.unzip();
        Self::Read(entries, Box::new(Collection::new(forms)))
    }

    fn entry(&self, position: usize) -> Result<Entry> {
        Ok(match self {
            Self::Indexed(index) => index.entry(position)?,
            Self::Read(entries, _) => entries[position].clone(),
        })
    }

    fn nearest(
        &self,
        metric: &Metric,
        query: &Entry,
        form: &F,
        search: Search<'_>,
    ) -> Result<Neighbors> {
        let is_own = |entry: Entry| entry == *query || entry.is_same_file(query);
        // An entry that cannot be read is kept, and reported when it is printed.
        let is_other = |position: usize| !self.entry(position).is_ok_and(is_own);
        let search = search.filter(&is_other);
        Ok(match self {
            Self::Indexed(index) => index.nearest(metric, form, &search)?,
            Self::Read(_, collection) => collection.nearest(metric, form, &search),
        })
    }
}

struct Printer {
    format: Format,
    records: Records,
    started: bool,
}

impl Printer {
    fn new(format: Format) -> Self {
        let columns = [
            "query", "rank", "neighbor", "distance", "rows", "columns", "nonzeros", "tag",
        ];
        Self {
            format,
            records: Records::new(columns),
            started: false,
        }
    }

    /// In a table, the query is a heading instead of a column.
    fn print(
        &mut self,
        query: &Entry,
        found: Vec<(Entry, f64)>,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        let in_table = self.format == Format::Table;
        if in_table {
            let gap = if std::mem::replace(&mut self.started, true) {
                "\n"
            } else {
                ""
            };
            writeln!(
                out,
                "{gap}{}{}",
                printable(&query.name),
                if found.is_empty() {
                    "\nno neighbours"
                } else {
                    ""
                }
            )?;
        }
        for (
            (
                Entry {
                    name, size, tag, ..
                },
                distance,
            ),
            rank,
        ) in found.into_iter().zip(1..)
        {
            let query = json!((!in_table).then_some(&query.name));
            let size = [size.rows, size.columns, size.nonzeros].map(|count| json!(count));
            self.records.push(
                [query, json!(rank), json!(name), json!(distance)]
                    .into_iter()
                    .chain(size)
                    .chain([json!(tag)]),
            );
        }
        self.records.write(self.format, out)
    }
}
