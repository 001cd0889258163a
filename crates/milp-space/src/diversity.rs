//! How varied one set is.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::{Neighbor, Neighborhood, Space};

/// An outlier's nearest neighbour is at least this share of the mean distance away. Without this
/// rule, in a set made mostly of twins every item with no twin would be an outlier.
const OUTLIER_SHARE: f64 = 0.25;

/// Tukey's fence is this many interquartile ranges above the upper quartile.
const TUKEY_FACTOR: f64 = 1.5;

/// How varied a set is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diversity {
    /// The mean distance over all pairs of items.
    pub mean_distance: f64,
    /// The largest distance.
    pub diameter: f64,
    /// Each item's nearest other item, which is a twin if it has one.
    pub nearest: Vec<Neighbor>,
    /// The distribution of the distances in `nearest`.
    pub nearest_summary: Summary,
    /// The groups of two or more twins, largest first.
    pub groups: Vec<Vec<usize>>,
    /// The items whose nearest neighbour is unusually far, farthest first: beyond Tukey's fence,
    /// which is 1.5 interquartile ranges above the upper quartile, and beyond a quarter of the mean
    /// distance.
    pub outliers: Vec<usize>,
}

/// The distribution of some distances. Quantiles interpolate linearly, as NumPy's do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// The smallest.
    pub min: f64,
    /// The lower quartile.
    #[cfg_attr(feature = "serde", serde(rename = "q1"))]
    pub lower_quartile: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    #[cfg_attr(feature = "serde", serde(rename = "q3"))]
    pub upper_quartile: f64,
    /// The largest.
    pub max: f64,
    /// The mean.
    pub mean: f64,
}

impl Summary {
    /// Summarises the distances of one or more neighbours.
    pub(crate) fn of(neighbors: &[Neighbor]) -> Self {
        let distances = neighbors.iter().map(|neighbor| neighbor.distance);
        Self::new(distances).expect("there is a neighbour")
    }

    /// Summarises some numbers, if there are any.
    pub fn new(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted = Vec::from_iter(values);
        sorted.first()?;
        sorted.sort_unstable_by(f64::total_cmp);
        let [min, lower_quartile, median, upper_quartile, max] =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
                let place = share * (sorted.len() - 1) as f64;
                let (below, above) = (
                    sorted[place.floor() as usize],
                    sorted[place.ceil() as usize],
                );
                below + (above - below) * place.fract()
            });
        Some(Self {
            min,
            lower_quartile,
            median,
            upper_quartile,
            max,
            mean: sorted.iter().sum::<f64>() / sorted.len() as f64,
        })
    }
}

impl Diversity {
    /// The diversity of two or more items, from each point's nearest other point.
    pub(crate) fn new(
        point_of: &[usize],
        neighborhoods: Vec<Neighborhood>,
        mean_distance: f64,
        diameter: f64,
    ) -> Self {
        let nearest: Vec<Neighbor> = (point_of.iter().enumerate())
            .map(|(item, &point)| {
                match neighborhoods[point]
                    .twins
                    .iter()
                    .find(|&&twin| twin != item)
                {
                    Some(&twin) => Neighbor {
                        item: twin,
                        distance: 0.0,
                    },
                    None => neighborhoods[point].nearest[0],
                }
            })
            .collect();
        let mut groups: Vec<Vec<usize>> = neighborhoods
            .into_iter()
            .map(|point| point.twins)
            .filter(|twins| twins.len() > 1)
            .collect();
        groups.sort_by_key(|twins| Reverse(twins.len()));

        let summary = Summary::of(&nearest);
        let fence = summary.upper_quartile
            + TUKEY_FACTOR * (summary.upper_quartile - summary.lower_quartile);
        let fence = fence.max(OUTLIER_SHARE * mean_distance);
        let mut outliers: Vec<usize> = (0..nearest.len())
            .filter(|&item| nearest[item].distance > fence)
            .collect();
        outliers.sort_by(|&a, &b| nearest[b].distance.total_cmp(&nearest[a].distance));
        Self {
            mean_distance,
            diameter,
            nearest,
            nearest_summary: summary,
            groups,
            outliers,
        }
    }
}

impl Space {
    /// Measures how varied the set is, or gives `None` if it has no pair of items.
    pub fn diversity(&self) -> Option<Diversity> {
        (self.len() > 1).then(|| {
            let (mean, diameter) = (self.mean_distance(), self.diameter());
            Diversity::new(&self.point_of, self.neighborhoods(1), mean, diameter)
        })
    }

    pub(crate) fn mean_distance(&self) -> f64 {
        let sums: Vec<f64> = (0..self.points())
            .into_par_iter()
            .map(|point| {
                let later = self.later(point).iter().zip(&self.weights[point + 1..]);
                self.weights[point]
                    * later
                        .map(|(distance, weight)| distance * weight)
                        .sum::<f64>()
            })
            .collect();
        let items = self.len() as f64;
        sums.iter().fold(0.0, |total, sum| total + sum) / (items * (items - 1.0) / 2.0)
    }
}
