//! Generating instances and the catalogue, taking features, and scoring measures.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use milp_eval::{Distances, Features, Formulation, Protocol, Suite};
use milp_metric::Metric;
use milp_metric::normal::NormalForm;

fn one_model(criterion: &mut Criterion) {
    criterion.bench_function("catalogue", |bencher| {
        bencher.iter(|| milp_eval::catalogue().count())
    });
    for formulation in [Formulation::JobShop, Formulation::SetCovering] {
        let model = formulation.generate(300, 1);
        let mut group = criterion.benchmark_group(formulation.name());
        group.throughput(Throughput::Elements(model.num_nonzeros() as u64));
        group.bench_function("generate", |bencher| {
            bencher.iter(|| formulation.generate(300, 1))
        });
        group.bench_function("features", |bencher| bencher.iter(|| Features::of(&model)));
    }
}

fn leave_one_out(criterion: &mut Criterion) {
    let instances = Suite {
        per_class: 50,
        ..Suite::default()
    }
    .instances();
    let protocol = Protocol::leave_one_out(instances.iter().map(|i| i.formulation)).unwrap();
    let models = instances.iter().map(|instance| instance.model());
    let (forms, features): (Vec<_>, Vec<_>) = models
        .map(|model| (NormalForm::of(&model).unwrap(), Features::of(&model)))
        .unzip();
    let (exact, features) = (
        Distances::new(&forms, Metric::default()),
        Features::embed(&features),
    );

    let mut group = criterion.benchmark_group("score");
    group.throughput(Throughput::Elements(protocol.queries() as u64));
    group.bench_function("exact", |bencher| bencher.iter(|| protocol.score(&exact)));
    group.bench_function("features", |bencher| {
        bencher.iter(|| protocol.score(&features))
    });
}

criterion_group!(benches, one_model, leave_one_out);
criterion_main!(benches);
