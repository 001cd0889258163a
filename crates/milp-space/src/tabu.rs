//! Local search for points that are all more than a given distance apart.
//!
//! Two points *conflict* when they are within that distance, so the task is an independent set of a
//! given size in the graph of conflicts. Each step drops a chosen point that has a conflict and
//! takes the point with the fewest. The dropped point is tabu for a few steps, which lets the
//! search cross plateaus and climb out of local optima.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::quota::Quotas;
use crate::rows::Rows;
use crate::{Cancelled, Progress};

/// A search gives up after `STEPS_PER_POINT` steps for each point, or `MAX_STEPS` if that is fewer.
const STEPS_PER_POINT: usize = 100;
const MAX_STEPS: usize = 30_000;

/// A dropped point stays out for up to this many steps.
const TENURE: usize = 10;

/// Added to the conflicts of a point that may not be taken: one that is chosen, tabu, or too near
/// the set in use.
const BARRED: u32 = 1 << 29;

/// For every point, the number of chosen points within `limit` of it, plus [`BARRED`] for each
/// reason that it may not be taken.
pub(crate) struct Conflicts<'a> {
    rows: &'a Rows<'a>,
    limit: f64,
    counts: Vec<u32>,
    quotas: Option<Quotas>,
}

impl<'a> Conflicts<'a> {
    /// With no point chosen, given each point's distance from the set in use.
    pub fn new(rows: &'a Rows, clearances: &[f64], quotas: Option<&Quotas>, limit: f64) -> Self {
        Self {
            rows,
            limit,
            counts: clearances
                .iter()
                .map(|&c| BARRED * u32::from(c <= limit))
                .collect(),
            quotas: quotas.cloned(),
        }
    }

    /// Starting from `chosen`, searches for equally many points that are all farther than the limit
    /// from each other and from the set in use. Adds its steps to `steps`, with one for each
    /// starting point.
    pub fn resolve(
        mut self,
        chosen: &[usize],
        steps: &mut usize,
        rng: &mut impl Rng,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<usize>>, Cancelled> {
        // If enough points are clear of the set in use, the loop below always finds one to take.
        let clear = (0..self.counts.len()).filter(|&point| self.counts[point] == 0);
        let capacity = match &self.quotas {
            Some(quotas) => quotas.capacity(clear),
            None => clear.count(),
        };
        if capacity < chosen.len() {
            return Ok(None);
        }
        let mut chosen = chosen.to_vec();
        chosen.iter().for_each(|&point| self.take(point));

        *steps += chosen.len();

        let mut tabu: Vec<(usize, usize)> = Vec::new();
        let mut conflicting = Vec::new();
        for step in 0..MAX_STEPS.min(STEPS_PER_POINT * self.counts.len()) {
            progress.check()?;
            *steps += 1;
            // A chosen point with no conflict has a count of `BARRED + 1`, as it is within the
            // limit of itself.
            conflicting.clear();
            conflicting
                .extend((0..chosen.len()).filter(|&slot| self.counts[chosen[slot]] > BARRED + 1));
            let Some(&slot) = conflicting.choose(rng) else {
                return Ok(Some(chosen));
            };
            self.count(chosen[slot], -1);
            self.quotas
                .iter_mut()
                .for_each(|quotas| quotas.give_back(chosen[slot]));
            tabu.push((chosen[slot], step + rng.random_range(1..=TENURE)));
            // When every point is barred, those that are only tabu come back early.
            for now in step.. {
                tabu.extract_if(.., |&mut (_, until)| until <= now)
                    .for_each(|(point, _)| self.counts[point] -= BARRED);
                if let Some(point) = least_conflicted(&self.open_counts(), rng) {
                    chosen[slot] = point;
                    break;
                }
            }
            self.take(chosen[slot]);
        }
        Ok(None)
    }

    fn take(&mut self, point: usize) {
        self.counts[point] += BARRED;
        self.count(point, 1);
        self.quotas.iter_mut().for_each(|quotas| quotas.take(point));
    }

    fn count(&mut self, point: usize, change: i32) {
        let (row, limit) = (self.rows.get(point, true), self.limit);
        dispatch!(Level::new(), _ => {
            for (count, &distance) in self.counts.iter_mut().zip(&*row) {
                *count = count.wrapping_add_signed(if distance <= limit { change } else { 0 });
            }
        });
    }

    /// The counts, with the points of full classes barred.
    fn open_counts(&self) -> Cow<'_, [u32]> {
        let Some(quotas) = &self.quotas else {
            return Cow::Borrowed(&self.counts);
        };
        let count = |(point, &count)| {
            if quotas.has_room(point) {
                count
            } else {
                BARRED
            }
        };
        self.counts.iter().enumerate().map(count).collect()
    }
}

/// A random one of the unbarred points with the fewest conflicts.
fn least_conflicted(counts: &[u32], rng: &mut impl Rng) -> Option<usize> {
    let fewest = dispatch!(Level::new(), _ => counts.iter().copied().fold(BARRED, u32::min));
    if fewest == BARRED {
        return None;
    }
    let split = rng.random_range(0..counts.len());
    let find = |counts: &[u32]| counts.iter().position(|&count| count == fewest);
    find(&counts[split..])
        .map(|place| split + place)
        .or_else(|| find(&counts[..split]))
}
