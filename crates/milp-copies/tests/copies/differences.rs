//! The least differences that part two models, and the greatest that do not.

use milp_copies::Relation::{Copy, Possible};
use milp_copies::model::{RowKind, Sense, SosKind, VariableKind};
use rand::Rng;

use crate::support::{Column, Draft, INFINITY, random, relations};

/// A model with one of everything.
fn mixed() -> Draft {
    let mut draft = Draft::binary([3.0, -2.0, 9.5]);
    for (kind, upper) in [
        (VariableKind::Continuous, 8.0),
        (VariableKind::SemiContinuous, 9.0),
        (VariableKind::Integer, 7.0),
    ] {
        draft.columns.push(Column {
            kind,
            bounds: [2.0, upper],
            cost: 1.0,
        });
    }
    draft.row([-INFINITY, 20.0], [(0, 4.0), (1, 9.5), (3, 1.0), (4, 2.0)]);
    draft.row([1.0, 9.0], [(2, -1.0), (3, 1.5), (5, 1.0)]);
    draft.row([3.0, INFINITY], [(3, 1.0), (4, -1.0)]);
    draft.row([-INFINITY, 11.0], [(4, 1.0), (5, 1.0)]);
    draft.rows[2].condition = Some((0, true));
    draft.rows[3].kind = RowKind::Lazy;
    draft
        .sets
        .push((SosKind::Two, vec![(0, 1.0), (1, 2.0), (2, 3.0)]));
    draft
}

fn changed(draft: &Draft, change: impl FnOnce(&mut Draft)) -> Draft {
    let mut draft = draft.clone();
    change(&mut draft);
    draft
}

type Change = fn(&mut Draft);

#[test]
fn every_part_of_a_model_counts() {
    let changes: [Change; 14] = [
        |it| it.sense = Sense::Maximize,
        |it| it.columns[3].kind = VariableKind::Integer,
        |it| it.columns[4].kind = VariableKind::Continuous,
        |it| it.columns[5].kind = VariableKind::SemiInteger,
        |it| it.columns[5].bounds[0] = 1.0,
        |it| it.columns[3].bounds[1] = INFINITY,
        |it| it.rows[2].condition = None,
        |it| it.rows[2].condition = Some((0, false)),
        |it| it.rows[2].condition = Some((1, true)),
        |it| it.rows[3].sides[1] = 12.0,
        |it| it.rows[3].kind = RowKind::UserCut,
        |it| it.sets.clear(),
        |it| it.sets[0].0 = SosKind::One,
        |it| it.sets[0].1[0].1 = 2.5,
    ];
    for (k, change) in changes.into_iter().enumerate() {
        assert_eq!(
            relations(&mixed(), &changed(&mixed(), change)),
            [None; 2],
            "change {k}"
        );
    }
}

#[test]
fn what_keeps_the_meaning_does_not_count() {
    let changes: [Change; 5] = [
        |it| it.rows[3].kind = RowKind::Ordinary,
        |it| it.sets[0].1[2].1 = 40.0,
        |it| it.row([-INFINITY, INFINITY], [(0, 1.0), (5, 2.0)]),
        |it| {
            it.columns.push(Column {
                kind: VariableKind::Continuous,
                bounds: [4.0, 4.0],
                cost: 7.0,
            })
        },
        |it| {
            it.sense = Sense::Maximize;
            it.columns.iter_mut().for_each(|column| column.cost *= -0.3);
        },
    ];
    for (k, change) in changes.into_iter().enumerate() {
        let other = changed(&mixed(), change).shuffled(&mut random(k as u64));
        assert_eq!(relations(&mixed(), &other), [Some(Copy); 2], "change {k}");
    }
}

#[test]
fn the_tenth_digit_or_one_in_a_large_integer_is_no_copy() {
    let places: [fn(&mut Draft) -> &mut f64; 6] = [
        |it| &mut it.columns[2].cost,
        |it| &mut it.columns[3].bounds[1],
        |it| &mut it.columns[5].bounds[1],
        |it| &mut it.rows[0].terms[1].1,
        |it| &mut it.rows[1].terms[1].1,
        |it| &mut it.rows[0].sides[1],
    ];
    let fractions = [
        [9.999999998, 9.999999999],
        [3.00000001, 3.00000002],
        [9.5, 9.500000001],
    ];
    let integers = [
        1e9,
        8589934591.0,
        99999999998.0,
        1e12,
        123456789012345.0,
        9e15,
    ]
    .map(|n| [n, n + 1.0]);
    for (k, place) in places.into_iter().enumerate() {
        // An integer's bound is rounded, so its fraction does not count.
        for pair in fractions.into_iter().filter(|_| k != 2).chain(integers) {
            let [a, b] = pair.map(|number| changed(&mixed(), |it| *place(it) = number));
            let [without, with] = relations(&a, &b);
            assert!(
                without != Some(Copy) && with.is_none(),
                "place {k}, {pair:?}"
            );
            assert_eq!(relations(&b, &b.shuffled(&mut random(1))), [Some(Copy); 2]);
        }
    }
}

