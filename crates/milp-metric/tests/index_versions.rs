//! Index files from earlier and later releases. The fixtures are promises: never write them again.

#![cfg(feature = "load")]

mod loading;

use std::fs;
use std::path::Path;

use loading::{Folder, model};
use milp_metric::copies::Signature;
use milp_metric::normal::{ExtendedForm, Formulation, InvariantForm, NormalForm};
use milp_metric::{Form, Index, IndexError, Inputs, Metric, MetricKind, Refresh, Search};
use xxhash_rust::xxh3::xxh3_128;

const V1: &[u8] = include_bytes!("fixtures/v1.idx");
const KNAPSACK: &[u8] = include_bytes!("fixtures/knapsack.lp");
const LOT_SIZING: &[u8] = include_bytes!("fixtures/lot-sizing.lp");

/// The distance between the two entries, by a search.
fn distance<F: Form>(index: &Index) -> Result<f64, IndexError> {
    let query = index.form::<F>(0)?;
    let found = index.nearest(&Metric::default(), &query, &Search::nearest(2))?;
    Ok(found.nearest[1].distance)
}

fn assert_is_whole(index: &Index) {
    let expected = [
        ("-", None, KNAPSACK),
        ("lot-sizing.lp", Some("gap=0.01"), LOT_SIZING),
    ];
    assert_eq!(index.len(), expected.len());
    for (place, (name, tag, text)) in expected.into_iter().enumerate() {
        let model = milp_metric::io::read_bytes(text).unwrap().model;
        let entry = index.entry(place).unwrap();
        assert_eq!((entry.name.as_str(), entry.tag.as_deref()), (name, tag));
        assert_eq!(
            (entry.size, entry.content),
            (model.size(), model.content_hash())
        );
        let (paper, extended) = (NormalForm::of(&model).unwrap(), ExtendedForm::of(&model));
        assert_eq!(index.form::<NormalForm>(place).unwrap(), paper);
        assert_eq!(index.form::<ExtendedForm>(place).unwrap(), extended);
    }
    assert_eq!(distance::<NormalForm>(index).unwrap(), 2.4);
    assert_eq!(distance::<ExtendedForm>(index).unwrap(), 10.072182686372837);
}

fn refresh(path: &Path, inputs: &Path) -> Refresh {
    let refresh = |index: &mut Index| index.refresh(Inputs::new([inputs]), None, &());
    Index::update(path, &(), refresh).unwrap()
}

#[test]
fn version_1_opens_whole_without_its_files_and_survives_a_rewrite() {
    let folder = Folder::new();
    let path = folder.write("v1.idx", V1);
    for _ in 0..2 {
        let index = Index::open(&path).unwrap();
        assert_is_whole(&index);
        assert_eq!(index.entry(1).unwrap().digest, None);
        let loaded = Inputs::new([&path]).forms_with_signatures::<NormalForm>(&());
        let signatures = loaded.into_iter().map(|loaded| loaded.unwrap().value.1);
        assert!(signatures.eq([None, None]));
        index.save(&path).unwrap();
    }
}

#[test]
fn a_refresh_completes_an_entry_of_version_1_once() {
    let folder = Folder::new();
    let (path, file) = (
        folder.write("v1.idx", V1),
        folder.write("lot-sizing.lp", LOT_SIZING),
    );
    fs::write(&path, v1_with_stamp_of(&file)).unwrap();
    assert_eq!(refresh(&path, &file).updated, 1);
    assert_eq!(refresh(&path, &file).unchanged, 1);
    let index = Index::open(&path).unwrap();
    assert_is_whole(&index);
    assert!(index.entry(1).unwrap().read_model().is_some());
    assert!(index.entry(1).unwrap().digest.is_some() && index.signatures().unwrap()[1].is_some());
}

#[test]
fn version_1_keeps_a_tag_when_it_has_moved_alone_or_its_file_was_renamed() {
    let folder = Folder::new();
    let file = folder.write("set/lot-sizing.lp", LOT_SIZING);
    let path = folder.write("away/v1.idx", v1_with_stamp_of(&file));
    assert_eq!(refresh(&path, &folder.path("set")).added, 0);

    // With another stamp, only the content hash and the file's name are left to go by.
    let copied = folder.write("copied/v1.idx", V1);
    assert_eq!(refresh(&copied, &folder.path("set")).added, 1);
    for path in [path, copied] {
        let index = Index::open(path).unwrap();
        let mut entries = index.entries().unwrap().iter();
        let entry = entries.find(|entry| Path::new(&entry.name) == file);
        assert_eq!(entry.unwrap().tag.as_deref(), Some("gap=0.01"));
    }

    let path = folder.write("other/v1.idx", V1);
    let report = refresh(&path, &folder.write("other/renamed.lp", LOT_SIZING));
    assert!(report.ambiguous_tags[0].to_string().contains("gap=0.01"));
}

