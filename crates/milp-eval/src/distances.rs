//! The distances between forms, as measures.

use milp_metric::{Collection, Form, Metric, Search, Weights};

use crate::Measure;

/// A [`Metric`] between forms of one kind, as a [`Measure`].
///
/// A query is answered by [`Collection::nearest`], which compares only the forms that its lower
/// bound cannot rule out.
#[derive(Clone, Debug)]
pub struct Distances<'a, F> {
    forms: Vec<&'a F>,
    collection: Collection<F>,
    metric: Metric,
}

impl<'a, F: Form> Distances<'a, F> {
    /// The distances between `forms`, which are in the order of their labels.
    pub fn new(forms: impl IntoIterator<Item = &'a F>, metric: Metric) -> Self {
        let forms: Vec<&F> = forms.into_iter().collect();
        Self {
            collection: Collection::new(forms.iter().copied()),
            forms,
            metric,
        }
    }
}

/// Like a slice, it panics if an instance is out of range.
impl<F: Form> Measure for Distances<'_, F> {
    fn distance(&self, query: usize, reference: usize) -> f64 {
        self.collection.distance(&self.metric, query, reference)
    }

    fn candidates(&self, query: usize, references: &[usize], k: usize) -> Vec<(usize, f64)> {
        let is_reference = |instance| references.binary_search(&instance).is_ok();
        let search = Search::nearest(k).filter(&is_reference);
        let found = self
            .collection
            .nearest(&self.metric, self.forms[query], &search);
        found
            .nearest
            .iter()
            .chain(&found.tied)
            .map(|neighbor| (neighbor.index, neighbor.distance))
            .collect()
    }

    fn tie_tolerance(&self, _: f64) -> f64 {
        self.metric.tie_tolerance::<F>()
    }

    fn instances(&self) -> Option<usize> {
        Some(self.forms.len())
    }
}

/// The paper's four ablations of `metric`: without α, without β, without γ and without ζ.
pub fn ablations(metric: Metric) -> [Metric; 4] {
    std::array::from_fn(|dropped| {
        let mut kept = metric.weights.to_array();
        kept[dropped] = 0.0;
        let [alpha, beta, gamma, zeta] = kept;
        let weights = Weights::new(alpha, beta, gamma, zeta).expect("zero is a valid weight");
        Metric { weights, ..metric }
    })
}
