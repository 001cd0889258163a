//! Finds copies and edited copies: joins equal digests, confirms near keys, and then matches
//! sketches.

use foldhash::HashMap;
use milp_model::Model;
use milp_progress::{Cancelled, Progress};
use rayon::prelude::*;

use crate::confirm::{Class, Confirmer, grouped};
use crate::disjoint_sets::DisjointSets;
use crate::instance::{Duplicates, Finding, Instance, Relation, Scope};
use crate::propose::buckets;
use crate::relatives::relatives;

/// Finds the copies, possible copies and edited copies among `instances`.
///
/// `load` gives the model of the instance at a position, or `None` if it is not at hand or is no
/// longer the one that the signature was made from. It is called, from any thread, only for
/// instances whose signatures neither confirm nor rule out a copy. The result does not depend on
/// the number of threads.
///
/// # Errors
///
/// If `progress` cancels the job.
pub fn find(
    instances: &[Instance],
    scope: Scope,
    load: impl Fn(usize) -> Option<Model> + Sync,
    progress: &dyn Progress,
) -> Result<Duplicates, Cancelled> {
    let mut copies = DisjointSets::new(instances.len());
    join_equal(&mut copies, instances.iter().map(|it| it.exact));
    join_equal(
        &mut copies,
        instances.iter().map(|it| Some(it.signature?.form.digest)),
    );

    let buckets = proposed(instances, scope, groups(&mut copies, instances.len()));
    progress.begin("confirming", buckets.len() as u64);
    let confirmer = Confirmer {
        load: &load,
        progress,
    };
    let settle = |bucket| {
        let outcome = confirmer.settle(bucket);
        progress.step(1).map(|()| outcome)
    };
    let mut undecided = Vec::new();
    for outcome in buckets
        .into_par_iter()
        .map(settle)
        .collect::<Result<Vec<_>, _>>()?
    {
        outcome
            .copies
            .iter()
            .for_each(|&(a, b)| copies.join(a as u32, b as u32));
        undecided.extend(outcome.undecided);
    }
    undecided.extend(undecided_without_signature(instances));

    let mut groups = groups(&mut copies, instances.len());
    let mut findings = first_copies(&groups, &undecided, scope);
    let open = |i: usize| findings.get(i).is_some_and(Option::is_none);
    for (i, finding) in relatives(instances, scope, open, progress)? {
        findings[i] = Some(finding);
    }
    groups.retain(|group| group.len() > 1 && spans(scope, group.iter().copied()));
    Ok(Duplicates { findings, groups })
}

fn join_equal(sets: &mut DisjointSets, digests: impl Iterator<Item = Option<u128>>) {
    let mut firsts = HashMap::default();
    for (digest, i) in digests.zip(0..) {
        if let Some(digest) = digest {
            sets.join(*firsts.entry(digest).or_insert(i), i);
        }
    }
}

fn groups(sets: &mut DisjointSets, len: usize) -> Vec<Vec<usize>> {
    let names: Vec<u32> = (0..len as u32).map(|i| sets.least(i)).collect();
    grouped((0..len).collect(), |&i| names[i])
}

/// Whether `members` holds both a query and a target of the scope.
fn spans(scope: Scope, members: impl Iterator<Item = usize> + Clone) -> bool {
    members.clone().any(|i| scope.is_query(i)) && { members }.any(|i| scope.is_target(i))
}

/// The buckets of groups whose keys are near, so that they may be copies. A bucket is kept only if
/// it holds both a query and a target.
fn proposed<'a>(
    instances: &[Instance<'a>],
    scope: Scope,
    groups: Vec<Vec<usize>>,
) -> Vec<Vec<Class<'a>>> {
    let class = |members: Vec<usize>| {
        let signature = members.iter().find_map(|&i| instances[i].signature)?;
        Some(Class {
            members,
            key: &signature.key,
            form: signature.form,
        })
    };
    let classes: Vec<Class> = groups.into_iter().filter_map(class).collect();
    let mut buckets = buckets(&Vec::from_iter(classes.iter().map(|class| class.key)));
    buckets.retain(|bucket| {
        spans(
            scope,
            bucket.iter().flat_map(|&i| &classes[i].members).copied(),
        )
    });
    let owned = |bucket: Vec<usize>| bucket.into_iter().map(|i| classes[i].clone()).collect();
    buckets.into_iter().map(owned).collect()
}

/// For each content hash, its instances that have no signature, and all of its instances.
fn undecided_without_signature(
    instances: &[Instance],
) -> impl Iterator<Item = (Vec<usize>, Vec<usize>)> {
    let hashed = (0..instances.len()).filter(|&i| instances[i].content_hash.is_some());
    let groups = grouped(hashed.collect(), |&i| instances[i].content_hash);
    groups.into_iter().filter(|all| all.len() > 1).map(|all| {
        let unsigned = all.iter().filter(|&&i| instances[i].signature.is_none());
        (unsigned.copied().collect(), all)
    })
}

/// For each query, its first copy or else its first possible copy.
fn first_copies(
    groups: &[Vec<usize>],
    undecided: &[(Vec<usize>, Vec<usize>)],
    scope: Scope,
) -> Vec<Option<Finding>> {
    let len = groups.iter().map(Vec::len).sum();
    let mut group_of = vec![0; len];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&i| group_of[i] = index);
    }
    // The first two targets. Two are needed because one may be the query itself.
    let first_two = |members: &mut dyn Iterator<Item = usize>| {
        let mut targets: Vec<usize> = members.filter(|&i| scope.is_target(i)).collect();
        targets.sort_unstable();
        targets.dedup();
        [targets.first().copied(), targets.get(1).copied()]
    };
    let copies: Vec<_> = groups
        .iter()
        .map(|group| first_two(&mut group.iter().copied()))
        .collect();
    let mut possible: Vec<Option<usize>> = vec![None; groups.len()];
    for (from, to) in undecided.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        let others = first_two(&mut to.iter().filter_map(|&i| copies[group_of[i]][0]));
        for group in from.iter().map(|&i| group_of[i]) {
            let others = others
                .into_iter()
                .flatten()
                .filter(|&i| group_of[i] != group);
            possible[group] = others.chain(possible[group]).min();
        }
    }
    let finding = |i: usize| {
        let copy = copies[group_of[i]]
            .into_iter()
            .flatten()
            .find(|&other| other != i);
        let (other, relation) = match copy {
            Some(other) => (other, Relation::Copy),
            None => (possible[group_of[i]]?, Relation::Possible),
        };
        Some(Finding {
            other,
            relation,
            shared: 1.0,
        })
    };
    (0..len)
        .filter(|&i| scope.is_query(i))
        .map(finding)
        .collect()
}
