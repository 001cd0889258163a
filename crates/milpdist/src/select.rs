//! A varied subset.

use std::num::NonZero;

use milp_metric::{Form, with_form};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, load};
use crate::set::Set;
use crate::text::counted;
use crate::{Listener, MetricChoice, Note, Source};

/// How to [`select`].
#[derive(Clone, Debug, Default)]
pub struct SelectSettings<'a> {
    /// The distance.
    pub metric: MetricChoice,
    /// A set already in use, to keep away from as well.
    pub against: Vec<Source<'a>>,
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
}

/// Selects `n` instances so that the smallest distance between two of them is large.
pub fn select(
    sources: &[Source<'_>],
    n: NonZero<usize>,
    settings: &SelectSettings<'_>,
    listener: &dyn Listener,
) -> Result<Selection> {
    with_form!(settings.metric.kind, F => run::<F>(sources, n.get(), settings, listener))
}

fn run<F: Form>(
    sources: &[Source<'_>],
    count: usize,
    settings: &SelectSettings<'_>,
    listener: &dyn Listener,
) -> Result<Selection> {
    let metric = &settings.metric.metric;
    let instances = load::<F>(sources, Detail::Name, listener)?;
    let forms = &instances.values;
    if count > forms.len() {
        let instances = counted(forms.len(), "instance");
        return Err(Error::Setting {
            name: "n",
            problem: format!("asks for {count}, but the set has only {instances}; lower it"),
        });
    }
    let clearances = match settings.against.as_slice() {
        [] => None,
        in_use => {
            let in_use = Set::new(&load::<F>(in_use, Detail::Name, listener)?.values);
            Some(in_use.distances_from(forms, metric, listener)?)
        }
    };
    let space = Set::new(forms).space(metric, listener)?;
    let selection =
        space.select_with_progress(count, clearances.as_deref(), settings.seed, listener)?;
    if selection.spread == Some(0.0) {
        listener.note(&Note::RepeatedStructures(space.points()));
    }
    if selection.clearance == Some(0.0) {
        listener.note(&Note::StructuresInUse);
    }
    let pick = |&item: &usize| Pick {
        file: instances.entries[item].name.clone(),
    };
    Ok(Selection {
        picks: selection.items.iter().map(pick).collect(),
        instances: forms.len(),
        spread: selection.spread,
        clearance: selection.clearance,
        covering_radius: selection.covering_radius,
    })
}
