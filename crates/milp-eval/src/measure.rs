//! What can be scored.

/// How far apart any two instances of a collection are. It need not be a metric, nor symmetric.
///
/// Instances are numbered as their labels are. Any `Fn(usize, usize) -> f64` is a measure, and so
/// are [`Distances`](crate::Distances) and an [`Embedding`](crate::Embedding).
pub trait Measure: Sync {
    /// The distance from a query to a reference; smaller is more alike.
    fn distance(&self, query: usize, reference: usize) -> f64;

    /// Some of `references`, which ascend, each with its distance: at least the `k` nearest and all that
    /// tie with them, in any order. By default it is all of them; a measure that can search may do less.
    fn candidates(&self, query: usize, references: &[usize], k: usize) -> Vec<(usize, f64)> {
        let _ = k;
        references
            .iter()
            .map(|&reference| (reference, self.distance(query, reference)))
            .collect()
    }

    /// Two distances that differ by no more than this tie. `kth` is the distance at the last place.
    /// By default it is 10⁻¹⁰ of that, so that the measure's unit decides nothing.
    fn tie_tolerance(&self, kth: f64) -> f64 {
        if kth.is_finite() {
            1e-10 * kth.abs()
        } else {
            0.0
        }
    }

    /// How many instances it covers, if it knows. Scoring checks this against the labels.
    fn instances(&self) -> Option<usize> {
        None
    }
}

impl<F: Fn(usize, usize) -> f64 + Sync> Measure for F {
    fn distance(&self, query: usize, reference: usize) -> f64 {
        self(query, reference)
    }
}
