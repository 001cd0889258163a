//! Matrices and searches give what one distance after another gives.

mod loading;
mod support;

use loading::Impatient;
use milp_metric::normal::{ExtendedForm, NormalForm, RhsClass, Template, TermCounts};
use milp_metric::{Collection, Form, Metric, Neighbor, Neighbors, Search, Weights};
use proptest::collection::vec;
use proptest::prelude::*;
use support::{INF, Model, forms, model, seeded, weights};

fn metric() -> impl Strategy<Value = Metric> {
    prop_oneof![3 => weights().prop_map(Metric::exact), 1 => weights().prop_map(Metric::greedy)]
}

/// Models of which some are repeated.
fn models() -> impl Strategy<Value = Vec<Model>> {
    (vec(model(), 30), vec(0..30_usize, 0..50))
        .prop_map(|(pool, picks)| picks.iter().map(|&pick| pool[pick].clone()).collect())
}

fn forms_of<F: Form>(models: &[Model]) -> Vec<F> {
    models.iter().map(Model::form).collect()
}

/// The third instance of every five is filtered out.
fn assert_search_equals_scan<F: Form>(
    metric: Metric,
    forms: &[F],
    query: &F,
    k: usize,
    radius: f64,
) {
    let (keep, tie) = (
        |index: usize| index % 5 != 2,
        2e-11 * metric.diameter::<F>(),
    );
    let scan = forms.iter().enumerate().map(|(index, form)| Neighbor {
        index,
        distance: metric.distance(query, form),
    });
    let mut nearest: Vec<_> = scan.collect();
    assert!(
        nearest
            .iter()
            .all(|found| metric.lower_bound(query, &forms[found.index]) <= found.distance)
    );
    nearest.retain(|found| keep(found.index) && found.distance <= radius + tie);
    nearest.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let mut tied = nearest.split_off(k.min(nearest.len()));
    tied.retain(|found| {
        nearest
            .last()
            .is_some_and(|last| found.distance <= last.distance + tie)
    });

    let found = Collection::new(forms).nearest(
        &metric,
        query,
        &Search::nearest(k).within(radius).filter(&keep),
    );
    assert_eq!(found, Neighbors { nearest, tied });
}

fn assert_matrices<F: Form>(metric: Metric, rows: &[F], columns: &[F]) {
    let pairs = |a: &[F], b: &[F]| -> Vec<f64> {
        a.iter()
            .flat_map(|a| b.iter().map(|b| metric.distance(a, b)))
            .collect()
    };
    let collection = Collection::new(rows);
    assert_eq!(collection.matrix(&metric), pairs(rows, rows));
    assert_eq!(
        collection.cross(&metric, &Collection::new(columns)),
        pairs(rows, columns)
    );
    let triangle: Vec<f64> = (0..rows.len())
        .flat_map(|i| pairs(&rows[i..=i], &rows[i + 1..]))
        .collect();
    let impatient = Impatient::new(0);
    assert_eq!(collection.condensed(&metric, &impatient), triangle);
    assert_eq!(impatient.steps.into_inner(), triangle.len() as u64);
    assert_eq!(collection.is_empty(), rows.is_empty());
    for j in 1..rows.len() {
        assert_eq!(collection.distance(&metric, 0, j), triangle[j - 1]);
    }
    for query in columns.chunks(1).take(1) {
        assert_eq!(collection.distances(&metric, &query[0]), pairs(query, rows));
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_pruned_search_equals_a_full_scan(
        models in models(), query in model(), metric in metric(), k in 0..12_usize,
        radius in prop_oneof![Just(INF), Just(0.0), 0.0..8.0],
    ) {
        assert_search_equals_scan::<NormalForm>(metric, &forms_of(&models), &query.form(), k, radius);
        assert_search_equals_scan::<ExtendedForm>(metric, &forms_of(&models), &query.form(), k, radius);
    }

    #[test]
    fn so_it_does_among_forms_with_common_mass(forms in forms(30), metric in metric(), k in 1..6_usize) {
        assert_search_equals_scan(metric, &forms, &forms[0], k, INF);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn matrices_hold_each_pairs_distance(rows in models(), columns in vec(model(), 0..4), metric in metric()) {
        assert_matrices::<NormalForm>(metric, &forms_of(&rows), &forms_of(&columns));
        assert_matrices::<ExtendedForm>(metric, &forms_of(&rows), &forms_of(&columns));
    }

    #[test]
    fn the_number_of_threads_changes_no_bit(forms in forms(20), metric in metric()) {
        let with = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Collection::new(&forms).matrix(&metric))
        };
        prop_assert_eq!(with(1), with(3));
    }
}

fn single(counts: [u64; 9], rhs: RhsClass) -> NormalForm {
    NormalForm::new(
        TermCounts::new(counts),
        [(
            Template {
                terms: TermCounts::new(counts),
                rhs,
            },
            1,
        )],
    )
    .unwrap()
}

#[test]
fn the_bound_is_tight_between_single_templates_and_for_what_is_empty() {
    let a = single([1, 2, 0, 0, 0, 0, 0, 0, 4], RhsClass::One);
    for b in [
        single([0, 0, 0, 3, 0, 1, 0, 1, 0], RhsClass::Zero),
        NormalForm::default(),
    ] {
        let gap = Metric::default().distance(&a, &b) - Metric::default().lower_bound(&a, &b);
        assert!((0.0..1e-5).contains(&gap));
    }
}

#[test]
fn a_large_matrix_streams_in_pieces_in_order_and_stops_at_an_error() {
    let kinds = [RhsClass::Zero, RhsClass::One].map(|rhs| single([1; 9], rhs));
    let collection = Collection::new((0..1100).map(|i| &kinds[usize::from(i % 7 == 0)]));
    let (mut rows_seen, mut pieces) = (0, 0);
    let outcome = collection.stream(&Metric::default(), &collection, &(), |start, cells| {
        assert_eq!(start, rows_seen);
        assert!(
            cells
                .chunks(1100)
                .zip(start..)
                .all(|(row, i)| row[1] == f64::from(i % 7 == 0))
        );
        (rows_seen, pieces) = (rows_seen + cells.len() / 1100, pieces + 1);
        Ok::<_, ()>(())
    });
    assert!(outcome.is_ok() && rows_seen == 1100 && pieces > 1);
    assert_eq!(
        collection.stream(&Metric::default(), &collection, &(), |start, _| Err(start)),
        Err(0)
    );
}

#[test]
fn a_radius_includes_its_edge_and_a_negative_or_nan_one_finds_nothing() {
    let forms = RhsClass::ALL.map(|rhs| single([1; 9], rhs));
    let collection = Collection::new(&forms);
    let count = |metric: Metric, radius| {
        let flat = collection.nearest(&metric, &forms[0], &Search::all().within(radius));
        let searcher = collection.searcher(&metric, &()).unwrap();
        assert_eq!(
            searcher.nearest(&forms[0], 3, radius, &[], true).neighbors,
            flat.nearest
        );
        flat.nearest.len()
    };
    let counts = [1.0, 0.999, 0.0, -1e-15, f64::NAN].map(|radius| count(Metric::default(), radius));
    assert_eq!(counts, [3, 1, 1, 0, 0]);
    // With no weight, every distance is zero and so is the tolerance.
    assert_eq!(
        count(
            Metric::exact(Weights::new(0.0, 0.0, 0.0, 0.0).unwrap()),
            0.0
        ),
        3
    );
}
