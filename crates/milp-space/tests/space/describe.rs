use milp_space::compare;

use super::*;

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn diversity_follows_its_definitions(set in sets(2..50)) {
        let diversity = set.space().diversity().unwrap();
        let distances: Vec<f64> = set.pairs().map(|(a, b)| set.distance(a, b)).collect();
        prop_assert!(close(diversity.mean_distance, distances.iter().sum::<f64>() / distances.len() as f64));
        prop_assert_eq!(diversity.diameter, distances.iter().copied().fold(0.0, f64::max));
        for (item, nearest) in diversity.nearest.iter().enumerate() {
            let others = (0..set.len()).filter(|&other| other != item);
            prop_assert_eq!(nearest.distance, smallest(others.map(|other| set.distance(item, other))));
            prop_assert!(nearest.item != item && set.distance(item, nearest.item) == nearest.distance);
        }
        for (a, b) in set.pairs() {
            let grouped = diversity.groups.iter().any(|group| group.contains(&a) && group.contains(&b));
            prop_assert_eq!(grouped, set.distance(a, b) == 0.0);
        }
    }

    #[test]
    fn neighborhoods_list_the_nearest_points(set in sets(1..50), k in 0..6_usize) {
        let neighborhoods = set.space().neighborhoods(k);
        for point in &neighborhoods {
            let others = neighborhoods.iter().map(|other| (set.distance(point.twins[0], other.twins[0]), other.twins[0]));
            let mut expected: Vec<(f64, usize)> = others.collect();
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            let found = point.nearest.iter().map(|near| (near.distance, near.item));
            prop_assert!(found.eq(expected.into_iter().skip(1).take(k)));
        }
    }

    #[test]
    fn a_map_has_the_stress_that_it_states(set in sets(1..30)) {
        let map = set.space().map();
        let drawn = Set { places: map.coordinates, euclidean: true };
        let error: f64 = set.pairs().map(|(a, b)| (set.distance(a, b) - drawn.distance(a, b)).powi(2)).sum();
        let total: f64 = set.pairs().map(|(a, b)| set.distance(a, b).powi(2)).sum();
        prop_assert!(close(map.stress, (error / total.max(1e-300)).sqrt()));
        prop_assert!(map.stress < if set.euclidean { 1e-4 } else { 0.2 }, "{}", map.stress);
    }

    #[test]
    fn heat_map_cells_are_means_in_cluster_order(set in sets(1..40), max_side in 0..45_usize) {
        let space = set.space();
        let clustering = space.cluster(set.len().min(3), 0).unwrap();
        let map = space.heat_map(&clustering, max_side).unwrap();
        let mut runs = Vec::from_iter(map.order.chunk_by(|&a, &b| clustering.labels[a] == clustering.labels[b]));
        runs.sort_by_key(|run| clustering.labels[run[0]]);
        prop_assert!(runs.iter().map(|run| run[0]).eq(clustering.medoids.iter().copied()));
        prop_assert!(runs.iter().all(|run| run.is_sorted_by_key(|&item| set.distance(item, run[0]))));
        prop_assert_eq!(runs.concat(), space.cluster_order(&clustering).unwrap());
        prop_assert_eq!(map.means.len(), max_side.min(set.len()).pow(2));
        let cell = |c: usize| &map.order[c * set.len() / map.side..(c + 1) * set.len() / map.side];
        for (place, &mean) in map.means.iter().enumerate() {
            let (rows, columns) = (cell(place / map.side), cell(place % map.side));
            let sum: f64 = rows.iter().flat_map(|&a| columns.iter().map(move |&b| (a, b))).map(|(a, b)| set.distance(a, b)).sum();
            prop_assert!(close(mean, sum / (rows.len() * columns.len()) as f64));
        }
    }

    /// On a line, the transport distance is the area between the two distribution functions.
    #[test]
    fn sets_on_a_line_are_compared_exactly(a in prop::collection::vec(0..9_usize, 1..20), b in prop::collection::vec(0..9_usize, 1..20)) {
        let (last_a, last_b) = (*a.iter().max().unwrap(), *b.iter().max().unwrap());
        let distances: Vec<f64> = (0..=last_a).flat_map(|x| (0..=last_b).map(move |y| x.abs_diff(y) as f64)).collect();
        let comparison = compare(&a, &b, &distances).unwrap();
        let share = |set: &[usize], x: usize| set.iter().filter(|&&at| at <= x).count() as f64 / set.len() as f64;
        prop_assert!(close(comparison.transport, (0..9).map(|x| (share(&a, x) - share(&b, x)).abs()).sum()));
        for (&x, nearest) in a.iter().zip(&comparison.nearest) {
            prop_assert_eq!(nearest.distance, smallest(b.iter().map(|&y| x.abs_diff(y) as f64)));
            prop_assert_eq!(nearest.distance, x.abs_diff(b[nearest.item]) as f64);
        }
    }
}

#[test]
fn an_outlier_is_far_for_this_set_and_not_merely_without_a_twin() {
    let mut places = [[0.0, 0.0], [1.0, 0.0]].repeat(10);
    places.extend([[0.0, 0.01], [3.0, 0.0]]);
    assert_eq!(
        Set {
            places,
            euclidean: true
        }
        .space()
        .diversity()
        .unwrap()
        .outliers,
        [21]
    );
}

#[test]
fn a_heat_map_puts_similar_clusters_together() {
    let space = Set {
        places: [0.0, 50.0, 1.0, 52.0, 3.0].map(|x| [x, 0.0]).to_vec(),
        euclidean: false,
    }
    .space();
    assert_eq!(
        space
            .heat_map(&space.cluster(5, 0).unwrap(), 5)
            .unwrap()
            .order,
        [0, 2, 4, 1, 3]
    );
}

#[test]
fn quartiles_interpolate() {
    let set = Set {
        places: [0.0, 1.0, 3.0, 9.0].map(|x| [x, 0.0]).to_vec(),
        euclidean: false,
    };
    let s = set.space().diversity().unwrap().nearest_summary;
    assert_eq!(
        [
            s.min,
            s.lower_quartile,
            s.median,
            s.upper_quartile,
            s.max,
            s.mean
        ],
        [1.0, 1.0, 1.5, 3.0, 6.0, 2.5]
    );
}
