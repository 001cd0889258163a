//! The map of a sample, with the other points placed on it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::sample::Sample;
use crate::{Cancelled, Map};

/// A point that was not drawn is placed by its distances to this many that were.
const ANCHORS: usize = 24;

/// It takes this many Guttman transforms from its stand-in's place.
const STEPS: usize = 20;

/// The stress is estimated from this many pairs.
const STRESS_PAIRS: usize = 50_000;

impl Sample<'_> {
    /// As [`Space::map`](crate::Space::map). Unless the sample is whole, the stress is an estimate.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn map(&self) -> Result<Map, Cancelled> {
        let population = self.population;
        let map = self.space.map_with_progress(population.progress)?;
        if self.is_whole() {
            return Ok(map);
        }
        let drawn_at = |point: usize| map.coordinates[population.first_item[point]];
        let anchors = self
            .points
            .iter()
            .step_by(self.points.len().div_ceil(ANCHORS));
        let anchors = Vec::from_iter(anchors.map(|&point| (point, drawn_at(point))));
        // A few anchors alone would put a point far from its stand-in, which was placed by all. So a point
        // aims for its distances plus the errors that the map has in those of its stand-in.
        let errors = population.for_each("mapping", self.points.len(), |place| {
            let point = self.points[place];
            let error = |&(anchor, at): &(usize, [f64; 2])| {
                length(drawn_at(point), at) - population.between(point, anchor)
            };
            Vec::from_iter(anchors.iter().map(error))
        })?;
        let layout = population.for_each("mapping", population.points(), |point| {
            let (place, gap) = self.stand_ins[point];
            if gap == 0.0 {
                return drawn_at(point);
            }
            let aim = |(&(anchor, at), error): (&(usize, [f64; 2]), &f64)| {
                (at, (population.between(point, anchor) + error).max(0.0))
            };
            let aims = Vec::from_iter(anchors.iter().zip(&errors[place]).map(aim));
            (0..STEPS).fold(drawn_at(point), |at, _| guttman(at, &aims))
        })?;

        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut point = || population.point_of[rng.random_range(0..population.items())];
        let pairs = Vec::from_iter((0..STRESS_PAIRS).map(|_| (point(), point())));
        let unit = self.space.diameter().max(f64::MIN_POSITIVE);
        let terms = population.for_each("mapping", pairs.len(), |pair| {
            let (p, q) = pairs[pair];
            let distance = population.between(p, q);
            [distance - length(layout[p], layout[q]), distance].map(|term| (term / unit).powi(2))
        })?;
        let [errors, total] = [0, 1].map(|term| terms.iter().map(|terms| terms[term]).sum::<f64>());
        Ok(Map {
            coordinates: population.by_item(&layout),
            stress: (errors / total.max(f64::MIN_POSITIVE)).sqrt(),
        })
    }
}

fn length(a: [f64; 2], b: [f64; 2]) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

/// A place whose distances from some fixed places are nearer to their aims than those of `at`.
fn guttman(at: [f64; 2], aims: &[([f64; 2], f64)]) -> [f64; 2] {
    let mut sum = [0.0; 2];
    for &(other, aim) in aims {
        let drawn = length(at, other);
        let ratio = if drawn > 0.0 { aim / drawn } else { 0.0 };
        sum = [0, 1].map(|axis| sum[axis] + other[axis] + ratio * (at[axis] - other[axis]));
    }
    sum.map(|sum| sum / aims.len() as f64)
}
