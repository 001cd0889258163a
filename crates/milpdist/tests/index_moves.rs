//! An index that moves, with its files or without them.

mod support;

use std::fs;

use support::tagged::{rename, tags, with_tags};
use support::{COVERING, KNAPSACK, PACKING, Ran, Scratch};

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

#[test]
fn a_folder_that_is_deleted_after_the_whole_was_renamed_is_pruned() {
    let scratch = at_home();
    rename(&scratch, "home", "away");
    fs::remove_dir_all(scratch.path("away/one")).unwrap();
    let created = scratch.path("away").metadata().unwrap().created();
    // A renamed folder is known by its inode and its time of creation.
    let is_known = cfg!(unix) && created.is_ok_and(|time| time > std::time::UNIX_EPOCH);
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
