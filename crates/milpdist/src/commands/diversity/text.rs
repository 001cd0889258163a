//! The findings, for a person.

use std::io::{self, Write};

use milp_space::Summary;
use serde_json::json;

use super::{Findings, Link, Relation, count, statistics};
use crate::output::{Format, Records, rounded};

/// A list shows this many entries, and a group this many members, unless all are asked for.
const ENTRIES: usize = 10;
const MEMBERS: usize = 3;

pub fn write(findings: &Findings, all: bool, out: &mut impl Write) -> io::Result<()> {
    let mut page = Page { findings, all, out };
    page.figure("instances", findings.entries.len())?;
    page.figure("distinct structures", findings.structures)?;
    if let Some(within) = &findings.within {
        page.figure("mean pairwise distance", json!(within.mean_distance))?;
        page.figure("largest distance", json!(within.diameter))?;
        page.neighbors(&within.nearest_summary, &findings.links)?;
    }
    if let Some(against) = &findings.against {
        writeln!(page.out, "\nAgainst the other set")?;
        page.figure("its instances", against.size)?;
        page.figure("transport distance", json!(against.comparison.transport))?;
        page.neighbors(&against.comparison.nearest_summary, &against.links)?;

        let links = &against.links;
        let mut order = Vec::from_iter(0..links.len());
        order.sort_by(|&a, &b| {
            links[a]
                .relation
                .cmp(&links[b].relation)
                .then(links[b].distance.total_cmp(&links[a].distance))
        });
        for items in order.chunk_by(|&a, &b| links[a].relation == links[b].relation) {
            // A leak is never left out.
            let (title, whole) = match links[items[0]].relation {
                Relation::Copy => ("With a copy in the other set", true),
                Relation::Twin => (
                    "With the same structure in the other set, but other numbers",
                    false,
                ),
                Relation::Different => ("Farthest from the other set", false),
            };
            page.list(title, items, links, whole)?;
        }
    }
    let copied =
        (0..findings.links.len()).filter(|&item| findings.links[item].relation == Relation::Copy);
    page.list(
        "With a copy in this set",
        &Vec::from_iter(copied),
        &findings.links,
        false,
    )?;
    page.groups()?;
    page.list(
        "Outliers in this set",
        findings.outliers(),
        &findings.links,
        false,
    )
}

struct Page<'a, W> {
    findings: &'a Findings<'a>,
    all: bool,
    out: &'a mut W,
}

impl<W: Write> Page<'_, W> {
    fn figure(&mut self, name: &str, value: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.out, "{name:<24}{value}")
    }

    fn neighbors(&mut self, summary: &Summary, links: &[Link]) -> io::Result<()> {
        let statistics =
            statistics(summary).map(|(name, value)| format!("{name} {}", rounded(value, 4)));
        self.figure("nearest neighbour", statistics[..3].join(", "))?;
        self.figure("", statistics[3..].join(", "))?;
        self.figure("with a copy", count(links, Relation::Copy))?;
        self.figure("with a twin, no copy", count(links, Relation::Twin))
    }

    /// Some instances, each with its nearest neighbour.
    fn list(
        &mut self,
        title: &str,
        items: &[usize],
        links: &[Link],
        whole: bool,
    ) -> io::Result<()> {
        let mut records = Records::new(["file", "nearest", "distance"]);
        let shown = if whole {
            items
        } else {
            self.head(items, ENTRIES)
        };
        for &item in shown {
            records.push([
                json!(self.findings.entries[item].name),
                json!(links[item].name),
                json!(links[item].distance),
            ]);
        }
        self.section(title, items.len(), shown.len(), records)
    }

    fn groups(&mut self) -> io::Result<()> {
        let groups = self.findings.groups();
        let shown = self.head(groups, ENTRIES);
        let mut records = Records::new(["group", "size", "file"]);
        for (group, number) in shown.iter().zip(1..) {
            let members = self.head(group, MEMBERS);
            let names = members
                .iter()
                .map(|&item| self.findings.entries[item].name.clone());
            let more = (members.len() < group.len())
                .then(|| format!("and {} more", group.len() - members.len()));
            for (line, name) in names.chain(more).enumerate() {
                records.push([
                    json!((line == 0).then_some(number)),
                    json!((line == 0).then_some(group.len())),
                    json!(name),
                ]);
            }
        }
        self.section(
            "Groups of identical structure in this set",
            groups.len(),
            shown.len(),
            records,
        )
    }

    fn head<'t, T>(&self, entries: &'t [T], limit: usize) -> &'t [T] {
        if self.all {
            entries
        } else {
            &entries[..entries.len().min(limit)]
        }
    }

    fn section(
        &mut self,
        title: &str,
        total: usize,
        shown: usize,
        mut records: Records,
    ) -> io::Result<()> {
        match total {
            0 => return Ok(()),
            _ if shown == total => writeln!(self.out, "\n{title} ({total})")?,
            _ => writeln!(self.out, "\n{title} ({shown} of {total}; see --all)")?,
        }
        records.write(Format::Table, self.out)
    }
}
