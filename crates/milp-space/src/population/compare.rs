//! How far one population is from another, and from itself.

use super::base::{Population, distinct};
use super::sample::SAMPLE_POINTS;
use crate::{Comparison, Error, Summary, compare};

/// When a set is too large for the exact transport, each set gives this many stand-ins.
const STAND_INS: usize = 700;

/// A set is split into random halves until about `HALVING_PAIRS` distances have been computed, and
/// at most `MAX_HALVINGS` times.
const HALVING_PAIRS: usize = 1_000_000;
const MAX_HALVINGS: usize = 20;

impl Population<'_> {
    /// As [`compare()`], for two populations with the same [`Distances`](crate::Distances), and
    /// with the [`halves`](Comparison::halves) of `other`.
    ///
    /// The neighbours are exact. If either set has over [`SAMPLE_POINTS`] points, the transports
    /// are estimates: every item first moves to the nearest of a sample from both sets. Differences
    /// finer than that sample are lost, and sets that are the same stay at zero.
    ///
    /// # Errors
    ///
    /// If it is cancelled, or a distance is not valid.
    pub fn compare(&self, other: &Population<'_>, seed: u64) -> Result<Comparison, Error> {
        let estimated = self.points().max(other.points()) > SAMPLE_POINTS;
        let [ours, theirs] = if estimated {
            let drawn = [self, other].into_iter().flat_map(|set| {
                (set.draw(STAND_INS, seed).into_iter()).map(|point| set.row(point))
            });
            let drawn = Vec::from_iter(drawn);
            let pool = Population::new(self.distances, &drawn, self.progress)?;
            let stand_ins = |set: &Population<'_>| {
                let rows = Vec::from_iter(set.point_of.iter().map(|&point| set.row(point)));
                let nearest = pool.nearest_to(&rows)?;
                Ok::<_, Error>(Vec::from_iter(nearest.iter().map(|near| drawn[near.item])))
            };
            [stand_ins(self)?, stand_ins(other)?]
        } else {
            [self.own_rows(), other.own_rows()]
        };

        let mut comparison = self.transport(&ours, &theirs)?;
        if estimated {
            let rows = Vec::from_iter((0..self.points()).map(|point| self.row(point)));
            comparison.nearest = self.by_item(&other.nearest_to(&rows)?);
            comparison.nearest_summary = Summary::of(&comparison.nearest);
            comparison.estimated = true;
        }
        if theirs.len() > 1 {
            let side = distinct(&theirs).0.len().min(theirs.len() / 2);
            let halvings = (HALVING_PAIRS / side.pow(2).max(theirs.len())).clamp(1, MAX_HALVINGS);
            let mut sum = 0.0;
            for halving in 0..halvings as u64 {
                let items = other.shuffled(seed.wrapping_add(halving + 1));
                let rows = Vec::from_iter(items.into_iter().map(|item| theirs[item]));
                let (one, another) = rows.split_at(rows.len() / 2);
                sum += self.transport(one, another)?.transport;
            }
            comparison.halves = Some(sum / halvings as f64);
        }
        Ok(comparison)
    }

    /// A row for each item: its own if that makes at most [`SAMPLE_POINTS`] distinct rows, and
    /// otherwise that of its point, which twins share.
    fn own_rows(&self) -> Vec<usize> {
        if distinct(&self.row_of).0.len() <= SAMPLE_POINTS {
            self.row_of.clone()
        } else {
            self.point_of.iter().map(|&point| self.row(point)).collect()
        }
    }

    /// Compares the items that have the rows `ours` with those that have the rows `theirs`.
    fn transport(&self, ours: &[usize], theirs: &[usize]) -> Result<Comparison, Error> {
        let ((rows, row_of), (columns, column_of)) = (distinct(ours), distinct(theirs));
        self.progress
            .begin("comparing", (rows.len() * columns.len()) as u64);
        let distances = self.fill(rows.iter().map(|&row| (row, &columns[..])).collect())?;
        self.progress.begin("transporting", 0);
        compare(&row_of, &column_of, &distances)
    }
}
