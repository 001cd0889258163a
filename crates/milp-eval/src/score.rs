//! The result of an evaluation.

use std::collections::BTreeMap;
use std::time::Duration;

/// How well a measure keeps classes together, under a [`Protocol`](crate::Protocol).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// The mean of the classes' accuracies, in per cent.
    pub mean: f64,
    /// Each class that has a scored query, by name.
    pub classes: BTreeMap<String, ClassScore>,
    /// The time that finding the nearest references took, on all threads, divided by the number of
    /// queries.
    pub time_per_query: Duration,
}

/// Where the nearest references of one class's queries come from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClassScore {
    /// The share that is of this class, in per cent.
    pub accuracy: f64,
    /// The number of queries.
    pub queries: usize,
    /// The other classes that take a share, in per cent, the largest first. `None` stands for the
    /// references with no class. With the accuracy, these add up to 100.
    pub confused_with: Vec<(Option<String>, f64)>,
}
