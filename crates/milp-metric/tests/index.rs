//! The index, as a library.

#![cfg(feature = "index")]

mod loading;
mod support;

use std::sync::Barrier;
use std::{fs, thread};

use loading::Impatient;
use milp_metric::normal::{ExtendedForm, NormalForm, Sense};
use milp_metric::{
    Collection, Entry, Form, Index, IndexError, Metric, MetricKind, Progress, Search,
};
use proptest::prelude::*;
use support::{INF, Model, Row, model, seeded, weights};

fn knapsack(weight: f64) -> Model {
    let rows = vec![Row {
        lower: -INF,
        terms: vec![(0, weight), (1, 5.0)],
        upper: 7.0,
    }];
    Model {
        sense: Sense::Maximize,
        variables: vec![(3.0, (0.0, 1.0), true); 2],
        rows,
    }
}

fn index_of(entries: &[(&str, Option<&str>, f64)]) -> Index {
    let mut index = Index::new();
    for &(name, tag, weight) in entries {
        index.insert(name, tag, &knapsack(weight).stream()).unwrap();
    }
    index
}

fn assert_holds<F: Form + PartialEq + std::fmt::Debug>(
    index: &Index,
    models: &[Model],
    metric: Metric,
) {
    let forms: Vec<F> = models.iter().map(Model::form).collect();
    assert_eq!(index.forms::<F>().unwrap(), forms);
    assert_eq!(index.form::<F>(0).unwrap(), forms[0]);
    assert!(matches!(
        index.form::<F>(forms.len()),
        Err(IndexError::NoSuchEntry { .. })
    ));
    let search = Search::nearest(3);
    assert_eq!(
        index.nearest(&metric, &forms[0], &search).unwrap(),
        Collection::new(&forms).nearest(&metric, &forms[0], &search)
    );
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn an_index_that_is_partly_saved_answers_like_a_collection(
        models in proptest::collection::vec(model(), 20..40), saved in 1..20_usize, weights in weights(),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (path, metric, mut index) = (folder.path().join("i"), Metric::exact(weights), Index::new());
        for (place, model) in models.iter().enumerate() {
            if place == saved {
                index.save(&path).unwrap();
                index = Index::open(&path).unwrap();
                assert_holds::<NormalForm>(&index, &models[..saved], metric);
            }
            index.insert(&format!("{place:02}"), None, &model.stream()).unwrap();
        }
        index.save(&path).unwrap();
        for index in [index, Index::open(&path).unwrap()] {
            assert_holds::<NormalForm>(&index, &models, metric);
            assert_holds::<ExtendedForm>(&index, &models, metric);
        }
    }
}

#[test]
fn every_changed_byte_and_every_cut_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i");
    index_of(&[("a", Some("tag"), 2.0)]).save(&path).unwrap();
    let bytes = fs::read(&path).unwrap();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 0x40;
        fs::write(&path, changed).unwrap();
        match (place, Index::open(&path).unwrap_err()) {
            (0..8, IndexError::NotAnIndex { .. })
            | (8..12, IndexError::Newer { .. })
            | (12.., IndexError::Damaged { .. }) => {}
            wrong => panic!("{wrong:?}"),
        }
        fs::write(&path, &bytes[..place]).unwrap();
        assert!(matches!(
            Index::open(&path),
            Err(IndexError::NotAnIndex { .. } | IndexError::Damaged { .. })
        ));
    }
}

#[test]
fn saving_replaces_nothing_but_an_index() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "mine").unwrap();
    assert!(matches!(
        Index::new().save(&path),
        Err(IndexError::NotAnIndex { .. })
    ));
    assert_eq!(fs::read(&path).unwrap(), b"mine");
}

