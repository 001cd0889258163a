//! The page: its markup, style and script, around its data as JSON.

use std::collections::BTreeSet;

use milp_metric::copies::Duplicates;
use milp_metric::{Entry, Form};
use milp_space::{HeatMap, Map, Neighborhood};
use serde::Serialize;

use super::forms::Forms;
use crate::load::Instances;
use crate::{Clusters, MetricChoice};

const MARKUP: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("shared.js"),
    include_str!("map.js"),
    include_str!("heat.js"),
    include_str!("panels.js")
);

pub(super) struct Page<'a, F> {
    pub instances: &'a Instances<F>,
    pub labels: &'a [Option<String>],
    /// Whether the user gave the labels. If not, they are folders' names.
    pub labels_given: bool,
    pub metric: MetricChoice,
    pub clusters: &'a Clusters,
    pub neighborhoods: Vec<Neighborhood>,
    pub heat: HeatMap,
    pub diameter: f64,
    /// Each instance's finding, and the groups of confirmed copies.
    pub duplicates: &'a Duplicates,
    pub map: &'a Map,
    /// The map as CSV.
    pub coordinates: &'a str,
}

/// What the script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    metric: String,
    choice: String,
    loss: f64,
    silhouette: f64,
    stress: f64,
    diameter: f64,
    labels: Vec<&'a str>,
    labels_given: bool,
    medoids: &'a [usize],
    instances: Vec<Instance<'a>>,
    points: Vec<Point>,
    #[serde(flatten)]
    forms: Forms,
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
    pub fn html(&self) -> String {
        let data =
            serde_json::to_string(&self.data()).expect("the data is text, numbers and lists");
        // With no `<` in it, no name can end the script element or open a comment. It goes in last, so
        // that no name is taken for a placeholder.
        let markup = MARKUP
            .replace("{{style}}", STYLE)
            .replace("{{script}}", SCRIPT);
        markup.replacen("{{data}}", &data.replace('<', "\\u003c"), 1)
    }

    fn data(&self) -> Data<'_> {
        let Self {
            clusters,
            heat,
            diameter,
            ..
        } = self;
        let labels = Vec::from_iter(BTreeSet::from_iter(
            self.labels.iter().flatten().map(String::as_str),
        ));
        let (mut forms, mut groups) = (Forms::default(), vec![None; self.labels.len()]);
        for (number, group) in self.duplicates.groups.iter().enumerate() {
            group.iter().for_each(|&item| groups[item] = Some(number));
        }
        let mut instances = Vec::new();
        for (item, form) in self.instances.values.iter().enumerate() {
            let Entry { name, size, .. } = &self.instances.entries[item];
            instances.push(Instance {
                name,
                cluster: clusters.members[item].cluster - 1,
                label: self.labels[item]
                    .as_deref()
                    .and_then(|label| labels.binary_search(&label).ok()),
                form: forms.add(form.outline()),
                size: [size.rows, size.columns, size.nonzeros],
                content: groups[item],
            });
        }
        let points = self.neighborhoods.iter().map(|point| {
            let [x, y] = self.map.coordinates[point.twins[0]];
            Point {
                x,
                y,
                twins: point.twins.clone(),
                nearest: point
                    .nearest
                    .iter()
                    .map(|near| (near.item, near.distance))
                    .collect(),
            }
        });
        let shades = heat
            .means
            .iter()
            .map(|mean| (255.0 * mean / diameter).round() as u8)
            .collect();
        Data {
            metric: self.metric.to_string(),
            choice: clusters.choice().to_string(),
            loss: clusters.loss,
            silhouette: clusters.silhouette,
            stress: self.map.stress,
            diameter: *diameter,
            labels,
            labels_given: self.labels_given,
            medoids: &clusters.medoids,
            instances,
            points: points.collect(),
            forms,
            heat: Heat {
                order: heat.order.clone(),
                side: heat.side,
                shades,
            },
            coordinates: self.coordinates,
        }
    }
}
