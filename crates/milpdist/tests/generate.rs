//! `milpdist generate`, on the real binary.

mod support;

use std::path::MAIN_SEPARATOR;

use support::Scratch;

#[test]
fn the_files_score_as_the_built_in_instances_do() {
    let scratch = Scratch::new();
    scratch.ok("generate out");
    assert_eq!(
        scratch.ok("eval out --metric extended"),
        scratch.ok("eval --metric extended")
    );
}

#[test]
fn options_choose_the_formulations_sizes_seeds_and_format() {
    let scratch = Scratch::new();
    scratch.ok("generate a/b --class knapsack,job-shop -n 2 --size 4 --seed 7 --lp");
    let names = [
        "job-shop/job-shop-4-7",
        "job-shop/job-shop-4-8",
        "knapsack/knapsack-4-7",
        "knapsack/knapsack-4-8",
    ];
    let expected = names.map(|name| serde_json::json!(format!("a/b/{name}.lp")));
    assert_eq!(scratch.column("show a/b", "file"), expected);
}

#[test]
fn a_file_that_exists_is_left_as_it_is() {
    let scratch = Scratch::new();
    scratch.write("out/knapsack/knapsack-4-1.mps", "mine");
    let ran = scratch.run("generate out --class knapsack -n 2 --size 4");
    assert!(
        ran.success && ran.stderr.contains("unchanged: 1"),
        "{ran:?}"
    );
    assert_eq!(scratch.read("out/knapsack/knapsack-4-1.mps"), b"mine");
    assert_eq!(scratch.path("out/knapsack").read_dir().unwrap().count(), 2);
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    assert!(
        scratch
            .fails("generate out --class sudoku")
            .contains("bin-packing")
    );
    assert!(scratch.fails("generate out --size 50000").contains("1000"));
    assert!(
        scratch
            .fails("generate file")
            .contains(&format!("file{MAIN_SEPARATOR}"))
    );
    assert!(!scratch.path("out").exists());
}
