//! The distance between two instances.

use std::marker::PhantomData;

use milp_metric::{Form, Transport, with_form};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, Extract, Forms, Instances};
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
    /// What the distance is made of, if it came from [`explain`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Transport>,
}

/// The distance between two sources, each of which must be one instance.
pub fn distance(
    a: &Source<'_>,
    b: &Source<'_>,
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Distance> {
    with_form!(choice.kind, F => {
        let [(a, form_a), (b, form_b)] = load_pair::<F>(a, b, listener)?;
        Ok(Distance { a, b, distance: choice.metric.distance(&form_a, &form_b), parts: Vec::new() })
    })
}

/// As [`distance`], with the plan that attains it.
pub fn explain(
    a: &Source<'_>,
    b: &Source<'_>,
    choice: MetricChoice,
    listener: &dyn Listener,
) -> Result<Distance> {
    with_form!(choice.kind, F => {
        let [(a, form_a), (b, form_b)] = load_pair::<F>(a, b, listener)?;
        let explanation = choice.metric.explain(&form_a, &form_b);
        Ok(Distance { a, b, distance: explanation.distance, parts: explanation.parts })
    })
}

fn load_pair<F: Form>(
    a: &Source<'_>,
    b: &Source<'_>,
    listener: &dyn Listener,
) -> Result<[(String, F); 2]> {
    let read = |source: &Source<'_>| {
        let mut outcomes = Forms::<F>(PhantomData).outcomes(
            std::slice::from_ref(source),
            Detail::Name,
            listener,
        )?;
        match outcomes.len() {
            1 => Ok(outcomes.remove(0)),
            count => Err(Error::NotOne {
                name: source.name(),
                count,
            }),
        }
    };
    let (a, b) = rayon::join(|| read(a), || read(b));
    let mut both = vec![a?, b?];
    // With one of the two there is no distance, so the last failure is the job's own.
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
