use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{PATHS, metric_kind};
use super::output::{Format, Out, Records, print};
use super::session::Session;
use crate::text::printable;
use crate::{MetricKind, Shown, Source};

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
            Format::Table => write_tables(&shown, out),
            Format::Csv => write_csv(&shown, out),
            Format::Json => shown
                .iter()
                .try_for_each(|one| writeln!(out, "{}", json!(one))),
        })
    }
}

fn write_tables(shown: &[Shown], out: &mut Out<'_>) -> io::Result<()> {
    for (
        position,
        Shown {
            file,
            size,
            tag,
            form,
        },
    ) in shown.iter().enumerate()
    {
        writeln!(
            out,
            "{}{}",
            if position == 0 { "" } else { "\n" },
            printable(file)
        )?;
        writeln!(
            out,
            "{} rows, {} columns, {} nonzeros",
            size.rows, size.columns, size.nonzeros
        )?;
        if let Some(tag) = tag {
            writeln!(out, "tag {}", printable(tag))?;
        }
        writeln!(out, "fingerprint {}\n{form}", form.fingerprint())?;
    }
    Ok(())
}

fn write_csv(shown: &[Shown], out: &mut Out<'_>) -> io::Result<()> {
    let mut records = Records::new(["file", "fingerprint", "part", "count", "template"]);
    for Shown { file, form, .. } in shown {
        let (fingerprint, outline) = (form.fingerprint().to_string(), form.outline());
        let mut push = |part: &str, count: u64, template: String| {
            records.push([
                json!(file),
                json!(fingerprint),
                json!(part),
                json!(count),
                json!(template),
            ]);
        };
        push("objective", 1, outline.objective.to_string());
        for table in &outline.tables {
            table
                .lines
                .iter()
                .for_each(|line| push(table.member, line.count, line.to_string()));
        }
        records.write(Format::Csv, out)?;
    }
    Ok(())
}
