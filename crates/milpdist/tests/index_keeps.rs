//! An index loses no entry and no tag.

mod support;

use std::fs;
use std::process::Stdio;

use support::{COVERING, KNAPSACK, PACKING, Ran, Scratch};

/// Each entry as `name=tag`, with `/` between the name's steps.
#[track_caller]
fn tags(scratch: &Scratch, index: &str) -> Vec<String> {
    let line = |entry: serde_json::Value| {
        let [name, tag] = ["file", "tag"].map(|field| entry[field].as_str().unwrap_or_default());
        format!("{}={tag}", name.replace(std::path::MAIN_SEPARATOR, "/"))
    };
    scratch
        .json(&format!("show {index}"))
        .into_iter()
        .map(line)
        .collect()
}

fn rename(scratch: &Scratch, from: &str, to: &str) {
    fs::rename(scratch.path(from), scratch.path(to)).unwrap();
}

/// With `old/a.lp`, its copy `old/b.lp`, and `old/c.lp` in `i.idx`, tagged A, B and C.
fn with_tags() -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in [("a", KNAPSACK), ("b", KNAPSACK), ("c", PACKING)] {
        scratch.write(format!("old/{name}.lp"), text);
    }
    scratch.write("labels.csv", "file,class\na.lp,A\nb.lp,B\nc.lp,C\n");
    scratch.ok("index old -o i.idx --labels labels.csv");
    scratch
}

/// Independent set on a graph with six vertices, whose edges are pairs of digits.
fn independent_set(edges: &str) -> String {
    let row = |edge: &str| format!(" x{} + x{} <= 1\n", &edge[..1], &edge[1..]);
    let rows: String = edges.split(' ').map(row).collect();
    format!("max\n x0 + x1 + x2 + x3 + x4 + x5\nst\n{rows}binary\n x0 x1 x2 x3 x4 x5\nend\n")
}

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

#[test]
fn an_index_that_moves_alone_neither_doubles_nor_prunes_what_exists() {
    let scratch = with_tags();
    scratch.write("more/d.lp", COVERING);
    scratch.ok("index more -o i.idx --tag D");
    let before = tags(&scratch, "i.idx");
    for arguments in [
        "../old",
        "../old --prune",
        "../more ../old/a.lp --prune",
        "i.idx --prune",
    ] {
        scratch.write("away/i.idx", scratch.read("i.idx"));
        for _ in 0..2 {
            let mut command = scratch.command(&format!("index {arguments} -o i.idx"));
            assert!(Ran::of(command.current_dir(scratch.path("away"))).success);
            assert_eq!(tags(&scratch, "away/i.idx"), before, "{arguments}");
        }
    }
}

#[test]
fn an_index_holds_no_step_of_its_own_path() {
    let scratch = Scratch::new();
    scratch.write("private-folder/set/a.lp", KNAPSACK);
    let mut command = scratch.command("index set -o i.idx");
    assert!(Ran::of(command.current_dir(scratch.path("private-folder"))).success);
    let bytes = scratch.read("private-folder/i.idx");
    let holds = |step: &[u8]| bytes.windows(step.len()).any(|it| it == step);
    assert!(holds(b"a.lp"));
    // A very short step could be there by chance.
    for step in scratch
        .path("private-folder")
        .iter()
        .filter(|it| it.len() > 3)
    {
        assert!(!holds(step.as_encoded_bytes()), "{step:?}");
    }
}

/// With `home/one/a.lp`, `home/one/b.lp` and `home/two/c.lp` in `home/i.idx`, all tagged T.
fn at_home() -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in [("one/a", KNAPSACK), ("one/b", COVERING), ("two/c", PACKING)] {
        scratch.write(format!("home/{name}.lp"), text);
    }
    index_in(&scratch, "home", "one two --tag T");
    scratch
}

/// Refreshes `i.idx` in `folder` from there, and gives what that said.
#[track_caller]
fn index_in(scratch: &Scratch, folder: &str, arguments: &str) -> String {
    let mut command = scratch.command(&format!("index {arguments} -o i.idx"));
    let ran = Ran::of(command.current_dir(scratch.path(folder)));
    assert!(ran.success, "{ran:?}");
    ran.stderr
}

