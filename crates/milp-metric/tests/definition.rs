//! The tuned code gives what the equations give when they are solved as written.

mod support;

use milp_metric::normal::{
    ExtendedForm, NormalForm, RhsClass, Template, TermCounts, VariableClass, WeightClass,
};
use milp_metric::{Form, Metric, Weights};
use proptest::prelude::*;
use support::{forms, model, seeded, template, weights, whole_weights};

/// A way to solve a transport with whole masses: supply, demand, row-major costs.
type Solve = fn(&[f64], &[f64], &[f64]) -> f64;

const SIMPLEX: Solve = |supply, demand, costs| emd::distance(supply, demand, costs).unwrap();

const SORTING_GREEDY: Solve = |supply, demand, costs| {
    let (mut supply, mut demand) = (supply.to_vec(), demand.to_vec());
    let mut pairs: Vec<usize> = (0..costs.len()).collect();
    pairs.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let step = |pair: usize| {
        let (i, j) = (pair / demand.len(), pair % demand.len());
        let flow = supply[i].min(demand[j]);
        supply[i] -= flow;
        demand[j] -= flow;
        flow * costs[pair]
    };
    pairs.into_iter().map(step).sum()
};

/// The cost of moving one list of whole masses onto another, and the total that it is for.
fn scaled(solve: Solve, a: &[u64], b: &[u64], cost: impl Fn(usize, usize) -> f64) -> (f64, f64) {
    let [total_a, total_b] = [a, b].map(|masses| masses.iter().sum::<u64>());
    let times = |masses: &[u64], factor: u64| {
        masses
            .iter()
            .map(|mass| (mass * factor) as f64)
            .collect::<Vec<_>>()
    };
    let costs: Vec<f64> = (0..a.len() * b.len())
        .map(|pair| cost(pair / b.len(), pair % b.len()))
        .collect();
    (
        solve(&times(a, total_b), &times(b, total_a), &costs),
        (total_a * total_b) as f64,
    )
}

fn equation_4(solve: Solve, weights: Weights, a: &Template, b: &Template) -> f64 {
    let term = |cell: usize| (WeightClass::ALL[cell / 3], VariableClass::ALL[cell % 3]);
    let cost = |i, j| Metric::exact(weights).term_distance(term(i), term(j));
    let (cost, total) = scaled(solve, &a.terms.counts(), &b.terms.counts(), cost);
    (cost + weights.gamma() * f64::from(a.rhs != b.rhs) * total) / total
}

fn equation_5(solve: Solve, weights: Weights, a: &NormalForm, b: &NormalForm) -> f64 {
    let [(from, supply), (to, demand)]: [(Vec<_>, Vec<_>); 2] =
        [a, b].map(|form| form.constraints().iter().copied().unzip());
    let (cost, total) = scaled(solve, &supply, &demand, |i, j| {
        equation_4(solve, weights, &from[i], &to[j])
    });
    let [from, to] = [a, b].map(|form| Template {
        terms: form.objective(),
        rhs: RhsClass::Zero,
    });
    cost / total + weights.zeta() * equation_4(solve, weights, &from, &to)
}

fn full_forms() -> impl Strategy<Value = Vec<NormalForm>> {
    let is_full =
        |form: &NormalForm| !form.objective().is_empty() && !form.constraints().is_empty();
    forms(2).prop_filter("nothing is empty", move |forms| forms.iter().all(is_full))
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
        let error = Metric::exact(weights).constraint_distance(&a, &b) - equation_4(SIMPLEX, weights, &a, &b);
        prop_assert!(error.abs() < 1e-13);
    }

    #[test]
    fn the_greedy_sweep_equals_sorting_all_pairs(a in template(), b in template(), weights in weights()) {
        let error = Metric::greedy(weights).constraint_distance(&a, &b) - equation_4(SORTING_GREEDY, weights, &a, &b);
        prop_assert!(error.abs() < 1e-13);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cancelling_common_mass_changes_no_exact_distance(forms in full_forms(), weights in weights()) {
        let error = Metric::exact(weights).distance(&forms[0], &forms[1]) - equation_5(SIMPLEX, weights, &forms[0], &forms[1]);
        prop_assert!(error.abs() < 1e-12);
    }

    #[test]
    fn greedy_breaks_its_ties_in_canonical_order(forms in full_forms(), weights in whole_weights()) {
        let expected = equation_5(SORTING_GREEDY, weights, &forms[0], &forms[1]);
        prop_assert!((Metric::greedy(weights).distance(&forms[0], &forms[1]) - expected).abs() < 1e-12);
    }

    #[test]
    fn the_parts_of_an_explanation_add_up(a in model(), b in model(), weights in weights()) {
        for metric in [Metric::exact(weights), Metric::greedy(weights)] {
            assert_explained::<NormalForm>(metric, &a.form(), &b.form());
            assert_explained::<ExtendedForm>(metric, &a.form(), &b.form());
        }
    }

    #[test]
    fn scaling_the_prices_scales_the_distance(forms in forms(2), exponent in -300..300_i32) {
        let factor = 2_f64.powi(exponent);
        let scaled = Metric::exact(Weights::new(factor, factor, factor, 1.0).unwrap()).distance(&forms[0], &forms[1]);
        prop_assert!((scaled / factor - Metric::default().distance(&forms[0], &forms[1])).abs() < 1e-12);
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
