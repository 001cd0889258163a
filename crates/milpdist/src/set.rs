//! A set of instances, on its way from forms to `milp-space`.

use milp_metric::{Collection, Form, Metric, Progress, Search};
use milp_space::{Comparison, Space};
use rayon::prelude::*;

use crate::error::{Error, Result};

/// The most distances held in memory: 16 GiB, which is all pairs of 65,536 distinct forms.
const MAX_DISTANCES: u64 = 1 << 31;

/// Some instances, with one form prepared for all that are equivalent.
pub(crate) struct Set<F> {
    /// Each instance's place in `distinct`.
    places: Vec<usize>,
    distinct: Collection<F>,
}

impl<F: Form> Set<F> {
    pub fn new(forms: &[F]) -> Self {
        let places = Collection::new(forms).groups().to_vec();
        let mut distinct = Vec::new();
        for (form, &place) in forms.iter().zip(&places) {
            if place == distinct.len() {
                distinct.push(form);
            }
        }
        Self {
            places,
            distinct: Collection::new(distinct),
        }
    }

    /// Computes the distances between all the instances.
    pub fn space(&self, metric: &Metric, progress: &dyn Progress) -> Result<Space> {
        let distinct = self.distinct.len() as u64;
        drop(reserve(distinct * distinct.saturating_sub(1) / 2)?);
        let condensed = self.distinct.try_condensed(metric, progress)?;
        Ok(Space::with_repeats(&self.places, condensed)?)
    }

    /// Computes the distances from each instance to each of `other`, and compares the two sets.
    pub fn compare(
        &self,
        other: &Self,
        metric: &Metric,
        progress: &dyn Progress,
    ) -> Result<Comparison> {
        let (rows, columns) = (&self.distinct, &other.distinct);
        let mut distances = reserve(rows.len() as u64 * columns.len() as u64)?;
        rows.try_stream(metric, columns, progress, |_, cells| {
            distances.extend_from_slice(cells);
            Ok::<_, Error>(())
        })??;
        progress.begin("transporting", 0);
        Ok(milp_space::compare(
            &self.places,
            &other.places,
            &distances,
        )?)
    }

    /// The distance from each of `forms` to the nearest instance of this set.
    pub fn distances_from(
        &self,
        forms: &[F],
        metric: &Metric,
        progress: &dyn Progress,
    ) -> Result<Vec<f64>> {
        progress.begin("searching", forms.len() as u64);
        let distance = |form| {
            progress.step(1)?;
            let found = self.distinct.nearest(metric, form, &Search::nearest(1));
            Ok(found
                .nearest
                .first()
                .map_or(f64::INFINITY, |nearest| nearest.distance))
        };
        forms.par_iter().map(distance).collect()
    }
}

/// Room for so many distances, if the limit and the system allow it.
pub(crate) fn reserve(distances: u64) -> Result<Vec<f64>> {
    if distances > MAX_DISTANCES {
        return Err(Error::TooLarge {
            distances,
            limit: MAX_DISTANCES,
        });
    }
    let mut room = Vec::new();
    match room.try_reserve_exact(distances as usize) {
        Ok(()) => Ok(room),
        Err(_) => Err(Error::OutOfMemory {
            bytes: distances * size_of::<f64>() as u64,
        }),
    }
}
