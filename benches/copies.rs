//! What signatures cost beside reading, and what finding copies costs beside indexing, on one
//! thread.
//!
//!     cargo bench --bench copies [-- INSTANCES]

#[path = "../tests/copies_edits/mod.rs"]
mod edits;
#[path = "../tests/rewrite/mod.rs"]
mod rewrite;
mod support;

use std::path::{Path, PathBuf};

use edits::Edit;
use milp_copies::{Instance, Relation, Scope, Signature, find};
use milp_eval::Formulation;
use milp_io::{Model, ModelBuilder, VariableKind};
use milp_standard::standardize;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use rewrite::{Rewriting, rewrite};
use support::{best_of, libraries, use_one_thread};

fn main() {
    use_one_thread();
    for (library, folder) in libraries() {
        let mut seconds = [0.0; 3];
        for path in model_files(&folder) {
            let (reading, model) = best_of(3, || milp_io::read_path(&path).unwrap().model);
            let (standardizing, standardized) = best_of(3, || standardize(&model));
            let (signing, _) = best_of(3, || Signature::of_standardized(&model, &standardized));
            seconds = [
                seconds[0] + reading,
                seconds[1] + standardizing,
                seconds[2] + signing,
            ];
        }
        println!("{library}: reading, standardising and signatures take {seconds:.2?} s");
    }

    let count = std::env::args()
        .find_map(|it| it.parse().ok())
        .unwrap_or(100_000);
    let classes = Formulation::TEXTBOOK;
    let parent = Formulation::SetCovering.generate(40, 1);
    time("all classes", count, |seed| {
        classes[seed as usize % classes.len()].generate(8, seed)
    });
    time("one matrix, new costs", count, |seed| {
        Edit::Costs.apply(&parent, seed)
    });
    time("one parent, rows replaced", count, |seed| {
        Edit::Replace.apply(&parent, seed)
    });
    time("3-regular graphs", count, independent_set);
    time("shuffled copies", count, |seed| {
        rewrite(&parent, &[Rewriting::Shuffle], seed)
    });
    let ways = [
        Rewriting::ScaleObjective,
        Rewriting::Round,
        Rewriting::Shuffle,
    ];
    time("scaled and rounded copies", count, |seed| {
        rewrite(&parent, &ways, seed)
    });
}

fn model_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| model_files(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(milp_io::is_model_path(path).then(|| path.to_owned())),
    }
}

/// Indexing is here no more than parsing MPS text in memory and taking the signature.
fn time(title: &str, count: u64, generate: impl Fn(u64) -> Model) {
    let text = |seed| {
        let mut text = Vec::new();
        milp_io::write_mps(&generate(seed), &mut text).unwrap();
        text
    };
    let texts = Vec::from_iter((0..count).map(text));
    let read = |i: usize| milp_io::read_bytes(&texts[i]).unwrap().model;
    let (indexing, signatures) = best_of(1, || {
        Vec::from_iter((0..texts.len()).map(|i| Signature::of(&read(i))))
    });
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    let (finding, found) = best_of(1, || {
        find(&instances, Scope::Within, |i| Some(read(i)), &()).unwrap()
    });
    let counts = [Relation::Copy, Relation::Possible, Relation::Edited].map(|relation| {
        found
            .findings
            .iter()
            .flatten()
            .filter(|it| it.relation == relation)
            .count()
    });
    println!(
        "{count} of {title}: indexing {indexing:.1} s, finding {finding:.1} s; copy, possible, edited: {counts:?}"
    );
}

/// Independent set on a random 3-regular graph: a ring of 60 vertices, each with one chord.
fn independent_set(seed: u64) -> Model {
    const N: usize = 60;
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut ends = Vec::from_iter(0..N);
    while ends
        .chunks(2)
        .any(|chord| [1, N - 1].contains(&chord[0].abs_diff(chord[1])))
    {
        ends.shuffle(random);
    }
    let mut builder = ModelBuilder::new("");
    for _ in 0..N {
        builder.add_variable("", VariableKind::Integer, 0.0, 1.0, -1.0);
    }
    let ring = (0..N).map(|v| [v, (v + 1) % N]);
    for edge in ring.chain(ends.as_chunks().0.iter().copied()) {
        builder.add_row("", f64::NEG_INFINITY, 1.0, edge.map(|v| (v, 1.0)));
    }
    builder.build().unwrap()
}
