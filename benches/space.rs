//! Clusters, selection, diversity and the map, on made-up sets with clusters of very different
//! sizes.

use criterion::{BatchSize, BenchmarkId, Criterion};
use milp_space::Space;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Manhattan distances between points that are scattered around 200 centres in eight dimensions.
fn distances(items: usize) -> Vec<f64> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let centers: Vec<[f64; 8]> = (0..200).map(|_| rng.random()).collect();
    let place = |_| {
        centers[(200.0 * rng.random::<f64>().powi(2)) as usize]
            .map(|x| x + 0.15 * rng.random::<f64>())
    };
    let places: Vec<[f64; 8]> = (0..items).map(place).collect();
    let pairs = places
        .iter()
        .enumerate()
        .flat_map(|(i, a)| places[i + 1..].iter().map(move |b| (a, b)));
    pairs
        .map(|(a, b)| a.iter().zip(b).map(|(x, y)| (x - y).abs()).sum())
        .collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let jobs: [(_, fn(Space)); 5] = [
        ("cluster", |space| drop(space.cluster(20, 0).unwrap())),
        ("choose-k", |space| {
            drop(space.cluster_by_silhouette(50, 0).unwrap())
        }),
        ("select", |space| drop(space.select(50, None, 0).unwrap())),
        ("diversity", |space| drop(space.diversity())),
        ("map", |space| drop(space.map())),
    ];
    let mut group = criterion.benchmark_group("space");
    for items in [500, 5000] {
        let distances = distances(items);
        for (name, job) in jobs {
            group.bench_function(BenchmarkId::new(name, items), |bencher| {
                let job = |distances| job(Space::new(items, distances).unwrap());
                bencher.iter_batched(|| distances.clone(), job, BatchSize::PerIteration);
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
