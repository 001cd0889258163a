//! Small random models, against a search through all orders of their variables.

use std::collections::BTreeMap;

use milp_copies::model::Model;
use milp_copies::{Relation, Scope};
use rand::Rng;
use rand::seq::{IndexedRandom, index::sample};

use crate::designs::regular_graph;
use crate::support::{Draft, INFINITY, Random, duplicates, random};

fn orders(n: usize) -> Vec<Vec<usize>> {
    (0..n).fold(vec![Vec::new()], |orders, next| {
        let insert = |order: &Vec<usize>, at| [&order[..at], &[next], &order[at..]].concat();
        orders
            .iter()
            .flat_map(|order| (0..=next).map(move |at| insert(order, at)))
            .collect()
    })
}

/// The least description of a model of binary variables and small whole numbers, over all orders.
fn least_description(model: &Model) -> Vec<Vec<i64>> {
    let standardized = milp_standard::standardize(model).model().clone();
    let model = if standardized.num_nonzeros() > 0 {
        &standardized
    } else {
        model
    };
    let largest = |numbers: &[f64]| numbers.iter().fold(0.0, |most, it| it.abs().max(most));
    let whole = |number: f64, scale: f64| (number / scale * 720.0).round() as i64;
    let matrix = model.matrix().by_rows();
    let describe = |order: Vec<usize>| {
        let row = |(i, (columns, weights)): (usize, (&[u32], &[f64]))| {
            let with_sign = |sign: f64| {
                let scale = sign * largest(weights).max(1.0);
                let mut row = vec![0; order.len()];
                columns
                    .iter()
                    .zip(weights)
                    .for_each(|(&j, &weight)| row[order[j as usize]] = whole(weight, scale));
                let mut sides =
                    [model.row_lower()[i], model.row_upper()[i]].map(|side| whole(side, scale));
                sides.rotate_left(usize::from(sign < 0.0));
                [row, sides.to_vec()].concat()
            };
            with_sign(1.0).min(with_sign(-1.0))
        };
        let mut rows = Vec::from_iter(matrix.lanes().enumerate().map(row));
        rows.sort();
        let mut columns = vec![Vec::new(); order.len()];
        for (j, &place) in order.iter().enumerate() {
            let cost = whole(model.costs()[j], largest(model.costs()));
            columns[place] = vec![
                cost,
                model.column_lower()[j] as i64,
                model.column_upper()[j] as i64,
            ];
        }
        [columns, rows].concat()
    };
    orders(model.num_columns())
        .into_iter()
        .map(describe)
        .min()
        .unwrap()
}

fn assert_agrees(count: usize, draw: impl Fn(&mut Random) -> Draft) {
    let random = &mut random(3);
    let drafts = Vec::from_iter((0..count).map(|_| draw(random).shuffled(random)));
    let mut classes = BTreeMap::<_, Vec<usize>>::new();
    for (i, draft) in drafts.iter().enumerate() {
        classes
            .entry(least_description(&draft.model()))
            .or_default()
            .push(i);
    }
    let mut groups = Vec::from_iter(classes.into_values().filter(|class| class.len() > 1));
    groups.sort();
    assert!(groups.len() > 1);
    let found = duplicates(&drafts, Scope::Within, false);
    assert_eq!(found.groups, groups);
    assert!(
        found
            .findings
            .iter()
            .flatten()
            .all(|it| it.relation == Relation::Copy)
    );
}

#[test]
fn small_models_agree_with_brute_force() {
    assert_agrees(3000, |random| {
        let n = random.random_range(2..5);
        let costs = *[[1.0, 1.0], [0.0, 0.0], [1.0, 2.0]].choose(random).unwrap();
        let mut draft = Draft::binary((0..n).map(|_| *costs.choose(random).unwrap()));
        for _ in 0..random.random_range(1..4) {
            let sides = *[[0.0, 0.0], [-1.0, 1.0], [-INFINITY, 1.0], [-INFINITY, 2.0]]
                .choose(random)
                .unwrap();
            let length = random.random_range(1..=n.min(3));
            let term = |j| (j, *[1.0, 1.0, -1.0, -1.0, 2.0].choose(random).unwrap());
            let columns = Vec::from_iter(0..length);
            let terms = Vec::from_iter(columns.into_iter().map(term));
            let places = sample(random, n, length);
            draft.row(
                sides,
                terms
                    .into_iter()
                    .map(|(k, weight)| (places.index(k), weight)),
            );
        }
        draft
    });
}

#[test]
fn small_regular_models_agree_with_brute_force() {
    // Rows such as `x − y = 0` have no sign of their own.
    assert_agrees(100, |random| {
        let mut draft = Draft::binary([1.0; 6]);
        let degree = random.random_range(2..4);
        let sides = *[[0.0, 0.0], [-INFINITY, 0.0]].choose(random).unwrap();
        for edge in regular_graph(6, degree, random) {
            let sign = if random.random() { 1.0 } else { -1.0 };
            draft.row(sides, [(edge[0], sign), (edge[1], -sign)]);
        }
        draft
    });
}
