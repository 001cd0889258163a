//! A weighted sample, whose distances are all known.

use super::base::Population;
use crate::{Error, Space};

/// A population of up to this many points is its own sample, so nothing about it is an estimate.
pub const SAMPLE_POINTS: usize = 2000;

/// The size of a sample from a larger population. Its pairs are most of the work on 10,000 items.
const DRAWN_POINTS: usize = 1400;

/// Some random points of a [`Population`], each of which stands in for the items that are nearest
/// to it.
#[derive(Debug)]
pub struct Sample<'a> {
    pub(super) population: &'a Population<'a>,
    /// All the population's items, each placed at its stand-in.
    pub(super) space: Space,
    /// The points that were drawn, in order.
    pub(super) points: Vec<usize>,
    /// Each point's stand-in, as a place in `points`, and its distance from that.
    pub(super) stand_ins: Vec<(usize, f64)>,
    pub(super) seed: u64,
}

impl Population<'_> {
    /// Draws a sample from which up to `clusters` clusters can be made. Its later random choices
    /// follow `seed` too.
    ///
    /// # Errors
    ///
    /// If it is cancelled, a distance is not valid, or the system has no memory for the sample's
    /// pairs.
    pub fn sample(&self, clusters: usize, seed: u64) -> Result<Sample<'_>, Error> {
        let size = if self.points() <= SAMPLE_POINTS {
            self.points()
        } else {
            DRAWN_POINTS.max(clusters.saturating_mul(2))
        };
        let points = self.draw(size, seed);
        let mut stand_ins = self.among(points.iter().copied())?.assign()?;
        for (point, stand_in) in stand_ins.iter_mut().enumerate() {
            let place = points.binary_search(&point);
            stand_in.0 = place.unwrap_or_else(|_| points.partition_point(|&p| p < stand_in.0));
        }
        let place_of = self.point_of.iter().map(|&point| stand_ins[point].0);
        Ok(Sample {
            population: self,
            space: self.space(&points, &Vec::from_iter(place_of))?,
            points,
            stand_ins,
            seed,
        })
    }
}

impl Sample<'_> {
    /// Whether every point was drawn. If not, the mean distance, the diameter, silhouettes, the
    /// heat map's means and the map's stress are estimates.
    pub fn is_whole(&self) -> bool {
        self.points.len() == self.population.points()
    }

    /// The point that stands in for an item.
    pub(super) fn stand_in(&self, item: usize) -> usize {
        self.points[self.stand_ins[self.population.point_of[item]].0]
    }
}
