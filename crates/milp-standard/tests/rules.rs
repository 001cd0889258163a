//! Each rule, and the cases in which it must not apply.

mod support;

use milp_standard::model::VariableKind::{Continuous, Integer, SemiContinuous};
use milp_standard::model::{Sense, SosKind};
use milp_standard::standardize;
use support::{BINARY, INF, Row, SLACK, builder, finish, sides, standard};

#[test]
fn two_slacks_widen_one_row_and_a_costed_one_stays() {
    let bounded = (Continuous, 1.0, 2.0, 0.0);
    let variables = [BINARY, bounded, bounded, (Continuous, 0.0, INF, 3.0)];
    let found = standard(
        &variables,
        &[(9.0, &[(0, 8.0), (1, 2.0), (2, -1.0), (3, 1.0)], 9.0)],
    );
    assert_eq!(found.column_origins(), [0, 3]);
    assert_eq!(sides(found.model()), [(6.0, 9.0)]);
    assert_eq!(found.removed().to_string(), "2 slacks");
}

#[test]
fn parallel_rows_keep_their_origins() {
    let rows: [Row; 4] = [
        (1.0, &[(0, 1.0), (1, 2.0)], INF),
        (0.0, &[(0, 1.0), (1, -2.0)], INF),
        (-6.0, &[(1, -6.0), (0, -3.0)], INF),
        (1.0, &[(0, 0.1), (1, 0.2), (2, 1.0)], 1.0),
    ];
    let found = standard(&[BINARY, BINARY, SLACK], &rows);
    assert_eq!(sides(found.model()), [(1.0, 2.0), (0.0, INF)]);
    assert_eq!(
        [found.row_origins(0), found.row_origins(1)],
        [&[0, 2, 3][..], &[1]]
    );
}

#[test]
fn an_unused_variable_goes_to_its_best_bound_if_it_has_one() {
    let variables = [
        (Integer, 0.0, 2.5, 3.0),
        (Continuous, 0.0, INF, 1.0),
        (SemiContinuous, 2.0, 5.0, -1.0),
    ];
    let mut builder = builder(&variables, &[]);
    builder.set_sense(Sense::Maximize);
    builder.set_offset(1.0);
    let found = finish(builder);
    assert_eq!(
        (found.column_origins(), found.model().costs()),
        (&[1][..], &[-1.0][..])
    );
    assert_eq!((found.factor(), found.constant()), (-1.0, 7.0));
}

#[test]
fn a_bounded_objective_variable_goes_only_if_its_row_is_tight() {
    let definition: [Row; 1] = [(0.0, &[(0, 1.0), (1, -2.0), (2, -3.0)], INF)];
    let costless = (Integer, 0.0, 1.0, 0.0);
    let cover: Row = (1.0, &[(1, 1.0), (2, 1.0)], INF);
    let with_lower = |lower| {
        standard(
            &[(Continuous, lower, INF, 1.0), costless, costless],
            &[definition[0], cover],
        )
    };
    assert_eq!(with_lower(0.0).model().costs(), [2.0, 3.0]);
    assert_eq!(with_lower(0.0).model().num_rows(), 1);
    assert_eq!(with_lower(2.5).model().costs(), [1.0, 0.0, 0.0]);
}

#[test]
fn conditions_and_sets_keep_their_rows_and_variables() {
    let variables = [
        BINARY,
        (Continuous, 0.0, 9.0, -1.0),
        SLACK,
        (SemiContinuous, 2.0, 5.0, 0.0),
    ];
    let rows: [Row; 3] = [
        (-INF, &[(1, 1.0)], 4.0),
        (-INF, &[(1, 2.0)], 6.0),
        (7.0, &[(1, 1.0), (2, 1.0), (3, 1.0)], 7.0),
    ];
    let mut builder = builder(&variables, &rows);
    builder.add_indicator(0, 0, true);
    builder.add_indicator(1, 0, false);
    builder.add_sos("", SosKind::One, [(2, 1.0), (1, 2.0)]);
    let model = builder.build().unwrap();
    assert_eq!(*standardize(&model).model(), model);
}

#[test]
fn contradictions_do_not_vanish() {
    let one_row = [(1.0, INF)];
    assert_eq!(
        sides(standard(&[], &[(1.0, &[], INF), (-INF, &[], -2.0)]).model()),
        one_row
    );
    assert_eq!(
        sides(standard(&[(Integer, 0.2, 0.8, 0.0)], &[]).model()),
        one_row
    );
    let crossed = standard(
        &[BINARY, BINARY, SLACK],
        &[(2.0, &[(0, 1.0), (1, 1.0), (2, 1.0)], 1.0)],
    );
    assert_eq!(sides(crossed.model()), [(2.0, 1.0)]);
}

/// Each link also shortens two long rows, so reading those again for each would never end.
#[test]
fn long_chains_take_linear_time() {
    const LINKS: usize = 100_000;
    let mut builder = builder(
        &vec![(Continuous, -INF, INF, 1.0); LINKS],
        &[(1.0, &[(0, 1.0)], 1.0)],
    );
    let ends = [0; 2].map(|_| builder.add_variable("", Integer, 0.0, 9.0, 1.0));
    for weight in [2.0, 3.0] {
        let terms = (0..LINKS)
            .map(|j| (j, 1.0))
            .chain([(ends[0], 1.0), (ends[1], weight)]);
        builder.add_row("", 0.0, INF, terms);
    }
    for j in (1..LINKS).rev() {
        // A slack that shows only once two rows are merged, which they are once `j - 1` is fixed.
        let free = builder.add_variable("", Continuous, -INF, INF, 0.0);
        builder.add_row("", 0.0, 0.0, [(j - 1, 1.0), (free, 1.0), (ends[0], 1.0)]);
        builder.add_row("", -1.0, INF, [(free, 1.0), (ends[0], 1.0)]);
        builder.add_row("", 0.0, 0.0, [(j, 1.0), (j - 1, -1.0)]);
    }
    let found = finish(builder);
    assert_eq!(
        (found.column_origins(), found.constant()),
        (&ends[..], LINKS as f64)
    );
}

