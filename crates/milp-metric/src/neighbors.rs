//! What a search asks for, and what it finds.

use std::fmt;

/// Which instances to find.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(crate) k: usize,
    pub(crate) radius: f64,
    pub(crate) keep: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Search<'static> {
    /// The `k` nearest instances.
    pub fn nearest(k: usize) -> Self {
        Self {
            k,
            radius: f64::INFINITY,
            keep: &|_| true,
        }
    }

    /// Every instance, nearest first. Narrow it with [`within`](Self::within).
    pub fn all() -> Self {
        Self::nearest(usize::MAX)
    }
}

impl Search<'_> {
    /// Only the instances at `radius` or less, up to the rounding that also makes a tie. A negative
    /// or NaN radius finds nothing.
    pub fn within(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Only the instances whose index `keep` accepts. It is asked about few instances beyond those
    /// that are found.
    pub fn filter(self, keep: &(dyn Fn(usize) -> bool + Sync)) -> Search<'_> {
        Search {
            k: self.k,
            radius: self.radius,
            keep,
        }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("k", &self.k)
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}

/// An instance that a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    /// Its place in the collection or the index.
    pub index: usize,
    /// Its distance from the query.
    pub distance: f64,
}

/// The answer to a search, ordered by distance and then by index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Neighbors {
    /// At most `k` instances.
    pub nearest: Vec<Neighbor>,
    /// The other instances that tie with the last of those. Ties are common, since many instances
    /// have the same structure. Two distances tie when they differ by at most 2e-11 of
    /// [`Metric::diameter`](crate::Metric::diameter), which is 1e-10 by default.
    pub tied: Vec<Neighbor>,
}

/// The answer of a [`Searcher`](crate::Searcher), ordered by distance and then by index.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// At most `k` instances, and then those that tie with the last if they were asked for.
    pub neighbors: Vec<Neighbor>,
    /// How many more instances tie with the last.
    pub tied: usize,
}
