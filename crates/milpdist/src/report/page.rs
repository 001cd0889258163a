//! The page's data, in the shape that its script reads.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use milp_metric::copies::{Duplicates, Relation};
use milp_metric::{Entry, Form};
use milp_space::{HeatMap, Map, Neighborhood};
use serde::Serialize;

use super::bundle::bundle;
use super::forms::Forms;
use crate::load::Instances;
use crate::{Clusters, MetricChoice};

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
    /// Whether the silhouette, the stress, the diameter and the heat map are estimates.
    estimated: bool,
    labels: Vec<&'a str>,
    labels_given: bool,
    medoids: &'a [usize],
    instances: Vec<Instance<'a>>,
    points: Vec<Point>,
    #[serde(flatten)]
    forms: Forms,
    heat: Heat,
    /// The groups of confirmed copies.
    copies: &'a [Vec<usize>],
    relatives: Vec<Relatives>,
    coordinates: &'a str,
}

#[derive(Serialize)]
struct Instance<'a> {
    name: &'a str,
    cluster: usize,
    label: Option<usize>,
    form: usize,
    size: [u64; 3],
}

/// Two instances that are related, but are not confirmed copies.
#[derive(Serialize)]
struct Relatives {
    pair: [usize; 2],
    relation: Relation,
    shared: f64,
}

#[derive(Serialize)]
struct Point {
    x: f32,
    y: f32,
    twins: Vec<usize>,
    nearest: Vec<usize>,
    /// The distance to each of `nearest`.
    distances: Vec<f64>,
}

#[derive(Serialize)]
struct Heat {
    order: Vec<usize>,
    side: usize,
    /// The cells of each row, up to the diagonal.
    means: Vec<f64>,
}

impl<F: Form> Page<'_, F> {
    pub fn html(&self) -> String {
        bundle(&self.data())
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
        let mut forms = Forms::for_instances(self.instances.values.len());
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
            });
        }
        let points = self.neighborhoods.iter().map(|point| {
            let [x, y] = self.map.coordinates[point.twins[0]];
            Point {
                x: x as f32,
                y: y as f32,
                twins: point.twins.clone(),
                nearest: point.nearest.iter().map(|near| near.item).collect(),
                distances: Vec::from_iter(point.nearest.iter().map(|near| as_shown(near.distance))),
            }
        });
        let means = (0..heat.side).flat_map(|row| &heat.means[row * heat.side..][..=row]);
        Data {
            metric: self.metric.to_string(),
            choice: clusters.choice().to_string(),
            loss: clusters.loss,
            silhouette: clusters.silhouette,
            stress: self.map.stress,
            diameter: *diameter,
            estimated: clusters.estimated,
            labels,
            labels_given: self.labels_given,
            medoids: &clusters.medoids,
            instances,
            points: points.collect(),
            forms,
            heat: Heat {
                order: heat.order.clone(),
                side: heat.side,
                means: means.copied().map(as_shown).collect(),
            },
            copies: &self.duplicates.groups,
            relatives: relatives(self.duplicates),
            coordinates: self.coordinates,
        }
    }
}

/// Each pair once, though both of its instances may have found the other.
fn relatives(duplicates: &Duplicates) -> Vec<Relatives> {
    let mut pairs = IndexMap::new();
    for (item, finding) in duplicates.findings.iter().enumerate() {
        if let Some(finding) = finding.filter(|finding| finding.relation != Relation::Copy) {
            let pair = [item.min(finding.other), item.max(finding.other)];
            pairs.entry(pair).or_insert(Relatives {
                pair,
                relation: finding.relation,
                shared: finding.shared,
            });
        }
    }
    pairs.into_values().collect()
}

/// A distance with only the digits that the page shows: three decimals, and more below 0.1.
fn as_shown(distance: f64) -> f64 {
    let text = match distance {
        ..1.0 => format!("{distance:.2e}"),
        _ => format!("{distance:.3}"),
    };
    text.parse().unwrap_or(distance)
}
