//! The tuned code gives what the equations give when they are solved as written.

mod support;

use milp_metric::normal::{ExtendedForm, InvariantForm, NormalForm, RhsClass, TermCounts};
use milp_metric::{Form, Metric, Weights};
use proptest::prelude::*;
use serde_json::json;
use support::plain::{Defined, SIMPLEX, SORTING_GREEDY};
use support::{
    Model, forms, model, nearby, one_term, samples, seeded, template, weights, whole_weights,
};

fn assert_as_defined<F: Form + Defined>(weights: Weights, a: &Model, b: &Model) {
    let (a, b) = (a.form::<F>(), b.form());
    let found = Metric::exact(weights).distance(&a, &b);
    let wanted = a.plain_distance(&b, SIMPLEX, weights);
    assert!((found - wanted).abs() < 1e-11, "{found} is not {wanted}");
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
    let template = |cell| one_term(cell, RhsClass::One);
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

/// Under a zero price the first two templates of `from` tie for the one that both forms have.
/// Canonical order gives it to the first, and leaving common mass in place would cost 1.
#[test]
fn greedy_leaves_common_mass_in_place_only_if_nothing_ties_with_it() {
    use RhsClass::{One, Other, Zero};
    for ([alpha, beta], [first, between, common, far]) in
        [([1.0, 0.0], [5, 4, 3, 0]), ([0.0, 1.0], [6, 3, 0, 1])]
    {
        let [from, to] = [
            [(first, Zero), (common, Zero), (between, One)],
            [(common, Zero), (first, Other), (far, Zero)],
        ]
        .map(|rows| rows.map(|(cell, rhs)| (one_term(cell, rhs), 1)))
        .map(|rows| NormalForm::new(TermCounts::default(), rows).unwrap());
        let weights = Weights::new(alpha, beta, 1.0, 1.0).unwrap();
        assert_eq!(from.plain_distance(&to, SORTING_GREEDY, weights), 2.0 / 3.0);
        assert_eq!(Metric::greedy(weights).distance(&from, &to), 2.0 / 3.0);
    }
}

/// The same with γ = 0, under which families that differ only in their right-hand side tie.
#[test]
fn greedy_treats_a_free_label_like_a_free_move_on_the_grid() {
    let family = |(rhs, signs, weighted)| {
        let kind = json!({
            "terms": 1, "rhs": rhs, "length": "More", "signs": signs, "weighted": weighted,
            "costed": "None",
        });
        json!({ "kind": kind, "members": 1, "nonzeros": 16 })
    };
    let common = ("Unit", "Mixed", false);
    let [from, to] = [
        [
            ("Zero", "Mixed", false),
            ("Zero", "Positive", false),
            common,
        ],
        [
            ("Zero", "Negative", false),
            common,
            ("Other", "Mixed", true),
        ],
    ]
    .map(|rows| json!({ "objective": 0, "rows": rows.map(family), "columns": [] }))
    .map(|form| serde_json::from_value::<ExtendedForm>(form).unwrap());
    let weights = Weights::new(1.0, 1.0, 0.0, 1.0).unwrap();
    assert_eq!(from.plain_distance(&to, SORTING_GREEDY, weights), 2.0 / 3.0);
    assert_eq!(Metric::greedy(weights).distance(&from, &to), 2.0 / 3.0);
}

/// Nearly all the mass cancels, and its rounding errors are large beside what is left.
#[test]
fn huge_families_that_differ_by_one_member_are_near() {
    for models in samples(nearby::models(), 5) {
        let form = serde_json::to_value(models[0].form::<ExtendedForm>()).unwrap();
        let [a, b] = [0, 1].map(|parity| {
            let mut form = form.clone();
            for (place, family) in (0..).zip(form["rows"].as_array_mut().unwrap()) {
                let members = 1_000_000_000_000_u64 + (place + parity) % 2;
                (family["members"], family["nonzeros"]) = (members.into(), (3 * members).into());
            }
            serde_json::from_value::<ExtendedForm>(form).unwrap()
        });
        assert!((0.0..1e-11).contains(&Metric::default().distance(&a, &b)));
    }
}
