//! Copies, edited copies and leaks, through the commands that name them.

mod support;

use serde_json::json;
use support::{KNAPSACK, LARGER_KNAPSACK, Scratch};

/// [`KNAPSACK`] with other names, its row negated and scaled, and its objective maximised.
const RESPELLED: &str =
    "Maximize\n obj: - 7 b - 7 a + 3\nSubject To\n r: - 0.5 b - 0.3 a >= -0.7\nBinary\n b a\nEnd\n";

/// The largest independent set of a graph whose edges are pairs of letters.
fn independent_set(edges: &str) -> String {
    let row = |edge: &str| format!(" {} + {} <= 1\n", &edge[..1], &edge[1..]);
    let rows: String = edges.split(' ').map(row).collect();
    format!("Maximize\n p + q + r + s + t + u\nSubject To\n{rows}Binary\n p q r s t u\nEnd\n")
}

/// A model with 200 rows of arbitrary weights, less the first `dropped`.
fn weighted(dropped: usize) -> String {
    let weight = |i: usize| 2 + i * i * 7919 % 997;
    let row = |i: usize| {
        let term = |k: usize| format!(" + {} x{}", weight(4 * i + k), (i * 7 + k * 11) % 50);
        format!(
            "{} <= {}\n",
            (0..4).map(term).collect::<String>(),
            1000 + weight(i)
        )
    };
    let costs: String = (0..50)
        .map(|j| format!(" + {} x{j}", weight(j + 900)))
        .collect();
    format!(
        "Maximize\n{costs}\nSubject To\n{}End\n",
        (dropped..200).map(row).collect::<String>()
    )
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("train/knapsack.lp", KNAPSACK);
    scratch.write(
        "train/prism.lp",
        independent_set("pq qr rp st tu us ps qt ru"),
    );
    scratch.write("train/parent.lp", weighted(0));
    scratch.write("test/respelled.lp", RESPELLED);
    scratch.write("test/larger.lp", LARGER_KNAPSACK);
    scratch.write(
        "test/bipartite.lp",
        independent_set("ps pt pu qs qt qu rs rt ru"),
    );
    scratch.write("test/child.lp", weighted(10));
    scratch
}

#[test]
fn a_leak_check_names_copies_and_edited_copies_and_no_lookalike() {
    let scratch = scratch();
    scratch.ok("index train -o train.idx");
    for against in ["train", "train.idx"] {
        let found = scratch.json(&format!("duplicates test --against {against}"));
        let [child, respelled] = &found[..] else {
            panic!("{found:?}")
        };
        assert_eq!(
            (&child["other"], &child["relation"]),
            (&json!("train/parent.lp"), &json!("edited"))
        );
        assert!(
            (0.8..1.0).contains(&child["shared"].as_f64().unwrap()),
            "{child}"
        );
        assert_eq!(
            *respelled,
            json!({"file": "test/respelled.lp", "other": "train/knapsack.lp", "relation": "copy", "shared": 1.0})
        );
    }
}

#[test]
fn the_table_has_groups_and_the_csv_a_row_for_each_finding() {
    let scratch = scratch();
    let table = scratch.ok("duplicates test/respelled.lp train");
    assert_eq!(
        table,
        "2 copies of one model\n  test/respelled.lp\n  train/knapsack.lp\n"
    );
    assert_eq!(
        scratch.ok("duplicates test/respelled.lp train --format csv"),
        "file,other,relation,shared\ntest/respelled.lp,train/knapsack.lp,copy,1.0\ntrain/knapsack.lp,test/respelled.lp,copy,1.0\n"
    );
    assert_eq!(scratch.ok("duplicates train"), "No copies found.\n");
    assert_eq!(
        scratch.ok("duplicates train --format csv"),
        "file,other,relation,shared\n"
    );
}

#[test]
fn a_check_has_an_exit_status_of_its_own() {
    let scratch = scratch();
    let status = |arguments: &str| {
        scratch
            .run(&format!("duplicates {arguments} --against train"))
            .status
    };
    assert_eq!(status("test"), Some(0));
    assert_eq!(status("--check test"), Some(3));
    assert_eq!(status("test/child.lp --check"), Some(0));
    assert_eq!(status("test/child.lp --check=edited"), Some(3));
    assert_eq!(status("test/larger.lp --check=edited"), Some(0));
    assert_eq!(status("train/prism.lp --check"), Some(3));
    assert_eq!(status("test missing.lp --check"), Some(1));
}

#[test]
fn the_list_without_copies_has_none() {
    let scratch = scratch();
    scratch.write("unique.txt", scratch.ok("duplicates train test --unique"));
    let kept = scratch.column("show @unique.txt", "file");
    assert!(
        kept.len() == 6 && !kept.contains(&json!("test/respelled.lp")),
        "{kept:?}"
    );
    assert_eq!(
        scratch.run("duplicates @unique.txt --check").status,
        Some(0)
    );
    assert_eq!(
        scratch.ok("duplicates train --against test --unique"),
        "train/parent.lp\ntrain/prism.lp\n"
    );
}

#[test]
fn a_copy_is_confirmed_from_an_index_whose_files_are_gone() {
    let scratch = scratch();
    scratch.ok("index train test -o all.idx");
    for folder in ["train", "test"] {
        std::fs::remove_dir_all(scratch.path(folder)).unwrap();
    }
    assert_eq!(
        scratch.column("duplicates all.idx", "relation"),
        ["edited", "copy", "copy", "edited"]
    );
}

#[test]
fn diversity_goes_by_the_same_rule() {
    let scratch = scratch();
    let found = &scratch.json("diversity test --against train")[0]["against"];
    let relations = found["nearest"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| &link["relation"]);
    assert_eq!(Vec::from_iter(relations), ["twin", "twin", "twin", "copy"]);
    assert_eq!(found["copies"], 1);
    // The paper's metric sees the scaled objective.
    assert_eq!(found["nearest"][3]["nearest"], "train/knapsack.lp");
    assert_eq!(found["nearest"][3]["distance"], 1.0);
}

#[test]
fn an_entry_of_version_1_is_only_a_possible_copy_until_it_is_refreshed() {
    let scratch = Scratch::new();
    scratch.write(
        "old.idx",
        include_bytes!("../../milp-metric/tests/fixtures/v1.idx"),
    );
    scratch.write(
        "lot-sizing.lp",
        include_bytes!("../../milp-metric/tests/fixtures/lot-sizing.lp"),
    );
    let ran = scratch.run("duplicates lot-sizing.lp --against old.idx --check --format csv");
    assert!(
        ran.stdout.ends_with(",possible,1.0\n") && ran.stderr.contains("milpdist index"),
        "{ran:?}"
    );
    assert_eq!(ran.status, Some(3));
    assert_eq!(
        scratch.json("diversity lot-sizing.lp --against old.idx")[0]["against"]["copies"],
        0
    );

    scratch.ok("index lot-sizing.lp -o old.idx");
    assert_eq!(
        scratch.column("duplicates lot-sizing.lp --against old.idx", "relation"),
        ["copy"]
    );
}
