//! Permutation tests of whether two sets were drawn alike.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::base::{Population, distinct};
use crate::{Error, Space};

/// The most items that are taken from each set.
const ITEMS: usize = 500;

/// The number of splits, the true one included, and how many are scored together in vector lanes.
const SPLITS: usize = 1000;
const AT_ONCE: usize = 8;

/// Statistics that differ by this share of their scale are equal.
const ROUNDING: f64 = 1e-10;

/// How often a random split of two sets' items differs as much as the sets do. Each share is a
/// p-value, and is at least 0.001.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TwoSampleTest {
    /// How many items of each set took part: all, or a random 500.
    pub items: [usize; 2],
    /// By the energy distance (Székely and Rizzo) between the two sides.
    pub distances: f64,
    /// For each trait, by the Kolmogorov–Smirnov statistic.
    pub traits: Vec<f64>,
}

impl Population<'_> {
    /// Tests whether this population and `other`, which has the same
    /// [`Distances`](crate::Distances), could be draws from one source. Each of `traits` has a
    /// number for every item of this one, and then of `other`.
    ///
    /// # Errors
    ///
    /// If a trait has another length, a distance is not valid, or it is cancelled.
    pub fn test_against(
        &self,
        other: &Population<'_>,
        traits: &[Vec<f64>],
        seed: u64,
    ) -> Result<TwoSampleTest, Error> {
        for values in traits {
            Error::check_length("values", self.items() + other.items(), values.len())?;
        }
        let [mut ours, mut theirs] = [self.shuffled(seed), other.shuffled(!seed)];
        ours.truncate(ITEMS);
        theirs.truncate(ITEMS);
        let rows = ours.iter().map(|&item| self.row_of[item]);
        let rows = Vec::from_iter(rows.chain(theirs.iter().map(|&item| other.row_of[item])));
        let pool = Population::new(self.distances, &rows, self.progress)?;
        let (points, place_of) = distinct(&pool.point_of);
        let space = pool.space(&points, &place_of)?;

        // A split gives the items of one side a mass of 1 in all, and those of the other -1.
        let mut masses = vec![1.0 / ours.len() as f64; ours.len()];
        masses.resize(rows.len(), -1.0 / theirs.len() as f64);
        let (mut splits, mut rng) = (vec![masses; SPLITS], Pcg64Mcg::seed_from_u64(seed));
        splits[1..]
            .iter_mut()
            .for_each(|split| split.shuffle(&mut rng));

        let energies = self.for_each("testing", SPLITS / AT_ONCE, |batch| {
            energies(&space, &splits[batch * AT_ONCE..][..AT_ONCE])
        })?;
        let items = (ours.iter().copied()).chain(theirs.iter().map(|item| self.items() + item));
        let p_of_trait = |values: &Vec<f64>| {
            let mut sorted = Vec::from_iter(items.clone().map(|item| values[item]).zip(0..));
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            let gaps = splits.iter().map(|split| largest_gap(&sorted, split));
            p_value(&Vec::from_iter(gaps), 1.0)
        };
        Ok(TwoSampleTest {
            items: [ours.len(), theirs.len()],
            distances: p_value(energies.as_flattened(), space.diameter()),
            traits: traits.iter().map(p_of_trait).collect(),
        })
    }
}

/// Half the energy distance between the sides of each split.
fn energies(space: &Space, splits: &[Vec<f64>]) -> [f64; AT_ONCE] {
    let mut masses = vec![[0.0; AT_ONCE]; space.points()];
    for (lane, split) in splits.iter().enumerate() {
        for (&point, mass) in space.point_of.iter().zip(split) {
            masses[point][lane] += mass;
        }
    }
    let mut energies = [0.0; AT_ONCE];
    for (point, own) in masses.iter().enumerate() {
        let mut sums = [0.0; AT_ONCE];
        for (distance, other) in space.later(point).iter().zip(&masses[point + 1..]) {
            for lane in 0..AT_ONCE {
                sums[lane] += distance * other[lane];
            }
        }
        for lane in 0..AT_ONCE {
            energies[lane] -= own[lane] * sums[lane];
        }
    }
    energies
}

/// The largest difference between the sides' distribution functions, from each value and its item.
fn largest_gap(sorted: &[(f64, usize)], split: &[f64]) -> f64 {
    let (mut below, mut largest) = (0.0, 0.0_f64);
    for equal in sorted.chunk_by(|a, b| a.0 == b.0) {
        below += equal.iter().map(|&(_, item)| split[item]).sum::<f64>();
        largest = largest.max(below.abs());
    }
    largest
}

/// The share of `statistics` that are at least the first, which is that of the true split.
fn p_value(statistics: &[f64], scale: f64) -> f64 {
    let reached = |&&statistic: &&f64| statistic >= statistics[0] - ROUNDING * scale;
    statistics.iter().filter(reached).count() as f64 / statistics.len() as f64
}
