//! Families in which colour refinement tells nothing apart.

use milp_copies::Scope;
use rand::Rng;

use crate::designs::{latin_lines, queens_lines, regular_graph, steiner_triples};
use crate::support::{Draft, INFINITY, Random, duplicates, random};

fn packing(n: usize, sets: Vec<Vec<usize>>) -> Draft {
    Draft::unweighted(n, -1.0, [-INFINITY, 1.0], sets)
}

/// Holds that `count` members of a family have no finding, and that each is the copy of its shuffle
/// and of no other.
fn assert_told_apart(count: usize, at_hand: bool, member: impl Fn(usize, &mut Random) -> Draft) {
    let random = &mut random(7);
    let mut drafts = Vec::from_iter((0..count).map(|k| member(k, random)));
    assert_eq!(
        duplicates(&drafts, Scope::Within, at_hand).findings,
        vec![None; count]
    );
    drafts.extend(Vec::from_iter(
        drafts.iter().map(|draft| draft.shuffled(random)),
    ));
    let pairs = Vec::from_iter((0..count).map(|k| vec![k, count + k]));
    assert_eq!(duplicates(&drafts, Scope::Within, at_hand).groups, pairs);
}

fn independent_set(n: usize, degree: usize) -> impl Fn(usize, &mut Random) -> Draft {
    move |_, random| packing(n, regular_graph(n, degree, random))
}

fn steiner_cover(n: usize) -> impl Fn(usize, &mut Random) -> Draft {
    move |_, random| Draft::unweighted(n, 1.0, [1.0, INFINITY], steiner_triples(n, random))
}

fn transversal(n: usize) -> impl Fn(usize, &mut Random) -> Draft {
    move |_, random| packing(n * n, latin_lines(n, random))
}

fn coloring(n: usize, colors: usize) -> impl Fn(usize, &mut Random) -> Draft {
    move |_, random| {
        let edges = regular_graph(n, 3, random);
        let ends = |k| {
            edges
                .iter()
                .map(move |edge| vec![edge[0] * colors + k, edge[1] * colors + k])
        };
        let mut draft = packing(n * colors, (0..colors).flat_map(ends).collect());
        (0..n).for_each(|v| draft.row([1.0, 1.0], (0..colors).map(|k| (v * colors + k, 1.0))));
        draft
    }
}

#[test]
fn regular_graphs_are_told_apart_by_their_signatures() {
    assert_told_apart(25, false, independent_set(30, 3));
    assert_told_apart(5, false, independent_set(200, 4));
    assert_told_apart(5, false, coloring(24, 4));
}

#[test]
fn steiner_triple_systems_are_told_apart_by_their_signatures() {
    assert_told_apart(5, false, steiner_cover(19));
}

#[test]
fn latin_squares_are_told_apart_by_their_signatures() {
    assert_told_apart(5, false, transversal(9));
}

#[test]
fn queens_problems_of_other_sizes_or_costs_have_no_finding() {
    let queens = |n| packing(n * n, queens_lines(n));
    assert_told_apart(24, false, |k, _| queens(8 + k));
    assert_told_apart(4, false, |_, random| {
        let mut draft = queens(30);
        draft
            .columns
            .iter_mut()
            .for_each(|column| column.cost = -f64::from(random.random_range(1..100)));
        draft
    });
}

#[test]
fn unions_of_cycles_are_told_apart() {
    // Cycles of 3 and of 6, with 120 vertices in all.
    assert_told_apart(10, false, |k, _| {
        let edge = |v: usize| {
            let length = if v < 6 * k { 6 } else { 3 };
            vec![v, v - v % length + (v + 1) % length]
        };
        packing(120, (0..120).map(edge).collect())
    });
}

#[test]
#[ignore = "takes ten seconds in a debug build"]
fn past_the_small_budget_a_copy_takes_the_models() {
    let random = &mut random(1);
    let (a, b) = (steiner_cover(45)(0, random), steiner_cover(45)(0, random));
    let drafts = [a.shuffled(random), a, b];
    let relations = |at_hand| {
        let findings = duplicates(&drafts, Scope::Within, at_hand).findings;
        Vec::from_iter(
            findings
                .into_iter()
                .map(|it| it.map(|it| it.relation.name())),
        )
    };
    assert_eq!(relations(false), [Some("possible"); 3]);
    assert_eq!(relations(true), [Some("copy"), Some("copy"), None]);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn large_members_are_told_apart() {
    for (at_hand, vertices, points, order) in [(false, 5000, 27, 10), (true, 20_000, 63, 20)] {
        assert_told_apart(2, at_hand, independent_set(vertices, 3));
        assert_told_apart(2, at_hand, steiner_cover(points));
        assert_told_apart(2, at_hand, transversal(order));
    }
    assert_told_apart(2, true, coloring(200, 20));
}
