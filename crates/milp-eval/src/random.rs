//! The random draws of the generators and the sample. Only integers are drawn, and only correctly
//! rounded operations follow, so every platform gives the same numbers.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) struct Random(Pcg64);

impl Random {
    /// Each `stream` is independent of the others under the same seed.
    pub fn new(seed: u64, stream: &str) -> Self {
        Self(Pcg64::seed_from_u64(xxh3_64_with_seed(
            stream.as_bytes(),
            seed,
        )))
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(range)
    }

    /// A whole number, as a coefficient.
    pub fn number(&mut self, range: RangeInclusive<usize>) -> f64 {
        self.count(range) as f64
    }

    pub fn numbers(&mut self, len: usize, range: RangeInclusive<usize>) -> Vec<f64> {
        (0..len).map(|_| self.number(range.clone())).collect()
    }

    /// True in `percent` of all calls.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.count(1..=100) <= percent
    }

    /// Some percentage of `size`, and at least two.
    pub fn part(&mut self, size: usize, percent: RangeInclusive<usize>) -> usize {
        (size * self.count(percent) / 100).max(2)
    }

    /// Some percentage of `value`, rounded up.
    pub fn scaled(&mut self, value: f64, percent: RangeInclusive<usize>) -> f64 {
        (value * self.number(percent) / 100.0).ceil()
    }

    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        order.shuffle(&mut self.0);
        order
    }

    /// `amount` different numbers below `len`.
    pub fn subset(&mut self, len: usize, amount: usize) -> Vec<usize> {
        rand::seq::index::sample(&mut self.0, len, amount.min(len)).into_vec()
    }

    /// The edges of a graph on `vertices` vertices, each with its smaller end first.
    pub fn edges(&mut self, vertices: usize, mean_degree: usize) -> Vec<(usize, usize)> {
        let all = vertices * (vertices - 1) / 2;
        let wanted = (vertices * mean_degree / 2).clamp(1, all * 3 / 4);
        let mut edges = std::collections::BTreeSet::new();
        while edges.len() < wanted {
            let (a, b) = (self.count(0..=vertices - 1), self.count(0..=vertices - 1));
            if a != b {
                edges.insert((a.min(b), a.max(b)));
            }
        }
        edges.into_iter().collect()
    }

    /// Points in a square of side 100.
    pub fn points(&mut self, len: usize) -> Vec<Point> {
        (0..len)
            .map(|_| Point(self.number(0..=100), self.number(0..=100)))
            .collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Point(f64, f64);

impl Point {
    /// The Euclidean distance rounded up, which keeps the triangle inequality.
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (self.0 - other.0, self.1 - other.1);
        (dx * dx + dy * dy).sqrt().ceil()
    }
}
