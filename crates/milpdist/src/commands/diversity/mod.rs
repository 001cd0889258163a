mod text;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use milp_metric::{Entry, Form, Inputs, Metric};
use milp_space::{Comparison, Neighbor, Summary};
use serde_json::{Value, json};

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records};
use crate::session::Session;
use crate::set::Set;

/// Measure how varied a set is, and how far it is from another
#[derive(Args)]
#[command(
    after_help = "Twins are instances at distance zero: they have the same structure. Copies also have the same numbers, \
whatever their names and order.

Examples:
  milpdist diversity instances/
  milpdist diversity test/ --against train/
  milpdist diversity test/ --against train/ --format csv"
)]
pub struct Diversity {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Another set to compare with; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// In the table, print long lists whole
    #[arg(long)]
    all: bool,
    /// How to print: CSV has a row for each instance, and JSON one object with everything
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pub metric: MetricOptions,
}

impl Measuring for Diversity {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let load = |paths: &[PathBuf]| {
            let (entries, forms) = session.load::<F>(Inputs::new(paths).with_content_hashes())?;
            anyhow::Ok((entries, Set::new(&forms)))
        };
        let (entries, set) = load(&self.paths)?;
        let other = (!self.against.is_empty())
            .then(|| load(&self.against))
            .transpose()?;
        // One matrix at a time is in memory.
        let against = match &other {
            Some((others, other_set)) => {
                let comparison = set.compare(other_set, metric, session)?;
                Some(Against {
                    size: others.len(),
                    links: links(&entries, others, &comparison.nearest, false),
                    comparison,
                })
            }
            None => None,
        };
        let space = set.space(metric, session)?;
        let within = space.diversity();
        let links = within.as_ref().map_or(Vec::new(), |within| {
            links(&entries, &entries, &within.nearest, true)
        });
        let findings = Findings {
            entries: &entries,
            structures: space.points(),
            within,
            links,
            against,
        };

        Destination::STANDARD_OUTPUT.write(|out| match self.format {
            Format::Table => Ok(text::write(&findings, self.all, out)?),
            Format::Csv => Ok(findings.records().write(Format::Csv, out)?),
            Format::Json => Ok(writeln!(out, "{}", findings.json())?),
        })
    }
}

/// Everything that the command has found.
struct Findings<'a> {
    entries: &'a [Entry],
    structures: usize,
    /// `None`, and no `links`, for a set of one.
    within: Option<milp_space::Diversity>,
    links: Vec<Link<'a>>,
    against: Option<Against<'a>>,
}

struct Against<'a> {
    size: usize,
    comparison: Comparison,
    links: Vec<Link<'a>>,
}

/// An instance's nearest neighbour.
struct Link<'a> {
    name: &'a str,
    distance: f64,
    relation: Relation,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Copy,
    Twin,
    Different,
}

/// Each entry's `nearest` among `others`, which are the entries themselves if `within`. Of its twins, a copy is preferred.
fn links<'a>(
    entries: &[Entry],
    others: &'a [Entry],
    nearest: &[Neighbor],
    within: bool,
) -> Vec<Link<'a>> {
    let mut by_content: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, content) in others
        .iter()
        .enumerate()
        .filter_map(|(place, other)| Some((place, other.content?)))
    {
        by_content.entry(content).or_default().push(place);
    }
    let link = |(item, (entry, nearest)): (usize, (&Entry, &Neighbor))| {
        let copies = entry.content.and_then(|content| by_content.get(&content));
        let (other, relation) = match copies
            .into_iter()
            .flatten()
            .find(|&&other| !within || other != item)
        {
            _ if nearest.distance > 0.0 => (nearest.item, Relation::Different),
            Some(&copy) => (copy, Relation::Copy),
            None => (nearest.item, Relation::Twin),
        };
        Link {
            name: &others[other].name,
            distance: nearest.distance,
            relation,
        }
    };
    entries.iter().zip(nearest).enumerate().map(link).collect()
}

fn count(links: &[Link], relation: Relation) -> usize {
    links
        .iter()
        .filter(|link| link.relation == relation)
        .count()
}

impl Link<'_> {
    fn cells(&self) -> [Value; 3] {
        let relation = match self.relation {
            Relation::Copy => "copy",
            Relation::Twin => "twin",
            Relation::Different => "different",
        };
        [json!(self.name), json!(self.distance), json!(relation)]
    }
}

impl Findings<'_> {
    fn groups(&self) -> &[Vec<usize>] {
        self.within.as_ref().map_or(&[], |within| &within.groups)
    }

    fn outliers(&self) -> &[usize] {
        self.within.as_ref().map_or(&[], |within| &within.outliers)
    }

    /// A row for each instance.
    fn records(&self) -> Records {
        let columns = [
            "file", "group", "outlier", "nearest", "distance", "relation",
        ];
        let more = self
            .against
            .iter()
            .flat_map(|_| ["against_nearest", "against_distance", "against_relation"]);
        let mut records = Records::new(columns.into_iter().chain(more));
        let mut marks = vec![(None, false); self.entries.len()];
        for (group, number) in self.groups().iter().zip(1..) {
            group.iter().for_each(|&item| marks[item].0 = Some(number));
        }
        self.outliers()
            .iter()
            .for_each(|&item| marks[item].1 = true);
        for (item, (entry, (group, outlier))) in self.entries.iter().zip(marks).enumerate() {
            let within = self.links.get(item).map(Link::cells).unwrap_or_default();
            let against = self
                .against
                .iter()
                .flat_map(|against| against.links[item].cells());
            records.push(
                [json!(entry.name), json!(group), json!(outlier)]
                    .into_iter()
                    .chain(within)
                    .chain(against),
            );
        }
        records
    }

    fn json(&self) -> Value {
        let names = |items: &[usize]| {
            Value::from_iter(items.iter().map(|&item| self.entries[item].name.as_str()))
        };
        let summary = |summary: &Summary| Value::from_iter(statistics(summary));
        let nearest = |links: &[Link]| {
            Value::from_iter(self.entries.iter().zip(links).map(|(entry, link)| {
                let [nearest, distance, relation] = link.cells();
                json!({"file": entry.name, "nearest": nearest, "distance": distance, "relation": relation})
            }))
        };
        let within = self.within.as_ref();
        json!({
            "instances": self.entries.len(),
            "structures": self.structures,
            "mean_distance": within.map(|within| within.mean_distance),
            "diameter": within.map(|within| within.diameter),
            "nearest_distance": within.map(|within| summary(&within.nearest_summary)),
            "copies": count(&self.links, Relation::Copy),
            "twins": count(&self.links, Relation::Twin),
            "groups": Value::from_iter(self.groups().iter().map(|group| names(group))),
            "outliers": names(self.outliers()),
            "nearest": nearest(&self.links),
            "against": self.against.as_ref().map(|against| json!({
                "instances": against.size,
                "transport_distance": against.comparison.transport,
                "nearest_distance": summary(&against.comparison.nearest_summary),
                "copies": count(&against.links, Relation::Copy),
                "twins": count(&against.links, Relation::Twin),
                "nearest": nearest(&against.links),
            })),
        })
    }
}

fn statistics(summary: &Summary) -> [(&'static str, f64); 6] {
    [
        ("min", summary.min),
        ("q1", summary.lower_quartile),
        ("median", summary.median),
        ("q3", summary.upper_quartile),
        ("max", summary.max),
        ("mean", summary.mean),
    ]
}
