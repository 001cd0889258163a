//! A set's diversity, for a person.

use std::io::{self, Write};

use serde_json::json;

use super::output::{Format, Records, estimate};
use crate::text::figure;
use crate::{Diversity, Nearest, NearestSet, Relation};

/// A list shows this many entries, and a group this many members, unless all are asked for.
const ENTRIES: usize = 10;
const MEMBERS: usize = 3;
/// Figures start in this column.
const NAME_WIDTH: usize = 24;

pub fn write(found: &Diversity, all: bool, out: &mut impl Write) -> io::Result<()> {
    let mut page = Page { found, all, out };
    page.line("instances", found.files.len())?;
    page.line("distinct structures", found.structures)?;
    if let Some(within) = &found.within {
        page.distance(
            "mean pairwise distance",
            found.mean_distance,
            found.estimated,
        )?;
        page.distance("largest distance", found.diameter, found.estimated)?;
        page.neighbors(within)?;
    }
    if let Some(against) = &found.against {
        writeln!(page.out, "\nAgainst the other set")?;
        page.line("its instances", against.instances)?;
        page.distance(
            "transport distance",
            Some(against.transport_distance),
            against.estimated,
        )?;
        page.distance(
            "between its halves",
            against.halves_distance,
            against.estimated,
        )?;
        page.neighbors(&against.across)?;
        for size in &against.likeness.sizes {
            let [ours, theirs] = [size.set, size.against].map(|of| {
                let [median, min, max] =
                    [of.median, of.min, of.max].map(|value| match size.measure {
                        "density" => figure(value),
                        _ => value.to_string(),
                    });
                format!("{median} ({min} to {max})")
            });
            page.line(
                &format!("median {}", size.measure),
                format_args!("{ours}, against {theirs}"),
            )?;
        }
        writeln!(page.out, "{}", against.verdict)?;

        let mut links = Vec::from_iter(&against.across.nearest);
        links.sort_by(|a, b| {
            a.relation
                .cmp(&b.relation)
                .then(b.distance.total_cmp(&a.distance))
        });
        for links in links.chunk_by(|a, b| a.relation == b.relation) {
            // Copies in the other set are leaks, so their lists are never shortened.
            let (title, whole) = match links[0].relation {
                Relation::Copy => ("With a copy in the other set", true),
                Relation::Possible => ("With a possible copy in the other set", true),
                Relation::Twin => (
                    "With the same structure in the other set, and no copy found",
                    false,
                ),
                Relation::Different => ("Farthest from the other set", false),
            };
            page.list(title, links, whole)?;
        }
    }
    let Some(within) = &found.within else {
        return Ok(());
    };
    for (relation, title) in [
        (Relation::Copy, "With a copy in this set"),
        (Relation::Possible, "With a possible copy in this set"),
    ] {
        let links = within
            .nearest
            .iter()
            .filter(|link| link.relation == relation);
        page.list(title, &Vec::from_iter(links), false)?;
    }
    page.groups()?;
    let outliers = found.outliers.iter().map(|&item| &within.nearest[item]);
    page.list("Outliers in this set", &Vec::from_iter(outliers), false)
}

struct Page<'a, W> {
    found: &'a Diversity,
    all: bool,
    out: &'a mut W,
}

impl<W: Write> Page<'_, W> {
    fn line(&mut self, name: &str, value: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.out, "{name:<NAME_WIDTH$}{value}")
    }

    fn distance(&mut self, name: &str, value: Option<f64>, estimated: bool) -> io::Result<()> {
        value.map_or(Ok(()), |value| self.line(name, estimate(value, estimated)))
    }

    fn neighbors(&mut self, set: &NearestSet) -> io::Result<()> {
        let of = &set.nearest_distance;
        let [min, q1, median, q3, max, mean] = [
            of.min,
            of.lower_quartile,
            of.median,
            of.upper_quartile,
            of.max,
            of.mean,
        ]
        .map(figure);
        self.line(
            "nearest neighbour",
            format_args!("min {min}, q1 {q1}, median {median}"),
        )?;
        self.line("", format_args!("q3 {q3}, max {max}, mean {mean}"))?;
        self.line("with a copy", set.copies)?;
        if set.possible > 0 {
            self.line("with a possible copy", set.possible)?;
        }
        self.line("with a twin, no copy", set.twins)
    }

    /// Some instances, each with its nearest neighbour.
    fn list(&mut self, title: &str, links: &[&Nearest], whole: bool) -> io::Result<()> {
        let shown = if whole {
            links
        } else {
            self.head(links, ENTRIES)
        };
        self.section(
            title,
            links.len(),
            shown.len(),
            Records::of(["file", "nearest", "distance"], shown),
        )
    }

    fn groups(&mut self) -> io::Result<()> {
        let groups = &self.found.groups;
        let shown = self.head(groups, ENTRIES);
        let mut records = Records::new(["group", "size", "file"]);
        for (group, number) in shown.iter().zip(1..) {
            let members = self.head(group, MEMBERS);
            let names = members.iter().map(|&item| self.found.files[item].clone());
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
