//! What kind of problem a model is.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use milp_eval::{Label, catalogue};
use milp_metric::normal::Formulation;
use milp_metric::{Classifier, Entry, Example, Form, LoadError, MetricKind, Origin, with_form};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::glossary::{Gloss, Glossary, GlossedForms};
use crate::labels::subfolders;
use crate::load::{Detail, Extract, Instances, load};
use crate::queries::answer_each;
use crate::{Labels, Listener, MetricChoice, Note, Source};

/// The textbook is broad, so a model that comes near it is taken to be of one of its classes three
/// times as often as not. Leaving a class out cannot show that, as it only ever finds a related one.
const TEXTBOOK_ODDS: NonZero<u8> = NonZero::new(3).unwrap();

/// What [`classify`] knows.
#[derive(Clone, Debug)]
pub struct ClassifySettings<'a> {
    /// The distance, which is the invariant one by default.
    pub metric: MetricChoice,
    /// The known instances. With none, they are those of `labels`, or else the textbook's.
    pub known: Vec<Source<'a>>,
    /// The classes of the known instances. With none, they are their tags, or else their subfolders.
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

/// The class of each query, if a known instance is near. A query that lies in a known folder or index
/// is classified without itself.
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
    let queries = GlossedForms::<F>(PhantomData).load(queries, Detail::Name, listener)?;
    let known = match (&settings.known[..], &settings.labels) {
        ([], None) => Known::textbook()?,
        ([], Some(labels @ Labels::File(file))) => {
            let folder = file.path.parent().filter(|folder| *folder != Path::new(""));
            Known::load(
                &[folder.unwrap_or(Path::new(".")).into()],
                Some(labels),
                listener,
            )?
        }
        (sources, labels) => Known::<F>::load(sources, labels.as_ref(), listener)?,
    };
    let examples = Vec::from_iter(known.iter().map(|known| Example {
        form: &known.form,
        class: &known.class,
        batch: known.batch,
    }));
    let mut classifier = Classifier::new(&settings.metric.metric, &examples, listener)?;
    if settings.known.is_empty() && settings.labels.is_none() {
        classifier = classifier.expecting(TEXTBOOK_ODDS);
    }

    let answer = |query: &Entry, (form, glossary): &(F, Option<Glossary>)| {
        let left_out = AtomicBool::new(false);
        let verdict = classifier.classify_among(form, &|place| {
            let entry = &known[place].entry;
            let is_own = *entry.origin() != Origin::Named && entry.is_at_path_of(query);
            left_out.fetch_or(is_own, Relaxed);
            !is_own
        });
        let classification = Classification {
            file: query.name.clone(),
            class: verdict.class.map(str::to_owned),
            confidence: verdict.confidence,
            nearest: verdict
                .nearest
                .map(|nearest| known[nearest.index].entry.name.clone()),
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

/// An instance that has a class.
struct Known<F> {
    entry: Entry,
    form: F,
    class: String,
    batch: Option<usize>,
}

impl<F: Form> Known<F> {
    /// The sizes of one formulation are a batch, since a real model is seldom just that formulation.
    fn textbook() -> Result<Vec<Self>> {
        let mut batches = HashMap::new();
        let models = catalogue()
            .enumerate()
            .map(|(place, (class, variant, model))| {
                let name = format!("{}: {variant}", class.name());
                (
                    place,
                    *batches.entry(name.clone()).or_insert(place),
                    class,
                    name,
                    model,
                )
            });
        let known = models
            .par_bridge()
            .map(|(place, batch, class, name, model)| {
                let entry = Entry::new(name.trim_end_matches([':', ' ']), model.size());
                let form = F::of(&model).map_err(|cause| LoadError::Form { name, cause })?;
                Ok((
                    place,
                    Self {
                        entry,
                        form,
                        class: class.name().to_owned(),
                        batch: Some(batch),
                    },
                ))
            });
        let mut known: Vec<_> = known.collect::<Result<_>>()?;
        known.sort_unstable_by_key(|&(place, _)| place);
        Ok(known.into_iter().map(|(_, known)| known).collect())
    }

    /// The instances of `sources` that have a class.
    fn load(
        sources: &[Source<'_>],
        labels: Option<&Labels>,
        listener: &dyn Listener,
    ) -> Result<Vec<Self>> {
        let Instances { entries, values } = load::<F>(sources, Detail::Name, listener)?;
        let classes = match labels {
            Some(labels) => labels.classes(sources, &entries, listener)?,
            None => unlabelled_classes(&entries, listener),
        };
        let known =
            (entries.into_iter().zip(values).zip(classes)).filter_map(|((entry, form), class)| {
                Some(Self {
                    entry,
                    form,
                    class: class?,
                    batch: None,
                })
            });
        let known = Vec::from_iter(known);
        if known.is_empty() {
            return Err(Error::NoClasses);
        }
        Ok(known)
    }
}

/// The entries' tags, or else their subfolders.
fn unlabelled_classes(entries: &[Entry], listener: &dyn Listener) -> Vec<Option<String>> {
    // If there is only one subfolder, it is the deepest folder that holds them all.
    let below_given = |entry: &Entry| match entry.origin() {
        Origin::Folder(folder) | Origin::Archive(folder) => {
            Label::by_subfolder(folder, entry.name.clone().into()).class
        }
        _ => None,
    };
    let choices = [
        entries.iter().map(|entry| entry.tag.clone()).collect(),
        subfolders(entries),
        entries.iter().map(below_given).collect(),
    ];
    let classes = choices
        .into_iter()
        .find(|classes: &Vec<_>| classes.iter().any(Option::is_some))
        .unwrap_or_default();
    if let Some(first) = classes.iter().position(Option::is_none) {
        let count = classes.iter().filter(|class| class.is_none()).count();
        listener.note(&Note::Classless {
            count,
            example: entries[first].name.clone(),
        });
    }
    classes
}
