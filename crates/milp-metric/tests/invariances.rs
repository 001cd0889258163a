//! Rewritings that leave a model at exactly zero, under both metrics.

mod support;

use milp_metric::Metric;
use milp_metric::normal::{ExtendedForm, NormalForm, Sense};
use proptest::prelude::*;
use support::{INF, Model, Row, model, seeded};

fn assert_at_zero(a: &Model, b: &Model) {
    assert_eq!(
        Metric::default().distance::<NormalForm>(&a.form(), &b.form()),
        0.0
    );
    assert_eq!(
        Metric::default().distance::<ExtendedForm>(&a.form(), &b.form()),
        0.0
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn reordering_rows_columns_and_terms(original in model(), shift in 0..8_usize) {
        let (mut changed, n) = (original.clone(), original.variables.len());
        changed.variables.rotate_right(shift % n);
        changed.rows = original.rows.iter().rev().map(|row| row.renumbered(|j| (j + shift) % n)).collect();
        changed.rows.iter_mut().for_each(|row| row.terms.reverse());
        assert_at_zero(&original, &changed);
    }

    #[test]
    fn negating_rows_into_their_opposite_sense(original in model(), step in 1..3_usize) {
        let mut changed = original.clone();
        for row in changed.rows.iter_mut().step_by(step) {
            (row.lower, row.upper) = (-row.upper, -row.lower);
            row.terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
        }
        assert_at_zero(&original, &changed);
    }

    #[test]
    fn splitting_equations_and_ranges(mut original in model()) {
        // The one exception: it takes an equation, not two inequalities, to fix a placeholder.
        let n = original.variables.len();
        let length = |row: &Row| (0..n).filter(|&j| row.terms.iter().filter(|term| term.0 == j).map(|term| term.1).sum::<f64>() != 0.0).count();
        original.rows.retain(|row| row.lower != row.upper || length(row) != 1);
        let halves = |row: &Row| [Row { lower: -INF, ..row.clone() }, Row { upper: INF, ..row.clone() }];
        assert_at_zero(&original, &Model { rows: original.rows.iter().flat_map(halves).collect(), ..original.clone() });
    }

    #[test]
    fn turning_max_into_min(original in model()) {
        let mut changed = original.clone();
        changed.sense = if original.sense == Sense::Minimize { Sense::Maximize } else { Sense::Minimize };
        changed.variables.iter_mut().for_each(|(cost, ..)| *cost = -*cost);
        assert_at_zero(&original, &changed);
    }

    #[test]
    fn replicating_the_model(original in model(), copies in 2..8_usize) {
        assert_at_zero(&original, &original.replicated(copies));
    }

    #[test]
    fn writing_a_constant_as_a_fixed_variable(original in model()) {
        let (mut changed, n) = (original.clone(), original.variables.len());
        changed.variables.extend([(7.0, (1.0, 1.0), false), (1.0, (0.0, INF), false)]);
        changed.rows.push(Row { lower: 1.0, terms: vec![(n + 1, 1.0)], upper: 1.0 });
        assert_at_zero(&original, &changed);
    }
}
