//! The three levels of the distance, and the normal form that comes before them.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use milp_eval::Formulation;
use milp_metric::normal::{ExtendedForm, NormalForm};
use milp_metric::{Collection, Form, Metric, Search, Weights};

fn bench<F: Form>(criterion: &mut Criterion, kind: &str) {
    let models: Vec<_> = Formulation::ALL
        .iter()
        .map(|formulation| formulation.generate(60, 1))
        .collect();
    criterion.bench_function(&format!("{kind}/forms"), |b| {
        b.iter(|| models.iter().map(F::of).collect::<Vec<_>>())
    });

    for (name, forms) in support::sets::<F>() {
        let mut group = criterion.benchmark_group(format!("{kind}/{name}"));
        let (collection, exact, query) = (
            Collection::new(&forms),
            Metric::default(),
            &forms[forms.len() / 2],
        );
        group.sample_size(10);
        group.bench_function("pair", |b| b.iter(|| exact.distance(query, &forms[0])));
        group.bench_function("nearest 10", |b| {
            b.iter(|| collection.nearest(&exact, query, &Search::nearest(10)))
        });
        group.bench_function("matrix", |b| b.iter(|| collection.matrix(&exact)));
        group.bench_function("greedy matrix", |b| {
            b.iter(|| collection.matrix(&Metric::greedy(Weights::default())))
        });
    }
}

fn both_metrics(criterion: &mut Criterion) {
    bench::<NormalForm>(criterion, "paper");
    bench::<ExtendedForm>(criterion, "extended");
}

criterion_group!(benches, both_metrics);
criterion_main!(benches);
