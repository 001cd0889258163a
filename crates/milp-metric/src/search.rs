//! Exact nearest neighbours, pruned by the lower bound.
//!
//! Forms are compared in the order of their bounds, until the next bound is beyond the k-th
//! distance found. Nothing here uses the triangle inequality, so it is right for greedy distances
//! too.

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

/// The next batch has one more form for every so many that have been compared.
const COMPARED_PER_EXTRA: usize = 4;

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
        let bounds = self.summaries.bounds(metric, query).into_iter().zip(0..);
        // Bounds are not negative, so they are ordered like their bits.
        let mut queue: BinaryHeap<_> = bounds
            .map(|(bound, group)| Reverse((bound.to_bits(), group)))
            .collect();
        let next = |limit| {
            let Reverse((bound, group)) = queue.pop()?;
            (f64::from_bits(bound) <= limit).then_some(group)
        };
        let groups = nearest_groups(&self.groups, metric, query, search, next, profile)?;
        let mut nearest = members(&self.groups, &groups, search, usize::MAX);
        let tied = nearest.split_off(search.k.min(nearest.len()));
        Ok(Neighbors { nearest, tied })
    }
}

/// The groups that hold a search's answer and its ties, with their distances.
///
/// `next` gives the groups in the order of their bounds, while those are within the limit that it
/// is given. The limit never rises.
pub(crate) fn nearest_groups<P: Borrow<Profile>, E: Send>(
    groups: &Groups,
    metric: &Metric,
    query: &Profile,
    search: &Search<'_>,
    mut next: impl FnMut(f64) -> Option<usize>,
    profile: impl Fn(usize) -> Result<P, E> + Sync,
) -> Result<Vec<(usize, f64)>, E> {
    if search.k == 0 || search.radius < 0.0 || search.radius.is_nan() {
        return Ok(Vec::new());
    }
    let tolerance = metric.tie_tolerance_of(query.parts);
    // Nothing farther than this can be in the answer.
    let mut limit = search.radius + tolerance;
    let mut smallest = BinaryHeap::new();
    let (mut found, mut batch, mut distances) = (Vec::new(), Vec::new(), Vec::new());
    let mut compared = 0;
    loop {
        // Batches grow with the work done, so that threads have enough to share and little is
        // compared in vain.
        batch.extend(std::iter::from_fn(|| next(limit)).take(1 + compared / COMPARED_PER_EXTRA));
        if batch.is_empty() {
            found.retain(|&(_, distance)| distance <= limit);
            return Ok(found);
        }
        compared += batch.len();
        let compare = |&group: &usize| Ok(metric.between(query, profile(group)?.borrow()));
        distances.par_extend(batch.par_iter().with_min_len(BATCH).map(compare));
        for (group, distance) in batch.drain(..).zip(distances.drain(..)) {
            let distance = distance?;
            if distance > limit {
                continue;
            }
            found.push((group, distance));
            for _ in kept(groups, group, search).take(search.k) {
                smallest.push(OrderedFloat(distance));
                if smallest.len() > search.k {
                    smallest.pop();
                }
            }
            if let Some(last) = smallest.peek().filter(|_| smallest.len() == search.k) {
                limit = limit.min(last.0 + tolerance);
            }
        }
    }
}

/// The first `each` members that the search keeps of every group in `found`, by distance and index.
pub(crate) fn members(
    groups: &Groups,
    found: &[(usize, f64)],
    search: &Search<'_>,
    each: usize,
) -> Vec<Neighbor> {
    let neighbors = |&(group, distance): &(usize, f64)| {
        (kept(groups, group, search).take(each)).map(move |index| Neighbor { index, distance })
    };
    let mut members: Vec<_> = found.iter().flat_map(neighbors).collect();
    members.sort_unstable_by_key(|neighbor| (OrderedFloat(neighbor.distance), neighbor.index));
    members
}

fn kept(groups: &Groups, group: usize, search: &Search<'_>) -> impl Iterator<Item = usize> {
    groups.members(group).filter(|&index| (search.keep)(index))
}
