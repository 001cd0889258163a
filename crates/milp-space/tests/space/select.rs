use super::*;

fn spread(set: &Set, items: &[usize]) -> f64 {
    smallest((0..items.len()).flat_map(|i| {
        items[..i]
            .iter()
            .map(move |&other| set.distance(items[i], other))
    }))
}

fn clearances(set: &Set, used: &Set) -> Vec<f64> {
    (0..set.len())
        .map(|item| {
            smallest(
                used.places
                    .iter()
                    .map(|&place| set.distance_to(item, place)),
            )
        })
        .collect()
}

fn farthest_first(set: &Set, start: usize, count: usize) -> Vec<usize> {
    let mut chosen = vec![start];
    while chosen.len() < count {
        let gap = |item: usize| smallest(chosen.iter().map(|&other| set.distance(item, other)));
        chosen.push(
            (0..set.len())
                .reduce(|best, item| if gap(item) > gap(best) { item } else { best })
                .unwrap(),
        );
    }
    chosen
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_small_selection_is_the_best_there_is(set in sets(2..13), count in 2..8_usize, seed: u64) {
        let count = count.min(set.len());
        let selection = set.space().select(count, None, seed).unwrap();
        prop_assert!(selection.items.len() == count && selection.items.is_sorted_by(|a, b| a < b));
        let best = subsets(set.len(), count).map(|items| spread(&set, &items)).fold(0.0, f64::max);
        prop_assert_eq!(spread(&set, &selection.items), best);
        prop_assert_eq!((selection.spread, selection.clearance), (Some(best), None));
    }

    #[test]
    fn so_is_one_that_keeps_away_from_a_set_in_use(set in sets(1..13), used in sets(1..5), count in 1..8_usize, seed: u64) {
        let (count, clearances) = (count.min(set.len()), clearances(&set, &used));
        let selection = set.space().select(count, Some(&clearances), seed).unwrap();
        let clearance = |items: &[usize]| smallest(items.iter().map(|&item| clearances[item]));
        let aim = |items: &[usize]| spread(&set, items).min(clearance(items));
        prop_assert_eq!(aim(&selection.items), subsets(set.len(), count).map(|items| aim(&items)).fold(0.0, f64::max));
        prop_assert_eq!(selection.clearance, Some(clearance(&selection.items)));
        prop_assert_eq!(selection.spread, (count > 1).then(|| spread(&set, &selection.items)));
        let gap = |item: usize| smallest(selection.items.iter().map(|&other| set.distance(item, other))).min(clearances[item]);
        prop_assert_eq!(selection.covering_radius, (0..set.len()).map(gap).fold(0.0, f64::max));
    }
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn no_start_of_farthest_first_does_better(set in sets(20..50), count in 2..12_usize, seed: u64) {
        let found = set.space().select(count, None, seed).unwrap().spread.unwrap();
        prop_assert!((0..set.len()).all(|start| spread(&set, &farthest_first(&set, start, count)) <= found));
    }
}

fn line(at: &[f64]) -> Set {
    Set {
        places: at.iter().map(|&x| [x, 0.0]).collect(),
        euclidean: false,
    }
}

#[test]
fn local_search_finds_what_farthest_first_cannot() {
    let set = line(&Vec::from_iter((0..=140).map(f64::from)));
    assert!((0..set.len()).all(|start| spread(&set, &farthest_first(&set, start, 8)) < 20.0));
    assert_eq!(
        set.space().select(8, None, 0).unwrap().items,
        [0, 20, 40, 60, 80, 100, 120, 140]
    );
}

#[test]
fn twins_are_selected_last() {
    let space = line(&[0.0, 0.0, 0.0, 5.0, 5.0, 9.0]).space();
    let clearances = [4.0, 4.0, 4.0, 9.0, 9.0, 0.0];
    let select = |count| space.select(count, Some(&clearances), 0).unwrap().items;
    assert_eq!(
        [1, 2, 3, 5].map(select),
        [&[3][..], &[0, 3], &[0, 3, 5], &[0, 1, 3, 4, 5]]
    );
}

#[test]
fn a_selection_of_one_covers_the_set_best() {
    let selection = line(&[0.0, 1.0, 4.0, 9.0])
        .space()
        .select(1, None, 0)
        .unwrap();
    assert_eq!(
        (selection.items, selection.spread, selection.covering_radius),
        (vec![2], None, 5.0)
    );
}