#[test]
fn version_1_is_not_pruned_while_none_of_its_files_is_found() {
    let folder = Folder::new();
    let path = folder.write("v1.idx", V1);
    for _ in 0..2 {
        let mut index = Index::open(&path).unwrap();
        assert_eq!(index.prune().unwrap(), 0);
        index.save(&path).unwrap();
    }
}

#[test]
fn a_path_of_version_1_leads_up_from_the_index() {
    let folder = Folder::new();
    let file = folder.write("set/a.lp", LOT_SIZING);
    let path = folder.write("x/y/v1.idx", v1_with("a.lp", "../../set/a.lp", &file));
    let entry = Index::open(path).unwrap().entry(1).unwrap();
    assert_eq!(entry.file(), Some(&*file.canonicalize().unwrap()));
}

#[test]
fn a_hard_link_does_not_take_the_entry_of_a_file_that_is_still_there() {
    let folder = Folder::new();
    let (file, link) = (
        folder.write("lot-sizing.lp", LOT_SIZING),
        folder.path("set/lot-sizing.lp"),
    );
    fs::create_dir(folder.path("set")).unwrap();
    fs::hard_link(&file, &link).unwrap();
    let path = folder.write("v1.idx", v1_with_stamp_of(&file));
    assert_eq!(refresh(&path, &link).added, 1);
    assert_eq!(Index::open(path).unwrap().len(), 3);
}

#[test]
fn a_name_of_version_1_passes_only_to_a_file_with_exactly_its_model() {
    let text = str::from_utf8(LOT_SIZING).unwrap();
    let mut rows: Vec<_> = text.lines().collect();
    // Two rows in another order give the same content hash, and another digest.
    rows.swap(7, 8);
    for (text, is_same) in [(text.to_owned() + "\n", true), (rows.join("\n"), false)] {
        let folder = Folder::new();
        let (old, new) = (
            folder.write("old.lp", LOT_SIZING),
            folder.write("new.lp", text),
        );
        let path = folder.write("v1.idx", v1_with(&Inputs::name_of(&new), "old.lp", &old));
        let mut index = Index::open(path).unwrap();
        match index.refresh(Inputs::new([new]), None, &()) {
            Ok(report) => assert!(is_same && report.updated == 1),
            Err(error) => assert!(!is_same && matches!(error, IndexError::Conflict { .. })),
        }
    }
}

#[test]
fn of_two_readings_of_one_file_a_merge_keeps_the_newer_and_the_tag() {
    let folder = Folder::new();
    let (file, new) = (folder.write("a.lp", KNAPSACK), folder.path("new.idx"));
    refresh(&new, &file);
    // This entry says that the first reader made the lot-sizing model of that same file.
    let name = Inputs::name_of(&file);
    let old = folder.write("old.idx", v1_with(&name, "a.lp", &file));
    let merged = |ours: &Path, theirs: &Path| {
        let mut index = Index::open(ours)?;
        let changed = index.merge(&Index::open(theirs)?)?;
        Ok::<_, IndexError>((index, changed))
    };
    let model = milp_metric::io::read_bytes(KNAPSACK).unwrap().model;
    for (ours, theirs) in [(&old, &new), (&new, &old)] {
        let (index, _) = merged(ours, theirs).unwrap();
        let place = index.find(&name).unwrap().unwrap();
        let (entry, form) = (index.entry(place).unwrap(), index.form(place).ok());
        assert_eq!(form, NormalForm::of(&model).ok());
        assert_eq!(
            (entry.digest, entry.tag.as_deref()),
            (model.digest(), Some("gap=0.01"))
        );
    }
    assert_eq!(merged(&new, &new).unwrap().1, 0);

    folder.write("a.lp", [KNAPSACK, b"\n"].concat());
    refresh(&new, &file);
    assert!(matches!(
        merged(&old, &new),
        Err(IndexError::Conflict { .. })
    ));
}

/// The fixture, as if its last entry had been read from `file`.
fn v1_with_stamp_of(file: &Path) -> Vec<u8> {
    v1_with("lot-sizing.lp", "lot-sizing.lp", file)
}

