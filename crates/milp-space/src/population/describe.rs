//! A population's diversity and heat map.

use super::sample::Sample;
use crate::{Cancelled, Clustering, Diversity, Error, HeatMap};

/// How many times the search for the diameter moves to the point that is farthest from the current
/// one.
const SWEEPS: usize = 3;

impl Sample<'_> {
    /// As [`Space::diversity`](crate::Space::diversity). The neighbours and the groups are exact.
    /// Unless the sample is whole, the mean distance and the [diameter](Self::diameter) are
    /// estimates.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn diversity(&self) -> Result<Option<Diversity>, Cancelled> {
        let population = self.population;
        if population.items() < 2 {
            return Ok(None);
        }
        Ok(Some(Diversity::new(
            &population.point_of,
            population.neighborhoods(1)?,
            self.space.mean_distance(),
            self.diameter()?,
        )))
    }

    /// The largest distance. Unless the sample is whole, it is the largest that was found by going
    /// from the point farthest from the sample to the farthest from that, and so on; the true one
    /// may be larger.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn diameter(&self) -> Result<f64, Cancelled> {
        let farthest = |distances: Vec<f64>| {
            let points = distances.into_iter().enumerate();
            points
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap_or_default()
        };
        let (population, mut diameter) = (self.population, self.space.diameter());
        let (mut from, _) = farthest(self.stand_ins.iter().map(|near| near.1).collect());
        for _ in (0..SWEEPS).filter(|_| !self.is_whole()) {
            let distance = |point| population.between(from, point);
            let found =
                farthest(population.for_each("comparing", population.points(), distance)?);
            (from, diameter) = (found.0, diameter.max(found.1));
        }
        Ok(diameter)
    }

    /// As [`Space::heat_map`](crate::Space::heat_map), with the distances between the items'
    /// stand-ins.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this population, or it is cancelled.
    pub fn heat_map(&self, clustering: &Clustering, max_side: usize) -> Result<HeatMap, Error> {
        let order = self.population.cluster_order(clustering)?;
        let progress = self.population.progress;
        Ok((self.space).heat_map_in(order, clustering, max_side, progress)?)
    }
}
