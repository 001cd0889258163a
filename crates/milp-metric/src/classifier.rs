//! The class of the nearest known instance, if that is near enough to believe.

use std::collections::BTreeMap;
use std::num::NonZero;

use rayon::prelude::*;

use crate::calibration::{Calibration, Trial};
use crate::{Cancelled, Collection, Form, Metric, Neighbor, Progress, Search};

/// Calibration classifies about this many of the examples.
const TRIALS: usize = 160;

/// The least and the most examples that it takes from one class.
const TRIALS_OF_A_CLASS: [usize; 2] = [2, 20];

/// An instance whose class is known.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a, F> {
    /// Its form.
    pub form: &'a F,
    /// Its class.
    pub class: &'a str,
    /// Calibration never matches an example with another of its class that has the same number
    /// here. Give one number to near copies, such as the sizes of one formulation. Examples with
    /// equivalent forms are kept apart without it.
    pub batch: Option<usize>,
}

/// Gives a model the class of the nearest example, or none if no example is near.
///
/// The radius is learnt from the examples. Some of each class are classified with
/// themselves left out, and again with their whole class left out. The [`radius`](Self::radius) is
/// where the second outcome becomes as likely as the first. With few classes, or classes of one or
/// two, it stays close to 7.2% of the metric's [diameter](Metric::diameter).
#[derive(Clone, Debug)]
pub struct Classifier<F> {
    metric: Metric,
    /// By name.
    classes: Vec<Class<F>>,
    calibration: Calibration,
}

#[derive(Clone, Debug)]
struct Class<F> {
    name: String,
    /// The place of each of its examples among all.
    examples: Vec<usize>,
    forms: Collection<F>,
}

/// What a [`Classifier`] makes of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The class of the nearest example, unless that is beyond the radius.
    pub class: Option<&'a str>,
    /// The estimated chance that `class` is right, and 0 if there is none. It is a half or less
    /// when two classes are equally near.
    pub confidence: f64,
    /// The nearest example, by its place among all.
    pub nearest: Option<Neighbor>,
    /// The nearest class that is not `class`, and its distance.
    pub runner_up: Option<(&'a str, f64)>,
}

impl<F: Form> Classifier<F> {
    /// Prepares `examples`, and calibrates on them.
    ///
    /// # Errors
    ///
    /// If `progress` cancels it.
    pub fn new(
        metric: &Metric,
        examples: &[Example<'_, F>],
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let mut by_name = BTreeMap::<_, Vec<usize>>::new();
        for (place, example) in examples.iter().enumerate() {
            by_name.entry(example.class).or_default().push(place);
        }
        let class = |(name, places): (&str, Vec<usize>)| Class {
            name: name.to_owned(),
            forms: Collection::new(places.iter().map(|&place| examples[place].form)),
            examples: places,
        };
        let mut classifier = Self {
            metric: *metric,
            classes: by_name.into_par_iter().map(class).collect(),
            calibration: Calibration::new(metric.diameter::<F>(), &[]),
        };
        let trials = classifier.trials(examples, progress)?;
        classifier.calibration = Calibration::new(metric.diameter::<F>(), &trials);
        Ok(classifier)
    }

    /// Expects `known` models of the examples' classes for each model of another class, instead of
    /// one. That widens the radius and raises the confidence.
    #[must_use]
    pub fn expecting(mut self, known: NonZero<u8>) -> Self {
        self.calibration.multiply_odds(known.get().into());
        self
    }

    /// The largest distance at which a model still gets a class.
    pub fn radius(&self) -> f64 {
        self.calibration.radius()
    }

    /// The class of `form`.
    pub fn classify(&self, form: &F) -> Verdict<'_> {
        self.classify_among(form, &|_| true)
    }

    /// As [`classify`](Self::classify), by the examples whose places `keep` accepts.
    pub fn classify_among(&self, form: &F, keep: &(dyn Fn(usize) -> bool + Sync)) -> Verdict<'_> {
        let found = self.nearest_classes(form, 2, |_| true, keep);
        let named = |rank: usize| {
            found
                .get(rank)
                .map(|&(class, nearest)| (&*self.classes[class].name, nearest.distance))
        };
        let nearest = found.first().map(|&(_, nearest)| nearest);
        match named(0).filter(|&(_, distance)| distance <= self.radius()) {
            Some((class, distance)) => Verdict {
                class: Some(class),
                confidence: self
                    .calibration
                    .confidence(distance, named(1).map(|(_, distance)| distance)),
                nearest,
                runner_up: named(1),
            },
            None => Verdict {
                class: None,
                confidence: 0.0,
                nearest,
                runner_up: named(0),
            },
        }
    }

    /// The `count` nearest of the classes that `is_open` accepts, each with its nearest example.
    fn nearest_classes(
        &self,
        form: &F,
        count: usize,
        is_open: impl Fn(usize) -> bool,
        keep: &(dyn Fn(usize) -> bool + Sync),
    ) -> Vec<(usize, Neighbor)> {
        let mut best: Vec<(usize, Neighbor)> = Vec::new();
        for (number, class) in self
            .classes
            .iter()
            .enumerate()
            .filter(|&(number, _)| is_open(number))
        {
            let limit = best
                .get(count - 1)
                .map_or(f64::INFINITY, |(_, last)| last.distance);
            let keep = |member: usize| keep(class.examples[member]);
            let found = class.forms.nearest(
                &self.metric,
                form,
                &Search::nearest(1).within(limit).filter(&keep),
            );
            if let Some(&Neighbor { index, distance }) = found.nearest.first() {
                let rank = best.partition_point(|(_, earlier)| earlier.distance <= distance);
                best.insert(
                    rank,
                    (
                        number,
                        Neighbor {
                            index: class.examples[index],
                            distance,
                        },
                    ),
                );
                best.truncate(count);
            }
        }
        best
    }

    /// Tries some distinct forms of each class. They are chosen by fingerprint, so the order of the
    /// examples decides nothing.
    fn trials(
        &self,
        examples: &[Example<'_, F>],
        progress: &dyn Progress,
    ) -> Result<Vec<Trial>, Cancelled> {
        let fingerprints: Vec<_> = examples
            .par_iter()
            .map(|example| example.form.fingerprint())
            .collect();
        let [least, most] = TRIALS_OF_A_CLASS;
        let each = (TRIALS / self.classes.len().max(1)).clamp(least, most);
        let mut chosen = Vec::new();
        for (number, class) in self
            .classes
            .iter()
            .enumerate()
            .step_by(self.classes.len().div_ceil(TRIALS).max(1))
        {
            let mut places = class.examples.clone();
            places.sort_by_key(|&place| fingerprints[place]);
            places.dedup_by_key(|place| fingerprints[*place]);
            places.truncate(each);
            chosen.extend(
                places
                    .iter()
                    .map(|&place| (number, place, 1.0 / places.len() as f64)),
            );
        }
        progress.begin("calibrating", chosen.len() as u64);
        let trial = |&(class, place, weight): &(usize, usize, f64)| {
            progress.step(1)?;
            let Example { form, batch, .. } = examples[place];
            let is_apart = |other: usize| {
                fingerprints[other] != fingerprints[place]
                    && (batch.is_none() || examples[other].batch != batch)
            };
            let distance =
                |found: Vec<(usize, Neighbor)>| found.first().map(|(_, nearest)| nearest.distance);
            Ok(Trial {
                own: distance(self.nearest_classes(form, 1, |other| other == class, &is_apart)),
                other: distance(self.nearest_classes(form, 1, |other| other != class, &|_| true)),
                weight,
            })
        };
        chosen.par_iter().map(trial).collect()
    }
}
