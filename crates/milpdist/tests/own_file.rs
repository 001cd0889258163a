//! When `knn` leaves a query out of its own answer.

mod support;

use support::{KNAPSACK, PACKING, Scratch};

/// The twins that a search lists, and whether it says that it left a query out.
fn twins(scratch: &Scratch, arguments: &str) -> (Vec<String>, bool) {
    let ran = scratch.run(&format!("knn {arguments} --within 0 --format csv"));
    assert!(ran.success, "{ran:?}");
    let rows = ran.stdout.lines().skip(1);
    let names = rows.map(|row| row.split(',').nth(2).unwrap().to_owned());
    (
        names.collect(),
        ran.stderr.contains("left out of its own answer"),
    )
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("pool/a.lp", KNAPSACK);
    scratch.write("pool/b.lp", PACKING);
    scratch.write("test.txt", "pool/a.lp\n");
    scratch.write("train.txt", "pool/b.lp\n./pool/a.lp\n");
    scratch
}

#[test]
fn a_file_that_two_lists_share_is_listed() {
    let scratch = scratch();
    for queries in ["@test.txt", "pool/a.lp"] {
        let found = twins(&scratch, &format!("{queries} --in @train.txt"));
        assert_eq!(found, (vec!["./pool/a.lp".into()], false));
    }
}

#[test]
fn a_query_in_the_searched_set_is_left_out_with_a_note() {
    let scratch = scratch();
    scratch.ok("index pool -o pool.idx");
    for arguments in [
        "@train.txt --in @./train.txt",
        "pool/a.lp pool/b.lp --in pool/b.lp --in ./pool/a.lp",
        "@test.txt --in pool",
        "@test.txt --in pool.idx",
        "pool.idx --in pool",
    ] {
        assert_eq!(twins(&scratch, arguments), (vec![], true), "{arguments}");
    }
}

#[test]
fn a_hard_link_to_the_query_is_listed() {
    let scratch = scratch();
    std::fs::hard_link(scratch.path("pool/a.lp"), scratch.path("a.lp")).unwrap();
    assert_eq!(
        twins(&scratch, "a.lp --in pool"),
        (vec!["pool/a.lp".into()], false)
    );
}

#[test]
fn a_name_in_another_case_is_the_same_file_only_if_the_file_system_says_so() {
    let scratch = scratch();
    let others = if scratch.path("pool/A.lp").exists() {
        vec![]
    } else {
        scratch.write("pool/A.lp", KNAPSACK);
        vec!["pool/a.lp".into()]
    };
    assert_eq!(twins(&scratch, "pool/A.lp --in pool"), (others, true));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_linked_into_both_sets_is_listed() {
    use std::fs::create_dir;
    use std::os::unix::fs::symlink;
    let scratch = scratch();
    for set in ["test", "train"] {
        create_dir(scratch.path(set)).unwrap();
    }
    symlink("../pool/a.lp", scratch.path("test/a.lp")).unwrap();
    symlink("../pool/a.lp", scratch.path("train/a.lp")).unwrap();
    scratch.ok("index train -o train.idx");
    for (arguments, twin) in [
        ("test --in train", "train/a.lp"),
        ("test --in train.idx", "train/a.lp"),
        ("test --in pool", "pool/a.lp"),
        ("pool/a.lp --in train", "train/a.lp"),
    ] {
        assert_eq!(
            twins(&scratch, arguments),
            (vec![twin.into()], false),
            "{arguments}"
        );
    }
    assert_eq!(twins(&scratch, "train/a.lp --in train"), (vec![], true));
}

#[cfg(unix)]
#[test]
fn a_query_under_a_linked_subfolder_is_still_its_own_file() {
    let scratch = scratch();
    std::fs::create_dir(scratch.path("set")).unwrap();
    std::os::unix::fs::symlink("../pool", scratch.path("set/sub")).unwrap();
    assert_eq!(twins(&scratch, "set/sub/a.lp --in set"), (vec![], true));
}
