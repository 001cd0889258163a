//! Finds each instance's closest relative by its sketch, without comparing all pairs.

use milp_progress::{Cancelled, Progress};
use rayon::prelude::*;

use crate::instance::{Finding, Instance, Relation, Scope};
use crate::minhash;
use crate::sketch::{BANDS, Sketch};

/// Among the instances that agree on a band, only the first this many become candidates for the
/// others.
const PROPOSED: usize = 4;

/// The fewest sketches that are worth handing to another thread.
const MIN_TASK: usize = 4096;

/// The edited copy, if there is one, of each instance that is `wanted`.
pub(crate) fn relatives(
    instances: &[Instance],
    scope: Scope,
    wanted: impl Fn(usize) -> bool + Sync,
    progress: &dyn Progress,
) -> Result<Vec<(usize, Finding)>, Cancelled> {
    progress.begin("matching", (minhash::BANDS + BANDS) as u64);
    let sketches = (instances.iter().enumerate())
        .filter(|&(i, _)| wanted(i) || scope.is_target(i))
        .filter_map(|(i, instance)| Some((i, &instance.signature?.sketch)));
    let sketches = by_centrality(sketches.collect(), progress)?;

    let mut proposals: Vec<Vec<u32>> = vec![Vec::new(); sketches.len()];
    let band = |k: usize, band| sketches[k].1.band(band);
    for_each_run(sketches.len(), BANDS, band, progress, |run| {
        let targets = run
            .iter()
            .filter(|&&k| scope.is_target(sketches[k as usize].0));
        let targets = Vec::from_iter(targets.take(PROPOSED));
        for &k in run.iter().filter(|&&k| wanted(sketches[k as usize].0)) {
            let proposals = &mut proposals[k as usize];
            for &other in targets.iter().copied().filter(|&&other| other != k) {
                if let Err(place) = proposals.binary_search(&other) {
                    proposals.insert(place, other);
                }
            }
        }
    })?;

    let closest = |(&(i, sketch), proposals): (&(usize, &Sketch), Vec<u32>)| {
        let others = proposals.into_iter().map(|k| sketches[k as usize]);
        let relatives = others.filter_map(|(other, theirs)| Some((other, sketch.overlap(theirs)?)));
        // On a tie this takes the most central candidate, which is the first.
        let (other, overlap) = relatives
            .rev()
            .max_by_key(|(_, overlap)| overlap.closeness)?;
        Some((
            i,
            Finding {
                other,
                relation: Relation::Edited,
                shared: overlap.shared,
            },
        ))
    };
    Ok(sketches
        .par_iter()
        .zip(proposals)
        .filter_map(closest)
        .collect())
}

/// Sorts the instances by how many others share their rows, and then by size, both descending.
///
/// An original has all the rows that its edited copies have in common, so it sorts before them. It
/// is then a candidate for each of them, however many they are.
fn by_centrality<'a>(
    sketches: Vec<(usize, &'a Sketch)>,
    progress: &dyn Progress,
) -> Result<Vec<(usize, &'a Sketch)>, Cancelled> {
    let mut agreements = vec![0; sketches.len()];
    let band = |k: usize, band| sketches[k].1.rows.band(band);
    for_each_run(sketches.len(), minhash::BANDS, band, progress, |run| {
        run.iter()
            .for_each(|&k| agreements[k as usize] += run.len() - 1);
    })?;
    let mut ranked = Vec::from_iter(agreements.into_iter().zip(sketches));
    ranked.sort_by_cached_key(|&(agreements, (_, sketch))| {
        std::cmp::Reverse((agreements, sketch.rows.len))
    });
    Ok(ranked.into_iter().map(|(_, sketch)| sketch).collect())
}

/// For each band, visits each list of two or more positions that have one `value`. A list is
/// ascending.
fn for_each_run(
    len: usize,
    bands: usize,
    value: impl Fn(usize, usize) -> Option<u32> + Sync,
    progress: &dyn Progress,
    mut visit: impl FnMut(&[u32]),
) -> Result<(), Cancelled> {
    let mut positions = Vec::new();
    for band in 0..bands {
        let pair = |k: usize| Some(u64::from(value(k, band)?) << 32 | k as u64);
        let mut pairs: Vec<u64> = (0..len)
            .into_par_iter()
            .with_min_len(MIN_TASK)
            .filter_map(pair)
            .collect();
        pairs.par_sort_unstable();
        for run in pairs
            .chunk_by(|a, b| a >> 32 == b >> 32)
            .filter(|run| run.len() > 1)
        {
            positions.clear();
            positions.extend(run.iter().map(|&pair| pair as u32));
            visit(&positions);
        }
        progress.step(1)?;
    }
    Ok(())
}