#[test]
fn a_merge_keeps_tags_and_is_all_or_nothing() {
    let mut index = index_of(&[("a", Some("ours"), 2.0), ("b", None, 2.0)]);
    let other = index_of(&[
        ("a", Some("theirs"), 2.0),
        ("b", Some("theirs"), 2.0),
        ("c", None, 1.0),
    ]);
    assert_eq!(index.merge(&other).unwrap(), 2);
    let tags: Vec<_> = index
        .entries()
        .unwrap()
        .iter()
        .map(|entry| entry.tag.as_deref())
        .collect();
    assert_eq!(tags, [Some("ours"), Some("theirs"), None]);

    let clash = index.merge(&index_of(&[("d", None, 2.0), ("c", None, 2.0)]));
    assert!(matches!(clash, Err(IndexError::Conflict { name }) if name == "c"));
    assert_eq!(index.find("d").unwrap(), None);
}

#[test]
fn a_name_is_replaced_only_after_it_is_removed() {
    let mut index = index_of(&[("a", None, 2.0), ("b", None, 2.0)]);
    assert!(matches!(
        index.insert("a", None, &knapsack(1.0).stream()),
        Err(IndexError::Conflict { .. })
    ));
    index.retain(|entry| entry.name != "a").unwrap();
    index.insert("a", None, &knapsack(1.0).stream()).unwrap();
    let found = index
        .nearest::<NormalForm>(
            &Metric::default(),
            &knapsack(1.0).form(),
            &Search::nearest(1),
        )
        .unwrap();
    assert_eq!(index.entry(found.nearest[0].index).unwrap().name, "a");
    assert_eq!(index.find("b").unwrap(), Some(0));
}

#[cfg(feature = "load")]
#[test]
fn a_refresh_keeps_entries_from_memory_whatever_their_names() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lp"), "min\n x\nst\n x >= 1\nend\n").unwrap();
    let mut index = index_of(&[(folder.path().join("memory.lp").to_str().unwrap(), None, 2.0)]);
    let refresh = index
        .refresh(milp_metric::Inputs::new([folder.path()]), None, &())
        .unwrap();
    assert_eq!((refresh.added, refresh.removed, index.len()), (1, 0, 2));
}

#[test]
fn updates_of_one_file_from_many_threads_are_all_kept_and_leave_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, all_read) = (folder.path().join("n".repeat(250)), Barrier::new(8));
    thread::scope(|scope| {
        for name in 0..8 {
            let (path, mut all_read) = (&path, Some(&all_read));
            let insert = move |index: &mut Index| {
                all_read.take().map(Barrier::wait);
                index.insert(&name.to_string(), None, &knapsack(2.0).stream())
            };
            scope.spawn(move || Index::update(path, &(), insert).unwrap());
        }
    });
    assert_eq!(Index::open(&path).unwrap().len(), 8);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn waiting_for_the_lock_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i");
    let insert = |name, progress: &dyn Progress| {
        Index::update(&path, progress, |index| {
            index.insert(name, None, &knapsack(2.0).stream())
        })
    };
    let mut runs = 0;
    Index::update(&path, &(), |index| {
        runs += 1;
        // Another update is saved during the first run, so a second run follows, under the lock.
        match runs {
            1 => insert("first", &())?,
            _ => assert!(matches!(
                insert("waiting", &Impatient::new(20)),
                Err(IndexError::Cancelled)
            )),
        }
        index.insert("second", None, &knapsack(2.0).stream())
    })
    .unwrap();
    let index = Index::open(&path).unwrap();
    let names = index.entries().unwrap().iter().map(|entry| &entry.name);
    assert!(runs == 2 && names.eq(["first", "second"]));
}

#[test]
fn a_large_section_that_is_opened_lazily_is_checked_before_it_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i");
    let tag = "t".repeat(2 << 20);
    index_of(&[("a", Some(&tag), 2.0)]).save(&path).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes[1 << 20] = b'u';
    fs::write(&path, bytes).unwrap();
    let index = Index::open_lazily(&path).unwrap();
    assert!(index.form::<NormalForm>(0).is_ok());
    assert!(matches!(index.entry(0), Err(IndexError::Damaged { .. })));
    assert!(Index::open(&path).is_err());
}

