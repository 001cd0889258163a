//! The transport solver, on square and skinny problems. Each iteration solves one of a batch.

#[path = "support/transport.rs"]
mod problems;

use criterion::{Criterion, criterion_group, criterion_main};
use emd::{Method, Solver};
use problems::Family;
use std::time::Duration;

const SHAPES: [(usize, usize); 7] = [
    (2, 2),
    (8, 8),
    (32, 32),
    (128, 128),
    (512, 512),
    (3, 600),
    (64, 2048),
];

fn transport(criterion: &mut Criterion) {
    for family in [Family::Euclid, Family::Tied, Family::Uniform] {
        for (n, m) in SHAPES {
            let batch = family.batch(n, m);
            let mut problems = batch.iter().cycle();
            let mut group = criterion.benchmark_group(format!("{family:?} {n}x{m}"));
            group
                .sample_size(10)
                .warm_up_time(Duration::from_millis(100))
                .measurement_time(Duration::from_millis(400));
            group.bench_function("distance", |b| {
                b.iter(|| {
                    problems
                        .next()
                        .map(|p| emd::distance(&p.supply, &p.demand, &p.costs).unwrap())
                });
            });
            for method in [Method::Exact, Method::Greedy] {
                let mut solver = Solver::new(method);
                group.bench_function(format!("warm {method:?}"), |b| {
                    b.iter(|| {
                        problems
                            .next()
                            .map(|p| solver.solve(&p.supply, &p.demand, &p.costs).unwrap().cost())
                    });
                });
            }
        }
    }
}

criterion_group!(benches, transport);
criterion_main!(benches);
