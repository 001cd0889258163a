use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{PATHS, metric_kind};
use super::output::{Format, Out, Records, print};
use super::session::Session;
use crate::layout::{self, Row};
use crate::text::printable;
use crate::{Gloss, Glossary, MetricKind, Shown, Source};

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
    for (position, one) in shown.iter().enumerate() {
        let Shown {
            file,
            size,
            tag,
            form,
            glossary,
        } = one;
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
        if let Some(note) = glossary.as_ref().and_then(Glossary::note) {
            writeln!(out, "{note}")?;
        }
        writeln!(out, "fingerprint {}", form.fingerprint())?;
        write_form(
            &layout::rows(&form.outline(), usize::MAX),
            glossary.as_ref(),
            out,
        )?;
    }
    Ok(())
}

/// Each template, with the names behind it on the next line.
fn write_form(rows: &[Row], glossary: Option<&Glossary>, out: &mut Out<'_>) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.numbers.get(column))
            .map(String::len)
            .max()
    };
    let widths = Vec::from_iter((0..).map_while(width));
    for row in rows {
        let cells = row.numbers.iter().zip(&widths);
        let numbers: String = cells
            .map(|(number, width)| format!("{number:>width$}  "))
            .collect();
        writeln!(out, "{numbers}{}", row.words)?;
        if let Some(gloss) = row
            .place
            .and_then(|(table, line)| glossary?.get(table, line))
        {
            writeln!(
                out,
                "{:1$}  {2}",
                "",
                numbers.len(),
                printable(&gloss.to_string())
            )?;
        }
    }
    Ok(())
}

fn write_csv(shown: &[Shown], out: &mut Out<'_>) -> io::Result<()> {
    let mut records = Records::new(["file", "fingerprint", "part", "count", "template", "source"]);
    for Shown {
        file,
        form,
        glossary,
        ..
    } in shown
    {
        let (fingerprint, outline) = (form.fingerprint().to_string(), form.outline());
        let mut push = |part: &str, count: u64, template: String, gloss: Option<&Gloss>| {
            records.push([
                json!(file),
                json!(fingerprint),
                json!(part),
                json!(count),
                json!(template),
                json!(gloss.map(Gloss::to_string)),
            ]);
        };
        push("objective", 1, outline.objective.to_string(), None);
        for (number, table) in outline.tables.iter().enumerate() {
            for (place, line) in table.lines.iter().enumerate() {
                let gloss = glossary.as_ref().and_then(|it| it.get(number, place));
                push(table.member, line.count, line.to_string(), gloss);
            }
        }
        records.write(Format::Csv, out)?;
    }
    Ok(())
}
