//! A small population gives what a space gives, and a large one is exact where it says so.

use std::collections::HashMap;

use milp_space::{
    Cancelled, Candidates, Controls, Distances, Error, Population, Progress, SAMPLE_POINTS,
};
use proptest::prelude::*;

use crate::{Set, close, config, sets, smallest};

/// Each item is a row.
impl Distances for Set {
    fn distance(&self, a: usize, b: usize) -> f64 {
        self.distance_to(a, self.places[b])
    }

    /// The large sets have random coordinates, and so no twins.
    fn may_have_twins(&self) -> bool {
        self.len() < SAMPLE_POINTS
    }

    fn candidates(
        &self,
        rows: &[usize],
        _: &dyn Progress,
    ) -> Result<Box<dyn Candidates + '_>, Cancelled> {
        let mut rows = Vec::from_iter(rows.iter().map(|&row| (self.places[row][0], row)));
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Box::new(Sweep(self, rows)))
    }
}

/// Rows by their first coordinate, whose difference is the lower bound.
struct Sweep<'a>(&'a Set, Vec<(f64, usize)>);

impl Candidates for Sweep<'_> {
    fn visit(&self, from: usize, mut limit: f64, visit: &mut dyn FnMut(usize, f64) -> f64) {
        let x = self.0.places[from][0];
        let (mut left, mut right) = self.1.split_at(self.1.partition_point(|row| row.0 < x));
        loop {
            let next = match (left.last(), right.first()) {
                (Some(a), Some(b)) if x - a.0 < b.0 - x => left.split_off_last(),
                (_, Some(_)) => right.split_off_first(),
                _ => left.split_off_last(),
            };
            match next {
                Some(&(at, row)) if (at - x).abs() <= limit => limit = visit(row, (at - x).abs()),
                _ => return,
            }
        }
    }
}

fn population(set: &Set) -> Population<'_> {
    Population::new(set, &Vec::from_iter(0..set.len()), &()).unwrap()
}

/// Renames each label to the position of its first occurrence, so that equal partitions compare
/// equal.
fn partition(labels: &[usize]) -> Vec<usize> {
    let mut firsts = HashMap::new();
    (labels.iter().enumerate())
        .map(|(place, label)| *firsts.entry(label).or_insert(place))
        .collect()
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_small_population_gives_what_its_space_gives(set in sets(4..24), seed in 0..9_u64) {
        let (space, population) = (set.space(), population(&set));
        let sample = population.sample(4, seed).unwrap();
        let clustering = sample.cluster_by_silhouette(4).unwrap();
        prop_assert_eq!(&clustering, &space.cluster_by_silhouette(4, seed).unwrap());
        prop_assert_eq!(sample.silhouette(&clustering).unwrap(), space.silhouette(&clustering).unwrap());
        prop_assert_eq!(sample.heat_map(&clustering, 5).unwrap(), space.heat_map(&clustering, 5).unwrap());
        prop_assert_eq!(sample.diversity().unwrap(), space.diversity());
        prop_assert_eq!(sample.map().unwrap(), space.map());
        prop_assert_eq!(population.neighborhoods(3).unwrap(), space.neighborhoods(3));
        let clearances = Vec::from_iter((0..set.len()).map(|item| set.distance_to(item, [1.0, 1.0])));
        for clearances in [None, Some(&clearances[..])] {
            let selected = population.select(3, &Controls { clearances, ..Controls::default() }, seed).unwrap();
            prop_assert_eq!(selected.selection, space.select(3, clearances, seed).unwrap());
        }
    }

    #[test]
    fn a_selection_keeps_to_its_controls(set in sets(8..20), count in 2..9_usize, at_most in 1..3_usize) {
        // Item 0 is kept, and the last two have no class.
        let classes = Vec::from_iter((0..set.len()).map(|item| (item + 2 < set.len()).then_some(item % 3)));
        let controls = Controls { keep: &[0], quota: Some((&classes, at_most)), ..Controls::default() };
        let outcome = population(&set).select(count, &controls, 0);
        if count > 3 * at_most + 2 {
            let is_refused = matches!(outcome, Err(Error::Controls { most, .. }) if most == 3 * at_most + 2);
            prop_assert!(is_refused);
            return Ok(());
        }
        let selected = outcome.unwrap();
        let items = &selected.selection.items;
        prop_assert!(items.len() == count && items[0] == 0 && items.is_sorted_by(|a, b| a < b));
        for class in 0..3 {
            prop_assert!(items.iter().filter(|&&item| classes[item] == Some(class)).count() <= at_most);
        }
        for (&item, reason) in items.iter().zip(&selected.reasons) {
            let others = items.iter().filter(|&&other| other != item);
            prop_assert_eq!(reason.nearest.unwrap().distance, smallest(others.map(|&other| set.distance(item, other))));
        }
        prop_assert_eq!(selected.reasons.iter().map(|reason| reason.stands_for).sum::<usize>(), set.len());
    }

    #[test]
    fn average_linkage_with_weighted_twins_is_kodamas(radius in 0.05..1.0_f64, twins in prop::collection::vec(0..60_usize, 40)) {
        let mut set = Set::blobs(60, 2);
        set.places.extend(Vec::from_iter(twins.iter().map(|&twin| set.places[twin])));
        let mut condensed = Vec::from_iter(set.pairs().map(|(a, b)| set.distance(a, b)));
        let dendrogram = kodama::linkage(&mut condensed, set.len(), kodama::Method::Average);
        let mut labels = Vec::from_iter(0..set.len());
        for (step, merged) in dendrogram.steps().iter().zip(set.len()..).filter(|(step, _)| step.dissimilarity < radius) {
            labels.iter_mut().filter(|label| [step.cluster1, step.cluster2].contains(label)).for_each(|label| *label = merged);
        }
        let clustering = population(&set).cluster_within(radius).unwrap();
        prop_assert_eq!(partition(&clustering.labels), partition(&labels));
        let sum_from = |from: usize| {
            (0..set.len()).filter(|&item| labels[item] == labels[from]).map(|item| set.distance(from, item)).sum::<f64>()
        };
        let least = |&medoid: &usize| smallest((0..set.len()).filter(|&item| labels[item] == labels[medoid]).map(sum_from));
        prop_assert!(close(clustering.loss, clustering.medoids.iter().map(least).sum()));
    }
}

