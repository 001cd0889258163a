//! What a refresh reports, and how it follows files and tags.

#![cfg(feature = "load")]

mod loading;

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, UNIX_EPOCH};

use loading::{Folder, Impatient, model};
use milp_metric::{Entry, Index, Inputs, Refresh, Refresher};

/// Refreshes the saved `index` from one path. Both are in `folder`.
fn refresh(folder: &Folder, index: &str, input: &str, tag: Option<&str>) -> Refresh {
    let refresh = |index: &mut Index| index.refresh(Inputs::new([folder.path(input)]), tag, &());
    Index::update(folder.path(index), &(), refresh).unwrap()
}

fn entries(folder: &Folder, index: &str) -> Vec<Entry> {
    let index = Index::open(folder.path(index)).unwrap();
    index.entries().unwrap().to_vec()
}

/// Each entry of `i.idx` as `name=tag`.
fn tags(folder: &Folder) -> Vec<String> {
    let line = |it: Entry| format!("{}={}", folder.short(it.name), it.tag.unwrap_or_default());
    entries(folder, "i.idx").into_iter().map(line).collect()
}

/// Where `index` takes its entries' files to be, from `folder` on.
fn files(folder: &Folder, index: &str) -> Vec<String> {
    let root = folder.path("").canonicalize().unwrap();
    let inner = |it: &Entry| folder.path(it.file().unwrap().strip_prefix(&root).unwrap());
    let entries = entries(folder, index);
    entries.iter().map(|it| folder.short(inner(it))).collect()
}

