use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::options::PATHS;
use super::output::{Format, Records, print};
use super::session::Session;
use crate::Source;
use crate::copies::Relation;
use crate::text::{counted, printable};

/// Find copies and edited copies in a set, or leaks from another set
#[derive(Args)]
#[command(
    after_help = "A copy is the same model, up to names, order, the sign and scale of rows, bounds or slacks written \
out, and rounding in the 12th digit. What can be neither confirmed nor ruled out is possible. An edited copy shares most \
of its constraints with another instance.

Examples:
  milpdist duplicates instances/
  milpdist duplicates test/ --against train/ --check
  milpdist duplicates instances/ --unique > unique.txt"
)]
pub struct Duplicates {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Look for each instance in this set instead, such as a training set; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Exit with status 3 if there is a copy or a possible one; with =edited, also an edited one
    #[arg(long, value_enum, value_name = "WHAT", num_args = 0..=1, require_equals = true, default_missing_value = "copies", hide_possible_values = true)]
    check: Option<Check>,
    /// Print the instances without the copies instead, which other commands take as @FILE
    #[arg(long)]
    unique: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    Copies,
    Edited,
}

impl Duplicates {
    pub fn run(&self, session: &Session) -> Result<()> {
        let found = crate::duplicates(
            &Source::paths(&self.paths),
            &Source::paths(&self.against),
            session,
        )?;
        let [copies, possible, edited] =
            [Relation::Copy, Relation::Possible, Relation::Edited].map(|it| found.count(it));
        // Set the status before printing, which ends early if the pipe is closed, as by `head`.
        if self
            .check
            .is_some_and(|check| copies + possible > 0 || (check == Check::Edited && edited > 0))
        {
            session.fail_check();
        }
        print(session, |out| match self.format {
            format if self.unique => Records::write_list(&found.unique, format, out),
            Format::Table => self.write_groups(&found, out),
            format => Records::of(["file", "other", "relation", "shared"], &found.findings)
                .write(format, out),
        })?;
        let place = if self.against.is_empty() {
            ""
        } else {
            " in the other set"
        };
        session.say(format_args!(
            "{}: {copies} with a copy{place}, {possible} with a possible one, {edited} with an edited one",
            counted(found.instances, "instance"),
        ));
        Ok(())
    }

    fn write_groups(&self, found: &crate::Duplicates, out: &mut impl Write) -> io::Result<()> {
        if found.findings.is_empty() {
            return writeln!(out, "No copies found.");
        }
        let mut gap = "";
        let mut heading = |out: &mut dyn Write, title: &str| {
            writeln!(out, "{}{title}", std::mem::replace(&mut gap, "\n"))
        };
        let mut lists = vec![
            (
                Relation::Possible,
                "Possible copies, which could be neither confirmed nor ruled out",
                &["file", "other"][..],
            ),
            (
                Relation::Edited,
                "Edited copies, with the share of constraints in common",
                &["file", "other", "shared"],
            ),
        ];
        if self.against.is_empty() {
            for group in &found.groups {
                heading(out, &format!("{} copies of one model", group.len()))?;
                group
                    .iter()
                    .try_for_each(|name| writeln!(out, "  {}", printable(name)))?;
            }
        } else {
            lists.insert(
                0,
                (
                    Relation::Copy,
                    "Copies in the other set",
                    &["file", "other"],
                ),
            );
        }
        for (relation, title, columns) in lists {
            let findings = found
                .findings
                .iter()
                .filter(|finding| finding.relation == relation);
            let mut records = Records::of(columns.iter().copied(), findings).with_decimals(2);
            if !records.is_empty() {
                heading(out, title)?;
                records.write(Format::Table, out)?;
            }
        }
        Ok(())
    }
}
