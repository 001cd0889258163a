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
