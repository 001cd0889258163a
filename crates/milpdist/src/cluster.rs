//! Clusters around medoids.

use std::fmt;
use std::num::NonZero;

use milp_metric::{Entry, Form, with_form};
use milp_space::{Clustering, Space};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances, load};
use crate::set::Set;
use crate::text::counted;
use crate::{Listener, MetricChoice, Source};

/// How to [`cluster`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClusterSettings {
    /// The distance.
    pub metric: MetricChoice,
    /// How many clusters. By default it is the number with the best silhouette.
    pub k: Option<NonZero<usize>>,
    /// Without `k`, the most clusters to try: 50 by default.
    pub max_k: NonZero<usize>,
    /// The seed of the random starts.
    pub seed: u64,
}

impl Default for ClusterSettings {
    fn default() -> Self {
        Self {
            metric: MetricChoice::default(),
            k: None,
            max_k: const { NonZero::new(50).unwrap() },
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
                WhyK::MostTried => f.write_str(", chosen by silhouette; that is the most tried, and a larger --max-k may do better"),
            }
        })
    }
}

/// Partitions a set by k-medoids.
pub fn cluster(
    sources: &[Source<'_>],
    settings: &ClusterSettings,
    listener: &dyn Listener,
) -> Result<Clusters> {
    with_form!(settings.metric.kind, F => {
        let instances = load::<F>(sources, Detail::Name, listener)?;
        Ok(Partition::of(&instances, settings, listener)?.clusters)
    })
}

/// Clusters, with what the report needs to draw them.
pub(crate) struct Partition {
    pub space: Space,
    pub clustering: Clustering,
    pub clusters: Clusters,
}

impl Partition {
    pub fn of<F: Form>(
        instances: &Instances<F>,
        settings: &ClusterSettings,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let Instances {
            entries,
            values: forms,
        } = instances;
        let (k, max_k) = (settings.k.map(NonZero::get), settings.max_k.get());
        if k.is_some_and(|k| k > forms.len()) {
            let instances = counted(forms.len(), "instance");
            return Err(Error::Setting {
                name: "k",
                problem: format!(
                    "asks for more clusters than the {instances}; lower it, or leave it out"
                ),
            });
        }
        let space = Set::new(forms).space(&settings.metric.metric, listener)?;
        let clustering = match k {
            Some(k) => space.cluster_with_progress(k, settings.seed, listener),
            None => space.cluster_by_silhouette_with_progress(max_k, settings.seed, listener),
        }?;
        let (found, tried) = (clustering.medoids.len(), max_k.min(space.points()));
        let why_k = match k {
            Some(k) if k == found => WhyK::Asked,
            Some(k) => WhyK::FewerThan(k),
            None if space.points() == 1 => WhyK::OneStructure,
            None if found == tried && tried < space.points() => WhyK::MostTried,
            None => WhyK::BestUpTo(tried),
        };
        let member = |(item, (entry, &cluster)): (usize, (&Entry, &usize))| {
            let medoid = clustering.medoids[cluster];
            Member {
                file: entry.name.clone(),
                cluster: cluster + 1,
                medoid: entries[medoid].name.clone(),
                distance: space.distance(item, medoid).unwrap_or_default(),
            }
        };
        let clusters = Clusters {
            members: entries
                .iter()
                .zip(&clustering.labels)
                .enumerate()
                .map(member)
                .collect(),
            medoids: clustering.medoids.clone(),
            order: space.cluster_order(&clustering)?,
            loss: clustering.loss,
            silhouette: space.silhouette(&clustering)?,
            why_k,
        };
        Ok(Self {
            space,
            clustering,
            clusters,
        })
    }
}
