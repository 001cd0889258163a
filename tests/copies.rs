//! Copies and edited copies among generated instances.

mod copies_edits;
mod copies_families;
mod rewrite;

use copies_edits::Edit;
use copies_families::FAMILIES;
use milp_copies::{Finding, Instance, Relation, Scope, Signature, find};
use milp_eval::Formulation;
use milp_io::Model;
use rayon::prelude::*;
use rewrite::{Rewriting, random_model, rewrite};

fn findings(models: &[Model], scope: Scope) -> Vec<Option<Finding>> {
    let signatures: Vec<_> = models.par_iter().map(Signature::of).collect();
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    find(&instances, scope, |i| Some(models[i].clone()), &())
        .unwrap()
        .findings
}

#[test]
fn every_formulation_is_a_copy_under_each_rewriting() {
    for &formulation in Formulation::TEXTBOOK {
        let model = formulation.generate(8, 1);
        let rewritten = |rewriting| rewrite(&model, &[rewriting, Rewriting::Shuffle], 1);
        let mut models = Vec::from_iter(Rewriting::same_units().into_iter().map(rewritten));
        models.extend([rewrite(&model, &Rewriting::same_units(), 1), model]);
        for (k, finding) in findings(&models, Scope::Against(models.len() - 1))
            .into_iter()
            .enumerate()
        {
            assert_eq!(
                finding.map(|it| it.relation),
                Some(Relation::Copy),
                "{formulation}, way {k}"
            );
        }
    }
}

#[test]
fn random_models_with_conditions_are_copies_when_scaled_and_shuffled() {
    let ways = [
        Rewriting::ScaleRows,
        Rewriting::ScaleObjective,
        Rewriting::Shuffle,
    ];
    for seed in 0..500 {
        let model = random_model(seed, true);
        let finding = findings(&[rewrite(&model, &ways, seed), model], Scope::Within)[0];
        assert_eq!(
            finding.map(|it| it.relation),
            Some(Relation::Copy),
            "seed {seed}"
        );
    }
}

#[test]
fn a_parent_of_many_children_is_found() {
    let parent = Formulation::SetCovering.generate(100, 1);
    let child = |seed: u64| [Edit::Drop, Edit::Replace][seed as usize % 2].apply(&parent, seed);
    let mut models = Vec::from_iter((0..1000).map(child));
    models.push(parent);
    let naming_parent = |findings: &[Option<Finding>]| {
        findings
            .iter()
            .flatten()
            .filter(|it| it.other == 1000)
            .count()
    };
    assert_eq!(
        naming_parent(&findings(&models, Scope::Against(1000))),
        1000
    );
    let within = findings(&models, Scope::Within);
    println!(
        "{} of 1000 children name the parent",
        naming_parent(&within)
    );
    assert!(
        within
            .iter()
            .all(|it| it.is_some_and(|it| it.relation == Relation::Edited && it.shared > 0.75))
    );
    assert!(naming_parent(&within) > 500);
}

/// Holds that under 1% of the instances of 100 rows or more have a finding, among `seeds` of each
/// family at each size.
fn assert_unrelated(sizes: &[usize], seeds: u64) {
    let (mut all, mut flagged) = (0, 0);
    let mut count = |name: &str, generate: &(dyn Fn(usize, u64) -> Model + Sync)| {
        for &size in sizes {
            let models = (0..seeds).into_par_iter().map(|seed| generate(size, seed));
            let models: Vec<_> = models.filter(|model| model.num_rows() >= 100).collect();
            let found = Vec::from_iter(findings(&models, Scope::Within).into_iter().flatten());
            if let Some(first) = found.first() {
                println!(
                    "{name}, size {size}: {} of {}, such as {first:?}",
                    found.len(),
                    models.len()
                );
            }
            (all, flagged) = (all + models.len(), flagged + found.len());
        }
    };
    for formulation in Formulation::TEXTBOOK {
        count(formulation.name(), &|size, seed| {
            formulation.generate(size, seed)
        });
    }
    for (name, generate) in FAMILIES {
        count(name, &generate);
    }
    println!("{flagged} of {all} instances have a finding");
    assert!(100 * flagged < all);
}

#[test]
fn instances_of_other_seeds_are_unrelated() {
    assert_unrelated(&[14], 8);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn many_instances_of_other_seeds_are_unrelated() {
    assert_unrelated(&[12, 20, 40], 100);
}
