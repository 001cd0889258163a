//! Archives, as the loader and the index see them.

#![cfg(feature = "load")]

mod loading;

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use loading::{Folder, Impatient, model};
use milp_metric::{Index, Inputs, LoadError, Origin, Refresh};
use tar::{EntryType, Header};
use zip::write::SimpleFileOptions;

const NAMES: [&str; 3] = ["x.zip", "x.tar", "x.tgz"];

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Members are given by their paths and their models' capacities.
fn tar(members: &[(&str, usize)]) -> tar::Builder<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for &(path, capacity) in members {
        let (mut header, text) = (Header::new_gnu(), model(capacity));
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    tar
}

fn archive(name: &str, members: &[(&str, usize)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    match name {
        "x.tar" => tar(members).into_inner().unwrap(),
        "x.tgz" => gzip(&archive("x.tar", members)),
        _ => {
            for &(path, capacity) in members {
                zip.start_file(path, stored).unwrap();
                zip.write_all(model(capacity).as_bytes()).unwrap();
            }
            zip.finish().unwrap().into_inner()
        }
    }
}

/// The name and the capacity of each instance.
fn read(folder: &Folder, paths: &[PathBuf]) -> Vec<(String, usize)> {
    let loaded = Inputs::new(paths).read(|model| Ok(model.row_upper()[0] as usize), &());
    let loaded = loaded.into_iter().map(Result::unwrap);
    loaded
        .map(|it| (folder.short(it.entry.name), it.value))
        .collect()
}

#[test]
fn an_archive_is_like_a_folder() {
    let members = [
        ("b.lp", 1),
        ("s/z.lp", 2),
        ("s/a.LP", 3),
        ("s/._z.lp", 4),
        ("bare", 5),
        ("s2/c.lp", 6),
    ];
    for name in NAMES {
        let folder = Folder::new();
        let path = folder.write(name, archive(name, &members));
        let expected = |members: &[(&str, usize)]| {
            Vec::from_iter(
                members
                    .iter()
                    .map(|&(inner, it)| (format!("{name}/{inner}"), it)),
            )
        };
        assert_eq!(
            read(&folder, std::slice::from_ref(&path)),
            expected(&[("b.lp", 1), ("s/a.LP", 3), ("s/z.lp", 2), ("s2/c.lp", 6)])
        );
        let parts = ["s/z.lp", "bare", "s", "s/z.lp"].map(|inner| path.join(inner));
        assert_eq!(
            read(&folder, &parts),
            expected(&[
                ("s/z.lp", 2),
                ("bare", 5),
                ("s/a.LP", 3),
                ("s/z.lp", 2),
                ("s/z.lp", 2)
            ])
        );

        let inputs = Inputs::new([path.join("s2"), path.join("b.lp"), path.join("no.lp")]);
        assert!(inputs.files().eq([path.join("s2/c.lp"), path.join("b.lp")]));
        assert!(inputs.errors().count() == 1 && inputs.opened().all(|file| file == path));
        let loaded = inputs.read(|model| Ok(model.clone()), &());
        let [Ok(found), Ok(named), Err(LoadError::Io { .. })] = &loaded[..] else {
            panic!("{loaded:?}");
        };
        assert_eq!(
            *found.entry.origin(),
            Origin::Archive(path.join("s2").into())
        );
        assert_eq!(*named.entry.origin(), Origin::Named);
        assert_eq!(found.entry.read_model().as_ref(), Some(&found.value));
    }
}

#[test]
fn a_tar_reads_as_it_would_unpack() {
    let mut builder = tar(&[("./a.lp", 1), ("b.lp", 2)]);
    for (kind, path) in [
        (EntryType::Link, "hard.lp"),
        (EntryType::Symlink, "soft.lp"),
    ] {
        let mut header = Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(0);
        builder.append_link(&mut header, path, "./a.lp").unwrap();
    }
    let first = builder.get_ref().clone();
    let appended = archive("x.tar", &[("b.lp", 3)]);
    let folder = Folder::new();
    for (name, bytes) in [
        ("x.tar", [&first[..], &appended].concat()),
        (
            "x.tgz",
            [gzip(&first), gzip(&appended), vec![0; 700]].concat(),
        ),
    ] {
        let found = read(&folder, &[folder.write(name, bytes)]);
        let expected =
            [("a", 1), ("b", 3), ("hard", 1)].map(|(inner, it)| (format!("{name}/{inner}.lp"), it));
        assert_eq!(found, expected);
    }
}

#[test]
fn a_cut_or_a_changed_digit_is_an_error() {
    for name in NAMES {
        let (folder, whole) = (Folder::new(), archive(name, &[("a.lp", 77), ("b.lp", 2)]));
        let fails = |bytes: &[u8]| {
            let outcomes = Inputs::new([folder.write(name, bytes)]).read(|_| Ok(()), &());
            outcomes[0]
                .as_ref()
                .is_err_and(|error| error.to_string().contains(name))
        };
        assert!(!fails(&whole));
        let last = if name == "x.tar" {
            2048
        } else {
            whole.len() - 1
        };
        for length in [0, 100, last / 2, last] {
            assert!(fails(&whole[..length]), "{name} cut at {length}");
        }
        // A plain tar has no checksum of its data.
        let mut changed = whole.clone();
        changed[whole.windows(5).position(|it| it == b"<= 77").unwrap() + 4] = b'8';
        assert_eq!(fails(&changed), name != "x.tar");
    }
}

#[test]
fn a_name_past_the_limits_is_refused() {
    for length in [5000, 3 << 20] {
        let (folder, name) = (Folder::new(), "n".repeat(length));
        let path = folder.write("x.tgz", archive("x.tgz", &[(&name, 1)]));
        let errors = Vec::from_iter(Inputs::new([path]).errors().map(ToString::to_string));
        assert!(errors[0].contains("more than the limit"), "{errors:?}");
    }
}

#[test]
fn a_compressed_tar_takes_one_pass_for_many_members_and_none_if_it_is_indexed() {
    let folder = Folder::new();
    let names: Vec<_> = (0..50).map(|n| format!("{n}.lp")).collect();
    let members: Vec<_> = names.iter().map(String::as_str).zip(0..).collect();
    let bytes = archive("x.tgz", &members);
    let path = folder.write("x.tgz", &bytes);
    let counter = Impatient::new(u64::MAX);
    let inputs = Inputs::new(names.iter().rev().map(|name| path.join(name)));
    assert_eq!(
        inputs.read(|_| Ok(()), &counter).iter().flatten().count(),
        50
    );
    assert_eq!(counter.steps.swap(0, Relaxed), bytes.len() as u64);

    let mut index = Index::new();
    for (inner, added, passes) in [("7.lp", 1, 1), ("", 49, 1), ("", 0, 0), ("7.lp", 0, 0)] {
        let report = index.refresh(Inputs::new([path.join(inner)]), None, &counter);
        assert_eq!(report.unwrap().added, added);
        assert_eq!(counter.steps.swap(0, Relaxed), passes * bytes.len() as u64);
    }
}

#[test]
fn members_refresh_and_prune_like_files() {
    for name in NAMES {
        let (folder, mut index) = (Folder::new(), Index::new());
        let mut refresh = |members: &[(&str, usize)], tag| {
            let path = folder.write(name, archive(name, members));
            let Refresh {
                added,
                updated,
                removed,
                unchanged,
                errors,
                ..
            } = index.refresh(Inputs::new([path]), tag, &()).unwrap();
            assert!(errors.is_empty());
            [added, updated, removed, unchanged]
        };
        assert_eq!(
            refresh(&[("a.lp", 1), ("b.lp", 2), ("c.lp", 3)], Some("t")),
            [3, 0, 0, 0]
        );
        let members = [("a.lp", 1), ("b.lp", 9), ("d.lp", 3), ("e.lp", 4)];
        assert_eq!(refresh(&members, None), [2, 1, 1, 1], "{name}");
        let tags = index.entries().unwrap().iter().map(|it| it.tag.as_deref());
        assert!(tags.eq([Some("t"), Some("t"), Some("t"), None]));

        assert_eq!(index.prune().unwrap(), 0);
        folder.write(name, "damaged");
        assert_eq!(index.prune().unwrap(), 0);
        let path = folder.write(name, archive(name, &members[1..]));
        assert_eq!(index.prune().unwrap(), 1);
        std::fs::remove_file(path).unwrap();
        assert_eq!(index.prune().unwrap(), 3);
    }
}

#[test]
fn a_member_with_no_digest_is_not_read_again_after_a_change_of_the_same_length() {
    let folder = Folder::new();
    let path = folder.write("x.zip", archive("x.zip", &[("a.lp", 1)]));
    let mut loaded = Inputs::new([path]).read(|model| Ok(model.clone()), &());
    let loaded = loaded.remove(0).unwrap();
    assert_eq!(loaded.entry.read_model(), Some(loaded.value));
    folder.write("x.zip", archive("x.zip", &[("a.lp", 2)]));
    assert_eq!(loaded.entry.read_model(), None);
}

#[test]
fn a_tar_that_was_only_repacked_is_saved_so_that_it_is_not_read_again() {
    let (folder, mut index) = (Folder::new(), Index::new());
    let mut refresh = |members| {
        let path = folder.write("x.tar", archive("x.tar", members));
        index.refresh(Inputs::new([path]), None, &()).unwrap()
    };
    refresh(&[("a.lp", 1)]);
    let report = refresh(&[("a.lp", 1), ("notes", 2)]);
    assert!(report.unchanged == 1 && report.changed());
}

#[test]
fn a_list_may_have_spaces_after_the_name_of_a_member() {
    let folder = Folder::new();
    let path = folder.write("x.zip", archive("x.zip", &[("a.lp", 1)]));
    let list = folder.write("list", format!("{}/a.lp \n", path.display()));
    let found = read(&folder, &[format!("@{}", list.display()).into()]);
    assert_eq!(found, [("x.zip/a.lp".to_owned(), 1)]);
}

#[test]
fn an_archive_with_no_models_or_a_member_past_the_limit_is_an_error() {
    let folder = Folder::new();
    let mut header = Header::new_gnu();
    header.set_path("a.lp").unwrap();
    header.set_size(milp_metric::io::Limits::default().text_bytes + 1);
    header.set_cksum();
    let paths = [
        folder.write("x.zip", archive("x.zip", &[("notes", 1)])),
        folder.write("x.tar", header.as_bytes()),
    ];
    let errors = Vec::from_iter(Inputs::new(&paths).into_errors());
    let [LoadError::NoModels { .. }, LoadError::Archive { cause, .. }] = &errors[..] else {
        panic!("{errors:?}");
    };
    assert!(cause.contains("GiB in one file"), "{cause}");
    assert!(Inputs::holds_files(&paths[0]) && Inputs::holds_files(&folder.path("")));
    assert!(!Inputs::holds_files(&folder.write("a.lp", model(1))));
}

#[test]
fn a_checksum_that_comes_long_after_the_last_member_is_still_checked() {
    let (folder, padding) = (Folder::new(), vec![0; 1 << 20]);
    let mut bytes = gzip(&[archive("x.tar", &[("a.lp", 77)]), padding].concat());
    let errors = |bytes: &[u8]| Inputs::new([folder.write("x.tgz", bytes)]).errors().count();
    assert_eq!(errors(&bytes), 0);
    let digit = bytes.windows(5).position(|it| it == b"<= 77").unwrap() + 4;
    bytes[digit] = b'8';
    assert_eq!(errors(&bytes), 1);
}

#[test]
fn a_member_that_is_not_named_like_a_model_is_found_in_a_tar_that_is_indexed() {
    let (folder, mut index) = (Folder::new(), Index::new());
    let path = folder.write("x.tgz", archive("x.tgz", &[("a.lp", 1), ("bare", 2)]));
    for path in [path.clone(), path.join("bare")] {
        let report = index.refresh(Inputs::new([path]), None, &()).unwrap();
        assert!(report.added == 1 && report.errors.is_empty());
    }
}
