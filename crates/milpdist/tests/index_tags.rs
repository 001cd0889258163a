//! Tags follow their models.

mod support;

use std::fs;

use support::tagged::{rename, tags, with_tags};
use support::{KNAPSACK, PACKING, Scratch};

/// Independent set on a graph with six vertices, whose edges are pairs of digits.
fn independent_set(edges: &str) -> String {
    let row = |edge: &str| format!(" x{} + x{} <= 1\n", &edge[..1], &edge[1..]);
    let rows: String = edges.split(' ').map(row).collect();
    format!("max\n x0 + x1 + x2 + x3 + x4 + x5\nst\n{rows}binary\n x0 x1 x2 x3 x4 x5\nend\n")
}

#[test]
fn tags_follow_a_folder_that_is_renamed_or_copied_in_one_run_or_two() {
    let expected = ["new/a.lp=A", "new/b.lp=B", "new/c.lp=C"];
    for first in [None, Some("index new -o i.idx")] {
        let scratch = with_tags();
        rename(&scratch, "old", "new");
        first.map(|command| scratch.ok(command));
        scratch.ok("index new -o i.idx --prune");
        assert_eq!(tags(&scratch, "i.idx"), expected);
    }
    let scratch = with_tags();
    for name in ["a", "b", "c"] {
        scratch.write(
            format!("new/{name}.lp"),
            scratch.read(&format!("old/{name}.lp")),
        );
    }
    scratch.ok("index new -o i.idx");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    scratch.ok("index new -o i.idx --prune");
    assert_eq!(tags(&scratch, "i.idx"), expected);
}

#[test]
fn tags_follow_files_that_are_compressed_or_trade_places() {
    let scratch = with_tags();
    let compress = |name: &str| {
        let path = scratch.path(format!("old/{name}.lp"));
        let model = milp_metric::io::read_path(&path).unwrap().model;
        milp_metric::io::write_path(&model, path.with_extension("lp.gz")).unwrap();
        fs::remove_file(path).unwrap();
    };
    ["a", "b", "c"].into_iter().for_each(compress);
    let whole = scratch.read("old/c.lp.gz");
    scratch.write("old/c.lp.gz", &whole[..20]);
    scratch.fails("index old -o i.idx");
    scratch.write("old/c.lp.gz", whole);
    scratch.ok("index old -o i.idx");
    assert_eq!(
        tags(&scratch, "i.idx"),
        ["old/a.lp.gz=A", "old/b.lp.gz=B", "old/c.lp.gz=C"]
    );

    scratch.write("old/a.lp.gz", PACKING);
    scratch.write("old/c.lp.gz", KNAPSACK);
    scratch.ok("index old -o i.idx");
    assert_eq!(
        tags(&scratch, "i.idx"),
        ["old/a.lp.gz=C", "old/b.lp.gz=B", "old/c.lp.gz=A"]
    );
}

#[test]
fn an_ambiguous_tag_is_reported_and_not_guessed() {
    let scratch = with_tags();
    rename(&scratch, "old/a.lp", "old/z.lp");
    fs::remove_file(scratch.path("old/b.lp")).unwrap();
    let said = scratch.run("index old -o i.idx").stderr;
    assert!(
        ["ambiguous", "z.lp", "\"A\"", "\"B\""]
            .iter()
            .all(|it| said.contains(it)),
        "{said}"
    );
    assert_eq!(tags(&scratch, "i.idx"), ["old/c.lp=C", "old/z.lp="]);
}

#[test]
fn two_regular_graphs_share_neither_a_name_nor_a_tag() {
    let scratch = Scratch::new();
    scratch.write("set/g.lp", independent_set("03 04 05 13 14 15 23 24 25"));
    scratch.ok("index set -o a.idx --tag bipartite");
    scratch.write("set/g.lp", independent_set("01 12 02 34 45 35 03 14 25"));
    scratch.ok("index set -o b.idx");
    assert!(
        scratch
            .fails("index b.idx -o a.idx")
            .contains("two different instances")
    );
    rename(&scratch, "set", "new");
    scratch.ok("index new -o a.idx --prune");
    assert_eq!(tags(&scratch, "a.idx"), ["new/g.lp="]);
}
