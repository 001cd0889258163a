//! Clusters around medoids.

use std::fmt;
use std::num::NonZero;

use milp_metric::{Entry, Form, Metric, with_form};
use milp_space::{Clustering, Population, Sample};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances};
use crate::set::{Set, load_set};
use crate::text::{counted, figure};
use crate::{Listener, MetricChoice, Source};

/// The default radius, as a share of the largest distance that the metric can give. `docs/sets.md`
/// has its scores.
const RADIUS_SHARE: f64 = 0.1;

/// How to [`cluster`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClusterSettings {
    /// The distance.
    pub metric: MetricChoice,
    /// How many clusters. By default it is the number with the best silhouette.
    pub k: Option<NonZero<usize>>,
    /// Without `k`, the most clusters to try: 50 by default.
    pub max_k: NonZero<usize>,
    /// In place of `k`: merge clusters while the mean distance between two is below this radius.
    pub within: Option<Radius>,
    /// The seed of the sample and of the random starts.
    pub seed: u64,
}

/// Where average linkage stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Radius {
    /// At the metric's default, which follows its weights.
    Auto,
    /// At this distance.
    Given(f64),
}

impl Radius {
    fn under<F: Form>(self, metric: &Metric) -> Result<f64> {
        match self {
            Self::Auto => Ok(metric.diameter::<F>() * RADIUS_SHARE),
            Self::Given(radius) => Error::check_radius(radius),
        }
    }
}

impl Default for ClusterSettings {
    fn default() -> Self {
        Self {
            metric: MetricChoice::default(),
            k: None,
            max_k: const { NonZero::new(50).unwrap() },
            within: None,
            seed: 0,
        }
    }
}

/// A partition of a set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clusters {
    /// Each instance, in the order given.
    pub members: Vec<Member>,
    /// Each cluster's medoid, as a place in `members`. Larger clusters come first.
    pub medoids: Vec<usize>,
    /// The places in `members` by cluster, and within a cluster from its medoid outwards.
    pub order: Vec<usize>,
    /// The sum of the instances' distances from their medoids.
    pub loss: f64,
    /// Near 1 when clusters are tight and far apart, and near 0 when they are arbitrary.
    pub silhouette: f64,
    /// Whether the set is so large that the silhouette is an estimate, as are a report's stress and
    /// heat map. Members, distances and the loss are always exact.
    pub estimated: bool,
    /// Why there are so many clusters.
    pub why_k: WhyK,
}

/// An instance and its cluster.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The instance's name.
    pub file: String,
    /// Its cluster, counted from 1.
    pub cluster: usize,
    /// The name of that cluster's medoid.
    pub medoid: String,
    /// Its distance from the medoid.
    pub distance: f64,
}

/// Why a partition has the number of clusters that it has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WhyK {
    /// It was asked for.
    Asked,
    /// This many were asked for, and the set has fewer distinct structures.
    FewerThan(usize),
    /// The set has one structure.
    OneStructure,
    /// It has the best silhouette of all from 2 to this.
    BestUpTo(usize),
    /// It has the best silhouette, and is the largest that was tried.
    MostTried,
    /// Average linkage leaves so many at this radius.
    Within(f64),
}

impl Clusters {
    /// The number of clusters and the reason for it, in words.
    pub fn choice(&self) -> impl fmt::Display {
        let k = self.medoids.len();
        fmt::from_fn(move |f| {
            write!(f, "k = {k}")?;
            match self.why_k {
                WhyK::Asked => Ok(()),
                WhyK::FewerThan(asked) => write!(f, ", not {asked}: the set has only {}", counted(k, "distinct structure")),
                WhyK::OneStructure => f.write_str(", as the set has one structure and so no silhouette to choose by"),
                WhyK::BestUpTo(tried) => write!(f, ", chosen by silhouette from 2 to {tried}"),
                WhyK::Within(radius) => write!(f, ", by average linkage within {}", figure(radius)),
                WhyK::MostTried => f.write_str(", chosen by silhouette; that is the most tried, and a larger --max-k may do better"),
            }
        })
    }
}

/// Partitions a set by k-medoids, or by average linkage [within](ClusterSettings::within) a radius.
pub fn cluster(
    sources: &[Source<'_>],
    settings: &ClusterSettings,
    listener: &dyn Listener,
) -> Result<Clusters> {
    with_form!(settings.metric.kind, F => {
        let Instances { entries, values: forms } = load_set::<F>(sources, Detail::Name, listener)?;
        let set = Set::new(&forms, settings.metric.metric, listener)?;
        drop(forms);
        let population = Population::new(&set, &set.rows, listener)?;
        Ok(Partition::of::<F>(&population, &entries, settings)?.clusters)
    })
}

/// Clusters, with what the report needs to draw them.
pub(crate) struct Partition<'a> {
    pub sample: Sample<'a>,
    pub clustering: Clustering,
    pub clusters: Clusters,
}

impl<'a> Partition<'a> {
    pub fn of<F: Form>(
        population: &'a Population<'a>,
        entries: &[Entry],
        settings: &ClusterSettings,
    ) -> Result<Self> {
        let (max_k, seed) = (settings.max_k.get(), settings.seed);
        let wrong_k = |problem| Err(Error::Setting { name: "k", problem });
        let (sample, clustering, why_k) = match (settings.k.map(NonZero::get), settings.within) {
            (Some(_), Some(_)) => {
                return wrong_k("cannot go with a radius; give one of them".to_owned());
            }
            (Some(k), None) if k > entries.len() => {
                let instances = counted(entries.len(), "instance");
                return wrong_k(format!(
                    "asks for {k}, but the set has only {instances}; lower it, or leave it out"
                ));
            }
            (Some(k), None) => {
                let sample = population.sample(k, seed)?;
                let clustering = sample.cluster(k)?;
                let as_asked = clustering.medoids.len() == k;
                (
                    sample,
                    clustering,
                    if as_asked {
                        WhyK::Asked
                    } else {
                        WhyK::FewerThan(k)
                    },
                )
            }
            (None, Some(radius)) => {
                let radius = radius.under::<F>(&settings.metric.metric)?;
                let clustering = population.cluster_within(radius)?;
                (
                    population.sample(1, seed)?,
                    clustering,
                    WhyK::Within(radius),
                )
            }
            (None, None) => {
                let sample = population.sample(max_k, seed)?;
                let clustering = sample.cluster_by_silhouette(max_k)?;
                let why_k = match population.points() {
                    1 => WhyK::OneStructure,
                    _ if max_k == 1 => WhyK::Asked,
                    points if clustering.medoids.len() == max_k && max_k < points => {
                        WhyK::MostTried
                    }
                    points => WhyK::BestUpTo(max_k.min(points)),
                };
                (sample, clustering, why_k)
            }
        };
        let member = |(item, entry): (usize, &Entry)| Member {
            file: entry.name.clone(),
            cluster: clustering.labels[item] + 1,
            medoid: entries[clustering.medoids[clustering.labels[item]]]
                .name
                .clone(),
            distance: clustering.distances[item],
        };
        let clusters = Clusters {
            members: entries.iter().enumerate().map(member).collect(),
            medoids: clustering.medoids.clone(),
            order: population.cluster_order(&clustering)?,
            loss: clustering.loss,
            silhouette: sample.silhouette(&clustering)?,
            estimated: !sample.is_whole(),
            why_k,
        };
        Ok(Self {
            sample,
            clustering,
            clusters,
        })
    }
}
