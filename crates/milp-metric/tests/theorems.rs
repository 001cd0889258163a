//! The paper's three theorems: each exact distance is a metric.
//!
//! Greedy is not a metric, so the check of each theorem must also reject it. That shows that the
//! generated triangles are tight enough to find a fault.

mod support;

use std::fmt::Debug;

use milp_metric::normal::{
    ExtendedForm, InvariantForm, NormalForm, RhsClass, Template, TermCounts,
};
use milp_metric::{Form, Metric, Weights};
use proptest::prelude::*;
use support::plain::{Defined, SIMPLEX};
use support::{Model, forms, nearby, one_term, positive_weights, samples, seeded, weights};

/// Far above the rounding of a distance, and far below any true distance here.
const ROUNDING: f64 = 1e-11;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Axiom {
    NonNegativity,
    Identity,
    Symmetry,
    Triangle,
}

/// The first axiom that `distance` breaks among `points`. Only the triangle may be off by rounding.
fn broken_axiom<T: Defined>(points: &[T], distance: impl Fn(&T, &T) -> f64) -> Option<Axiom> {
    let row = |a| points.iter().map(|b| distance(a, b)).collect();
    let d: Vec<Vec<f64>> = points.iter().map(row).collect();
    let all = || 0..points.len();
    let holds = |axiom, i: usize, j: usize| match axiom {
        Axiom::NonNegativity => d[i][j].is_sign_positive() && d[i][j].is_finite(),
        Axiom::Identity => (d[i][j] == 0.0) == points[i].is_same(&points[j]),
        Axiom::Symmetry => d[i][j].to_bits() == d[j][i].to_bits(),
        Axiom::Triangle => all().all(|k| d[i][j] <= d[i][k] + d[k][j] + ROUNDING),
    };
    [
        Axiom::NonNegativity,
        Axiom::Identity,
        Axiom::Symmetry,
        Axiom::Triangle,
    ]
    .into_iter()
    .find(|&axiom| !all().all(|i| all().all(|j| holds(axiom, i, j))))
}

/// The code orders its arguments and compares their fingerprints, so it is symmetric, and zero on
/// equivalent forms, by construction. This checks both on the definition, which does neither.
fn assert_holds_by_definition<T: Defined + Debug>(weights: Weights, a: &T, b: &T, found: f64) {
    for (a, b) in [(a, b), (b, a)] {
        let plain = a.plain_distance(b, SIMPLEX, weights);
        assert_eq!(plain < ROUNDING, a.is_same(b), "{plain}: {a:?} {b:?}");
        assert!(
            (plain - found).abs() < ROUNDING,
            "{plain} is not {found}: {a:?} {b:?}"
        );
    }
}

/// Asserts that on `count` sets of points the exact `distance` breaks no axiom, and that greedy
/// breaks the triangle inequality in at least one set in four.
fn assert_only_exact_is_a_metric<T: Defined + Debug>(
    sets: impl Strategy<Value = Vec<T>>,
    count: u32,
    distance: impl Fn(&Metric, &T, &T) -> f64,
) {
    let mut rejections = 0;
    for (points, weights) in samples((sets, positive_weights()), count) {
        let exact = Metric::exact(weights);
        let broken = |metric| broken_axiom(&points, |a, b| distance(&metric, a, b));
        assert_eq!(broken(exact), None, "{weights:?} {points:?}");
        for point in &points {
            let found = distance(&exact, &points[0], point);
            assert_holds_by_definition(weights, &points[0], point, found);
        }
        if let Some(axiom) = broken(Metric::greedy(weights)) {
            assert_eq!(axiom, Axiom::Triangle, "{weights:?} {points:?}");
            rejections += 1;
        }
    }
    println!("greedy fails on {rejections} of {count} sets");
    assert!(4 * rejections >= count);
}

fn assert_only_exact_is_a_metric_on_models<F: Form + Defined>() {
    let forms = |models: Vec<Model>| models.iter().map(Model::form::<F>).collect();
    assert_only_exact_is_a_metric(nearby::models().prop_map(forms), 12, Metric::distance);
}

/// The kernel never calls `term_distance`, so this measures constraints of one term. Those have
/// only one plan, and greedy is exact on them.
#[test]
fn theorem_1_the_distance_between_terms_is_a_metric() {
    let terms: [Template; 9] = std::array::from_fn(|cell| one_term(cell, RhsClass::Zero));
    let classes = |it: &Template| it.terms.iter().map(|(w, v, _)| (w, v)).next().unwrap();
    for weights in samples(positive_weights(), 20) {
        for metric in [Metric::exact(weights), Metric::greedy(weights)] {
            let kernel = |a: &Template, b: &Template| metric.constraint_distance(a, b);
            assert_eq!(broken_axiom(&terms, kernel), None, "{metric:?}");
            for (a, b) in terms.iter().flat_map(|a| terms.iter().map(move |b| (a, b))) {
                assert_holds_by_definition(weights, a, b, kernel(a, b));
                let equation_3 = metric.term_distance(classes(a), classes(b));
                assert!((kernel(a, b) - equation_3).abs() < ROUNDING);
            }
        }
    }
}

