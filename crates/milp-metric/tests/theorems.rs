//! The paper's three theorems: each distance is a metric.

mod support;

use milp_metric::normal::{
    ExtendedForm, InvariantForm, NormalForm, RhsClass, Template, TermCounts, VariableClass,
    WeightClass,
};
use milp_metric::{Form, Metric, Weights};
use proptest::prelude::*;
use proptest::sample::select;
use support::{forms, model, positive_weights, seeded, template, weights};

/// Checks all four axioms on every pair and triple of `points`.
fn assert_metric<T>(
    points: &[T],
    distance: impl Fn(&T, &T) -> f64,
    equivalent: impl Fn(&T, &T) -> bool,
) {
    let matrix: Vec<Vec<f64>> = points
        .iter()
        .map(|a| points.iter().map(|b| distance(a, b)).collect())
        .collect();
    for (i, a) in points.iter().enumerate() {
        for (j, b) in points.iter().enumerate() {
            assert!(
                matrix[i][j].is_sign_positive() && matrix[i][j].is_finite(),
                "non-negativity"
            );
            assert_eq!(matrix[i][j] == 0.0, equivalent(a, b), "identity");
            assert_eq!(matrix[i][j].to_bits(), matrix[j][i].to_bits(), "symmetry");
            assert!(
                (0..points.len()).all(|k| matrix[i][j] <= matrix[i][k] + matrix[k][j] + 1e-12),
                "triangle"
            );
        }
    }
}

fn assert_metric_on_models<F: Form>(models: &[support::Model], weights: Weights) {
    let forms: Vec<F> = models.iter().map(support::Model::form).collect();
    let metric = Metric::exact(weights);
    assert_metric(
        &forms,
        |a, b| metric.distance(a, b),
        |a, b| a.fingerprint() == b.fingerprint(),
    );
    assert!(metric.distance(&forms[0], &forms[1]) <= metric.diameter::<F>() + 1e-12);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn theorem_1_the_distance_between_terms_is_a_metric(
        terms in proptest::array::uniform3((select(&WeightClass::ALL[..]), select(&VariableClass::ALL[..]))),
        weights in positive_weights(),
    ) {
        assert_metric(&terms, |&a, &b| Metric::exact(weights).term_distance(a, b), PartialEq::eq);
    }

    #[test]
    fn theorem_2_the_distance_between_constraints_is_a_metric(
        templates in proptest::array::uniform4(template()),
        weights in positive_weights(),
    ) {
        assert_metric(&templates, |a, b| Metric::exact(weights).constraint_distance(a, b), PartialEq::eq);
    }

    #[test]
    fn theorem_3_the_distance_between_instances_is_a_metric(mut forms in forms(3), weights in positive_weights()) {
        let tripled = forms[0].constraints().iter().map(|&(template, repeats)| (template, 3 * repeats));
        forms.push(NormalForm::new(forms[0].objective(), tripled).unwrap());
        forms.push(NormalForm::new(TermCounts::default(), forms[1].constraints().to_vec()).unwrap());
        forms.push(NormalForm::default());
        assert_metric(&forms, |a, b| Metric::exact(weights).distance(a, b), NormalForm::is_equivalent);
    }

    #[test]
    fn theorem_3_holds_from_models_under_every_metric(models in proptest::array::uniform4(model()), weights in positive_weights()) {
        assert_metric_on_models::<NormalForm>(&models, weights);
        assert_metric_on_models::<ExtendedForm>(&models, weights);
        assert_metric_on_models::<InvariantForm>(&models, weights);
    }

    #[test]
    fn a_zero_weight_leaves_a_pseudometric(forms in forms(3), weights in weights()) {
        let distance = |i: usize, j: usize| Metric::exact(weights).distance(&forms[i], &forms[j]);
        prop_assert!(distance(0, 1) >= 0.0 && distance(0, 2) <= distance(0, 1) + distance(1, 2) + 1e-12);
    }

    #[test]
    fn greedy_is_symmetric_and_never_below_exact(forms in forms(2), weights in weights()) {
        let (greedy, [a, b]) = (Metric::greedy(weights), [&forms[0], &forms[1]]);
        prop_assert_eq!(greedy.distance(a, b).to_bits(), greedy.distance(b, a).to_bits());
        prop_assert!(greedy.distance(a, b) >= Metric::exact(weights).distance(a, b) - 1e-12);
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
