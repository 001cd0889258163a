//! How varied a set is, and how far it is from another.

use milp_metric::copies::{self, Finding};
use milp_metric::normal::Size;
use milp_metric::{Entry, Form, with_form};
use milp_space::{Distances, Neighbor, Population, Summary};
use serde::Serialize;
use serde::ser::SerializeStruct;

use crate::error::Result;
use crate::evidence::{find, load_with_evidence, note_unsigned};
use crate::likeness::Likeness;
use crate::memory::check_memory;
use crate::set::Set;
use crate::{Listener, MetricChoice, Source};

/// Samples and random splits always follow this seed.
const SEED: u64 = 0;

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
    /// Whether the set is so large that those two are estimates. The diameter is then a distance
    /// that was found, so the true one is no smaller.
    pub estimated: bool,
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
    /// The mean transport distance between two random halves of the other set, if it has a pair.
    pub halves_distance: Option<f64>,
    /// Whether a set is so large that the two transport distances are estimates.
    pub estimated: bool,
    /// Whether the sets can be told apart.
    pub likeness: Likeness,
    /// That, in a sentence.
    pub verdict: String,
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

/// All that a [`Diversity`] says of one instance, as one row of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DiversityRow {
    /// The instance's name.
    pub file: String,
    /// Its group of twins, counted from 1, if it is in one.
    pub group: Option<usize>,
    /// Whether its nearest other is unusually far.
    pub outlier: bool,
    /// Its nearest other in the set.
    pub nearest: Option<String>,
    /// Their distance.
    pub distance: Option<f64>,
    /// What they are to each other.
    pub relation: Option<Relation>,
    /// Its nearest in the other set.
    pub against_nearest: Option<String>,
    /// Their distance.
    pub against_distance: Option<f64>,
    /// What they are to each other.
    pub against_relation: Option<Relation>,
}

impl Diversity {
    /// A row for each instance.
    pub fn rows(&self) -> Vec<DiversityRow> {
        let row = |(item, file): (usize, &String)| {
            let within = self.within.as_ref().map(|set| &set.nearest[item]);
            let across = self.against.as_ref().map(|set| &set.across.nearest[item]);
            DiversityRow {
                file: file.clone(),
                group: None,
                outlier: false,
                nearest: within.map(|link| link.nearest.clone()),
                distance: within.map(|link| link.distance),
                relation: within.map(|link| link.relation),
                against_nearest: across.map(|link| link.nearest.clone()),
                against_distance: across.map(|link| link.distance),
                against_relation: across.map(|link| link.relation),
            }
        };
        let mut rows = Vec::from_iter(self.files.iter().enumerate().map(row));
        for (group, number) in self.groups.iter().zip(1..) {
            group
                .iter()
                .for_each(|&item| rows[item].group = Some(number));
        }
        self.outliers
            .iter()
            .for_each(|&item| rows[item].outlier = true);
        rows
    }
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

fn run<'a, F: Form>(
    sources: &[Source<'a>],
    against: &[Source<'a>],
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Diversity> {
    let load = |sources| {
        check_memory::<F>(sources)?;
        load_with_evidence::<F>(sources, listener)
    };
    let (instances, evidence) = load(sources)?;
    let (entries, mut forms) = (instances.entries, instances.values);
    let (mut others, mut other_evidence) = (Vec::new(), Vec::new());
    if !against.is_empty() {
        let (instances, evidence) = load(against)?;
        (others, other_evidence) = (instances.entries, evidence);
        forms.extend(instances.values);
    }
    let examined = [
        (&entries[..], &evidence[..]),
        (&others[..], &other_evidence[..]),
    ];
    note_unsigned(&examined, listener);
    let findings = find(examined[0], None, listener)?.findings;
    let across = (!others.is_empty()).then(|| find(examined[0], Some(examined[1]), listener));
    let across = across.transpose()?;
    // Frees the signatures before the distances need the memory.
    drop((evidence, other_evidence));
    let set = Set::new(&forms, choice.metric, listener)?;
    drop(forms);

    let (rows, other_rows) = set.rows.split_at(entries.len());
    let population = Population::new(&set, rows, listener)?;
    let compare = |across: copies::Duplicates| -> Result<_> {
        let other = Population::new(&set, other_rows, listener)?;
        let comparison = population.compare(&other, SEED)?;
        let have_sizes = (entries.iter().chain(&others)).all(|entry| entry.size != Size::default());
        let likeness = Likeness::of((&population, &entries), (&other, &others), have_sizes, SEED)?;
        let links = links(
            &entries,
            Some(&others),
            &comparison.nearest,
            &across.findings,
            &set,
        );
        Ok(Against {
            instances: others.len(),
            transport_distance: comparison.transport,
            across: NearestSet::new(links, comparison.nearest_summary),
            halves_distance: comparison.halves,
            estimated: comparison.estimated,
            verdict: likeness.to_string(),
            likeness,
        })
    };
    let against = across.map(compare).transpose()?;
    let sample = population.sample(1, SEED)?;
    let found = sample.diversity()?;
    let within = |found: &milp_space::Diversity| {
        NearestSet::new(
            links(&entries, None, &found.nearest, &findings, &set),
            found.nearest_summary,
        )
    };
    Ok(Diversity {
        structures: population.points(),
        estimated: !sample.is_whole(),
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
            possible: count(Relation::Possible),
            twins: count(Relation::Twin),
            nearest,
        }
    }
}

/// Each instance's `nearest` in the set `against`, or else in its own. A copy or a possible one,
/// from `findings`, takes the nearest's place, since most metrics can put a copy farther away than
/// that.
fn links(
    set: &[Entry],
    against: Option<&[Entry]>,
    nearest: &[Neighbor],
    findings: &[Option<Finding>],
    distances: &dyn Distances,
) -> Vec<Nearest> {
    let (others, first_other) = against.map_or((set, 0), |others| (others, set.len()));
    let link = |(item, (nearest, finding)): (usize, (&Neighbor, &Option<Finding>))| {
        let copy = |other: usize, relation| {
            (
                other - first_other,
                distances.distance(item, other),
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
            file: set[item].name.clone(),
            nearest: others[other].name.clone(),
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
        let mut fields = serializer.serialize_struct("Diversity", 13)?;
        fields.serialize_field("instances", &self.files.len())?;
        fields.serialize_field("structures", &self.structures)?;
        fields.serialize_field("mean_distance", &self.mean_distance)?;
        fields.serialize_field("diameter", &self.diameter)?;
        fields.serialize_field(
            "nearest_distance",
            &within.map(|within| within.nearest_distance),
        )?;
        fields.serialize_field("copies", &within.map_or(0, |within| within.copies))?;
        fields.serialize_field("possible", &within.map_or(0, |within| within.possible))?;
        fields.serialize_field("twins", &within.map_or(0, |within| within.twins))?;
        fields.serialize_field(
            "groups",
            &Vec::from_iter(self.groups.iter().map(|group| names(group))),
        )?;
        fields.serialize_field("outliers", &names(&self.outliers))?;
        fields.serialize_field("nearest", within.map_or(&[][..], |within| &within.nearest))?;
        fields.serialize_field("against", &self.against)?;
        fields.serialize_field("estimated", &self.estimated)?;
        fields.end()
    }
}
