//! The index, as a library.

#![cfg(feature = "index")]

mod support;

use std::fs;

use milp_metric::normal::{ExtendedForm, NormalForm, Sense};
use milp_metric::{Collection, Form, Index, IndexError, Metric, Search};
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

/// The fixture is a promise: never write it again.
#[cfg(feature = "load")]
#[test]
fn a_version_1_file_opens_whole() {
    use milp_metric::Entry;
    use milp_metric::normal::Formulation;

    let folder = tempfile::tempdir().unwrap();
    let (path, stored) = (
        folder.path().join("v1.idx"),
        include_bytes!("fixtures/v1.idx"),
    );
    fs::write(&path, stored).unwrap();
    let mut index = Index::open(&path).unwrap();
    let expected: [(_, _, &[u8]); 2] = [
        ("-", None, include_bytes!("fixtures/knapsack.lp")),
        (
            "lot-sizing.lp",
            Some("gap=0.01"),
            include_bytes!("fixtures/lot-sizing.lp"),
        ),
    ];
    assert_eq!(index.len(), expected.len());
    for (place, (name, tag, text)) in expected.into_iter().enumerate() {
        let (model, entry) = (
            milp_metric::io::read_bytes(text).unwrap().model,
            index.entry(place).unwrap(),
        );
        assert_eq!((entry.name.as_str(), entry.tag.as_deref()), (name, tag));
        assert_eq!(
            (entry.size, entry.content),
            (model.size(), model.content_hash())
        );
        let (paper, extended) = (NormalForm::of(&model).unwrap(), ExtendedForm::of(&model));
        assert_eq!(index.form::<NormalForm>(place).unwrap(), paper);
        assert_eq!(index.form::<ExtendedForm>(place).unwrap(), extended);
        // With no content hash to go by, this is a conflict unless the forms are equal too.
        index
            .insert_forms(Entry::new(name, entry.size), &paper, &extended)
            .unwrap();
    }
    index.save(&path).unwrap();
    assert_eq!(
        Index::open(&path).unwrap().entries().unwrap(),
        index.entries().unwrap()
    );
}
