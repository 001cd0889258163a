use milp_space::{Error, compare};

use super::*;

#[test]
fn an_empty_set_has_an_empty_map_and_nothing_else() {
    let space = Space::new(0, vec![]).unwrap();
    assert!(matches!(space.cluster(1, 0), Err(Error::Empty)));
    assert!(matches!(
        space.cluster_by_silhouette(9, 0),
        Err(Error::Empty)
    ));
    assert!(matches!(space.select(1, None, 0), Err(Error::Empty)));
    assert!(matches!(compare(&[], &[0], &[]), Err(Error::Empty)));
    assert!(
        space.diversity().is_none()
            && space.map().coordinates.is_empty()
            && space.neighborhoods(3).is_empty()
    );
}

#[test]
fn twins_alone_make_one_cluster_at_the_origin() {
    for items in [1, 2, 5] {
        let space = Space::new(items, vec![-0.0; items * (items - 1) / 2]).unwrap();
        for clustering in [
            space.cluster(items, 0).unwrap(),
            space.cluster_by_silhouette(9, 0).unwrap(),
        ] {
            assert_eq!(space.silhouette(&clustering).unwrap(), 0.0);
            assert_eq!((clustering.medoids, clustering.loss), (vec![0], 0.0));
        }
        assert_eq!(
            space.select(items, None, 0).unwrap().items,
            Vec::from_iter(0..items)
        );
        assert_eq!(space.map().coordinates, vec![[0.0; 2]; items]);
        assert_eq!(
            space.diversity().map(|diversity| diversity.mean_distance),
            (items > 1).then_some(0.0)
        );
    }
}

#[test]
fn equal_distances_end_every_search() {
    let space = Space::new(20, vec![0.1; 190]).unwrap();
    assert!(close(space.cluster(5, 0).unwrap().loss, 1.5));
    assert_eq!(space.select(5, None, 0).unwrap().spread, Some(0.1));
    let drawn = Set {
        places: space.map().coordinates,
        euclidean: true,
    };
    assert!(drawn.pairs().all(|(a, b)| drawn.distance(a, b) > 0.01));
}

#[test]
fn the_unit_of_distance_does_not_matter() {
    let set = Set {
        euclidean: false,
        ..Set::blobs(20, 4)
    };
    let results = [-900, 0, 600].map(|exponent| {
        let distances = set
            .pairs()
            .map(|(a, b)| set.distance(a, b) * 2_f64.powi(exponent))
            .collect();
        let space = Space::new(20, distances).unwrap();
        (
            space.cluster_by_silhouette(8, 0).unwrap().labels,
            space.select(6, None, 0).unwrap().items,
            space.map().stress,
        )
    });
    assert!(results.iter().all(|result| *result == results[1]));
}

#[test]
fn known_repeats_give_the_same_space_as_zeros() {
    let whole = Space::new(4, vec![2.0, 0.0, 3.0, 2.0, 4.0, 3.0]).unwrap();
    let with_unused_row =
        Space::with_repeats(&[0, 2, 0, 3], vec![9.0, 2.0, 3.0, 9.0, 9.0, 4.0]).unwrap();
    assert_eq!(with_unused_row.points(), 3);
    assert_eq!(whole.diversity(), with_unused_row.diversity());
    assert_eq!(
        (whole.distance(2, 3), whole.distance(2, 4)),
        (Some(3.0), None)
    );
}

#[test]
fn bad_arguments_are_errors() {
    assert!(matches!(
        Space::new(3, vec![1.0; 2]),
        Err(Error::Length {
            expected: 3,
            found: 2,
            ..
        })
    ));
    assert!(matches!(
        Space::new(usize::MAX, vec![]),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        Space::with_repeats(&[usize::MAX], vec![]),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        compare(&[0], &[1], &[1.0]),
        Err(Error::Length { .. })
    ));
    let space = Space::new(3, vec![1.0; 3]).unwrap();
    for bad in [-1.0, f64::NAN, f64::INFINITY, 1e251] {
        assert!(matches!(
            Space::new(3, vec![0.0, 1.0, bad]),
            Err(Error::Distance(_))
        ));
        assert!(matches!(
            space.select(1, Some(&[1.0, 1.0, bad]), 0),
            Err(Error::Distance(_))
        ));
        assert!(matches!(
            compare(&[0], &[0], &[bad]),
            Err(Error::Distance(_))
        ));
    }
    for count in [0, 4] {
        assert!(matches!(
            space.cluster(count, 0),
            Err(Error::Count { items: 3, .. })
        ));
        assert!(matches!(
            space.select(count, None, 0),
            Err(Error::Count { items: 3, .. })
        ));
    }
    assert!(matches!(
        space.select(1, Some(&[1.0]), 0),
        Err(Error::Length { .. })
    ));
    let mut clustering = space.cluster(2, 0).unwrap();
    clustering.medoids.pop();
    assert!(matches!(
        space.silhouette(&clustering),
        Err(Error::ForeignClustering)
    ));
    assert!(matches!(
        space.heat_map(&clustering, 9),
        Err(Error::ForeignClustering)
    ));
}