#[test]
fn parts_of_the_objective_go_if_their_rows_only_define_them() {
    let (part, costless) = ((Continuous, 0.0, INF, 2.0), (Integer, 0.0, 1.0, 0.0));
    let rows: [Row; 4] = [
        (1.0, &[(0, 1.0), (1, 1.0)], INF),
        (0.0, &[(2, 1.0), (0, -3.0), (1, -4.0)], 0.0),
        // The bound of this one is a constraint, and these two are deviations.
        (-1.0, &[(3, 1.0), (0, -5.0), (1, -1.0)], -1.0),
        (1.0, &[(4, 1.0), (5, -1.0), (0, 2.0)], 1.0),
    ];
    let found = standard(&[BINARY, costless, part, part, part, part], &rows);
    assert_eq!(found.column_origins(), [0, 1, 3, 4, 5]);
    assert_eq!(found.model().costs(), [7.0, 8.0, 2.0, 2.0, 2.0]);
}

#[test]
fn many_rows_on_the_same_variables_meet_only_their_multiples() {
    const ROWS: u32 = 20_000;
    let mut builder = builder(&[BINARY; 2], &[]);
    for scale in [1.0, -0.7] {
        for row in 1..=ROWS {
            let weight: f64 = format!("{:.11e}", scale * f64::from(row) / 7.0)
                .parse()
                .unwrap();
            builder.add_row("", 0.0, INF, [(0, scale), (1, weight)]);
        }
    }
    let found = finish(builder);
    assert_eq!(sides(found.model()), [(0.0, 0.0); ROWS as usize]);
}

#[test]
fn the_bounds_of_an_objective_variable_stay_behind_as_sides() {
    // The fixed variable has a cost too, until it is removed.
    let (costless, fixed) = ((Integer, 0.0, 1.0, 0.0), (Continuous, 1.0, 1.0, 5.0));
    let found = standard(
        &[(Continuous, 0.0, 4.0, 1.0), costless, costless, fixed],
        &[(0.0, &[(0, 1.0), (1, -2.0), (2, -3.0)], 0.0)],
    );
    assert_eq!(found.model().costs(), [2.0, 3.0]);
    assert_eq!(sides(found.model()), [(-4.0, INF)]);
    assert_eq!(
        found.removed().to_string(),
        "1 fixed variable, 1 objective variable"
    );
}

#[test]
fn an_objective_variable_stays_unless_one_plain_row_defines_it() {
    let (free, costless) = ((Continuous, -INF, INF, 1.0), (Integer, 0.0, 1.0, 0.0));
    let terms = &[(0, 1.0), (1, -2.0), (2, -3.0)][..];
    let model = |variable, rows: &[Row]| builder(&[variable, costless, costless], rows);
    let mut conditional = model(free, &[(0.0, terms, 0.0)]);
    conditional.add_indicator(0, 1, true);
    for builder in [
        conditional,
        model((Integer, -INF, INF, 1.0), &[(0.0, terms, 0.0)]),
        model(free, &[(0.0, terms, INF), (1.0, &terms[..2], INF)]),
        model(free, &[(1.0, terms, 0.0)]),
        model((Continuous, 2.0, 1.0, 1.0), &[(0.0, terms, 0.0)]),
    ] {
        let model = builder.build().unwrap();
        assert_eq!(standardize(&model).model(), &model);
    }
}

#[test]
fn of_two_candidates_in_a_row_only_a_free_one_is_a_part_of_the_objective() {
    let found = standard(
        &[
            BINARY,
            BINARY,
            (Continuous, -INF, INF, 2.0),
            (Continuous, 1.0, INF, 3.0),
        ],
        &[
            (1.0, &[(0, 1.0), (1, 1.0)], INF),
            (0.0, &[(0, -1.0), (2, 1.0), (3, 1.0)], 0.0),
        ],
    );
    assert_eq!(
        (found.model().costs(), found.constant()),
        (&[3.0, 1.0][..], 1.0)
    );
}

#[test]
fn a_semi_continuous_variable_with_one_interval_is_an_ordinary_one() {
    let semi = |lower| (SemiContinuous, lower, 5.0, 1.0);
    let found = standard(
        &[semi(0.0), semi(2.0), semi(2.0)],
        &[
            (1.0, &[(1, 1.0)], INF),
            (3.0, &[(0, 1.0), (1, 1.0), (2, 1.0)], INF),
        ],
    );
    assert_eq!(
        found.model().kinds(),
        [Continuous, Continuous, SemiContinuous]
    );
    assert_eq!(found.model().column_lower(), [0.0, 2.0, 2.0]);
}

#[test]
fn an_indicator_variable_goes_with_its_last_row() {
    let mut builder = builder(&[BINARY], &[(-INF, &[], 1.0)]);
    builder.add_indicator(0, 0, true);
    assert_eq!(
        finish(builder).removed().to_string(),
        "1 redundant row, 1 unused variable"
    );
}

#[test]
fn a_bound_at_the_wrong_infinity_is_a_contradiction() {
    for bound in [-INF, INF] {
        let found = standard(&[(Continuous, bound, bound, 0.0)], &[]);
        assert_eq!(sides(found.model()), [(1.0, INF)]);
    }
}