/// Writes a model, and gives its entry.
fn written(folder: &Folder, name: &str, text: String) -> Entry {
    let mut loaded = Inputs::new([folder.write(name, text)]).signatures(&());
    loaded.remove(0).unwrap().entry
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::create_dir_all(folder.path(to).parent().unwrap()).unwrap();
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

#[test]
fn a_refresh_reports_its_errors_and_warnings_by_file() {
    let folder = Folder::new();
    folder.write("set/a.lp", model(1));
    folder.write("set/broken.lp", "max\n x +\nst\n <=");
    let two_objectives = "NAME\nROWS\n N a\n N b\n L c\nCOLUMNS\n x a 1 c 1\nENDATA\n";
    folder.write("set/doubtful.mps", two_objectives);
    let report = refresh(&folder, "i.idx", "set", None);
    let failed = report.errors.iter().map(|it| it.input().unwrap());
    assert!(failed.map(|it| folder.short(it)).eq(["set/broken.lp"]));
    let warned = report.warnings.iter().map(|(name, _)| folder.short(name));
    assert!(warned.eq(["set/doubtful.mps"]));
    assert!(report.added == 2 && report.refusals.is_empty());
}

#[test]
fn each_kind_of_change_is_counted_and_saved() {
    let folder = Folder::new();
    let counts = |index, input| {
        let report = refresh(&folder, index, input, None);
        let counts = [report.added, report.updated, report.removed, report.merged];
        assert_eq!(report.changed(), counts != [0; 4]);
        counts
    };
    let file = folder.write("set/a.lp", model(1));
    assert_eq!(counts("i.idx", "set"), [1, 0, 0, 0]);
    assert_eq!(counts("i.idx", "set"), [0, 0, 0, 0]);
    folder.write("set/a.lp", model(1) + "\n");
    assert_eq!(counts("i.idx", "set"), [0, 1, 0, 0]);

    // An entry that was merged is dropped only once this index has seen its file.
    assert_eq!(counts("all.idx", "i.idx"), [0, 0, 0, 1]);
    assert_eq!(counts("all.idx", "set"), [0, 1, 0, 0]);
    fs::remove_file(file).unwrap();
    assert_eq!(counts("all.idx", "set"), [0, 0, 1, 0]);
}

/// This happens when another program replaces the index during an update.
#[test]
fn a_file_that_was_skipped_is_read_if_the_next_index_lacks_it() {
    let folder = Folder::new();
    let file = folder.write("a.lp", model(1));
    refresh(&folder, "i.idx", "a.lp", None);
    let (mut first, mut second) = (Index::open(folder.path("i.idx")).unwrap(), Index::new());
    let (mut refresher, read) = (
        Refresher::new(Inputs::new([file])),
        Impatient::new(u64::MAX),
    );
    assert_eq!(refresher.apply(&mut first, &read).unwrap().unchanged, 1);
    assert_eq!(read.steps.load(Relaxed), 0);
    assert_eq!(refresher.apply(&mut second, &read).unwrap().added, 1);
    assert_eq!(second.entries().unwrap(), first.entries().unwrap());
}

#[test]
fn a_tag_that_is_passed_on_replaces_no_other() {
    let folder = Folder::new();
    for (name, tag) in [("set/a.lp", "A"), ("set/b.lp", "B")] {
        folder.write(name, model(1));
        refresh(&folder, "i.idx", name, Some(tag));
    }
    fs::remove_file(folder.path("set/a.lp")).unwrap();
    refresh(&folder, "i.idx", "set", None);
    assert_eq!(tags(&folder), ["set/b.lp=B"]);
    rename(&folder, "set/b.lp", "set/c.lp");
    refresh(&folder, "i.idx", "set", Some("given"));
    assert_eq!(tags(&folder), ["set/c.lp=given"]);
}

#[cfg(unix)]
#[test]
fn the_entry_of_a_link_is_dropped_if_that_loses_no_tag() {
    for (of_link, given, expected) in [
        (None, None, "set/a.lp=A"),
        (Some("A"), None, "set/a.lp=A"),
        (Some("B"), Some("given"), "set/a.lp=given"),
    ] {
        let folder = Folder::new();
        folder.write("set/a.lp", model(1));
        refresh(&folder, "i.idx", "set/a.lp", Some("A"));
        std::os::unix::fs::symlink("a.lp", folder.path("set/link.lp")).unwrap();
        assert_eq!(refresh(&folder, "i.idx", "set/link.lp", of_link).added, 1);
        refresh(&folder, "i.idx", "set", given);
        assert_eq!(tags(&folder), [expected]);
    }
}

#[test]
fn one_file_found_at_a_new_place_leads_to_the_folders_that_went_with_it() {
    let folder = Folder::new();
    let names = ["one/a", "three/b", "two/c", "two/deep/d"];
    for (capacity, name) in names.iter().enumerate() {
        folder.write(format!("home/{name}.lp"), model(capacity));
    }
    refresh(&folder, "home/i.idx", "home", None);
    rename(&folder, "home/i.idx", "away/i.idx");
    rename(&folder, "home/three", "elsewhere");
    fs::remove_dir_all(folder.path("home/two/deep")).unwrap();
    rename(&folder, "home", "new");
    assert_eq!(refresh(&folder, "away/i.idx", "new/one", None).unchanged, 1);

    let mut found = files(&folder, "away/i.idx");
    found.sort();
    assert_eq!(
        found,
        [
            "away/three/b.lp",
            "new/one/a.lp",
            "new/two/c.lp",
            "new/two/deep/d.lp"
        ]
    );
    // Only `d.lp` is known to be gone.
    let mut index = Index::open(folder.path("away/i.idx")).unwrap();
    assert_eq!(index.prune().unwrap(), 1);
}

#[test]
fn a_folder_came_along_with_the_index_if_it_is_only_at_the_new_place() {
    let folder = Folder::new();
    folder.write("home/came/a.lp", model(1));
    folder.write("home/stayed/b.lp", model(2));
    refresh(&folder, "home/i.idx", "home", None);
    rename(&folder, "home/i.idx", "home/new/i.idx");
    fs::remove_dir_all(folder.path("home/came")).unwrap();
    for name in ["home/new/came", "home/new/stayed"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    let index = Index::open(folder.path("home/new/i.idx")).unwrap();
    index.save(folder.path("home/new/saved.idx")).unwrap();
    drop(index);
    let report = refresh(&folder, "home/new/i.idx", "home/stayed", None);
    assert!(report.unchanged == 1 && report.changed());
    for index in ["home/new/saved.idx", "home/new/i.idx"] {
        assert_eq!(
            files(&folder, index),
            ["home/new/came/a.lp", "home/stayed/b.lp"]
        );
    }
}

#[test]
fn an_index_that_has_moved_alone_knows_its_file_even_after_an_edit() {
    let folder = Folder::new();
    folder.write("home/set/a.lp", model(1));
    refresh(&folder, "home/i.idx", "home/set", None);
    rename(&folder, "home/i.idx", "away/i.idx");
    let stored = entries(&folder, "away/i.idx").remove(0);
    assert_eq!(stored.former_ending(), Some(Path::new("set/a.lp")));
    let edited = written(&folder, "home/set/a.lp", model(20));
    assert!(stored.is_same_file(&edited) && edited.is_same_file(&stored));
    folder.write("away/set/a.lp", model(1));
    assert!(!stored.is_same_file(&edited) && !edited.is_same_file(&stored));
}

#[test]
fn a_file_under_an_entrys_name_is_its_own_only_once_the_original_is_gone() {
    let folder = Folder::new();
    let file = folder.write("home/a.lp", model(1));
    // The copy below must get another stamp, however coarse the clock is.
    let long_ago = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let file = fs::File::options().write(true).open(file);
    file.and_then(|file| file.set_modified(long_ago)).unwrap();
    refresh(&folder, "home/i.idx", "home", None);
    rename(&folder, "home", "away");
    refresh(&folder, "away/i.idx", "away", None);
    let stored = entries(&folder, "away/i.idx").remove(0);
    let copy = written(&folder, "home/a.lp", model(1));
    assert!(!stored.is_at_path_of(&copy) && !stored.is_same_file(&copy));
    fs::remove_file(folder.path("away/a.lp")).unwrap();
    assert!(stored.is_at_path_of(&copy) && copy.is_at_path_of(&stored));
}

/// Only Linux allows any bytes in a file's name.
#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf_8_is_stored_exactly() {
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"set/a\xff.lp");
    let folder = Folder::new();
    let file = folder.write(name, model(1)).canonicalize().unwrap();
    refresh(&folder, "i.idx", "set", None);
    assert_eq!(entries(&folder, "i.idx")[0].file(), Some(&*file));
}
