//! The paper's distance and the extended one, as measures.

use milp_metric::{Collection, Form, Metric, Weights};

use crate::Measure;

/// A [`Metric`] between the forms of a collection, as a [`Measure`].
///
/// A query is compared once with each distinct form among the references. Nothing is pruned, so
/// exact and greedy are timed on the same pairs.
#[derive(Clone, Copy, Debug)]
pub struct Distances<'a, F> {
    /// The forms, in the order of the labels.
    pub forms: &'a Collection<F>,
    /// The weights and the method.
    pub metric: Metric,
}

impl<F: Form> Measure for Distances<'_, F> {
    /// # Panics
    ///
    /// Like a slice, if either instance is out of range.
    fn distance(&self, query: usize, reference: usize) -> f64 {
        self.forms.distance(&self.metric, query, reference)
    }

    fn distances(&self, query: usize, references: &[usize]) -> Vec<f64> {
        let groups = self.forms.groups();
        let mut known = vec![None; groups.len()];
        let distance = |&reference: &usize| {
            *known[groups[reference]].get_or_insert_with(|| self.distance(query, reference))
        };
        references.iter().map(distance).collect()
    }

    fn instances(&self) -> Option<usize> {
        Some(self.forms.len())
    }
}

/// The paper's four ablations of `metric`: without α, without β, without γ and without ζ.
pub fn ablations(metric: Metric) -> [Metric; 4] {
    let all = metric.weights;
    std::array::from_fn(|dropped| {
        let mut kept = [all.alpha(), all.beta(), all.gamma(), all.zeta()];
        kept[dropped] = 0.0;
        let [alpha, beta, gamma, zeta] = kept;
        let weights = Weights::new(alpha, beta, gamma, zeta).expect("zero is a valid weight");
        Metric { weights, ..metric }
    })
}
