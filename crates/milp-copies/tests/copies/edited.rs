//! Edited copies, and what is not enough to make one.

use milp_copies::{Finding, Relation, Scope};
use rand::Rng;
use rand::seq::index::sample;

use crate::designs::queens_lines;
use crate::support::{Draft, INFINITY, Random, duplicates, random};

/// 400 rows of six weights from 1 to 9, on 100 variables of one cost.
fn weighted(random: &mut Random) -> Draft {
    let mut draft = Draft::binary([-1.0; 100]);
    for _ in 0..400 {
        let columns = sample(random, 100, 6).into_iter();
        let terms = Vec::from_iter(columns.map(|j| (j, f64::from(random.random_range(1..10)))));
        draft.row([-INFINITY, random.random_range(10..30).into()], terms);
    }
    draft
}

fn random_graph(random: &mut Random) -> Draft {
    let edges = (0..500).map(|_| sample(random, 100, 2).into_vec());
    Draft::unweighted(100, -1.0, [-INFINITY, 1.0], edges)
}

fn with_new_costs(mut draft: Draft, random: &mut Random) -> Draft {
    draft
        .columns
        .iter_mut()
        .for_each(|column| column.cost = -f64::from(random.random_range(1..100)));
    draft
}

fn finding(child: &Draft, parent: &Draft) -> Option<Finding> {
    let random = &mut random(9);
    let child = child.shuffled(random).scaled_and_rounded(random);
    duplicates(&[child, parent.clone()], Scope::Against(1), false).findings[0]
}

#[test]
fn the_share_follows_the_rows_that_are_kept() {
    let parent = weighted(&mut random(1));
    for (kept, replaced) in [(380, 0), (380, 20), (300, 0), (340, 60)] {
        let mut child = parent.clone();
        child.rows.truncate(kept);
        child
            .rows
            .extend_from_slice(&weighted(&mut random(2)).rows[..replaced]);
        let found = finding(&child, &parent).unwrap();
        assert_eq!(found.relation, Relation::Edited);
        assert!(
            (found.shared - kept as f64 / 400.0).abs() < 0.08,
            "{kept}: {found:?}"
        );
    }
    let mut distant = parent.clone();
    distant.rows.truncate(120);
    assert_eq!(finding(&distant, &parent), None);
}

#[test]
fn the_closest_relative_is_named() {
    let parent = weighted(&mut random(1));
    let keeping = |rows| Draft {
        rows: parent.rows[..rows].to_vec(),
        ..parent.clone()
    };
    let drafts = [
        keeping(400),
        weighted(&mut random(2)),
        keeping(320),
        keeping(390),
        keeping(300),
    ];
    assert_eq!(
        duplicates(&drafts, Scope::Against(1), false).findings[0]
            .unwrap()
            .other,
        3
    );
}

#[test]
fn new_costs_or_sides_count_on_a_distinctive_matrix() {
    let random = &mut random(1);
    for parent in [weighted(random), random_graph(random)] {
        let parent = with_new_costs(parent, random);
        let mut other_sides = parent.clone();
        other_sides
            .rows
            .iter_mut()
            .for_each(|row| row.sides[1] += random.random_range(0.1..0.9));
        for child in [with_new_costs(parent.clone(), random), other_sides] {
            let found = finding(&child, &parent).unwrap();
            assert_eq!((found.relation, found.shared), (Relation::Edited, 1.0));
        }
    }
}

#[test]
fn new_costs_do_not_count_on_a_matrix_that_a_formula_gives() {
    let n = 60;
    let assignment = (0..n).flat_map(|i| {
        [
            (i * n..i * n + n).collect(),
            (i..n * n).step_by(n).collect(),
        ]
    });
    let first = |i: usize| i * (i + 1) / 2;
    let triangle = (0..n).flat_map(|i| {
        [
            (first(i)..=first(i) + i).collect(),
            (i..n).map(|k| first(k) + i).collect(),
        ]
    });
    let intervals = (0..n).flat_map(|i| (i + 2..n).map(move |j| (i..j).collect()));
    let families: [(usize, Vec<Vec<usize>>); 4] = [
        (n * n, assignment.collect()),
        (first(n), triangle.collect()),
        (n, intervals.collect()),
        (n * n, queens_lines(n)),
    ];
    for (k, (columns, sets)) in families.into_iter().enumerate() {
        let draft = Draft::unweighted(columns, 1.0, [-INFINITY, 1.0], sets);
        let [a, b] = [1, 2].map(|seed| with_new_costs(draft.clone(), &mut random(seed)));
        assert_eq!(finding(&a, &b), None, "family {k}");
    }
}

#[test]
fn the_same_costs_on_another_graph_do_not_count() {
    let [a, b] = [1, 2].map(|seed| with_new_costs(random_graph(&mut random(seed)), &mut random(3)));
    assert_eq!(finding(&a, &b), None);
}
