//! A set, drawn in one HTML page.

mod bundle;
mod forms;
mod page;

use milp_metric::{Form, with_form};
use milp_space::Population;
use serde::Serialize;
use serde_json::json;

use self::page::Page;
use crate::cluster::Partition;
use crate::error::Result;
use crate::evidence::{find, load_with_evidence, note_unsigned};
use crate::labels::subfolders;
use crate::memory::check_memory;
use crate::set::Set;
use crate::text::csv_line;
use crate::{ClusterSettings, Clusters, Labels, Listener, Source};

/// How many other structures are listed for an instance.
const NEIGHBORS: usize = 10;

/// The most cells on a side of the heat map.
const HEAT_SIDE: usize = 700;

/// How to draw a [`report`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportSettings {
    /// The distance and the clusters.
    pub clusters: ClusterSettings,
    /// The classes to colour the map by. By default they are the subfolders.
    pub labels: Option<Labels>,
}

/// A drawn set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The page. It is one file, and uses no network.
    pub html: String,
    /// Each instance's place on the map.
    pub places: Vec<Place>,
    /// The places as CSV, as the page saves them.
    #[serde(skip)]
    pub coordinates: String,
    /// Kruskal's stress of the map: 0 when it is exact, and about 0.2 for a sketch. It is an
    /// estimate if the clusters say that they are [estimated](Clusters::estimated).
    pub stress: f64,
    /// The clusters on the page.
    pub clusters: Clusters,
}

/// An instance on the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its name.
    pub file: String,
    /// Along the longer axis, in units of distance.
    pub x: f64,
    /// Along the shorter.
    pub y: f64,
    /// Its cluster, counted from 1.
    pub cluster: usize,
    /// Its class, if it has one.
    pub label: Option<String>,
}

/// Draws a set: a map, a heat map and its clusters.
pub fn report(
    sources: &[Source<'_>],
    settings: &ReportSettings,
    listener: &dyn Listener,
) -> Result<Report> {
    with_form!(settings.clusters.metric.kind, F => run::<F>(sources, settings, listener))
}

fn run<F: Form>(
    sources: &[Source<'_>],
    settings: &ReportSettings,
    listener: &dyn Listener,
) -> Result<Report> {
    check_memory::<F>(sources)?;
    let (instances, evidence) = load_with_evidence::<F>(sources, listener)?;
    let labels = match &settings.labels {
        Some(file) => file.classes(sources, &instances.entries, listener)?,
        None => subfolders(&instances.entries),
    };
    let examined = (&instances.entries[..], &evidence[..]);
    note_unsigned(&[examined], listener);
    let duplicates = find(examined, None, listener)?;
    let set = Set::new(&instances.values, settings.clusters.metric.metric, listener)?;
    let population = Population::new(&set, &set.rows, listener)?;
    let partition = Partition::of::<F>(&population, &instances.entries, &settings.clusters)?;
    let map = partition.sample.map()?;
    let places: Vec<_> = (partition
        .clusters
        .members
        .iter()
        .zip(&map.coordinates)
        .zip(&labels))
    .map(|((member, &[x, y]), label)| Place {
        file: member.file.clone(),
        x,
        y,
        cluster: member.cluster,
        label: label.clone(),
    })
    .collect();
    let coordinates = as_csv(&places);
    let page = Page {
        instances: &instances,
        labels: &labels,
        labels_given: settings.labels.is_some(),
        metric: settings.clusters.metric,
        clusters: &partition.clusters,
        neighborhoods: population.neighborhoods(NEIGHBORS)?,
        heat: partition
            .sample
            .heat_map(&partition.clustering, HEAT_SIDE)?,
        diameter: partition.sample.diameter()?,
        duplicates: &duplicates,
        map: &map,
        coordinates: &coordinates,
    };
    Ok(Report {
        html: page.html(),
        places,
        coordinates,
        stress: map.stress,
        clusters: partition.clusters,
    })
}

fn as_csv(places: &[Place]) -> String {
    let line = |place: &Place| {
        csv_line(&[
            json!(place.file),
            json!(place.x),
            json!(place.y),
            json!(place.cluster),
            json!(place.label),
        ])
    };
    "file,x,y,cluster,label\n".to_owned() + &places.iter().map(line).collect::<String>()
}