#[test]
fn tabu_search_mends_a_greedy_start_under_a_quota() {
    // Farthest-first takes the first item, and may then not take the second.
    let places = [4.0, 0.0, 9.0, 5.0].map(|x| [x, 0.0]).to_vec();
    let set = Set {
        places,
        euclidean: true,
    };
    let quota = Some((&[Some(7), Some(7), Some(2), Some(2)][..], 1));
    let selected = population(&set).select(
        2,
        &Controls {
            quota,
            ..Controls::default()
        },
        0,
    );
    assert_eq!(selected.unwrap().selection.items, [1, 2]);
}

#[test]
fn twenty_outliers_among_a_hundred_thousand_are_all_selected() {
    let mut set = Set::blobs(100_000, 1);
    let outliers = Vec::from_iter((0..20).map(|outlier| 4999 * (outlier + 1)));
    for (&item, step) in outliers.iter().zip(1..) {
        set.places[item] = [3.0 * f64::from(step), 2.0];
    }
    let selected = population(&set)
        .select(21, &Controls::default(), 0)
        .unwrap();
    let items = &selected.selection.items;
    assert_eq!(
        items[..]
            .iter()
            .filter(|item| outliers.contains(item))
            .count(),
        20
    );
    let gap = |item| smallest(items.iter().map(|&other| set.distance(item, other)));
    assert_eq!(
        selected.selection.covering_radius,
        (0..set.len()).map(gap).fold(0.0, f64::max)
    );
}

#[test]
fn a_large_population_has_exact_members_and_close_estimates_on_any_number_of_threads() {
    let set = Set::blobs(SAMPLE_POINTS + 200, 3);
    let population = population(&set);
    let sample = population.sample(3, 0).unwrap();
    assert!(!sample.is_whole());
    let [clustering, again] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| sample.cluster(3).unwrap())
    });
    assert_eq!(clustering, again);
    let nearest = |item| {
        smallest(
            clustering
                .medoids
                .iter()
                .map(|&medoid| set.distance(item, medoid)),
        )
    };
    assert_eq!(
        clustering.distances,
        Vec::from_iter((0..set.len()).map(nearest))
    );
    assert!(close(clustering.loss, clustering.distances.iter().sum()));
    assert_eq!(
        partition(&clustering.labels),
        Vec::from_iter((0..set.len()).map(|item| item % 3))
    );

    let (space, near) = (set.space(), |a: f64, b: f64| (a / b - 1.0).abs() < 0.01);
    assert!(near(
        sample.silhouette(&clustering).unwrap(),
        space.silhouette(&clustering).unwrap()
    ));
    let (ours, exact) = (
        sample.diversity().unwrap().unwrap(),
        space.diversity().unwrap(),
    );
    assert_eq!(ours.nearest, exact.nearest);
    assert!(near(ours.mean_distance, exact.mean_distance) && near(ours.diameter, exact.diameter));
}

#[test]
fn a_large_set_is_at_zero_from_itself_and_at_its_shift_from_a_copy() {
    let mut set = Set::blobs(SAMPLE_POINTS + 1, 1);
    let count = set.len();
    set.places.extend(Vec::from_iter(
        set.places.iter().map(|&[x, y]| [x + 2.0, y]),
    ));
    let of = |rows: Vec<usize>| Population::new(&set, &rows, &()).unwrap();
    let original = of((0..count).collect());
    let same = original
        .compare(&of((0..count).rev().collect()), 0)
        .unwrap();
    assert!(same.estimated && same.transport == 0.0 && same.halves.unwrap() > 0.0);
    assert_eq!(same.nearest[0].item, count - 1);
    let shifted = original
        .compare(&of((count..2 * count).collect()), 0)
        .unwrap();
    assert!(
        (shifted.transport - 2.0).abs() < 0.02,
        "{}",
        shifted.transport
    );
}

#[test]
fn draws_from_one_source_pass_the_test_and_others_fail_it() {
    let set = Set::blobs(120, 2);
    let test = |ours: Vec<usize>, theirs: Vec<usize>| {
        let xs = Vec::from_iter(ours.iter().chain(&theirs).map(|&row| set.places[row][0]));
        let [ours, theirs] = [ours, theirs].map(|rows| Population::new(&set, &rows, &()).unwrap());
        let test = ours.test_against(&theirs, &[xs], 0).unwrap();
        [test.distances, test.traits[0]]
    };
    assert!(
        test((0..40).collect(), (40..120).collect())
            .iter()
            .all(|&p| p > 0.05)
    );
    assert_eq!(
        test((0..40).step_by(2).collect(), (40..120).collect()),
        [0.001; 2]
    );
}
