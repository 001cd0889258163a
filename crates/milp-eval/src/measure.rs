//! What can be scored.

/// By default, distances tie if they differ by at most this share of the k-th one.
const TIE_TOLERANCE: f64 = 1e-10;

/// How far apart any two instances of a collection are. It need not be a metric, nor symmetric.
///
/// Instances are numbered as their labels are. Any `Fn(usize, usize) -> f64` is a measure, and so
/// are [`Distances`](crate::Distances) and an [`Embedding`](crate::Embedding).
pub trait Measure: Sync {
    /// The distance from a query to a reference; smaller is more alike.
    fn distance(&self, query: usize, reference: usize) -> f64;

    /// The candidates among `references`, each with its distance, in any order. They must include
    /// the `k` nearest and all that tie with those. `references` is sorted. By default all are
    /// returned; a measure that can search may return fewer.
    fn candidates(&self, query: usize, references: &[usize], k: usize) -> Vec<(usize, f64)> {
        let _ = k;
        references
            .iter()
            .map(|&reference| (reference, self.distance(query, reference)))
            .collect()
    }

    /// Two distances that differ by no more than this tie. `kth` is the distance at the last place.
    /// By default it is 10⁻¹⁰ of that, so that scaling the measure does not change the ties.
    fn tie_tolerance(&self, kth: f64) -> f64 {
        if kth.is_finite() {
            TIE_TOLERANCE * kth.abs()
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
