//! A varied subset.

use std::collections::HashMap;
use std::num::NonZero;

use milp_metric::{Form, with_form};
use milp_space::{Controls, Population, Reason, Selected};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances};
use crate::namesakes::Namesakes;
use crate::set::{Set, load_set};
use crate::text::counted;
use crate::{Labels, Listener, MetricChoice, Note, Source};

/// How to [`select`].
#[derive(Clone, Debug, Default)]
pub struct SelectSettings<'a> {
    /// The distance.
    pub metric: MetricChoice,
    /// A set already in use, to keep away from as well.
    pub against: Vec<Source<'a>>,
    /// Instances that must be selected, whether or not they are in the set. They count towards `n`.
    pub keep: Vec<Source<'a>>,
    /// The instances' classes.
    pub labels: Option<Labels>,
    /// The most instances from one class of `labels`. Kept instances count, but are kept even above
    /// it. An instance with no class has no limit.
    pub at_most: Option<NonZero<usize>>,
    /// The seed of the local search.
    pub seed: u64,
}

/// Instances that lie far apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Selection {
    /// The selected instances, in the order given.
    pub picks: Vec<Pick>,
    /// How many instances they were selected from.
    pub instances: usize,
    /// The smallest distance between two of them, if there are two.
    pub spread: Option<f64>,
    /// The smallest distance from one of them to the set in use, if there is one.
    pub clearance: Option<f64>,
    /// The largest distance from any instance to the nearest that is selected or in use.
    pub covering_radius: f64,
}

/// A selected instance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// Its name.
    pub file: String,
    /// The name of the nearest other selected instance, if there is one.
    pub nearest: Option<String>,
    /// Its distance from that one.
    pub distance: Option<f64>,
    /// How many instances are nearer to it than to any other selected one, itself included.
    pub stands_for: usize,
    /// Whether it had to be selected.
    pub kept: bool,
    /// Its class, if the labels give it one.
    pub class: Option<String>,
}

/// Selects `n` instances so that the smallest distance between two of them is large.
pub fn select(
    sources: &[Source<'_>],
    n: NonZero<usize>,
    settings: &SelectSettings<'_>,
    listener: &dyn Listener,
) -> Result<Selection> {
    if settings.at_most.is_some() && settings.labels.is_none() {
        return Err(Error::Setting {
            name: "at_most",
            problem: "needs labels that give the classes".to_owned(),
        });
    }
    with_form!(settings.metric.kind, F => run::<F>(sources, n.get(), settings, listener))
}

fn run<F: Form>(
    sources: &[Source<'_>],
    count: usize,
    settings: &SelectSettings<'_>,
    listener: &dyn Listener,
) -> Result<Selection> {
    let mut instances = load_set::<F>(sources, Detail::Name, listener)?;
    let keep = match settings.keep.as_slice() {
        [] => Vec::new(),
        keep => include(
            &mut instances,
            load_set(keep, Detail::Name, listener)?,
            listener,
        )?,
    };
    let Instances {
        entries,
        values: mut forms,
    } = instances;
    if count > entries.len() {
        let instances = counted(entries.len(), "instance");
        return Err(wrong_n(
            count,
            format!("the set has only {instances}; lower it"),
        ));
    }
    let classes = match &settings.labels {
        Some(labels) => labels.classes(sources, &entries, listener)?,
        None => vec![None; entries.len()],
    };
    if !settings.against.is_empty() {
        forms.extend(load_set::<F>(&settings.against, Detail::Name, listener)?.values);
    }
    let set = Set::new(&forms, settings.metric.metric, listener)?;
    drop(forms);
    let (rows, in_use) = set.rows.split_at(entries.len());
    let clearances = match in_use {
        [] => None,
        _ => {
            let nearest = Population::new(&set, in_use, listener)?.nearest_to(rows)?;
            Some(Vec::from_iter(nearest.iter().map(|near| near.distance)))
        }
    };

    let numbers = numbered(&classes);
    let controls = Controls {
        clearances: clearances.as_deref(),
        keep: &keep,
        quota: settings.at_most.map(|most| (&numbers[..], most.get())),
    };
    let population = Population::new(&set, rows, listener)?;
    let Selected {
        selection, reasons, ..
    } = match population.select(count, &controls, settings.seed) {
        Err(milp_space::Error::Controls { least, .. }) if count < least => {
            return Err(wrong_n(count, format!("{least} must be kept; raise it")));
        }
        Err(milp_space::Error::Controls { most, .. }) => {
            return Err(wrong_n(
                count,
                format!("the quotas allow only {most}; lower it, or raise them"),
            ));
        }
        outcome => outcome?,
    };

    let is_kept = |item: usize| keep.binary_search(&item).is_ok();
    if count > population.points() {
        listener.note(&Note::RepeatedStructures(population.points()));
    }
    let is_in_use =
        |&item: &usize| !is_kept(item) && clearances.as_ref().is_some_and(|all| all[item] == 0.0);
    if selection.items.iter().any(is_in_use) {
        listener.note(&Note::StructuresInUse);
    }
    let pick = |(&item, reason): (&usize, Reason)| Pick {
        file: entries[item].name.clone(),
        nearest: reason.nearest.map(|near| entries[near.item].name.clone()),
        distance: reason.nearest.map(|near| near.distance),
        stands_for: reason.stands_for,
        kept: is_kept(item),
        class: classes[item].clone(),
    };
    Ok(Selection {
        picks: selection.items.iter().zip(reasons).map(pick).collect(),
        instances: entries.len(),
        spread: selection.spread,
        clearance: selection.clearance,
        covering_radius: selection.covering_radius,
    })
}

fn wrong_n(count: usize, reason: String) -> Error {
    Error::Setting {
        name: "n",
        problem: format!("asks for {count}, but {reason}"),
    }
}

/// Adds to `set` those of `kept` that it lacks, and returns the places of them all, in order.
fn include<F: Form>(
    set: &mut Instances<F>,
    kept: Instances<F>,
    listener: &dyn Listener,
) -> Result<Vec<usize>> {
    let entries = Vec::from_iter(set.entries.iter().chain(&kept.entries));
    let forms = Vec::from_iter(set.values.iter().chain(&kept.values));
    let namesakes = Namesakes::new(&entries, listener)?;
    let first_place = |place: usize| {
        let is_same = |&other: &usize| {
            let (ours, theirs) = (entries[place], entries[other]);
            ours.is_same_file(theirs)
                || (ours.name == theirs.name
                    && forms[place].fingerprint() == forms[other].fingerprint())
        };
        namesakes
            .of(entries[place])
            .into_iter()
            .find(is_same)
            .unwrap_or(place)
    };
    let given = set.entries.len();
    let firsts = Vec::from_iter((given..entries.len()).map(first_place));

    let mut places = Vec::new();
    for ((place, first), (entry, form)) in (given..)
        .zip(firsts)
        .zip(kept.entries.into_iter().zip(kept.values))
    {
        if first < given {
            places.push(first);
        } else if first == place {
            places.push(set.entries.len());
            set.entries.push(entry);
            set.values.push(form);
        }
    }
    places.sort_unstable();
    Ok(places)
}

/// Each class as a number.
fn numbered(classes: &[Option<String>]) -> Vec<Option<usize>> {
    let mut numbers = HashMap::new();
    let number =
        |(place, class): (usize, _)| Some(*numbers.entry(Option::as_ref(class)?).or_insert(place));
    classes.iter().enumerate().map(number).collect()
}