#[test]
fn theorem_2_the_distance_between_constraints_is_a_metric() {
    assert_only_exact_is_a_metric(nearby::templates(), 60, Metric::constraint_distance);
}

#[test]
fn theorem_3_the_distance_between_instances_is_a_metric() {
    assert_only_exact_is_a_metric(nearby::forms(), 16, Metric::distance);
}

#[test]
fn theorem_3_holds_on_models_under_the_papers_metric() {
    assert_only_exact_is_a_metric_on_models::<NormalForm>();
}

#[test]
fn theorem_3_holds_on_models_under_the_extended_metric() {
    assert_only_exact_is_a_metric_on_models::<ExtendedForm>();
}

#[test]
fn theorem_3_holds_on_models_under_the_invariant_metric() {
    assert_only_exact_is_a_metric_on_models::<InvariantForm>();
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn theorem_3_holds_between_unrelated_forms(forms in forms(3), weights in positive_weights()) {
        let metric = Metric::exact(weights);
        prop_assert_eq!(broken_axiom(&forms, |a, b| metric.distance(a, b)), None);
        let diameter = metric.diameter::<NormalForm>();
        prop_assert!(metric.distance(&forms[0], &forms[1]) <= diameter + ROUNDING);
    }

    #[test]
    fn a_zero_weight_leaves_a_pseudometric(forms in nearby::forms(), weights in weights()) {
        let d = |i: usize, j: usize| Metric::exact(weights).distance(&forms[i], &forms[j]);
        for i in 2..forms.len() {
            prop_assert!(d(1, i) >= 0.0 && d(1, i) <= d(1, 0) + d(0, i) + ROUNDING);
        }
    }

    #[test]
    fn greedy_is_symmetric_and_never_below_exact(forms in forms(2), weights in weights()) {
        let (greedy, [a, b]) = (Metric::greedy(weights), [&forms[0], &forms[1]]);
        prop_assert_eq!(greedy.distance(a, b).to_bits(), greedy.distance(b, a).to_bits());
        prop_assert!(greedy.distance(a, b) >= Metric::exact(weights).distance(a, b) - ROUNDING);
    }
}

#[test]
fn greedy_breaks_the_triangle_inequality() {
    let template = |counts| Template {
        terms: TermCounts::new(counts),
        rhs: RhsClass::Zero,
    };
    let a = template([1, 0, 0, 0, 1, 0, 0, 0, 0]);
    let b = template([0, 1, 0, 0, 0, 0, 1, 0, 0]);
    let between = template([1, 1, 0, 0, 0, 0, 0, 0, 0]);
    let greedy = Metric::greedy(Weights::default());
    assert_eq!(greedy.constraint_distance(&a, &b), 1.5);
    assert_eq!(greedy.constraint_distance(&a, &between), 0.5);
    assert_eq!(greedy.constraint_distance(&between, &b), 0.5);
    assert_eq!(Metric::default().constraint_distance(&a, &b), 1.0);
}

#[test]
fn what_is_empty_is_as_far_as_can_be_from_what_is_not() {
    let metric = Metric::exact(Weights::new(1.0, 2.0, 4.0, 8.0).unwrap());
    let terms = TermCounts::new([0, 0, 0, 1, 0, 0, 0, 0, 0]);
    let only_objective = NormalForm::new(terms, []).unwrap();
    let only_rows = NormalForm::new(
        TermCounts::default(),
        [(
            Template {
                terms,
                rhs: RhsClass::One,
            },
            1,
        )],
    )
    .unwrap();
    assert_eq!(
        metric.distance(&NormalForm::default(), &only_objective),
        24.0
    );
    assert_eq!(metric.distance(&NormalForm::default(), &only_rows), 7.0);
    assert_eq!(
        metric.distance(&only_objective, &only_rows),
        metric.diameter::<NormalForm>()
    );
}

#[test]
fn weights_cannot_be_built_invalid() {
    for bad in [-1.0, f64::NAN, f64::INFINITY, 1e101] {
        assert_eq!(Weights::new(1.0, 1.0, bad, 1.0).unwrap_err().name, "gamma");
    }
}
