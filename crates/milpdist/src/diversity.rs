//! How varied a set is, and how far it is from another.

use milp_metric::copies::{self, Finding};
use milp_metric::{Form, Metric, with_form};
use milp_space::{Neighbor, Summary};
use serde::Serialize;

use crate::error::Result;
use crate::evidence::{find, load_with_evidence, note_unsigned};
use crate::load::Instances;
use crate::set::Set;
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
    /// How many have a possible copy, and no confirmed one.
    pub possible: usize,
    /// How many have a twin and neither of those.
    pub twins: usize,
    /// One for each instance.
    pub nearest: Vec<Nearest>,
}

/// An instance and its nearest neighbour or, if it has one, its copy or possible copy.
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
    /// Perhaps the same model; that could be neither confirmed nor ruled out.
    Possible,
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
    let metric = &choice.metric;
    let (instances, evidence) = load_with_evidence::<F>(sources, listener)?;
    let other = (!against.is_empty())
        .then(|| load_with_evidence::<F>(against, listener))
        .transpose()?;
    let mut examined = vec![(&instances.entries[..], &evidence[..])];
    examined.extend(
        other
            .iter()
            .map(|(others, evidence)| (&others.entries[..], &evidence[..])),
    );
    note_unsigned(&examined, listener);

    let set = Set::new(&instances.values);
    // One matrix at a time is in memory.
    let against = match &other {
        None => None,
        Some((others, _)) => {
            let comparison = set.compare(&Set::new(&others.values), metric, listener)?;
            let findings = find(examined[0], Some(examined[1]), listener)?.findings;
            let links = links(
                &instances,
                Some(others),
                &comparison.nearest,
                &findings,
                metric,
            );
            Some(Against {
                instances: others.entries.len(),
                transport_distance: comparison.transport,
                across: NearestSet::new(links, comparison.nearest_summary),
            })
        }
    };
    let space = set.space(metric, listener)?;
    let found = space.diversity();
    let findings = find(examined[0], None, listener)?.findings;
    let within = |found: &milp_space::Diversity| {
        NearestSet::new(
            links(&instances, None, &found.nearest, &findings, metric),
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
        files: instances.names(),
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
            possible: count(Relation::Possible),
            twins: count(Relation::Twin),
            nearest,
        }
    }
}

/// Each instance's `nearest` in the set `against`, or else in its own. A copy or a possible one, from
/// `findings`, takes the nearest's place, since most metrics can put a copy farther away than that.
fn links<F: Form>(
    set: &Instances<F>,
    against: Option<&Instances<F>>,
    nearest: &[Neighbor],
    findings: &[Option<Finding>],
    metric: &Metric,
) -> Vec<Nearest> {
    let (others, first_other) = against.map_or((set, 0), |others| (others, set.entries.len()));
    let link = |(item, (nearest, finding)): (usize, (&Neighbor, &Option<Finding>))| {
        let copy = |other: usize, relation| {
            let other = other - first_other;
            (
                other,
                metric.distance(&set.values[item], &others.values[other]),
                relation,
            )
        };
        let (other, distance, relation) = match finding.map(|it| (it.relation, it.other)) {
            Some((copies::Relation::Copy, other)) => copy(other, Relation::Copy),
            Some((copies::Relation::Possible, other)) => copy(other, Relation::Possible),
            _ if nearest.distance == 0.0 => (nearest.item, 0.0, Relation::Twin),
            _ => (nearest.item, nearest.distance, Relation::Different),
        };
        Nearest {
            file: set.entries[item].name.clone(),
            nearest: others.entries[other].name.clone(),
            distance,
            relation,
        }
    };
    nearest.iter().zip(findings).enumerate().map(link).collect()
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
            "possible": within.map_or(0, |within| within.possible),
            "twins": within.map_or(0, |within| within.twins),
            "groups": Vec::from_iter(self.groups.iter().map(|group| names(group))),
            "outliers": names(&self.outliers),
            "nearest": within.map_or(&[][..], |within| &within.nearest),
            "against": self.against,
        });
        fields.serialize(serializer)
    }
}
