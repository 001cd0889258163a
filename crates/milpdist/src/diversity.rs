//! How varied a set is, and how far it is from another.

use std::collections::HashMap;

use milp_metric::{Entry, Form, with_form};
use milp_space::{Neighbor, Summary};
use serde::Serialize;

use crate::error::Result;
use crate::set::Set;
use crate::source::{Detail, load};
use crate::{Listener, MetricChoice, Source};

/// How varied a set is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diversity {
    /// The instances' names.
    pub files: Vec<String>,
    /// The number of instances, when those at distance zero count as one.
    pub structures: usize,
    /// The mean distance over all pairs, if there is a pair.
    pub mean_distance: Option<f64>,
    /// The largest distance, if there is a pair.
    pub diameter: Option<f64>,
    /// Each instance's nearest other, if there is a pair.
    pub within: Option<NearestSet>,
    /// The groups of two or more twins, largest first, as places in `files`.
    pub groups: Vec<Vec<usize>>,
    /// The instances whose nearest other is unusually far, farthest first, as places in `files`.
    pub outliers: Vec<usize>,
    /// The comparison with another set, if one was given.
    pub against: Option<Against>,
}

/// How far a set is from another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Against {
    /// The size of the other set.
    pub instances: usize,
    /// The earth mover's distance between the sets, each of mass 1.
    pub transport_distance: f64,
    /// Each instance's nearest in the other set.
    #[serde(flatten)]
    pub across: NearestSet,
}

/// The nearest neighbour of every instance of a set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NearestSet {
    /// The distribution of their distances.
    pub nearest_distance: Summary,
    /// How many instances have a copy.
    pub copies: usize,
    /// How many have a twin and no copy.
    pub twins: usize,
    /// One for each instance.
    pub nearest: Vec<Nearest>,
}

/// An instance and its nearest neighbour.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// The instance's name.
    pub file: String,
    /// Its neighbour's name.
    pub nearest: String,
    /// Their distance.
    pub distance: f64,
    /// What they are to each other.
    pub relation: Relation,
}

/// What an instance is to its nearest neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Relation {
    /// The same model.
    Copy,
    /// The same structure.
    Twin,
    /// Another structure.
    Different,
}

/// Measures how varied a set is, and how far it is from `against` unless that is empty.
pub fn diversity(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Diversity> {
    with_form!(choice.kind, F => run::<F>(sources, against, choice, listener))
}

fn run<F: Form>(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Diversity> {
    let prepare = |sources| -> Result<_> {
        let instances = load::<F>(sources, Detail::Identity, listener)?;
        Ok((instances.entries, Set::new(&instances.values)))
    };
    let (entries, set) = prepare(sources)?;
    // One matrix at a time is in memory.
    let against = if against.is_empty() {
        None
    } else {
        let (others, other_set) = prepare(against)?;
        let comparison = set.compare(&other_set, &choice.metric, listener)?;
        Some(Against {
            instances: others.len(),
            transport_distance: comparison.transport,
            across: NearestSet::new(
                links(&entries, &others, &comparison.nearest, false),
                comparison.nearest_summary,
            ),
        })
    };
    let space = set.space(&choice.metric, listener)?;
    let found = space.diversity();
    let within = |found: &milp_space::Diversity| {
        NearestSet::new(
            links(&entries, &entries, &found.nearest, true),
            found.nearest_summary,
        )
    };
    Ok(Diversity {
        structures: space.points(),
        mean_distance: found.as_ref().map(|found| found.mean_distance),
        diameter: found.as_ref().map(|found| found.diameter),
        within: found.as_ref().map(within),
        outliers: found
            .as_ref()
            .map_or(Vec::new(), |found| found.outliers.clone()),
        groups: found.map_or(Vec::new(), |found| found.groups),
        files: entries.into_iter().map(|entry| entry.name).collect(),
        against,
    })
}

impl NearestSet {
    fn new(nearest: Vec<Nearest>, nearest_distance: Summary) -> Self {
        let count = |relation| {
            nearest
                .iter()
                .filter(|link| link.relation == relation)
                .count()
        };
        Self {
            nearest_distance,
            copies: count(Relation::Copy),
            twins: count(Relation::Twin),
            nearest,
        }
    }
}

/// Each entry's `nearest` among `others`, which are the entries themselves if `within`. Of its
/// twins, a copy is preferred.
fn links(entries: &[Entry], others: &[Entry], nearest: &[Neighbor], within: bool) -> Vec<Nearest> {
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
        Nearest {
            file: entry.name.clone(),
            nearest: others[other].name.clone(),
            distance: nearest.distance,
            relation,
        }
    };
    entries.iter().zip(nearest).enumerate().map(link).collect()
}

/// With names in place of places, and the fields of `within` at the top.
impl Serialize for Diversity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |items: &[usize]| Vec::from_iter(items.iter().map(|&item| &self.files[item]));
        let within = self.within.as_ref();
        let fields = serde_json::json!({
            "instances": self.files.len(),
            "structures": self.structures,
            "mean_distance": self.mean_distance,
            "diameter": self.diameter,
            "nearest_distance": within.map(|within| within.nearest_distance),
            "copies": within.map_or(0, |within| within.copies),
            "twins": within.map_or(0, |within| within.twins),
            "groups": Vec::from_iter(self.groups.iter().map(|group| names(group))),
            "outliers": names(&self.outliers),
            "nearest": within.map_or(&[][..], |within| &within.nearest),
            "against": self.against,
        });
        fields.serialize(serializer)
    }
}
