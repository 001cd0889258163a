//! Each result against its definition, on sets that are full of twins and ties.

mod cancel;
mod cluster;
mod describe;
mod input;
mod population;
mod select;

use milp_space::Space;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{Rng, SeedableRng};

/// Items in the plane.
#[derive(Clone, Debug)]
struct Set {
    places: Vec<[f64; 2]>,
    euclidean: bool,
}

impl Set {
    fn len(&self) -> usize {
        self.places.len()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        self.distance_to(a, self.places[b])
    }

    fn distance_to(&self, item: usize, [x, y]: [f64; 2]) -> f64 {
        let (dx, dy) = (self.places[item][0] - x, self.places[item][1] - y);
        if self.euclidean {
            dx.hypot(dy)
        } else {
            dx.abs() + dy.abs()
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.len()).flat_map(|a| (a + 1..self.len()).map(move |b| (a, b)))
    }

    fn space(&self) -> Space {
        Space::new(
            self.len(),
            self.pairs().map(|(a, b)| self.distance(a, b)).collect(),
        )
        .unwrap()
    }

    /// Items in `blobs` unit squares, which lie well apart.
    fn blobs(items: usize, blobs: usize) -> Self {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let place = |item: usize| {
            [item % blobs % 3, item % blobs / 3]
                .map(|corner| 8.0 * corner as f64 + rng.random::<f64>())
        };
        Self {
            places: (0..items).map(place).collect(),
            euclidean: true,
        }
    }
}

/// Sets on a small grid, where most distances are tied and many are zero.
fn sets(items: std::ops::Range<usize>) -> impl Strategy<Value = Set> {
    (1..12_u8, any::<bool>()).prop_flat_map(move |(side, euclidean)| {
        let place = [0..side, 0..side].prop_map(|place| place.map(f64::from));
        prop::collection::vec(place, items.clone())
            .prop_map(move |places| Set { places, euclidean })
    })
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn smallest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-10 * (1.0 + b.abs())
}

/// All the subsets of `size` of the numbers below `items`.
fn subsets(items: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    let masks = (0..1_u32 << items).filter(move |mask| mask.count_ones() as usize == size);
    masks.map(move |mask| (0..items).filter(|item| mask >> item & 1 == 1).collect())
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let space = Set::blobs(300, 1).space();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            let clustering = space.cluster_by_silhouette(4, 7).unwrap();
            let heat_map = space.heat_map(&clustering, 20).unwrap();
            (
                clustering,
                heat_map,
                space.select(4, None, 7).unwrap(),
                space.diversity(),
                space.map(),
            )
        })
    });
    assert_eq!(one, three);
}
