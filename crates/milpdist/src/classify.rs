//! What kind of problem a model is.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use milp_metric::{Entry, Form, MetricKind, with_form};
use serde::Serialize;

use crate::error::Result;
use crate::glossary::{Gloss, Glossary, GlossedForms};
use crate::known::Known;
use crate::load::Extract;
use crate::queries::{answer_each, detail_against, is_own};
use crate::{Labels, Listener, MetricChoice, Source};

/// What [`classify`] knows.
#[derive(Clone, Debug)]
pub struct ClassifySettings<'a> {
    /// The distance, which is the invariant one by default.
    pub metric: MetricChoice,
    /// The known instances. With none, they are those of `labels`, or else the textbook's.
    pub known: Vec<Source<'a>>,
    /// The classes of the known instances. With none, they are their tags, or else their
    /// subfolders.
    pub labels: Option<Labels>,
}

impl Default for ClassifySettings<'_> {
    fn default() -> Self {
        Self {
            metric: MetricKind::Invariant.into(),
            known: Vec::new(),
            labels: None,
        }
    }
}

/// The class of one model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// The model's name.
    pub file: String,
    /// The class of the nearest known instance, or none if nothing known is near.
    pub class: Option<String>,
    /// The estimated chance that `class` is right, and 0 if there is none.
    pub confidence: f64,
    /// The name of the nearest known instance.
    pub nearest: Option<String>,
    /// Its distance.
    pub distance: Option<f64>,
    /// The nearest class that is not `class`.
    pub runner_up: Option<String>,
    /// Its distance.
    pub runner_up_distance: Option<f64>,
    /// The largest distance at which a class is given, as the known instances calibrated it.
    pub radius: f64,
    /// The model's families of rows and of variables in its own names, if the model was at hand.
    pub families: Vec<Gloss>,
    /// What the metric left out of the model, if anything.
    pub note: Option<String>,
}

/// The class of each query, if a known instance is near. A query that lies in a known folder or
/// index is classified without itself.
pub fn classify(
    queries: &[Source<'_>],
    settings: &ClassifySettings<'_>,
    listener: &dyn Listener,
) -> Result<Vec<Classification>> {
    with_form!(settings.metric.kind, F => run::<F>(queries, settings, listener))
}

fn run<F: Form>(
    queries: &[Source<'_>],
    settings: &ClassifySettings<'_>,
    listener: &dyn Listener,
) -> Result<Vec<Classification>> {
    let queries =
        GlossedForms::<F>(PhantomData).load(queries, detail_against(&settings.known), listener)?;
    let metric = &settings.metric.metric;
    let known = match (&settings.known[..], &settings.labels) {
        ([], None) => Known::textbook(metric, listener)?,
        ([], Some(labels @ Labels::File(file))) => {
            let folder = (file.path.parent()).filter(|folder| *folder != Path::new(""));
            let sources = [folder.unwrap_or(Path::new(".")).into()];
            Known::load(&sources, Some(labels), metric, listener)?.into()
        }
        (sources, labels) => Known::<F>::load(sources, labels.as_ref(), metric, listener)?.into(),
    };
    let Known {
        entries,
        classifier,
    } = &*known;

    let answer = |query: &Entry, (form, glossary): &(F, Option<Glossary>)| {
        let left_out = AtomicBool::new(false);
        let verdict = classifier.classify_among(form, &|place| {
            let is_own = is_own(query, &entries[place], false);
            left_out.fetch_or(is_own, Relaxed);
            !is_own
        });
        let classification = Classification {
            file: query.name.clone(),
            class: verdict.class.map(str::to_owned),
            confidence: verdict.confidence,
            nearest: verdict
                .nearest
                .map(|nearest| entries[nearest.index].name.clone()),
            distance: verdict.nearest.map(|nearest| nearest.distance),
            runner_up: verdict.runner_up.map(|(class, _)| class.to_owned()),
            runner_up_distance: verdict.runner_up.map(|(_, distance)| distance),
            radius: classifier.radius(),
            families: glossary.as_ref().map_or(Vec::new(), Glossary::families),
            note: glossary.as_ref().and_then(Glossary::omissions),
        };
        Ok((classification, left_out.into_inner()))
    };
    let mut all = Vec::new();
    let mut collect = |answers| {
        all.extend(answers);
        Ok(())
    };
    answer_each(&queries, "classifying", listener, &mut collect, answer)?;
    Ok(all)
}
