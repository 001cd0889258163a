//! Which numbers count as equal, and which steps are refused because a number would not fit.

mod support;

use milp_standard::model::VariableKind::{Continuous, Integer};
use support::{BINARY, INF, Row, Variable, builder, finish, sides, standard};

fn fixed(value: f64) -> Variable {
    (Continuous, value, value, 0.0)
}

/// The standardised sides of a row on two binaries that each have `weight`.
fn sides_of(lower: f64, weight: f64, upper: f64) -> (f64, f64) {
    let row: Row = (lower, &[(0, weight), (1, weight)], upper);
    sides(standard(&[BINARY; 2], &[row]).model())[0]
}

#[test]
fn the_tolerance_has_no_scale() {
    for scale in [1e-15, 1.0, 1e15] {
        let bound = |side: f64| {
            let rows: [Row; 1] = [(-INF, &[(0, 0.333333333334 * scale)], side * scale)];
            standard(&[(Integer, 0.0, INF, -1.0)], &rows).constant()
        };
        assert_eq!([bound(1.0), bound(0.999999)], [-3.0, -2.0]);
    }
}

#[test]
fn a_step_that_would_overflow_is_not_taken() {
    let far = standard(&[(Integer, 0.0, INF, 1.0)], &[(1e15, &[(0, 1e-15)], INF)]);
    assert_eq!(far.model().num_rows(), 1);
    let fixed = (Continuous, 1e19, 1e19, 1e300);
    assert!(
        standard(&[fixed, BINARY], &[(0.0, &[(0, 1e300), (1, 1.0)], INF)])
            .removed()
            .is_empty()
    );
}

#[test]
fn a_side_that_has_lost_digits_gets_them_back() {
    let rows: [Row; 1] = [(
        -INF,
        &[(0, 1.0 / 3.0), (1, 1.0 / 3.0), (2, 1e6)],
        1000000.33333,
    )];
    let found = standard(&[BINARY, BINARY, (Continuous, 1.0, 1.0, 0.0)], &rows);
    assert_eq!(found.model().row_upper(), [1.0 / 3.0]);
}

#[test]
fn large_whole_numbers_that_differ_by_one_stay_apart() {
    let (whole, fixed) = ((Integer, 0.0, INF, 1.0), (Continuous, 1e10, 1e10, 0.0));
    let range = standard(
        &[whole, whole],
        &[(1e10, &[(0, 2.0), (1, 3.0)], 1e10 + 1.0)],
    );
    assert_eq!(sides(range.model()), [(1e10, 1e10 + 1.0)]);
    let shifted = standard(
        &[whole, whole, fixed],
        &[(1e10 + 1.0, &[(0, 2.0), (1, 3.0), (2, 1.0)], INF)],
    );
    assert_eq!(sides(shifted.model()), [(1.0, INF)]);
}

#[test]
fn sides_within_the_tolerance_are_an_equation() {
    assert_eq!(sides_of(1.0, 1.0, 1.0 + 1.5e-10), (1.0, 1.0));
    assert_eq!(sides_of(1.0, 1.0, 1.0 + 2.5e-10), (1.0, 1.0 + 2.5e-10));
    assert_eq!(sides_of(1e10, 1.0, 1e10 + 1.5), (1e10, 1e10 + 1.5));
}

#[test]
fn of_two_equal_bounds_the_one_with_less_rounding_is_kept() {
    for error in [-1e-9, 1e-9] {
        let found = standard(
            &[(Continuous, 0.0, 0.3, -1.0), fixed(1e6), BINARY],
            &[
                (-INF, &[(0, 1.0), (1, 1.0)], 1e6 + 0.3 + error),
                (-INF, &[(0, 1.0), (2, 1.0)], 1.0),
            ],
        );
        assert_eq!(found.model().column_upper(), [0.3, 1.0]);

        let side = 1e6 + 0.3 + error;
        let variables = [(Continuous, 0.0, 0.3, 1.0), fixed(1e6)];
        let found = standard(&variables, &[(side, &[(0, 1.0), (1, 1.0)], INF)]);
        assert_eq!(found.constant(), 0.3);
    }
}

#[test]
fn a_side_is_snapped_at_any_scale_but_only_if_it_has_lost_digits() {
    for scale in [2_f64.powi(-40), 1.0] {
        let terms = [(0, scale), (1, scale), (2, scale)];
        let row: Row = ((1e6 + 1.000001) * scale, &terms, (1e6 + 1.999999) * scale);
        let found = standard(&[BINARY, BINARY, fixed(1e6)], &[row]);
        assert_eq!(sides(found.model()), [(scale, 2.0 * scale)]);
    }
    let side = 1000.0 + 1e-9;
    assert_eq!(sides_of(-INF, 1.0, side), (-INF, side));
}

#[test]
fn a_fixed_variable_brings_at_most_a_thousand_times_its_value_as_rounding() {
    // The first row fixes variable 0 at 2⁻¹⁰, by terms of a million.
    let value = 2_f64.powi(-10);
    let side_after = |excess: f64| {
        let found = standard(
            &[(Continuous, -INF, INF, 0.0), fixed(1e6), BINARY, BINARY],
            &[
                (1e6 + value, &[(0, 1.0), (1, 1.0)], 1e6 + value),
                (value + excess, &[(0, 1.0), (2, 1.0), (3, -1.0)], INF),
            ],
        );
        found.model().row_lower()[0]
    };
    assert_eq!(side_after(2_f64.powi(-35)), 0.0);
    assert_eq!(side_after(2_f64.powi(-30)), 2_f64.powi(-30));
}

#[test]
fn an_integer_between_large_neighbours_is_not_fixed() {
    let found = standard(&[(Integer, 1e12, 1e12 + 1.0, -1.0)], &[]);
    assert_eq!(found.constant(), -1e12 - 1.0);
}

#[test]
fn a_row_does_not_become_a_bound_that_a_model_takes_as_infinite() {
    for (side, weight) in [(5e19, 0.5), (1e10, 1e-300)] {
        let found = standard(&[(Integer, 0.0, INF, 1.0)], &[(side, &[(0, weight)], INF)]);
        assert_eq!(sides(found.model()), [(side, INF)]);
    }
}

#[test]
fn an_objective_variable_stays_if_a_cost_or_the_constant_would_not_fit() {
    let goes = |cost: f64, weight: f64, side: f64| {
        let variables = [(Continuous, -INF, INF, cost), (Integer, 0.0, 1.0, 0.0)];
        let found = standard(&variables, &[(side, &[(0, 1.0), (1, weight)], side)]);
        found.removed().objective_variables == 1
    };
    assert!(goes(1e200, 1e70, 1e19));
    assert!(!goes(1e200, 1e100, 0.0));
    assert!(!goes(1e-200, 1e-200, 0.0));
    assert!(!goes(1e290, 1e-30, 0.0));
    assert!(!goes(1e270, 1.0, 1e19));
}

/// The first few rows on a set of columns are compared directly, and later ones through a key.
#[test]
fn rows_within_the_tolerance_are_parallel_however_many_share_their_columns() {
    let merged = |error: f64| {
        let mut builder = builder(&[BINARY; 10], &[]);
        for factor in [1.0, 1.0 + error] {
            for row in 0..8 {
                let weight = factor * (1.9 + f64::from(row) / 100.0);
                builder.add_row("", 0.0, INF, (1..10).map(|j| (j, weight)).chain([(0, 1.0)]));
            }
        }
        finish(builder).removed().parallel_rows
    };
    assert_eq!([merged(1.9e-10), merged(2.1e-10)], [8, 0]);
}
