//! The tuned code gives what the equations give when they are solved as written.

mod support;

use milp_metric::normal::{
    ExtendedForm, InvariantForm, NormalForm, RhsClass, Template, TermCounts,
};
use milp_metric::{Form, Metric, Weights};
use proptest::prelude::*;
use support::plain::{Defined, SIMPLEX, SORTING_GREEDY};
use support::{Model, forms, model, seeded, template, weights, whole_weights};

fn assert_as_defined<F: Form + Defined>(weights: Weights, a: &Model, b: &Model) {
    let (a, b) = (a.form::<F>(), b.form());
    let found = Metric::exact(weights).distance(&a, &b);
    let wanted = a.plain_distance(&b, SIMPLEX, weights);
    assert!((found - wanted).abs() < 1e-11, "{found} is not {wanted}");
}

fn assert_explained<F: Form>(metric: Metric, a: &F, b: &F) {
    let explanation = metric.explain(a, b);
    assert_eq!(explanation.distance, metric.distance(a, b));
    assert!(
        (explanation.parts.iter().map(|part| part.cost).sum::<f64>() - explanation.distance).abs()
            < 1e-12
    );
    for part in explanation
        .parts
        .iter()
        .filter(|part| !part.matches.is_empty())
    {
        assert!((part.matches.iter().map(|step| step.mass).sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(
            (part
                .matches
                .iter()
                .map(|step| step.mass * step.cost)
                .sum::<f64>()
                - part.cost)
                .abs()
                < 1e-12
        );
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_closed_form_equals_the_simplex(a in template(), b in template(), weights in weights()) {
        let found = Metric::exact(weights).constraint_distance(&a, &b);
        prop_assert!((found - a.plain_distance(&b, SIMPLEX, weights)).abs() < 1e-13);
    }

    #[test]
    fn the_greedy_sweep_equals_sorting_all_pairs(
        a in template(), b in template(), weights in weights(),
    ) {
        let found = Metric::greedy(weights).constraint_distance(&a, &b);
        prop_assert!((found - a.plain_distance(&b, SORTING_GREEDY, weights)).abs() < 1e-13);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cancelling_common_mass_changes_no_exact_distance(forms in forms(2), weights in weights()) {
        let wanted = forms[0].plain_distance(&forms[1], SIMPLEX, weights);
        let found = Metric::exact(weights).distance(&forms[0], &forms[1]);
        prop_assert!((found - wanted).abs() < 1e-12);
    }

    #[test]
    fn greedy_breaks_its_ties_in_canonical_order(forms in forms(2), weights in whole_weights()) {
        let wanted = forms[0].plain_distance(&forms[1], SORTING_GREEDY, weights);
        let found = Metric::greedy(weights).distance(&forms[0], &forms[1]);
        prop_assert!((found - wanted).abs() < 1e-12);
    }

    #[test]
    fn families_are_priced_as_defined(a in model(), b in model(), weights in weights()) {
        assert_as_defined::<ExtendedForm>(weights, &a, &b);
        assert_as_defined::<InvariantForm>(weights, &a, &b);
    }

    #[test]
    fn the_parts_of_an_explanation_add_up(a in model(), b in model(), weights in weights()) {
        for metric in [Metric::exact(weights), Metric::greedy(weights)] {
            assert_explained::<NormalForm>(metric, &a.form(), &b.form());
            assert_explained::<ExtendedForm>(metric, &a.form(), &b.form());
        }
    }

    #[test]
    fn scaling_all_weights_scales_the_objectives_term_twice(
        forms in forms(2), exponent in -300..300_i32,
    ) {
        let ([a, b], c) = ([&forms[0], &forms[1]], 2_f64.powi(exponent));
        let scaled = |zeta| Metric::exact(Weights::new(c, c, c, zeta).unwrap()).distance(a, b) / c;
        let objective = Metric::default().objective_distance(a.objective(), b.objective());
        prop_assert!((scaled(1.0) - Metric::default().distance(a, b)).abs() < 1e-12);
        let wanted = scaled(0.0) + c * objective;
        prop_assert!((scaled(c) - wanted).abs() <= 1e-12 * wanted);
    }
}

#[test]
fn one_constraint_in_a_trillion_is_seen() {
    let template = |cell: usize| Template {
        terms: TermCounts::new(std::array::from_fn(|c| u64::from(c == cell))),
        rhs: RhsClass::One,
    };
    let form = |rare: [usize; 2]| {
        let constraints = [
            (template(0), 1_000_000_000_000 - 2),
            (template(rare[0]), 1),
            (template(rare[1]), 1),
        ];
        NormalForm::new(TermCounts::default(), constraints).unwrap()
    };
    assert!((Metric::default().distance(&form([3, 6]), &form([4, 7])) / 2e-12 - 1.0).abs() < 1e-9);
}
