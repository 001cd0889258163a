//! The figures of `docs/duplicates.md` for real instances. Run with `--nocapture` to see them.

mod copies_edits;
mod rewrite;

use std::path::{Path, PathBuf};

use copies_edits::Edit;
use milp_copies::{Finding, Instance, Relation, Scope, Signature, find};
use milp_io::Model;
use rayon::prelude::*;
use rewrite::{Rewriting, corpus_files, corpus_folder, rewrite};

fn read(path: &Path) -> Model {
    milp_io::read_path(path).unwrap().model
}

fn name(path: &Path) -> String {
    let name = path.file_name().unwrap().to_string_lossy();
    name.trim_end_matches(".mps.gz").to_owned()
}

/// The findings of `queries` among `targets`, whose positions count from the first target.
fn against(
    queries: &[Signature],
    targets: &[Signature],
    load: impl Fn(usize) -> Option<Model> + Sync,
) -> Vec<Option<Finding>> {
    let instances = Vec::from_iter(queries.iter().chain(targets).map(Instance::from));
    let found = find(&instances, Scope::Against(queries.len()), load, &()).unwrap();
    let shift = |it: Finding| Finding {
        other: it.other - queries.len(),
        ..it
    };
    found.findings.into_iter().map(|it| it.map(shift)).collect()
}

