//! `index`, and indexes as paths.

mod support;

use std::fs;

use support::{COVERING, KNAPSACK, PACKING, Ran, Scratch};

/// What a run of `index` says that it did.
#[track_caller]
fn index(scratch: &Scratch, arguments: &str) -> String {
    let ran = scratch.run(&format!("index {arguments}"));
    assert!(ran.success, "{ran:?}");
    ran.stderr
}

#[test]
fn an_index_gives_what_its_files_give_under_both_metrics_and_any_weights() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o any-name");
    for command in [
        "show {}",
        "show {} --metric extended",
        "matrix {} --alpha 3",
        "knn set --in {} --metric extended --zeta 2",
    ] {
        // Only a file has the names of rows and variables, which `show` indents under each
        // template.
        let lines = |path: &str| {
            let text = scratch.ok(&command.replace("{}", path));
            let kept = text
                .lines()
                .filter(|line| !line.starts_with(&" ".repeat(12)));
            Vec::from_iter(kept.map(str::to_owned))
        };
        assert_eq!(lines("any-name"), lines("set"));
    }
}

#[test]
fn a_refresh_reads_only_what_changed_and_drops_what_is_gone() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx --tag first");
    let absolute = scratch.path("set");
    for spelling in ["set", "./set/", absolute.to_str().unwrap()] {
        assert!(
            index(&scratch, &format!("{spelling} -o i.idx"))
                .contains("(0 added, 0 updated, 0 merged, 0 removed, 4 unchanged)")
        );
    }
    scratch.write("set/new.lp", PACKING);
    scratch.write("set/knapsack.lp", COVERING);
    fs::remove_file(scratch.path("set/larger.lp")).unwrap();
    assert!(
        index(&scratch, "set -o i.idx")
            .contains("(1 added, 1 updated, 0 merged, 1 removed, 2 unchanged)")
    );
    assert_eq!(scratch.ok("matrix i.idx"), scratch.ok("matrix set"));
    assert_eq!(scratch.column("show i.idx", "tag")[1], "first");

    fs::remove_dir_all(scratch.path("set")).unwrap();
    scratch.fails("index set -o i.idx");
    assert_eq!(scratch.json("show i.idx").len(), 4);
    fs::create_dir(scratch.path("set")).unwrap();
    assert!(index(&scratch, "set -o i.idx").contains("0 instances"));
}

/// Only Unix tells when a file's status last changed.
#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_size_and_the_date_is_seen() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    let path = scratch.path("set/packing.lp");
    let modified = path.metadata().unwrap().modified().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(20));
    scratch.write("set/packing.lp", COVERING);
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    index(&scratch, "set -o i.idx");
    assert_eq!(scratch.ok("matrix i.idx"), scratch.ok("matrix set"));
}

#[test]
fn entries_from_other_folders_and_other_indexes_stay() {
    let scratch = Scratch::with_set();
    scratch.write("set2/a.lp", KNAPSACK);
    scratch.write("set/shard/b.lp", KNAPSACK);
    index(&scratch, "set/shard -o shard.idx");
    index(&scratch, "set2 shard.idx -o i.idx");
    fs::remove_dir_all(scratch.path("set2")).unwrap();
    fs::remove_dir_all(scratch.path("set/shard")).unwrap();
    assert!(index(&scratch, "set -o i.idx").contains("6 instances"));
}

#[test]
fn a_folder_of_the_same_name_elsewhere_is_another_folder() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    let from_elsewhere = || {
        Ran::of(
            scratch
                .command("index set -o ../i.idx")
                .current_dir(scratch.path("elsewhere")),
        )
    };
    scratch.write("elsewhere/set/other.lp", PACKING);
    assert!(from_elsewhere().stderr.contains("5 instances"));
    scratch.write("elsewhere/set/knapsack.lp", PACKING);
    let ran = from_elsewhere();
    assert!(
        !ran.success && ran.stderr.contains("two different instances"),
        "{ran:?}"
    );
}

#[test]
fn an_index_can_move_with_its_files_or_without_them() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    scratch.write("away/i.idx", scratch.read("i.idx"));
    assert_eq!(scratch.json("knn set/packing.lp --in away/i.idx").len(), 3);
    fs::remove_file(scratch.path("set/larger.lp")).unwrap();
    assert!(index(&scratch, "set -o away/i.idx").contains("3 instances"));

    fs::create_dir(scratch.path("moved")).unwrap();
    ["set", "i.idx"]
        .iter()
        .for_each(|name| fs::rename(scratch.path(name), scratch.path("moved").join(name)).unwrap());
    assert!(
        index(&scratch, "moved/set -o moved/i.idx")
            .contains("(0 added, 0 updated, 0 merged, 1 removed, 3 unchanged)")
    );
}

