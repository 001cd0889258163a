//! The few entries of a set that may be the same file as a given one.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, absolute};

use milp_metric::{Cancelled, Entry, Progress};
use rayon::prelude::*;

/// Finds the entries that share a name or a file with another, without asking each in turn.
pub(crate) struct Namesakes {
    hasher: RandomState,
    /// The hash of each of an entry's paths, and its place, in order.
    paths: Vec<(u64, usize)>,
}

impl Namesakes {
    pub fn new(entries: &[&Entry], progress: &dyn Progress) -> Result<Self, Cancelled> {
        let hasher = RandomState::new();
        let of_entry = |(place, entry): (usize, &&Entry)| {
            let hashes = progress.check().ok().map(|()| hashes(&hasher, entry, true));
            hashes.into_iter().flatten().map(move |hash| (hash, place))
        };
        let mut paths: Vec<_> = entries
            .par_iter()
            .enumerate()
            .flat_map_iter(of_entry)
            .collect();
        progress.check()?;
        paths.par_sort_unstable();
        Ok(Self { hasher, paths })
    }

    /// The places, in order, of all entries that have the name of `entry` or lead to its file, and
    /// rarely of another.
    pub fn of(&self, entry: &Entry) -> Vec<usize> {
        let mut places = Vec::new();
        for hash in hashes(&self.hasher, entry, false) {
            let from = &self.paths[self.paths.partition_point(|path| path.0 < hash)..];
            places.extend(
                from.iter()
                    .take_while(|path| path.0 == hash)
                    .map(|path| path.1),
            );
        }
        places.sort_unstable();
        places.dedup();
        places
    }
}

/// The hashes under which an entry is stored or looked up: of its name, its path and its resolved
/// path.
///
/// An entry of a moved index knows only the end of its old path, which must match the end of
/// another entry's path. The ends of two ordinary paths must not match each other. So the two kinds
/// get opposite marks, which `stored` swaps.
fn hashes(hasher: &RandomState, entry: &Entry, stored: bool) -> Vec<u64> {
    let (name, file) = (Path::new(&entry.name), entry.file());
    let whole_name = file.and_then(|_| absolute(name).ok());
    let resolved = file.and_then(|file| file.canonicalize().or_else(|_| name.canonicalize()).ok());
    let paths = [Some(name), whole_name.as_deref(), file, resolved.as_deref()];
    let paths = paths.into_iter().flatten().map(|path| (None, path));
    let endings = std::iter::successors(file, |path| {
        let mut rest = path.components();
        rest.next().map(|_| rest.as_path())
    });
    let former = entry.former_ending().map(|path| (Some(stored), path));
    let keys = paths
        .chain(former)
        .chain(endings.map(|path| (Some(!stored), path)));
    keys.map(|key| hasher.hash_one(key)).collect()
}
