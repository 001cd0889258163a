use super::*;

fn loss(set: &Set, medoids: &[usize]) -> f64 {
    (0..set.len())
        .map(|item| smallest(medoids.iter().map(|&medoid| set.distance(item, medoid))))
        .sum()
}

fn silhouette(set: &Set, labels: &[usize]) -> f64 {
    let clusters = labels.iter().max().unwrap() + 1;
    let of = |item: usize| {
        let mean = |cluster: usize| {
            let others = (0..set.len()).filter(|&other| other != item && labels[other] == cluster);
            others
                .clone()
                .map(|other| set.distance(item, other))
                .sum::<f64>()
                / others.count() as f64
        };
        let (a, b) = (
            mean(labels[item]),
            smallest((0..clusters).filter(|&c| c != labels[item]).map(mean)),
        );
        if a.is_nan() || clusters == 1 {
            0.0
        } else {
            (b - a) / a.max(b)
        }
    };
    (0..set.len()).map(of).sum::<f64>() / set.len() as f64
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn no_swap_improves_a_clustering(set in sets(1..60), k in 1..9_usize, seed: u64) {
        let (space, k) = (set.space(), k.min(set.len()));
        let clustering = space.cluster(k, seed).unwrap();
        prop_assert_eq!(clustering.medoids.len(), k.min(space.points()));
        prop_assert!(close(clustering.loss, loss(&set, &clustering.medoids)));
        for slot in 0..clustering.medoids.len() {
            for item in 0..set.len() {
                let mut swapped = clustering.medoids.clone();
                swapped[slot] = item;
                prop_assert!(loss(&set, &swapped) >= clustering.loss - 1e-8);
            }
        }
    }

    #[test]
    fn items_join_a_nearest_medoid_with_their_twins(set in sets(1..60), k in 1..60_usize, seed: u64) {
        let clustering = set.space().cluster(k.min(set.len()), seed).unwrap();
        let (labels, medoids) = (&clustering.labels, &clustering.medoids);
        for (item, &label) in labels.iter().enumerate() {
            prop_assert_eq!(set.distance(item, medoids[label]), smallest(medoids.iter().map(|&m| set.distance(item, m))));
        }
        prop_assert!(set.pairs().all(|(a, b)| set.distance(a, b) > 0.0 || labels[a] == labels[b]));
        let sizes: Vec<usize> = (0..medoids.len()).map(|c| labels.iter().filter(|&&label| label == c).count()).collect();
        prop_assert!(sizes.is_sorted_by(|a, b| a >= b) && !sizes.contains(&0));
    }

    #[test]
    fn the_chosen_k_has_the_highest_silhouette(set in sets(2..40), seed: u64) {
        let space = set.space();
        let chosen = space.cluster_by_silhouette(6, seed).unwrap();
        prop_assert_eq!(&chosen, &space.cluster(chosen.medoids.len(), seed).unwrap());
        let best = space.silhouette(&chosen).unwrap();
        prop_assert!(close(best, silhouette(&set, &chosen.labels)));
        for k in 2..=set.len().min(6) {
            prop_assert!(silhouette(&set, &space.cluster(k, seed).unwrap().labels) <= best + 1e-10);
        }
    }
}

#[test]
fn a_small_clustering_is_the_best_there_is() {
    let set = Set::blobs(12, 2);
    for k in 1..=5 {
        let best = smallest(subsets(12, k).map(|medoids| loss(&set, &medoids)));
        assert!(close(set.space().cluster(k, 0).unwrap().loss, best));
    }
}

#[test]
fn the_silhouette_finds_the_blobs_among_more_ks_than_are_searched_at_once() {
    let clustering = Set::blobs(70, 7)
        .space()
        .cluster_by_silhouette(usize::MAX, 0)
        .unwrap();
    assert_eq!(clustering.medoids.len(), 7);
    assert!((7..70).all(|item| clustering.labels[item] == clustering.labels[item - 7]));
}

#[test]
fn a_set_of_several_bands_gets_the_medoid_of_each_blob() {
    let set = Set::blobs(1400, 2);
    let mut medoids = set.space().cluster(2, 0).unwrap().medoids;
    medoids.sort_by_key(|medoid| medoid % 2);
    for (blob, medoid) in medoids.into_iter().enumerate() {
        let cost = |center: usize| {
            (blob..1400)
                .step_by(2)
                .map(|item| set.distance(item, center))
                .sum::<f64>()
        };
        assert_eq!(cost(medoid), smallest((blob..1400).step_by(2).map(cost)));
    }
}
