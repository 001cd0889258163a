//! Sorts keys into buckets, so that copies are in one bucket and little else is.

use rayon::prelude::*;

use crate::key::{CHECKSUMS, Key};

/// The buckets of two or more positions in `keys`. Keys that are near each other share a bucket.
pub(crate) fn buckets(keys: &[&Key]) -> Vec<Vec<usize>> {
    let mut all: Vec<usize> = (0..keys.len()).collect();
    all.par_sort_by_key(|&i| keys[i].structure);
    let runs = all.chunk_by(|&i, &j| keys[i].structure == keys[j].structure);
    let mut buckets: Vec<Vec<usize>> = runs.filter(|run| run.len() > 1).map(Vec::from).collect();
    for k in 0..CHECKSUMS {
        let split = |mut bucket: Vec<usize>| {
            bucket.sort_by_cached_key(|&i| keys[i].checksums[k]);
            let is_near = |&i: &usize, &j: &usize| {
                keys[j].checksums[k] - keys[i].checksums[k] <= keys[i].radius
            };
            let runs = bucket.chunk_by(is_near).filter(|run| run.len() > 1);
            runs.map(Vec::from).collect::<Vec<_>>()
        };
        buckets = buckets.into_par_iter().flat_map_iter(split).collect();
    }
    buckets
}
