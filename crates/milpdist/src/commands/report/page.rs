//! The page: its markup, style and script, around its data as JSON.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use milp_metric::{Entry, Form};
use milp_space::{Clustering, Map, Space};
use serde::Serialize;

use super::labels::Labels;
use crate::commands::cluster::Account;

const MARKUP: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("shared.js"),
    include_str!("map.js"),
    include_str!("heat.js"),
    include_str!("panels.js")
);

/// How many other structures are listed for an instance.
const NEIGHBORS: usize = 10;

/// The most cells on a side of the heat map.
const HEAT_SIDE: usize = 700;

pub struct Page<'a, F> {
    pub entries: &'a [Entry],
    pub forms: &'a [F],
    pub labels: &'a Labels,
    /// The metric, in words.
    pub metric: String,
    pub space: &'a Space,
    pub clustering: &'a Clustering,
    pub account: &'a Account,
    pub map: &'a Map,
    /// The map as CSV.
    pub coordinates: &'a str,
}

/// What the script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    metric: &'a str,
    choice: &'a str,
    loss: f64,
    silhouette: f64,
    stress: f64,
    diameter: f64,
    labels: Vec<&'a str>,
    labels_given: bool,
    medoids: &'a [usize],
    instances: Vec<Instance<'a>>,
    points: Vec<Point>,
    /// The lines of each form, each as two places in `texts`: its numbers and its template.
    forms: Vec<Vec<usize>>,
    texts: Vec<String>,
    heat: Heat,
    coordinates: &'a str,
}

#[derive(Serialize)]
struct Instance<'a> {
    name: &'a str,
    cluster: usize,
    label: Option<usize>,
    form: usize,
    size: [u64; 3],
    /// A number that copies share.
    content: Option<usize>,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    twins: Vec<usize>,
    nearest: Vec<(usize, f64)>,
}

#[derive(Serialize)]
struct Heat {
    order: Vec<usize>,
    side: usize,
    /// Each cell's distance, where 255 is the diameter.
    shades: Vec<u8>,
}

impl<F: Form> Page<'_, F> {
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let markup = MARKUP
            .replace("{{style}}", STYLE)
            .replace("{{script}}", SCRIPT);
        let (before, after) = markup
            .split_once("{{data}}")
            .context("the page has no place for its data")?;
        // With no `<` in it, no name can end the script element or open a comment.
        let data = serde_json::to_string(&self.data()?)?.replace('<', "\\u003c");
        Ok(write!(out, "{before}{data}{after}")?)
    }

    fn data(&self) -> Result<Data<'_>> {
        let labels = Vec::from_iter(BTreeSet::from_iter(
            self.labels.of.iter().flatten().map(String::as_str),
        ));
        // The page holds each distinct one of these once.
        let (mut forms, mut texts, mut contents) =
            (IndexSet::new(), IndexSet::new(), IndexSet::new());
        let instances =
            self.entries
                .iter()
                .zip(self.forms)
                .enumerate()
                .map(|(item, (entry, form))| {
                    let text = form.to_string();
                    let parts = text.lines().flat_map(|line| {
                        <[&str; 2]>::from(line.rsplit_once("  ").unwrap_or(("", line)))
                    });
                    Instance {
                        name: &entry.name,
                        cluster: self.clustering.labels[item],
                        label: self.labels.of[item]
                            .as_deref()
                            .and_then(|label| labels.binary_search(&label).ok()),
                        form: forms
                            .insert_full(
                                parts
                                    .map(|part| texts.insert_full(part.to_owned()).0)
                                    .collect(),
                            )
                            .0,
                        size: [entry.size.rows, entry.size.columns, entry.size.nonzeros],
                        content: entry.content.map(|content| contents.insert_full(content).0),
                    }
                });
        let instances = instances.collect();
        let points = self
            .space
            .neighborhoods(NEIGHBORS)
            .into_iter()
            .map(|point| {
                let [x, y] = self.map.coordinates[point.twins[0]];
                Point {
                    x,
                    y,
                    twins: point.twins,
                    nearest: point
                        .nearest
                        .iter()
                        .map(|near| (near.item, near.distance))
                        .collect(),
                }
            });
        let (heat, diameter) = (
            self.space.heat_map(self.clustering, HEAT_SIDE)?,
            self.space.diameter(),
        );
        let shades = heat
            .means
            .iter()
            .map(|mean| (255.0 * mean / diameter).round() as u8)
            .collect();
        Ok(Data {
            metric: &self.metric,
            choice: &self.account.choice,
            loss: self.clustering.loss,
            silhouette: self.account.silhouette,
            stress: self.map.stress,
            diameter,
            labels,
            labels_given: self.labels.given,
            medoids: &self.clustering.medoids,
            instances,
            points: points.collect(),
            forms: Vec::from_iter(forms),
            texts: Vec::from_iter(texts),
            heat: Heat {
                order: heat.order,
                side: heat.side,
                shades,
            },
            coordinates: self.coordinates,
        })
    }
}