#[test]
fn a_file_that_breaks_keeps_its_entry() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    let before = scratch.ok("matrix i.idx");
    scratch.write("set/packing.lp", "Minimize\n");
    assert!(
        scratch
            .fails("index set -o i.idx")
            .contains("set/packing.lp")
    );
    assert_eq!(scratch.ok("matrix i.idx"), before);
}

#[test]
fn one_name_with_two_contents_stops_a_merge_even_at_distance_zero() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o a.idx");
    index(&scratch, "a.idx a.idx -o all.idx");
    scratch.write("set/knapsack.lp", KNAPSACK.replace("<= 7", "<= 6"));
    index(&scratch, "set -o b.idx");
    let before = scratch.read("all.idx");
    assert!(
        scratch
            .fails("index b.idx -o all.idx")
            .contains("\"set/knapsack.lp\" stands for two")
    );
    assert_eq!(scratch.read("all.idx"), before);
}

#[test]
fn a_damaged_index_is_refused_and_kept() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    let mut bytes = scratch.read("i.idx");
    bytes.pop();
    scratch.write("i.idx", &bytes);
    for command in ["show i.idx", "knn set --in i.idx", "index set -o i.idx"] {
        assert!(
            scratch
                .fails(command)
                .contains("i.idx: the index is damaged")
        );
    }
    assert_eq!(scratch.read("i.idx"), bytes);
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_off_leaves_the_old_index_whole() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    let before = scratch.read("i.idx");
    (0..50).for_each(|n| scratch.write(format!("set/{n}.lp"), PACKING));
    let mut limited = std::process::Command::new("sh");
    limited.current_dir(scratch.path("")).args([
        "-c",
        "ulimit -f 4; \"$0\" index set -o i.idx",
        env!("CARGO_BIN_EXE_milpdist"),
    ]);
    assert!(!Ran::of(&mut limited).success);
    assert_eq!(scratch.read("i.idx"), before);
}

#[test]
fn a_namesake_of_a_folder_that_is_away_takes_none_of_its_entries() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    fs::rename(scratch.path("set"), scratch.path("unmounted")).unwrap();
    let from_elsewhere = |arguments| {
        Ran::of(
            scratch
                .command(arguments)
                .current_dir(scratch.path("elsewhere")),
        )
    };
    scratch.write("elsewhere/set/knapsack.lp", KNAPSACK);
    assert!(
        from_elsewhere("index set -o ../i.idx")
            .stderr
            .contains("4 instances")
    );

    scratch.write("elsewhere/set/packing.lp", COVERING);
    assert!(
        from_elsewhere("index set -o ../i.idx")
            .stderr
            .contains("two different instances")
    );
    assert!(
        from_elsewhere("knn set/packing.lp --in ../i.idx --format csv")
            .stdout
            .contains(",set/packing.lp,2.0")
    );
}

#[test]
fn pruning_drops_the_entries_of_a_renamed_folder() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o i.idx");
    fs::rename(scratch.path("set"), scratch.path("new")).unwrap();
    assert!(index(&scratch, "new -o i.idx").contains("8 instances"));
    assert!(index(&scratch, "new -o i.idx --prune").contains("4 removed"));
    assert_eq!(scratch.ok("matrix i.idx"), scratch.ok("matrix new"));
}

#[test]
fn a_file_under_two_names_is_refreshed_under_both() {
    let scratch = Scratch::with_set();
    index(&scratch, "set -o a.idx");
    index(&scratch, "./set -o b.idx");
    index(&scratch, "a.idx b.idx -o c.idx");
    scratch.write("set/packing.lp", support::LARGER_KNAPSACK);
    index(&scratch, "set -o c.idx");
    assert_eq!(scratch.ok("matrix c.idx"), scratch.ok("matrix ./set set"));
}

#[test]
fn knn_searches_both_of_two_instances_with_one_name() {
    let scratch = Scratch::with_set();
    for (folder, text) in [("u", PACKING), ("v", KNAPSACK)] {
        scratch.write(format!("{folder}/m.lp"), text);
        assert!(
            Ran::of(
                scratch
                    .command(&format!("index m.lp -o ../{folder}.idx"))
                    .current_dir(scratch.path(folder))
            )
            .success
        );
    }
    assert_eq!(
        scratch.column("knn set/knapsack.lp --in u.idx --in v.idx", "distance"),
        [0.0, 2.0]
    );
}
