//! Instances on their way from forms to `milp-space`.

use std::collections::HashSet;

use milp_metric::{Cancelled, Collection, Form, Metric, Progress, Searcher};
use milp_space::{Candidates, Distances};
use rayon::prelude::*;

use crate::error::Result;
use crate::load::{Detail, Instances, load};
use crate::memory::{check_memory, check_preparing};
use crate::{Listener, Source};

/// A weight below this may be lost in the rounding of a distance.
const NEGLIGIBLE_WEIGHT: f64 = 1e-100;

/// Instances under one metric. As [`Distances`], a row is the first instance with its form.
pub(crate) struct Set<F> {
    collection: Collection<F>,
    metric: Metric,
    /// Each instance's row.
    pub rows: Vec<usize>,
}

impl<F: Form> Set<F> {
    pub fn new<'a>(
        forms: impl IntoIterator<Item = &'a F>,
        metric: Metric,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let collection = prepare(forms.into_iter().collect(), progress)?;
        let mut firsts = Vec::new();
        let row = |(instance, &group): (usize, &usize)| {
            if group == firsts.len() {
                firsts.push(instance);
            }
            firsts[group]
        };
        Ok(Self {
            rows: collection.groups().iter().enumerate().map(row).collect(),
            collection,
            metric,
        })
    }
}

impl<F: Form> Distances for Set<F> {
    fn distance(&self, a: usize, b: usize) -> f64 {
        self.collection.distance(&self.metric, a, b)
    }

    /// A weight of zero hides some differences, and a tiny one may round them away.
    fn may_have_twins(&self) -> bool {
        (self.metric.weights.to_array().iter()).any(|&weight| weight < NEGLIGIBLE_WEIGHT)
    }

    fn candidates(
        &self,
        rows: &[usize],
        progress: &dyn Progress,
    ) -> Result<Box<dyn Candidates + '_>, Cancelled> {
        let searcher = self
            .collection
            .searcher_among(&self.metric, rows, progress)?;
        Ok(Box::new(Bounds(searcher)))
    }
}

struct Bounds<'a, F>(Searcher<'a, F>);

impl<F: Form> Candidates for Bounds<'_, F> {
    fn visit(&self, from: usize, limit: f64, visit: &mut dyn FnMut(usize, f64) -> f64) {
        self.0.visit(from, limit, visit);
    }
}

/// As [`load`], unless the system lacks the memory for the entries of the indexes among `sources`.
pub(crate) fn load_set<F: Form>(
    sources: &[Source<'_>],
    detail: Detail,
    listener: &dyn Listener,
) -> Result<Instances<F>> {
    check_memory::<F>(sources)?;
    load(sources, detail, listener)
}

/// Prepares forms for comparison, unless the system lacks the memory.
pub(crate) fn prepare<F: Form>(forms: Vec<&F>, progress: &dyn Progress) -> Result<Collection<F>> {
    let fingerprint = |form: &&F| progress.check().map(|()| form.fingerprint());
    let distinct = forms
        .par_iter()
        .map(fingerprint)
        .collect::<Result<HashSet<_>, _>>()?
        .len();
    check_preparing(&forms, distinct)?;
    Ok(Collection::try_new(forms, progress)?)
}