#[test]
fn numbers_that_round_the_other_way_are_compared() {
    // With this many numbers, some are on the edge of a coarse class too.
    let random = &mut random(5);
    let mut draft = Draft::binary([1.0; 300]);
    for _ in 0..200 {
        draft.row(
            [-INFINITY, 9.0],
            (0..300).map(|j| (j, random.random_range(0.1..1.0))),
        );
    }
    let other = draft.scaled_and_rounded(random).shuffled(random);
    assert_eq!(relations(&draft, &other), [Some(Possible), Some(Copy)]);
}

#[test]
fn a_number_on_the_edge_of_a_coarse_class_hides_no_copy() {
    let edge = 8.0f64.to_bits() + (1 << 32) - 0x9e37_79b9;
    let [a, b] = [edge - 9, edge + 9].map(|bits| {
        changed(&mixed(), |it| {
            it.columns[3].bounds[1] = f64::from_bits(bits)
        })
    });
    assert_eq!(relations(&a, &b.shuffled(&mut random(2)))[1], Some(Copy));
}

#[test]
fn neighbouring_numbers_in_like_places_are_matched() {
    for first in [1e8, 1e13] {
        let mut draft = Draft::binary([1.0; 12]);
        draft.row(
            [5.0 * first, INFINITY],
            (0..12).map(|j| (j, first + j as f64)),
        );
        assert_eq!(
            relations(&draft, &draft.shuffled(&mut random(2)))[1],
            Some(Copy)
        );
    }
}

#[test]
fn models_that_standardise_to_nothing_are_compared_unreduced() {
    let bounded = |cost, side| {
        let mut draft = Draft::binary([-1.0, cost]);
        draft.row([side, INFINITY], [(0, 2.0)]);
        draft
    };
    // The row holds in the first three, and contradicts a bound in the others.
    let drafts = [
        bounded(1.0, 1.0),
        bounded(2.0, 1.0),
        bounded(1.0, 2.0),
        bounded(1.0, 5.0),
        bounded(1.0, 7.0),
        Draft::default(),
    ];
    for (i, a) in drafts.iter().enumerate() {
        for (j, b) in drafts.iter().enumerate() {
            assert_eq!(
                relations(a, &b.shuffled(&mut random(4))),
                [(i == j).then_some(Copy); 2]
            );
        }
    }
}

#[test]
fn a_contradiction_or_a_ray_in_what_is_removed_counts() {
    let changes: [Change; 3] = [
        |it| it.row([1.0, INFINITY], []),
        |it| {
            it.columns.push(Column {
                kind: VariableKind::Integer,
                bounds: [0.2, 0.8],
                cost: 0.0,
            })
        },
        |it| {
            it.columns.push(Column {
                kind: VariableKind::Continuous,
                bounds: [0.0, INFINITY],
                cost: -1.0,
            })
        },
    ];
    for change in changes {
        assert_eq!(relations(&mixed(), &changed(&mixed(), change)), [None; 2]);
    }
}

#[test]
fn extreme_numbers_do_not_fall_together() {
    let with = |weights: [f64; 2], side| {
        changed(&mixed(), |it| {
            it.row([-INFINITY, side], [(0, weights[0]), (3, weights[1])])
        })
    };
    assert_eq!(
        relations(&with([1e-300; 2], 1e18), &with([1e-300; 2], 2e18)),
        [None; 2]
    );
    assert_eq!(
        relations(&with([1e300, 1e-300], 1.0), &with([1e300, 2e-300], 1.0)),
        [None; 2]
    );
}

/// `mixed` with a fixed variable in its first row, of which `side` is then written.
fn with_fixed(value: f64, side: f64) -> Draft {
    changed(&mixed(), |it| {
        it.columns.push(Column {
            kind: VariableKind::Continuous,
            bounds: [value; 2],
            cost: 0.0,
        });
        it.rows[0].terms.push((6, 1.0));
        it.rows[0].sides[1] = side;
    })
}

#[test]
fn a_side_that_lost_digits_to_a_fixed_variable_is_as_exact_as_it_was_written() {
    let padded = with_fixed(7000.0, 7020.0);
    for seed in 0..10 {
        let rounded = padded.scaled_and_rounded(&mut random(seed));
        assert_eq!(relations(&mixed(), &rounded)[1], Some(Copy));
    }
    assert_eq!(
        relations(&padded, &with_fixed(7000.0, 7020.000001))[1],
        None
    );
    let [a, b] = [0.0, 1.0].map(|more| with_fixed(1e12, 1e12 + 1e9 + more));
    assert_eq!(relations(&a, &b)[1], None);
}

#[test]
fn a_graph_past_the_small_budget_is_ordered_once_it_is_at_hand() {
    let ring = |n: usize, step: usize| {
        Draft::unweighted(
            n,
            1.0,
            [1.0, INFINITY],
            (0..n).map(|v| vec![v, (v + step) % n]),
        )
    };
    let one = ring(17_000, 1);
    assert_eq!(relations(&one, &one)[0], Some(Copy));
    assert_eq!(
        relations(&one, &ring(17_000, 3)),
        [Some(Possible), Some(Copy)]
    );
    assert_eq!(relations(&one, &ring(17_000, 2)), [Some(Possible), None]);
}
