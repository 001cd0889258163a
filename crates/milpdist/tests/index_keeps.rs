//! An index loses no entry, whatever else a run meets.

mod support;

use std::fs;
use std::process::Stdio;

use support::tagged::{rename, tags, with_tags};
use support::{COVERING, KNAPSACK, Scratch};

#[test]
fn runs_at_the_same_time_are_all_kept() {
    let scratch = Scratch::new();
    (0..12).for_each(|n| scratch.write(format!("a/{n}.lp"), KNAPSACK));
    let start = |n| {
        let mut command = scratch.command(&format!("index -o x.idx a/{n}.lp"));
        command.stderr(Stdio::null()).spawn().unwrap()
    };
    let runs: Vec<_> = (0..12).map(start).collect();
    runs.into_iter()
        .for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!(scratch.json("show x.idx").len(), 12);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn a_path_that_is_not_there_drops_nothing() {
    let scratch = with_tags();
    scratch.write("more/d.lp", COVERING);
    fs::remove_file(scratch.path("old/c.lp")).unwrap();
    scratch.fails("index old nwe more -o i.idx");
    rename(&scratch, "old", "new");
    assert!(
        scratch
            .fails("index nwe -o i.idx --prune")
            .contains("kept 3")
    );
    assert_eq!(
        tags(&scratch, "i.idx"),
        ["more/d.lp=", "old/a.lp=A", "old/b.lp=B", "old/c.lp=C"]
    );
}

#[test]
fn pruning_spares_what_the_same_run_merges() {
    let scratch = with_tags();
    fs::remove_file(scratch.path("old/c.lp")).unwrap();
    scratch.ok("index i.idx -o all.idx --prune");
    assert_eq!(tags(&scratch, "all.idx").len(), 3);
    scratch.ok("index -o all.idx --prune");
    assert_eq!(tags(&scratch, "all.idx"), ["old/a.lp=A", "old/b.lp=B"]);
}

/// Only Linux allows any bytes in a file's name.
#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_kept_exactly_and_read_back_from_lists() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use support::{PACKING, Ran};

    let scratch = Scratch::new();
    let names: [&[u8]; 5] = [
        b"d\xe9/a\xff.lp",
        b"d\xe9/a\xfe.lp",
        b"b\n\\n.lp",
        b" c\x1b.lp",
        b"'q.lp",
    ];
    let names = names.map(OsStr::from_bytes);
    names.iter().for_each(|name| scratch.write(name, KNAPSACK));
    assert!(Ran::of(scratch.command("index -o i.idx").args(names)).success);
    let all = scratch.column("show i.idx", "file");
    scratch.write("away/other.lp", PACKING);
    let mut prune = scratch.command("index ../i.idx -o ../i.idx --prune");
    assert!(
        Ran::of(prune.current_dir(scratch.path("away")))
            .stderr
            .contains("5 instances")
    );

    scratch.write("printed.txt", scratch.ok("select i.idx -n 5"));
    for path in ["@printed.txt", "i.idx@printed.txt"] {
        let found = scratch.column(&format!("show {path}"), "file");
        assert!(found.len() == 5 && all.iter().all(|name| found.contains(name)));
    }
    scratch.write("raw.txt", b"d\xe9/a\xff.lp\naway/other.lp\n");
    assert_eq!(
        scratch.column("show @raw.txt", "file"),
        ["d\\xe9/a\\xff.lp", "away/other.lp"]
    );
}

#[test]
fn a_model_that_one_metric_refuses_is_indexed_for_the_others() {
    let scratch = Scratch::with_set();
    // A row with one term of weight -1 is in lowest terms, so no two of these share a template.
    let row = |n: usize| {
        let counts = [
            (n % 22, "+ x"),
            (n / 22 % 22, "+ 2 y"),
            (n / 22 / 22, "- z"),
        ];
        let terms = counts.map(|(count, term)| (0..count).map(move |at| format!(" {term}{at}")));
        format!(
            " - b{} <= 5\n",
            String::from_iter(terms.into_iter().flatten())
        )
    };
    let rows: String = (0..10_001).map(row).collect();
    scratch.write(
        "set/wide.lp",
        format!("min\n b\nst\n{rows}binary\n b\nend\n"),
    );
    let ran = scratch.run("index set -o i.idx");
    assert!(
        ran.success && ran.stderr.contains("distinct templates"),
        "{ran:?}"
    );
    assert!(
        scratch
            .run("index set -o i.idx")
            .stderr
            .contains("5 unchanged")
    );
    assert_eq!(scratch.json("show i.idx --metric extended").len(), 5);
    let ran = scratch.run("matrix i.idx");
    assert!(!ran.success && ran.stderr.contains("wide.lp") && ran.stderr.contains("templates"));
    assert_eq!(ran.stdout.lines().count(), 5);

    // One entry comes after the refused one, and is left out of its own answer.
    scratch.write("set/z.lp", COVERING);
    scratch.ok("index set -o i.idx");
    for query in ["set/z.lp", "set/covering.lp"] {
        let ran = scratch.run(&format!("knn {query} --in i.idx"));
        assert!(!ran.success && ran.stderr.contains("wide.lp") && ran.stderr.contains("templates"));
        assert!(ran.stdout.contains("packing.lp"), "{ran:?}");
        assert_eq!(
            ran.stdout,
            scratch.run(&format!("knn {query} --in set")).stdout
        );
    }
}

#[test]
fn a_subset_and_labels_need_no_model_files() {
    let scratch = with_tags();
    scratch.write("chosen.txt", scratch.ok("select i.idx -n 2"));
    let matrix = scratch.ok("matrix @chosen.txt");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    assert!(
        scratch
            .fails("matrix @chosen.txt")
            .contains("INDEX@chosen.txt")
    );
    assert_eq!(scratch.ok("matrix i.idx@chosen.txt"), matrix);

    scratch.write("two.txt", "file\r\nold/c.lp\r\n\"old/b.lp\"\r\n");
    scratch.ok("index i.idx@two.txt -o part.idx");
    assert_eq!(tags(&scratch, "part.idx"), ["old/b.lp=B", "old/c.lp=C"]);
    scratch.write("wrong.txt", "\nold/gone.lp\n");
    assert!(
        scratch
            .fails("show i.idx@wrong.txt")
            .contains("wrong.txt:2: old/gone.lp")
    );
    scratch.write("i.idx@two.txt", COVERING);
    assert_eq!(
        scratch.column("show i.idx@two.txt", "file"),
        ["i.idx@two.txt"]
    );

    scratch.write("more.csv", "file,group\na.lp,G\nb.lp,\n");
    scratch.ok("index --labels more.csv --class group -o i.idx");
    assert_eq!(
        tags(&scratch, "i.idx"),
        ["old/a.lp=G", "old/b.lp=B", "old/c.lp=C"]
    );
}
