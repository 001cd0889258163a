//! The map of a sample, with the other points placed on it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::sample::Sample;
use crate::{Cancelled, Map};

/// A point that was not drawn is placed by its distances to this many that were.
const ANCHORS: usize = 24;

/// The Guttman transforms that place such a point, starting from its stand-in's place.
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
        // The map distorts distances, so true distances to a few anchors would put a point far from
        // its stand-in. Each target distance is therefore corrected by the map's error for the
        // stand-in and that anchor.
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
            let target = |(&(anchor, at), error): (&(usize, [f64; 2]), &f64)| {
                (at, (population.between(point, anchor) + error).max(0.0))
            };
            let targets = Vec::from_iter(anchors.iter().zip(&errors[place]).map(target));
            (0..STEPS).fold(drawn_at(point), |at, _| guttman(at, &targets))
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

/// One Guttman transform of the place `at`, given fixed places and the target distance from each.
fn guttman(at: [f64; 2], targets: &[([f64; 2], f64)]) -> [f64; 2] {
    let mut sum = [0.0; 2];
    for &(other, target) in targets {
        let drawn = length(at, other);
        let ratio = if drawn > 0.0 { target / drawn } else { 0.0 };
        sum = [0, 1].map(|axis| sum[axis] + other[axis] + ratio * (at[axis] - other[axis]));
    }
    sum.map(|sum| sum / targets.len() as f64)
}