/// As [`v1_with_stamp_of`], with another name and another path from the index's folder.
fn v1_with(name: &str, path: &str, file: &Path) -> Vec<u8> {
    let metadata = file.metadata().unwrap();
    let modified = metadata
        .modified()
        .unwrap()
        .duration_since(std::time::UNIX_EPOCH);
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ctime() * 1_000_000_000 + metadata.ctime_nsec()) as u64
    };
    #[cfg(not(unix))]
    let changed = 0_u64;
    let stamp = (
        metadata.len(),
        modified.unwrap().as_nanos() as u64,
        changed,
        true,
    );
    // The last record starts with its name, and ends with its path and 21 bytes of stamp and flag.
    // Then come 11 offsets and the checksum.
    let table = V1.len() - 16 - 11 * 8;
    let record = u64::from_le_bytes(*V1[table + 9 * 8..].first_chunk().unwrap()) as usize;
    let old_text = postcard::to_stdvec("lot-sizing.lp").unwrap().len();
    let mut bytes = [
        &V1[..record],
        &postcard::to_stdvec(name).unwrap(),
        &V1[record + old_text..table - 21 - old_text],
        &postcard::to_stdvec(&(path, stamp)).unwrap(),
    ]
    .concat();
    let end = bytes.len() as u64;
    bytes.extend(&V1[table..table + 10 * 8]);
    bytes.extend(end.to_le_bytes());
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    bytes
}

/// Replaces `from` by `to`, which is as long, in the directory of a file of version 2.
fn edit_directory(path: &Path, from: &[u8], to: &[u8]) {
    let mut bytes = fs::read(path).unwrap();
    let end = bytes.len() - 16;
    let start = u64::from_le_bytes(*bytes[..end].last_chunk().unwrap()) as usize;
    let at = start
        + bytes[start..]
            .windows(from.len())
            .position(|it| it == from)
            .unwrap();
    bytes[at..at + to.len()].copy_from_slice(to);
    let checksum = xxh3_128(&[&bytes[..20], &bytes[start..end]].concat());
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    fs::write(path, bytes).unwrap();
}

#[test]
fn an_unknown_section_survives_until_its_model_changes() {
    let folder = Folder::new();
    let (path, set) = (folder.path("i.idx"), folder.path("set"));
    folder.write("set/a.lp", model(1));
    folder.write("set/b.lp", model(2));
    refresh(&path, &set);
    let before = Index::open(&path).unwrap().signatures().unwrap();
    edit_directory(&path, b"copies", b"future");
    folder.write("set/b.lp", model(30));
    assert_eq!(refresh(&path, &set).updated, 2);

    let merged = folder.path("merged.idx");
    refresh(&merged, &path);
    edit_directory(&merged, b"copies", b"hidden");
    edit_directory(&merged, b"future", b"copies");
    let after = Index::open(&merged).unwrap().signatures().unwrap();
    assert!(before[0].is_some() && after == [before[0].clone(), None]);
}

#[test]
fn a_form_from_an_older_rule_is_never_used_and_a_refresh_replaces_it() {
    let folder = Folder::new();
    let (path, file) = (folder.path("i.idx"), folder.write("a.lp", model(1)));
    refresh(&path, &file);
    let whole = fs::read(&path).unwrap();
    edit_directory(&path, b"paper\x04form\x01", b"paper\x04form\x00");
    edit_directory(&path, b"paper\x07summary\x01", b"paper\x07summary\x00");
    let index = Index::open(&path).unwrap();
    assert!(matches!(
        index.check_forms(MetricKind::Paper),
        Err(IndexError::Missing { .. })
    ));
    assert!(index.check_forms(MetricKind::Extended).is_ok());
    assert!(matches!(
        &Inputs::new([&path]).forms::<NormalForm>(&())[..],
        [Err(_)]
    ));
    assert_eq!(refresh(&path, &file).updated, 1);
    assert_eq!(fs::read(&path).unwrap(), whole);
}

/// The fixture was made in a folder that held the two models:
///
/// ```sh
/// milpdist index - -o v2.idx < knapsack.lp
/// milpdist index lot-sizing.lp -o v2.idx --tag gap=0.01
/// ```
///
/// Should a rule's revision rise, its section of the fixture must be `Missing` instead.
#[test]
fn version_2_opens_whole_without_its_files() {
    let folder = Folder::new();
    let index = Index::open(folder.write("v2.idx", include_bytes!("fixtures/v2.idx"))).unwrap();
    assert_is_whole(&index);
    assert_eq!(
        distance::<InvariantForm>(&index).unwrap(),
        17.057120337178848
    );
    for (place, text) in [KNAPSACK, LOT_SIZING].into_iter().enumerate() {
        let model = milp_metric::io::read_bytes(text).unwrap().model;
        assert_eq!(index.entry(place).unwrap().digest, model.digest());
        let signature = Some(Signature::of(&model));
        assert_eq!(index.signatures().unwrap()[place], signature);
    }
}

#[test]
fn version_1_says_to_refresh_for_a_later_metric() {
    let folder = Folder::new();
    let index = Index::open(folder.write("v1.idx", V1)).unwrap();
    let error = distance::<InvariantForm>(&index).unwrap_err();
    assert!(error.to_string().contains("refresh the index"));
}
