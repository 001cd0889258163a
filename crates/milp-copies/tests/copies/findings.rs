//! What `find` reports, from whatever it is given.

use std::sync::atomic::{AtomicUsize, Ordering};

use milp_copies::Relation::{Copy, Possible};
use milp_copies::{Cancelled, Duplicates, Instance, Progress, Relation, Scope, Signature, find};
use rand::Rng;

use crate::support::{Draft, INFINITY, duplicates, random};

fn knapsack(seed: u64) -> Draft {
    let random = &mut random(seed);
    let mut draft = Draft::binary((0..20).map(|_| -f64::from(random.random_range(1..100))));
    draft.row(
        [-INFINITY, 400.0],
        (0..20).map(|j| (j, random.random_range(1..100).into())),
    );
    draft
}

fn others(found: &Duplicates) -> Vec<Option<(usize, Relation)>> {
    found
        .findings
        .iter()
        .map(|it| it.map(|it| (it.other, it.relation)))
        .collect()
}

#[test]
fn each_copy_names_the_first_of_the_others() {
    let found = duplicates(&[1, 2, 1, 3, 1, 2].map(knapsack), Scope::Within, false);
    assert_eq!(found.groups, [vec![0, 2, 4], vec![1, 5]]);
    assert_eq!(
        others(&found),
        [Some(2), Some(5), Some(0), None, Some(0), Some(1)].map(|it| Some((it?, Copy)))
    );
}

#[test]
fn against_a_set_only_its_members_are_named() {
    let found = duplicates(
        &[1, 1, 2, 2, 3, 3, 1, 1].map(knapsack),
        Scope::Against(4),
        false,
    );
    assert_eq!(found.groups, [[0, 1, 6, 7]]);
    assert_eq!(
        others(&found),
        [Some((6, Copy)), Some((6, Copy)), None, None]
    );
    for (first, len) in [(0, 0), (2, 2), (9, 2)] {
        assert_eq!(
            duplicates(&[1, 1].map(knapsack), Scope::Against(first), false).findings,
            vec![None; len]
        );
    }
    assert_eq!(duplicates(&[], Scope::Within, false), Duplicates::default());
}

#[test]
fn a_content_hash_alone_is_never_more_than_possible() {
    let signatures = [1, 2, 3].map(|seed| Signature::of(&knapsack(seed).model()));
    let instance = |signature: Option<usize>, exact, content_hash| Instance {
        signature: signature.map(|k| &signatures[k]),
        exact,
        content_hash: Some(content_hash),
    };
    let instances = [
        instance(Some(0), None, 7),
        instance(Some(1), None, 7),
        instance(Some(2), None, 8),
        instance(None, None, 8),
        instance(None, Some(1), 9),
        instance(None, None, 9),
        instance(None, Some(1), 9),
        Instance::default(),
    ];
    let found = find(&instances, Scope::Within, |_| None, &()).unwrap();
    let expected = [
        None,
        None,
        Some((3, Possible)),
        Some((2, Possible)),
        Some((6, Copy)),
        Some((4, Possible)),
        Some((4, Copy)),
        None,
    ];
    assert_eq!(others(&found), expected);
    assert_eq!(found.groups, [[4, 6]]);
}

#[test]
fn any_copy_at_hand_stands_in_for_one_that_is_not() {
    let mut drafts = [1; 3].map(knapsack);
    // Within the tolerance, but far enough to change the digest.
    drafts[1]
        .columns
        .iter_mut()
        .step_by(2)
        .for_each(|column| column.cost *= 1.0 + 2e-11);
    let signatures = drafts.each_ref().map(|draft| Signature::of(&draft.model()));
    let instances = signatures.each_ref().map(Instance::from);
    let without = |missing| {
        find(
            &instances,
            Scope::Within,
            |i| (i != missing).then(|| drafts[i].model()),
            &(),
        )
        .unwrap()
    };
    assert_eq!(without(0).groups, [[0, 1, 2]]);
    assert_eq!(
        others(&without(1)),
        [Some((2, Copy)), Some((0, Possible)), Some((0, Copy))]
    );
}

#[test]
fn instances_of_one_structure_are_not_loaded() {
    let mut drafts = Vec::from_iter((0..300).map(knapsack));
    // These have the same numbers, paired in other ways.
    drafts.extend((0..300).map(|seed| Draft {
        rows: knapsack(0).shuffled(&mut random(seed)).rows,
        ..knapsack(0)
    }));
    let signatures = Vec::from_iter(drafts.iter().map(|draft| Signature::of(&draft.model())));
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    let found = find(&instances, Scope::Within, |i| panic!("{i} was loaded"), &()).unwrap();
    assert!(
        found
            .findings
            .iter()
            .flatten()
            .all(|it| it.relation == Relation::Edited)
    );
}

#[test]
fn instances_that_differ_in_a_late_digit_are_not_compared_in_all_pairs() {
    let member = |k: u32| {
        let mut draft = knapsack(0);
        draft.rows[0].sides[1] += 1e-7 * f64::from(k);
        draft.model()
    };
    let signatures = Vec::from_iter((0..100).map(|k| Signature::of(&member(k))));
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    let loads = AtomicUsize::new(0);
    let load = |i| {
        loads.fetch_add(1, Ordering::Relaxed);
        Some(member(i as u32))
    };
    assert!(
        find(&instances, Scope::Within, load, &())
            .unwrap()
            .groups
            .is_empty()
    );
    assert!(loads.into_inner() <= 100 * 9);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let random = &mut random(1);
    let drafts = Vec::from_iter((0..60).map(|k| knapsack(k % 7).scaled_and_rounded(random)));
    let with = |threads, at_hand| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| duplicates(&drafts, Scope::Within, at_hand))
    };
    assert_eq!(with(1, true).groups.len(), 7);
    for at_hand in [false, true] {
        assert_eq!(with(1, at_hand), with(5, at_hand));
    }
}

#[test]
fn a_listener_can_cancel() {
    struct Impatient;
    impl Progress for Impatient {
        fn start(&self, _: u64) {}
        fn advance(&self, _: u64) {}
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    assert_eq!(
        find(&[Instance::default()], Scope::Within, |_| None, &Impatient),
        Err(Cancelled)
    );
}

/// Stored signatures depend on this. When it has to change, so does the revision.
#[test]
fn a_signature_is_small_and_the_same_everywhere() {
    let mut draft = Draft::binary((0..60).map(|j| f64::from(j * j % 13)));
    for i in 0..90 {
        let term = |k: usize| ((i * i + 7 * k) % 60, (i * k * k % 97 + 1) as f64 / 7.0);
        draft.row([-INFINITY, i as f64], (0..2 + i % 7).map(term));
    }
    let signature = Signature::of(&draft.model());
    let bytes = postcard::to_stdvec(&signature).unwrap();
    assert!(bytes.len() < 800);
    assert_eq!(
        postcard::from_bytes::<Signature>(&bytes).unwrap(),
        signature
    );
    assert_eq!(
        (Signature::REVISION, xxhash_rust::xxh3::xxh3_64(&bytes)),
        (1, 6580551949118474480)
    );
}
