//! The distance between two instances.

use std::marker::PhantomData;

use milp_metric::{Form, Match, Metric, with_form};
use serde::Serialize;

use crate::difference::{Difference, differences};
use crate::error::{Error, Result};
use crate::glossary::{Gloss, Glossary, GlossedForms};
use crate::load::{Detail, Extract, Forms, Instances, only_one};
use crate::{Listener, MetricChoice, Source};

/// The distance between two instances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distance {
    /// The first one's name.
    pub a: String,
    /// The second one's.
    pub b: String,
    /// How far apart they are.
    pub distance: f64,
}

/// A distance, and what it is made of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The two instances, and how far apart they are.
    #[serde(flatten)]
    pub pair: Distance,
    /// The terms that add up to the distance: the objective, the constraints and any variables.
    pub parts: Vec<Part>,
    /// The templates or families of which the two have different numbers.
    pub differences: Vec<Difference>,
    /// What each form leaves out of its model, after the instance's name.
    pub notes: Vec<String>,
}

/// One term of a distance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// `objective`, `constraints`, `rows` or `columns`.
    pub part: &'static str,
    /// Its share of the distance.
    pub cost: f64,
    /// What was matched with what, the largest contribution first.
    pub matches: Vec<NamedMatch>,
}

/// A share of one form that is matched with a share of the other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NamedMatch {
    /// The two templates, the share and its cost.
    #[serde(flatten)]
    pub step: Match,
    /// The rows or variables behind the first template, if its model was at hand.
    pub from_source: Option<Gloss>,
    /// Those behind the second.
    pub to_source: Option<Gloss>,
}

/// A match as one row of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The term of the distance that it belongs to.
    pub part: &'static str,
    /// The two templates, the share and its cost.
    #[serde(flatten)]
    pub step: Match,
    /// What it adds to the distance: its mass times its cost.
    pub contribution: f64,
    /// The rows or variables behind the first template, in words.
    pub from_source: Option<String>,
    /// Those behind the second.
    pub to_source: Option<String>,
}

impl Explanation {
    /// The matches of all its parts.
    pub fn steps(&self) -> Vec<Step> {
        let matches =
            (self.parts.iter()).flat_map(|part| part.matches.iter().map(|it| (part.part, it)));
        let step = |(part, named): (_, &NamedMatch)| Step {
            part,
            step: named.step.clone(),
            contribution: named.step.mass * named.step.cost,
            from_source: named.from_source.as_ref().map(Gloss::to_string),
            to_source: named.to_source.as_ref().map(Gloss::to_string),
        };
        matches.map(step).collect()
    }
}

/// The distance between two sources, each of which must be one instance.
pub fn distance(
    a: &Source<'_>,
    b: &Source<'_>,
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Distance> {
    with_form!(choice.kind, F => {
        let [(a, form_a), (b, form_b)] = load_pair(&Forms::<F>(PhantomData), a, b, listener)?;
        Ok(Distance { a, b, distance: choice.metric.distance(&form_a, &form_b) })
    })
}

/// As [`distance`], with the plan that attains it and what differs, in the models' own names.
pub fn explain(
    a: &Source<'_>,
    b: &Source<'_>,
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Explanation> {
    with_form!(choice.kind, F => {
        let pair = load_pair(&GlossedForms::<F>(PhantomData), a, b, listener)?;
        Ok(explain_pair(pair, &choice.metric))
    })
}

fn explain_pair<F: Form>(
    pair: [(String, (F, Option<Glossary>)); 2],
    metric: &Metric,
) -> Explanation {
    let [(a, (form_a, glossary_a)), (b, (form_b, glossary_b))] = pair;
    let glossaries = [glossary_a.as_ref(), glossary_b.as_ref()];
    let (explanation, lines) = metric.explain_with_lines(&form_a, &form_b);
    let mut parts = Vec::new();
    for (position, part) in explanation.parts.into_iter().enumerate() {
        // The objective comes first, and has no table.
        let gloss = |step: usize, side: usize| {
            let table = position.checked_sub(1)?;
            glossaries[side]?
                .get(table, lines[table][step][side]?)
                .cloned()
        };
        let named = |(place, step)| NamedMatch {
            step,
            from_source: gloss(place, 0),
            to_source: gloss(place, 1),
        };
        parts.push(Part {
            part: part.name,
            cost: part.cost,
            matches: part.matches.into_iter().enumerate().map(named).collect(),
        });
    }
    let note = |(name, glossary): (&String, Option<&Glossary>)| {
        Some(format!("{name}: {}", glossary?.omissions()?))
    };
    Explanation {
        parts,
        differences: differences(
            (&form_a.outline(), glossaries[0]),
            (&form_b.outline(), glossaries[1]),
        ),
        notes: [&a, &b]
            .into_iter()
            .zip(glossaries)
            .filter_map(note)
            .collect(),
        pair: Distance {
            a,
            b,
            distance: explanation.distance,
        },
    }
}

fn load_pair<'a, E: Extract<'a>>(
    extract: &E,
    a: &Source<'a>,
    b: &Source<'a>,
    listener: &dyn Listener,
) -> Result<[(String, E::Value); 2]> {
    let read = |source: &Source<'a>| {
        let outcomes = extract.outcomes(std::slice::from_ref(source), Detail::Name, listener)?;
        only_one(outcomes, source)
    };
    let (a, b) = rayon::join(|| read(a), || read(b));
    let mut both = vec![a?, b?];
    // Both models are needed, so the last failure is returned, and any other goes to the listener.
    let failure = both
        .iter()
        .rposition(Result::is_err)
        .map(|place| both.remove(place));
    let kept = Instances::keep(both, listener);
    if let Some(Err(error)) = failure {
        return Err(error.into());
    }
    let kept = kept?;
    let pair = Vec::from_iter(kept.names().into_iter().zip(kept.values));
    pair.try_into().map_err(|_| Error::NoInstances)
}
