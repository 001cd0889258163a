//! Archives as paths. The fixtures were made by `zip`, `tar` and each compressor's own program.

mod support;

use std::path::Path;

use support::{KNAPSACK, Scratch};

const ARCHIVES: [&str; 5] = [
    "set.zip",
    "set.tar.gz",
    "set.tar.bz2",
    "set.tar.xz",
    "set.tar.zst",
];

/// Their models, and the files of [`Scratch::with_set`] that they equal.
const MEMBERS: [(&str, &str); 4] = [
    ("set/a/knapsack.lp", "set/knapsack.lp"),
    ("set/a/larger.lp", "set/larger.lp"),
    ("set/b/covering.lp.gz", "set/covering.lp"),
    ("set/b/packing.lp", "set/packing.lp"),
];

fn with_archives() -> Scratch {
    let scratch = Scratch::with_set();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for name in ARCHIVES {
        scratch.write(name, std::fs::read(fixtures.join(name)).unwrap());
    }
    scratch
}

#[test]
fn an_archive_gives_what_its_files_give() {
    let scratch = with_archives();
    let files = MEMBERS.map(|(_, file)| file).join(" ");
    for archive in ARCHIVES {
        let names = scratch.column(&format!("show {archive}"), "file");
        assert_eq!(
            names,
            MEMBERS.map(|(member, _)| format!("{archive}/{member}"))
        );
        for field in ["fingerprint", "size"] {
            assert_eq!(
                scratch.column(&format!("show {archive}"), field),
                scratch.column(&format!("show {files}"), field)
            );
        }
    }
}

#[test]
fn what_select_prints_from_an_archive_reads_back() {
    let scratch = with_archives();
    for archive in ARCHIVES {
        let chosen = scratch.ok(&format!("select {archive} -n 3"));
        scratch.write("chosen.txt", &chosen);
        assert_eq!(
            scratch.column("show @chosen.txt", "file"),
            Vec::from_iter(chosen.lines())
        );
        scratch.write("wrong.txt", format!("{chosen}{archive}/set/c.lp\n"));
        assert!(scratch.fails("show @wrong.txt").contains("wrong.txt:4:"));
    }
}

#[test]
fn a_folder_leaves_its_archives_alone() {
    let scratch = with_archives();
    assert_eq!(scratch.json("show .").len(), 4);
    scratch.write("only/set.zip", scratch.read("set.zip"));
    assert!(scratch.fails("show only").contains("only if you name it"));
}

#[test]
fn tags_follow_their_files_into_an_archive() {
    let scratch = with_archives();
    scratch.ok("index set -o i.idx --tag old");
    std::fs::remove_dir_all(scratch.path("set")).unwrap();
    scratch.ok("index set.tar.xz -o i.idx --prune");
    assert_eq!(scratch.column("show i.idx", "tag"), ["old"; 4]);
    assert_eq!(scratch.ok("matrix i.idx"), scratch.ok("matrix set.tar.xz"));

    scratch.write("labels.csv", "file,class\na/larger.lp,big\n");
    scratch.ok("index set.tar.xz -o i.idx --labels labels.csv");
    assert_eq!(
        scratch.column("show i.idx", "tag"),
        ["old", "big", "old", "old"]
    );
}

#[test]
fn an_archive_that_cannot_be_read_costs_no_entry() {
    let scratch = with_archives();
    scratch.ok("index set.zip -o i.idx");
    scratch.write("set.zip", KNAPSACK);
    let message = scratch.fails("index set.zip -o i.idx --prune");
    assert!(message.contains("set.zip: the archive cannot be read"));
    assert_eq!(scratch.json("show i.idx").len(), 4);
}