#[test]
fn a_form_that_one_entry_lacks_is_an_error_and_never_a_smaller_answer() {
    let (mut index, model) = (index_of(&[("a", None, 2.0)]), knapsack(1.0).stream());
    let paper = [MetricKind::Paper.form(&model).unwrap()];
    index.insert_any(Entry::of("b", &model), &paper).unwrap();
    assert_eq!(index.forms::<NormalForm>().unwrap().len(), 2);
    let (query, search) = (ExtendedForm::of(&model), Search::nearest(1));
    for error in [
        index.forms::<ExtendedForm>().unwrap_err(),
        index.form::<ExtendedForm>(1).unwrap_err(),
        (index.nearest(&Metric::default(), &query, &search)).unwrap_err(),
    ] {
        let message = error.to_string();
        assert!(message.starts_with("b: ") && message.contains("refresh"));
    }
    index.insert("b", None, &model).unwrap();
    assert_eq!(index.form::<ExtendedForm>(1).unwrap(), query);
}

/// Each entry's name and tag.
fn tags(index: &Index) -> Vec<(&str, Option<&str>)> {
    let entries = index.entries().unwrap().iter();
    entries.map(|it| (&*it.name, it.tag.as_deref())).collect()
}

#[test]
fn sections_larger_than_the_read_buffers_come_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i");
    let texts = ["a", "b", "c"].map(|name| (name, name.repeat(200_000)));
    let entries = texts
        .each_ref()
        .map(|(name, tag)| (*name, Some(&**tag), 2.0));
    let index = index_of(&entries);
    index.save(&path).unwrap();
    assert!(tags(&Index::open(&path).unwrap()) == tags(&index));
}

#[test]
fn a_copy_in_memory_has_the_entries_and_forms_that_were_inserted() {
    let (mut index, model) = (index_of(&[("a", Some("tag"), 2.0)]), knapsack(1.0));
    let (entry, paper, extended) = (Entry::of("b", &model.stream()), model.form(), model.form());
    index.insert_forms(entry, &paper, &extended).unwrap();
    let copy = index.to_memory().unwrap();
    assert_eq!(tags(&copy), [("a", Some("tag")), ("b", None)]);
    assert_eq!(copy.form::<NormalForm>(1).unwrap(), paper);
    assert_eq!(copy.form::<ExtendedForm>(1).unwrap(), extended);
}

#[test]
fn an_absorbed_index_is_saved_and_its_tags_win() {
    let folder = tempfile::tempdir().unwrap();
    let (first, path) = (folder.path().join("first"), folder.path().join("i"));
    let ours = index_of(&[("a", Some("ours"), 2.0), ("b", Some("ours"), 2.0)]);
    ours.save(&first).unwrap();
    Index::update(&path, &(), |index| index.absorb(Index::open(&first)?)).unwrap();
    let mut index = Index::open(&path).unwrap();
    let theirs = [
        ("a", Some("theirs"), 2.0),
        ("b", None, 2.0),
        ("c", None, 1.0),
    ];
    index.absorb(index_of(&theirs)).unwrap();
    assert_eq!(
        tags(&index),
        [("a", Some("theirs")), ("b", Some("ours")), ("c", None)]
    );
    assert!(!index.is_empty() && Index::new().is_empty());
}

#[test]
fn an_update_starts_from_an_empty_file_and_runs_once_if_it_is_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut runs) = (folder.path().join("i"), 0);
    fs::write(&path, "").unwrap();
    for name in ["a", "b"] {
        let insert = |index: &mut Index| {
            runs += 1;
            index.insert(name, None, &knapsack(2.0).stream())
        };
        Index::update(&path, &(), insert).unwrap();
    }
    assert_eq!((runs, Index::open(&path).unwrap().len()), (2, 2));
}

/// The link may lead to an index on a disk that is not mounted.
#[cfg(unix)]
#[test]
fn saving_does_not_replace_a_broken_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i");
    std::os::unix::fs::symlink("away/i", &path).unwrap();
    let saved = Index::new().save(&path);
    assert!(matches!(saved, Err(IndexError::Io { .. })) && path.is_symlink());
}

#[test]
fn an_update_in_a_folder_that_is_not_there_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let insert = |index: &mut Index| index.insert("a", None, &knapsack(2.0).stream());
    let updated = Index::update(folder.path().join("gone/i"), &(), insert);
    assert!(matches!(updated, Err(IndexError::Io { .. })));
}
