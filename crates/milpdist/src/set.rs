//! A set of instances, on its way from files to `milp-space`.

use std::convert::Infallible;

use anyhow::{Result, ensure};
use milp_metric::{Collection, Form, Metric, Progress, Search};
use milp_space::{Comparison, Space};
use rayon::prelude::*;

use crate::session::Session;

/// The most distances held in memory: 16 GiB, which is all pairs of 65,536 distinct forms.
const MAX_DISTANCES: u64 = 1 << 31;

/// Some instances, with one form prepared for all that are equivalent.
pub struct Set<F> {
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
    pub fn space(&self, metric: &Metric, session: &Session) -> Result<Space> {
        let distinct = self.distinct.len() as u64;
        check_room(distinct * distinct.saturating_sub(1) / 2)?;
        let condensed = self
            .distinct
            .condensed(metric, &session.progress("comparing"));
        Ok(Space::with_repeats(&self.places, condensed)?)
    }

    /// Computes the distances from each instance to each of `other`, and compares the two sets.
    pub fn compare(&self, other: &Self, metric: &Metric, session: &Session) -> Result<Comparison> {
        let (rows, columns) = (&self.distinct, &other.distinct);
        check_room(rows.len() as u64 * columns.len() as u64)?;
        let mut distances = Vec::with_capacity(rows.len() * columns.len());
        let Ok(()) = rows.stream(
            metric,
            columns,
            &session.progress("comparing the sets"),
            |_, cells| {
                distances.extend_from_slice(cells);
                Ok::<_, Infallible>(())
            },
        );
        Ok(session.during("transporting", || {
            milp_space::compare(&self.places, &other.places, &distances)
        })?)
    }

    /// The distance from each of `forms` to the nearest instance of this set.
    pub fn distances_from(&self, forms: &[F], metric: &Metric, session: &Session) -> Vec<f64> {
        let bar = session.progress("searching");
        bar.start(forms.len() as u64);
        let distance = |form| {
            let found = self.distinct.nearest(metric, form, &Search::nearest(1));
            bar.advance(1);
            found
                .nearest
                .first()
                .map_or(f64::INFINITY, |nearest| nearest.distance)
        };
        forms.par_iter().map(distance).collect()
    }
}

fn check_room(distances: u64) -> Result<()> {
    ensure!(
        distances <= MAX_DISTANCES,
        "this needs {distances} distances in memory ({} GiB), and the limit is {MAX_DISTANCES}; work on a sample or on one part at a time",
        distances.div_ceil(1 << 27),
    );
    Ok(())
}

/// A number and its noun.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
