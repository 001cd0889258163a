//! Metrics, forms and distances as a user reads them: names, outlines and explanations.

mod support;

use milp_metric::normal::{ExtendedForm, InvariantForm, NormalForm, Sense};
use milp_metric::{Form, Metric, MetricKind, WrongKind, with_form};
use proptest::prelude::*;
use serde_json::{json, to_value};
use support::{INF, Model, Row, model, seeded, weights};

/// Three binaries of cost 1, and a row `x + y + weight · z ≤ 1` for each weight.
fn packing(weights: &[f64]) -> Model {
    let row = |&weight| Row {
        lower: -INF,
        terms: vec![(0, 1.0), (1, 1.0), (2, weight)],
        upper: 1.0,
    };
    Model {
        sense: Sense::Minimize,
        variables: vec![(1.0, (0.0, 1.0), true); 3],
        rows: weights.iter().map(row).collect(),
    }
}

#[test]
fn a_metric_is_found_by_its_name() {
    for &kind in MetricKind::ALL {
        assert_eq!(kind.to_string().parse(), Ok(kind));
    }
    assert_eq!(
        "Paper".parse::<MetricKind>().unwrap_err().to_string(),
        "there is no metric \"Paper\"; the metrics are paper, extended, invariant"
    );
}

#[test]
fn the_diameters_and_the_tie_tolerance_are_as_documented() {
    let diameter = |&kind| with_form!(kind, F => Metric::default().diameter::<F>());
    assert_eq!(
        Vec::from_iter(MetricKind::ALL.iter().map(diameter)),
        [5.0, 17.0, 34.0]
    );
    assert!((Metric::default().tie_tolerance::<NormalForm>() - 1e-10).abs() < 1e-20);
}

#[test]
fn forms_of_any_kind_are_compared_only_with_their_own_kind() {
    let (a, b, metric) = (packing(&[1.0]), packing(&[-1.0]), Metric::default());
    let form = |kind: MetricKind, model: &Model| kind.form(&model.model()).unwrap();
    for &kind in MetricKind::ALL {
        let wanted = with_form!(kind, F => metric.distance::<F>(&a.form(), &b.form()));
        assert_eq!(
            form(kind, &a).distance(&metric, &form(kind, &b)),
            Ok(wanted)
        );
        assert_eq!(
            form(kind, &a).outline(),
            with_form!(kind, F => a.form::<F>().outline())
        );
    }
    let (needed, found) = (MetricKind::Paper, MetricKind::Extended);
    assert_eq!(
        form(needed, &a).distance(&metric, &form(found, &a)),
        Err(WrongKind { found, needed })
    );
}

#[test]
fn an_outline_has_a_line_for_each_template() {
    let outline = packing(&[1.0, 1.0, 5.0, 1.0])
        .form::<NormalForm>()
        .outline();
    let wanted = json!({
        "objective": { "1*B": 1 },
        "constraints": [
            { "count": 3, "terms": { "1*B": 1 }, "rhs": "1" },
            { "count": 1, "terms": { "1*B": 2, "R*B": 1 }, "rhs": "1" },
        ],
    });
    assert_eq!(to_value(&outline).unwrap(), wanted);
    let lines = &outline.tables[0].lines;
    assert_eq!([lines[0].share, lines[1].share], [0.75, 0.25]);
    assert_eq!(lines[0].to_string(), "1.00 × 1·B ≤ 1");
}

#[test]
fn an_outline_has_a_line_for_each_family() {
    let outline = packing(&[1.0, 1.0]).form::<ExtendedForm>().outline();
    let wanted = json!({
        "objective": { "1*B": 1 },
        "constraints": [{
            "count": 2, "nonzeros": 6, "terms": { "1*B": 1 }, "rhs": "±1", "length": "3+",
            "signs": "positive", "weighted": false, "costed": "all",
        }],
        "variables": [{
            "count": 3, "nonzeros": 6, "uses": [{ "weight": "1", "rhs": "±1" }], "class": "B",
            "cost": "> 0",
        }],
    });
    assert_eq!(to_value(&outline).unwrap(), wanted);
    assert_eq!(
        outline.tables[1].lines[0].to_string(),
        "B, cost > 0, as 1 in ≤ ±1 (length 2.0)"
    );
}

#[test]
fn only_the_invariant_form_reports_what_standardising_removed() {
    let model = packing(&[1.0, 1.0]).model();
    for &kind in MetricKind::ALL {
        with_form!(kind, F => {
            let (form, members, removed) = <F as Form>::with_members(&model).unwrap();
            assert_eq!(form, <F as Form>::of(&model).unwrap());
            assert_eq!(members.rows, [[0, 1]]);
            let merged = removed.map(|removed| removed.parallel_rows);
            assert_eq!(merged, (kind == MetricKind::Invariant).then_some(1));
        });
    }
}

fn assert_explained<F: Form>(metric: Metric, models: [&Model; 2]) {
    let assert_near = |a: f64, b: f64| assert!((a - b).abs() < 1e-12, "{a} is not {b}");
    let [a, b] = models.map(Model::form::<F>);
    let (explanation, ends) = metric.explain_with_lines(&a, &b);
    assert_eq!(explanation, metric.explain(&a, &b));
    assert_eq!(explanation.distance, metric.distance(&a, &b));
    assert_near(
        explanation.parts.iter().map(|part| part.cost).sum(),
        explanation.distance,
    );
    for part in &explanation.parts {
        let costs = Vec::from_iter(part.matches.iter().map(|it| it.mass * it.cost));
        assert_near(costs.iter().sum(), part.cost);
        assert!(costs.is_sorted_by(|a, b| a >= b));
        assert!(part.matches.iter().all(|it| it.mass > 0.0));
    }
    // Each line of each form is matched under its own name, and with exactly its share.
    for (side, form) in [a, b].iter().enumerate() {
        for (place, table) in form.outline().tables.iter().enumerate() {
            let mut shares = vec![0.0; table.lines.len()];
            for (step, ends) in explanation.parts[1 + place]
                .matches
                .iter()
                .zip(&ends[place])
            {
                let name = ends[side].map(|line| table.lines[line].to_string());
                assert_eq!([&step.from, &step.to][side], &name);
                ends[side].inspect(|&line| shares[line] += step.mass);
            }
            for (share, line) in shares.into_iter().zip(&table.lines) {
                assert_near(share, line.share);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_explanation_is_a_plan_that_costs_the_distance(
        a in model(), b in model(), weights in weights(),
    ) {
        for metric in [Metric::exact(weights), Metric::greedy(weights)] {
            assert_explained::<NormalForm>(metric, [&a, &b]);
            assert_explained::<ExtendedForm>(metric, [&a, &b]);
            assert_explained::<InvariantForm>(metric, [&a, &b]);
        }
    }
}