#[test]
fn entries_that_cannot_be_found_are_spared_until_one_folder_is_named() {
    let scratch = at_home();
    let before = tags(&scratch, "home/i.idx");
    scratch.write("away/i.idx", scratch.read("home/i.idx"));
    // A folder of the same name, with other models, is no sign that the files came along.
    scratch.write("away/one/new.lp", support::LARGER_KNAPSACK);
    for arguments in ["--prune", "one --prune", "--prune"] {
        let said = index_in(&scratch, "away", arguments);
        assert!(
            said.contains("kept 3") && said.contains("name their folders"),
            "{said}"
        );
    }
    rename(&scratch, "away", "farther");
    assert!(index_in(&scratch, "farther", "--prune").contains("kept 3"));
    fs::remove_dir_all(scratch.path("farther/one")).unwrap();

    let said = index_in(&scratch, "farther", "../home/one --prune");
    assert!(
        !said.contains("kept") && said.contains("2 unchanged"),
        "{said}"
    );
    assert_eq!(tags(&scratch, "farther/i.idx"), before);
    fs::remove_dir_all(scratch.path("home/two")).unwrap();
    index_in(&scratch, "farther", "--prune");
    assert_eq!(tags(&scratch, "farther/i.idx"), before[..2]);
}

#[test]
fn an_index_that_moves_with_its_files_prunes_and_passes_tags_on() {
    let scratch = at_home();
    fs::create_dir(scratch.path("away")).unwrap();
    for name in ["i.idx", "one", "two"] {
        rename(&scratch, &format!("home/{name}"), &format!("away/{name}"));
    }
    fs::remove_file(scratch.path("away/one/b.lp")).unwrap();
    rename(&scratch, "away/two/c.lp", "away/two/d.lp");
    index_in(&scratch, "away", "two --prune");
    assert_eq!(tags(&scratch, "away/i.idx"), ["one/a.lp=T", "two/d.lp=T"]);

    scratch.write("farther/i.idx", scratch.read("away/i.idx"));
    rename(&scratch, "away/one", "farther/new");
    rename(&scratch, "away/two", "farther/two");
    index_in(&scratch, "farther", "new --prune");
    assert_eq!(
        tags(&scratch, "farther/i.idx"),
        ["new/a.lp=T", "two/d.lp=T"]
    );
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_deleted_after_the_whole_was_renamed_is_pruned() {
    let scratch = at_home();
    rename(&scratch, "home", "away");
    fs::remove_dir_all(scratch.path("away/one")).unwrap();
    let created = scratch.path("away").metadata().unwrap().created();
    let is_known = created.is_ok_and(|time| time > std::time::UNIX_EPOCH);
    let expected = if is_known { "2 removed" } else { "kept 2" };
    assert!(index_in(&scratch, "away", "--prune").contains(expected));
}

#[test]
fn a_folder_that_stays_behind_when_another_comes_along_is_not_pruned() {
    let scratch = at_home();
    scratch.write("away/i.idx", scratch.read("home/i.idx"));
    rename(&scratch, "home/one", "away/one");
    for _ in 0..2 {
        assert!(index_in(&scratch, "away", "one --prune").contains("kept 1"));
    }
    assert!(index_in(&scratch, "away", "../home/two --prune").contains("3 instances (0 added"));
}

#[test]
fn a_copy_of_an_index_and_its_files_goes_by_the_copied_files() {
    let scratch = with_tags();
    for name in ["i.idx", "old/a.lp", "old/b.lp"] {
        scratch.write(format!("copy/{name}"), scratch.read(name));
    }
    scratch.ok("index copy/old -o copy/i.idx");
    assert_eq!(tags(&scratch, "copy/i.idx"), ["old/a.lp=A", "old/b.lp=B"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_now_a_link_to_another_loses_no_tag() {
    let scratch = with_tags();
    for name in ["a", "b", "c"] {
        scratch.write(
            format!("v2/{name}.lp"),
            scratch.read(&format!("old/{name}.lp")),
        );
    }
    scratch.ok("index v2/b.lp -o i.idx --tag own");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    std::os::unix::fs::symlink("v2", scratch.path("old")).unwrap();
    for _ in 0..2 {
        scratch.ok("index . -o i.idx");
        let expected = ["./v2/a.lp=A", "./v2/c.lp=C", "old/b.lp=B", "v2/b.lp=own"];
        assert_eq!(tags(&scratch, "i.idx"), expected);
    }
    scratch.write("v2/b.lp", COVERING);
    scratch.ok("index . -o i.idx");
    let fingerprints = scratch.column("show i.idx", "fingerprint");
    assert!(fingerprints[2] == fingerprints[3] && fingerprints[2] != fingerprints[0]);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_kept_exactly_and_read_back_from_lists() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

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

    scratch.write(
        "two.txt",
        "file\r\nold/c.lp\r\n\"old/b.lp\"\r\n".replace('/', std::path::MAIN_SEPARATOR_STR),
    );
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
