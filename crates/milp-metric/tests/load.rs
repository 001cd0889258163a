//! The loader: links, origins, reading again and cancelling.

#![cfg(feature = "load")]

mod loading;

use std::fs;
use std::sync::atomic::Ordering::Relaxed;

use loading::{Folder, Impatient, model};
use milp_metric::copies::Signature;
use milp_metric::normal::NormalForm;
use milp_metric::{Entry, Index, IndexError, Inputs, LoadError, Origin};

fn entries(inputs: Inputs) -> Vec<Entry> {
    let loaded = inputs.forms::<NormalForm>(&()).into_iter();
    loaded.map(|loaded| loaded.unwrap().entry).collect()
}

#[cfg(unix)]
#[test]
fn a_walk_finds_nothing_twice_through_links_within_it() {
    let folder = Folder::new();
    for name in ["d/v2/a.lp", "d/blob", "out/b.lp", "out/deep/c.lp", "e.lp"] {
        folder.write(name, model(1));
    }
    for (target, link) in [
        ("v2", "d/latest"),
        ("v2/a.lp", "d/best.lp"),
        ("blob", "d/blob.lp"),
        ("blob", "d/notes"),
        ("../out/deep", "d/w"),
        ("../out", "d/x"),
        ("../out", "d/y"),
        ("../e.lp", "d/e1.lp"),
        ("../e.lp", "d/e2.lp"),
        ("..", "d/v2/up"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let found = Inputs::new([folder.path("d")]);
    assert_eq!(
        Vec::from_iter(found.files().map(|file| folder.short(file))),
        [
            "d/blob.lp",
            "d/e1.lp",
            "d/e2.lp",
            "d/v2/a.lp",
            "d/w/c.lp",
            "d/x/b.lp"
        ]
    );

    let named = |name| entries(Inputs::new([folder.path(name)])).remove(0);
    let walked = entries(found);
    assert!(walked[3].is_at_path_of(&named("d/latest/a.lp")));
    assert!(walked[5].is_at_path_of(&named("d/x/b.lp")));
    assert!(walked[1].is_same_file(&walked[2]) && !walked[1].is_at_path_of(&walked[2]));
    assert!(!walked[3].is_at_path_of(&named("d/best.lp")));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_model_in_a_subfolder_is_left_out() {
    let folder = Folder::new();
    let file = folder.write("d/sub/a.lp", model(1));
    std::os::unix::fs::symlink("sub/a.lp", folder.path("d/link.lp")).unwrap();
    assert!(Inputs::new([folder.path("d")]).files().eq([&file]));
}

#[test]
fn an_entry_says_how_it_was_reached() {
    let folder = Folder::new();
    let (set, file) = (folder.path("set"), folder.write("set/a.lp", model(1)));
    let (path, list) = (
        folder.path("i.idx"),
        folder.write("list", file.to_str().unwrap()),
    );
    let refresh = |index: &mut Index| index.refresh(Inputs::new([&file]), None, &());
    Index::update(&path, &(), refresh).unwrap();
    let (listed, subset) = (
        format!("@{}", list.display()),
        format!("{}@{}", path.display(), list.display()),
    );
    let all = entries(Inputs::new([
        &file,
        &set,
        &path,
        &listed.into(),
        &subset.into(),
    ]));
    assert!(all.iter().all(|entry| entry.is_at_path_of(&all[0])));
    assert!(all.iter().map(Entry::origin).eq(&[
        Origin::Named,
        Origin::Folder(set.into()),
        Origin::Index(path.into()),
        Origin::Named,
        Origin::Named,
    ]));
}

#[test]
fn files_and_their_index_give_the_same_hashes_and_signatures() {
    let folder = Folder::new();
    let (path, file) = (folder.path("i.idx"), folder.write("a.lp", model(1)));
    let refresh = |index: &mut Index| index.refresh(Inputs::new([&file]), None, &());
    Index::update(&path, &(), refresh).unwrap();
    let model = milp_metric::io::read_path(&file).unwrap().model;
    let (digest, signature) = (Entry::of("", &model).digest, Some(Signature::of(&model)));
    for path in [&file, &path] {
        let alone = Inputs::new([path]).signatures(&()).remove(0).unwrap();
        assert_eq!((alone.entry.digest, &alone.value), (digest, &signature));
        let both = Inputs::new([path])
            .forms_with_signatures(&())
            .remove(0)
            .unwrap();
        assert_eq!(
            both.value,
            (NormalForm::of(&model).unwrap(), signature.clone())
        );
    }
}

#[test]
fn a_model_is_read_again_only_while_it_is_the_same() {
    let folder = Folder::new();
    let file = folder.write("a.lp", model(1));
    let hashed = entries(Inputs::new([&file]).with_content_hashes()).remove(0);
    let plain = entries(Inputs::new([&file])).remove(0);
    let read = Some(milp_metric::io::read_path(&file).unwrap().model);
    assert!(hashed.read_model() == read && plain.read_model() == read);
    folder.write("a.lp", model(1) + "\n");
    assert_eq!(hashed.read_model(), read);
    folder.write("a.lp", model(20));
    assert_eq!((hashed.read_model(), plain.read_model()), (None, None));
    fs::remove_file(file).unwrap();
    assert_eq!(hashed.read_model(), None);
}

#[test]
fn cancelling_is_one_error_and_stops_within_a_file() {
    let folder = Folder::new();
    let comments = format!("\\ {}\n", "-".repeat(1000)).repeat(20_000);
    let large = folder.write(
        "large.lp",
        model(1).replace("st\n", &format!("st\n{comments}")),
    );
    let (patient, impatient) = (Impatient::new(u64::MAX), Impatient::new(5));
    assert!(Inputs::new([&large]).forms::<NormalForm>(&patient)[0].is_ok());
    let take = |_: &_| -> Result<(), _> { panic!("the file was read to its end") };
    let outcomes = Inputs::new([&large]).read(take, &impatient);
    assert!(matches!(outcomes[..], [Err(LoadError::Cancelled)]));
    assert!(impatient.asked.load(Relaxed) < patient.asked.load(Relaxed));

    (0..5).for_each(|n| _ = folder.write(format!("set/{n}.lp"), model(n)));
    let (set, path) = ([folder.path("set")], folder.path("i.idx"));
    let outcomes = Inputs::new(&set).forms::<NormalForm>(&Impatient::new(10));
    assert!(matches!(outcomes[..], [Err(LoadError::Cancelled)]));
    for patience in (0..).step_by(3) {
        let progress = Impatient::new(patience);
        let refresh = |index: &mut Index| index.refresh(Inputs::new(&set), None, &progress);
        match Index::update(&path, &progress, refresh) {
            Ok(report) => return assert_eq!((report.added, report.errors.len()), (5, 0)),
            Err(error) => assert!(matches!(error, IndexError::Cancelled)),
        }
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    }
}

#[test]
fn only_a_header_is_skipped_in_a_list_and_only_a_csv_is_cut_at_commas() {
    let folder = Folder::new();
    let (mut index, path) = (Index::new(), folder.path("i.idx"));
    let model = milp_metric::io::read_bytes(model(1).as_bytes())
        .unwrap()
        .model;
    for name in ["a", "a,b", "file,1"] {
        index.insert(name, None, &model).unwrap();
    }
    index.save(&path).unwrap();
    for (lines, expected) in [
        ("file,class\na,b\n", "a"),
        ("a\na,b\n", "a a,b"),
        ("file,1\na,b\n", "file,1 a,b"),
        ("gone\nfile\na\n", "error:gone error:file a"),
    ] {
        let list = folder.write("list", lines);
        let subset = Inputs::new([format!("{}@{}", path.display(), list.display())]);
        let names = subset.signatures(&()).into_iter().map(|it| match it {
            Ok(loaded) => loaded.entry.name,
            Err(error) => format!("error:{}", error.input().unwrap()),
        });
        assert_eq!(Vec::from_iter(names).join(" "), expected);
    }
}
