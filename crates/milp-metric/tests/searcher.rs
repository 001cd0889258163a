//! A searcher's tree finds what the flat search finds, for every kind of form.

mod support;

use milp_metric::{Collection, Form, Metric, MetricKind, Search, with_form};
use proptest::collection::vec;
use proptest::prelude::*;
use support::{INF, Model, model, seeded, weights};

fn check<F: Form>(models: &[Model], metric: &Metric, k: usize, radius: f64) {
    // The first ten come three times.
    let forms: Vec<F> = (models.iter().chain(&models[..10]).chain(&models[..10]))
        .map(Model::form)
        .collect();
    let collection = Collection::new(&forms);
    let searcher = collection.searcher(metric, &()).unwrap();
    for (place, query) in forms.iter().enumerate().step_by(61) {
        let except = [place, 3];
        let keep = |index| !except.contains(&index);
        let search = Search::nearest(k).within(radius).filter(&keep);
        let flat = collection.nearest(metric, query, &search);
        let counted = searcher.nearest(query, k, radius, &except, false);
        assert_eq!(
            (&counted.neighbors, counted.tied),
            (&flat.nearest, flat.tied.len())
        );
        let listed = searcher.nearest(query, k, radius, &except, true);
        assert_eq!(
            (listed.neighbors, listed.tied),
            ([flat.nearest, flat.tied].concat(), 0)
        );

        // No bound is skipped or out of order, as one would be if bounds were no pseudometric.
        let mut bounds = Vec::new();
        searcher.visit(place, INF, |_, bound| {
            bounds.push(bound);
            INF
        });
        assert!(bounds.is_sorted());
        assert_eq!(bounds.len(), collection.groups().iter().max().unwrap() + 1);

        // A visit that lowers the limit ends exactly there.
        let (limit, mut within) = (bounds[bounds.len() / 20], 0);
        searcher.visit(place, INF, |other, bound| {
            assert_eq!(bound, metric.lower_bound(query, &forms[other]));
            within += 1;
            limit
        });
        assert_eq!(within, bounds.partition_point(|&bound| bound <= limit));
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_tree_finds_what_the_flat_search_finds(
        models in vec(model(), 500), weights in weights(), greedy in any::<bool>(), k in 1..6_usize,
        radius in prop_oneof![2 => Just(INF), 1 => 0.0..3.0],
    ) {
        let metric = if greedy { Metric::greedy(weights) } else { Metric::exact(weights) };
        for &kind in MetricKind::ALL {
            with_form!(kind, F => check::<F>(&models, &metric, k, radius));
        }
    }
}