/// For each of the `ways` to write a model again, the share of both corpora that are copies.
fn shares_of_copies(
    ways: &[String],
    write: impl Fn(usize, &Path, &Model) -> Model + Sync,
) -> Vec<f64> {
    let files = [corpus_files("miplib"), corpus_files("striplib")].concat();
    let relations = |path: &PathBuf| {
        let model = read(path);
        let signature = [Signature::of(&model)];
        let of_way = |way| {
            let models = [&write(way, path, &model), &model];
            let copy = [Signature::of(models[0])];
            [false, true].map(|at_hand| {
                let load = |i: usize| at_hand.then(|| models[i].clone());
                against(&copy, &signature, load)[0].map(|it| it.relation)
            })
        };
        Vec::from_iter((0..ways.len()).map(of_way))
    };
    let results: Vec<_> = files.par_iter().map(relations).collect();
    println!(
        "of {}: copies; with no file at hand, copies and possible ones; not found",
        files.len()
    );
    let mut shares = Vec::new();
    for (way, title) in ways.iter().enumerate() {
        let count = |at_hand: usize, relation| {
            results
                .iter()
                .filter(|it| it[way][at_hand] == Some(relation))
                .count()
        };
        let missed = files
            .iter()
            .zip(&results)
            .filter(|(_, it)| it[way][1] != Some(Relation::Copy));
        let missed = Vec::from_iter(
            missed
                .take(12)
                .map(|(path, it)| format!("{} ({:?})", name(path), it[way][1])),
        );
        let copies = count(1, Relation::Copy);
        println!(
            "{title}: {copies}; {} and {}; {}",
            count(0, Relation::Copy),
            count(0, Relation::Possible),
            missed.join(", ")
        );
        shares.push(copies as f64 / files.len() as f64);
    }
    shares
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn rewritten_instances_are_copies() {
    let mut ways = Vec::from_iter(
        Rewriting::same_units()
            .into_iter()
            .filter(|&it| it != Rewriting::Shuffle)
            .map(|it| vec![it, Rewriting::Shuffle]),
    );
    ways.push(vec![
        Rewriting::ScaleRows,
        Rewriting::ScaleObjective,
        Rewriting::Round,
        Rewriting::Shuffle,
    ]);
    ways.push(Rewriting::same_units());
    let titles = Vec::from_iter(ways.iter().map(|way| format!("{way:?}")));
    let mut shares = shares_of_copies(&titles, |way, _, model| {
        rewrite(model, &ways[way], way as u64)
    });
    // With all rewritings at once, a row's side can lose more digits than the comparison tolerates.
    assert!(shares.pop().unwrap() >= 0.94);
    assert!(shares.iter().all(|&share| share >= 0.99));
}

/// `MILP_WRITTEN` is the output of `benches/copies_written.py`. Without it there is nothing to
/// check.
#[test]
#[ignore = "needs MILP_CORPUS and MILP_WRITTEN"]
fn instances_that_solvers_wrote_again_are_copies() {
    let Some(written) = std::env::var_os("MILP_WRITTEN").map(PathBuf::from) else {
        return println!("skipped: MILP_WRITTEN is not set");
    };
    let mut ways = ["highs-mps", "scip-mps", "highs-lp", "scip-lp"]
        .map(String::from)
        .to_vec();
    ways.retain(|way| written.join(way).is_dir());
    assert!(!ways.is_empty());
    let shares = shares_of_copies(&ways, |way, path, _| {
        let file = path
            .strip_prefix(corpus_folder(""))
            .unwrap()
            .with_extension("");
        let (_, extension) = ways[way].split_once('-').unwrap();
        read(
            &written
                .join(&ways[way])
                .join(file.with_extension(extension)),
        )
    });
    assert!(shares.iter().all(|&share| share >= 0.99));
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn edited_instances_name_their_parents() {
    let files = corpus_files("miplib");
    let family = |path: &PathBuf| {
        let model = read(path);
        let child =
            |edit: Edit| Signature::of(&rewrite(&edit.apply(&model, 1), &[Rewriting::Shuffle], 1));
        (Signature::of(&model), Edit::ALL.map(child))
    };
    let (parents, children): (Vec<_>, Vec<_>) = files.par_iter().map(family).unzip();
    let mut named = Vec::new();
    for (k, edit) in Edit::ALL.into_iter().enumerate() {
        let children = Vec::from_iter(children.iter().map(|children| children[k].clone()));
        let findings = against(&children, &parents, |_| None);
        let right = Vec::from_iter(
            findings
                .iter()
                .enumerate()
                .filter_map(|(i, it)| it.filter(|it| it.other == i)),
        );
        let mut shares = Vec::from_iter(right.iter().map(|it| it.shared));
        shares.sort_by(f64::total_cmp);
        println!(
            "{edit:?}: of {}, {} name the parent ({} as unchanged, median share {:.2}) and {} another",
            files.len(),
            right.len(),
            right
                .iter()
                .filter(|it| it.relation != Relation::Edited)
                .count(),
            shares[shares.len() / 2],
            findings.iter().flatten().count() - right.len(),
        );
        named.push(right.len());
    }
    assert!(
        named[..3]
            .iter()
            .all(|named| 100 * named >= 70 * files.len())
    );
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn a_real_parent_is_found_from_a_thousand_children() {
    let parent = read(&corpus_folder("miplib").join("a1c1s1.mps.gz"));
    let child = |seed: u64| {
        Signature::of(&[Edit::Drop, Edit::Replace][seed as usize % 2].apply(&parent, seed))
    };
    let mut signatures: Vec<_> = (0..1000).into_par_iter().map(child).collect();
    signatures.push(Signature::of(&parent));
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    for scope in [Scope::Against(1000), Scope::Within] {
        let findings = find(&instances, scope, |_| None, &()).unwrap().findings;
        let named = findings
            .iter()
            .flatten()
            .filter(|it| it.other == 1000)
            .count();
        println!(
            "{scope:?}: {} findings, {named} name the parent",
            findings.iter().flatten().count()
        );
        // Within one set, a sibling may be as close as the parent.
        assert!(findings.iter().all(Option::is_some) && (named == 1000 || scope == Scope::Within));
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_split_of_striplib_has_one_copy() {
    let labels = std::fs::read_to_string(corpus_folder("striplib").join("labels.csv")).unwrap();
    let is_test = labels
        .lines()
        .skip(1)
        .map(|line| line.split(',').any(|cell| cell == "test"));
    let mut files = Vec::from_iter(is_test.zip(corpus_files("striplib")));
    files.sort_by_key(|file| !file.0);
    let tests = files.iter().filter(|file| file.0).count();
    let signatures: Vec<_> = files
        .par_iter()
        .map(|file| Signature::of(&read(&file.1)))
        .collect();
    let findings = against(&signatures[..tests], &signatures[tests..], |i| {
        Some(read(&files[i].1))
    });
    let mut copies = Vec::new();
    for (file, finding) in files.iter().zip(findings) {
        if let Some(Finding {
            other,
            relation,
            shared,
        }) = finding
        {
            let pair = [name(&file.1), name(&files[tests + other].1)];
            let class = name(file.1.parent().unwrap());
            println!("{class} {pair:?} {} {shared:.2}", relation.name());
            copies.extend((relation != Relation::Edited).then_some(pair));
        }
    }
    assert_eq!(copies, [["gapc_5-min", "c20100_1-min"]]);
}
