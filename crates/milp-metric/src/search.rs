//! Exact nearest neighbours, pruned by the lower bound.
//!
//! Forms are compared in the order of their bounds, until the next bound is beyond the k-th distance
//! found. Nothing here uses the triangle inequality, so it is right for greedy distances too.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;
use rayon::prelude::*;

use crate::bound::Summaries;
use crate::groups::Groups;
use crate::profile::Profile;
use crate::{Metric, Neighbor, Neighbors, Search};

/// A thread takes at least this many forms at a time.
const BATCH: usize = 8;

/// What a search needs to know of every instance.
#[derive(Clone, Debug)]
pub(crate) struct SearchTable {
    pub(crate) groups: Groups,
    /// One for each group.
    pub(crate) summaries: Summaries,
}

impl SearchTable {
    /// Searches, asking `profile` only for the groups that have to be compared.
    pub(crate) fn search<P: Borrow<Profile>, E: Send>(
        &self,
        metric: &Metric,
        query: &Profile,
        search: &Search<'_>,
        profile: impl Fn(usize) -> Result<P, E> + Sync,
    ) -> Result<Neighbors, E> {
        if search.k == 0 || search.radius < 0.0 || search.radius.is_nan() {
            return Ok(Neighbors::default());
        }
        let mut best = Best::new(search, metric.tie_tolerance_of(query.parts));
        let bounds = self.summaries.bounds(metric, query).into_iter().zip(0..);
        // Bounds are not negative, so they are ordered like their bits.
        let mut queue: BinaryHeap<_> = bounds
            .map(|(bound, group)| Reverse((bound.to_bits(), group)))
            .collect();

        let mut compared = 0;
        loop {
            // Batches grow with the work done, so that threads have enough to share and little is
            // compared in vain.
            let batch: Vec<usize> = std::iter::from_fn(|| queue.pop())
                .take_while(|&Reverse((bound, _))| f64::from_bits(bound) <= best.limit)
                .map(|Reverse((_, group))| group)
                .take(BATCH.max(compared / 4))
                .collect();
            if batch.is_empty() {
                return Ok(best.finish());
            }
            compared += batch.len();
            let compare = |&group: &usize| Ok(metric.between(query, profile(group)?.borrow()));
            let distances: Vec<f64> = batch
                .par_iter()
                .with_min_len(BATCH)
                .map(compare)
                .collect::<Result<_, E>>()?;
            for (group, distance) in batch.into_iter().zip(distances) {
                self.groups
                    .members(group)
                    .for_each(|index| best.offer(Neighbor { index, distance }));
            }
        }
    }
}

/// The instances found so far.
struct Best<'a> {
    search: &'a Search<'a>,
    tolerance: f64,
    /// Nothing farther than this can be in the answer.
    limit: f64,
    /// The k smallest distances.
    smallest: BinaryHeap<OrderedFloat<f64>>,
    found: Vec<Neighbor>,
}

impl<'a> Best<'a> {
    fn new(search: &'a Search<'a>, tolerance: f64) -> Self {
        let limit = search.radius + tolerance;
        Self {
            search,
            tolerance,
            limit,
            smallest: BinaryHeap::new(),
            found: Vec::new(),
        }
    }

    fn offer(&mut self, neighbor: Neighbor) {
        if neighbor.distance > self.limit || !(self.search.keep)(neighbor.index) {
            return;
        }
        self.found.push(neighbor);
        self.smallest.push(OrderedFloat(neighbor.distance));
        if self.smallest.len() > self.search.k {
            self.smallest.pop();
        }
        if let Some(last) = self
            .smallest
            .peek()
            .filter(|_| self.smallest.len() == self.search.k)
        {
            self.limit = self.limit.min(last.0 + self.tolerance);
        }
    }

    fn finish(self) -> Neighbors {
        let mut nearest = self.found;
        nearest.retain(|neighbor| neighbor.distance <= self.limit);
        nearest.sort_unstable_by_key(|neighbor| (OrderedFloat(neighbor.distance), neighbor.index));
        let tied = nearest.split_off(self.search.k.min(nearest.len()));
        Neighbors { nearest, tied }
    }
}
