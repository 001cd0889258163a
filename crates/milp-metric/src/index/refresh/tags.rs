//! A tag follows its model, when the file is renamed, moved, compressed or put in an archive.

use std::ffi::OsStr;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use milp_normal::{ContentHash, Digest};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::gone::Finder;
use super::report::AmbiguousTag;
use crate::index::entry::Entry;

/// The most tags that an [`AmbiguousTag`] names.
const MAX_CANDIDATES: usize = 10;

/// A hash that identifies an entry's model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Exact(Digest),
    /// For an entry of version 1. Different models can share it, so the file's name must agree too.
    Likely(ContentHash),
}

/// The identities of `entry`, the more reliable first.
fn identities(entry: &Entry) -> impl Iterator<Item = Identity> + use<> {
    let exact = entry.digest.map(Identity::Exact);
    exact.into_iter().chain(entry.content.map(Identity::Likely))
}

fn identity(entry: &Entry) -> Option<Identity> {
    identities(entry).next()
}

/// A hash of each suffix of an entry's path, from short to long: the empty suffix, the [`stem`],
/// the folder with the stem, and so on.
fn endings(entry: &Entry) -> Vec<u64> {
    let path = entry.file().unwrap_or(entry.name.as_ref());
    let folders = path.parent().into_iter().flat_map(|it| it.iter().rev());
    let mut hashes = vec![0];
    for step in [stem(path)].into_iter().chain(folders) {
        hashes.push(xxh3_64_with_seed(
            step.as_encoded_bytes(),
            hashes[hashes.len() - 1],
        ));
    }
    hashes
}

/// A file's name without the endings of its format and its compression.
pub(super) fn stem(path: &Path) -> &OsStr {
    let mut name = Path::new(path.file_name().unwrap_or_default());
    while let Some(stem) = name.file_stem().filter(|_| milp_io::is_model_path(name)) {
        name = stem.as_ref();
    }
    name.as_os_str()
}

/// What one refresh did to the entries.
#[derive(Default)]
pub(super) struct Changes {
    /// The places of the entries that have a new model and were given no tag, each with the
    /// entry that it replaced, if any.
    pub(super) arrivals: Vec<(usize, Option<Entry>)>,
}

impl Changes {
    /// Moves tags from entries whose files are gone or changed to the entries that now hold the
    /// same models. The entries that are not `kept` are about to be dropped.
    pub(super) fn pass_tags(
        &self,
        entries: &mut [Entry],
        kept: &[bool],
        finder: &mut Finder<'_>,
    ) -> Vec<AmbiguousTag> {
        let replaced = || self.arrivals.iter().filter_map(|(_, old)| old.as_ref());
        let is_idle = self.arrivals.is_empty() && !kept.contains(&false);
        let is_untagged = |entry: &Entry| entry.tag.is_none();
        if is_idle || (entries.iter().all(is_untagged) && replaced().all(is_untagged)) {
            return Vec::new();
        }
        let places: HashSet<_> = self.arrivals.iter().map(|&(place, _)| place).collect();
        let arrived = places.iter().flat_map(|&place| identities(&entries[place]));
        let arrived: HashSet<_> = arrived.collect();
        let has_arrived = |entry: &Entry| identity(entry).is_some_and(|it| arrived.contains(&it));
        let has_left = |&place: &usize| {
            let entry = &entries[place];
            !kept[place]
                || (!places.contains(&place) && has_arrived(entry) && finder.is_gone(entry))
        };
        let left: Vec<_> = (0..entries.len()).filter(has_left).collect();
        let left: Vec<_> = left.into_iter().map(|it| entries[it].clone()).collect();
        let earlier = Earlier::new(left.iter().chain(replaced()));

        let mut ambiguous = Vec::new();
        let mut inherited = |entry: &Entry| {
            let found = earlier.tag_of(entry);
            found.unwrap_or_else(|it| {
                ambiguous.push(it);
                None
            })
        };
        for (place, old) in &self.arrivals {
            // A changed file keeps its tag, unless it has only traded models with another.
            let has_traded = old.as_ref().is_some_and(has_arrived);
            if let Some(tag) = inherited(&entries[*place]).filter(|it| it.is_some() || has_traded) {
                entries[*place].tag = tag;
            }
        }

        // A tag that would now be lost goes to copies of its model that were indexed earlier.
        let survivors = || (0..kept.len()).filter(|&place| kept[place]);
        let mut surviving = HashSet::default();
        for entry in survivors().map(|place| &entries[place]) {
            surviving.extend(identities(entry).map(|identity| (identity, &entry.tag)));
        }
        let dropped = (entries.iter().zip(kept)).filter(|(it, kept)| !**kept && it.tag.is_some());
        let lost: HashSet<_> = dropped
            .filter_map(|(it, _)| identity(it).filter(|&key| !surviving.contains(&(key, &it.tag))))
            .collect();
        for place in survivors().filter(|place| !places.contains(place)) {
            let entry = &mut entries[place];
            if entry.tag.is_none() && identities(entry).any(|it| lost.contains(&it)) {
                entry.tag = inherited(entry).flatten();
            }
        }
        ambiguous
    }
}

/// Earlier entries, by identity and suffix of path. Each list has one entry for each distinct tag.
struct Earlier<'a>(HashMap<(Identity, u64), SmallVec<[&'a Entry; 1]>>);

impl<'a> Earlier<'a> {
    fn new(entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut by_ending: HashMap<_, SmallVec<[&Entry; 1]>> = HashMap::default();
        for (identity, entry) in entries.filter_map(|entry| Some((identity(entry)?, entry))) {
            for ending in endings(entry) {
                let alike = by_ending.entry((identity, ending)).or_default();
                if alike.len() < MAX_CANDIDATES && alike.iter().all(|it| it.tag != entry.tag) {
                    alike.push(entry);
                }
            }
        }
        Self(by_ending)
    }

    /// The tag of the earlier entry with this model whose path shares the longest suffix with
    /// `entry`'s. It is `Some(None)` if that entry had no tag, and `None` if there is no such
    /// entry.
    fn tag_of(&self, entry: &Entry) -> Result<Option<Option<String>>, AmbiguousTag> {
        let mut longest_first = endings(entry).into_iter().enumerate().rev();
        let closest = longest_first.find_map(|(length, ending)| {
            identities(entry).find_map(|identity| {
                let is_proven = length > 0 || matches!(identity, Identity::Exact(_));
                let alike = self.0.get(&(identity, ending))?;
                let tags = alike.iter().map(|it| (it.name.clone(), it.tag.clone()));
                Some((tags.collect::<Vec<_>>(), is_proven))
            })
        });
        let Some((candidates, is_proven)) = closest else {
            return Ok(None);
        };
        match &candidates[..] {
            [(_, tag)] if is_proven || tag.is_none() => Ok(Some(tag.clone())),
            _ => Err(AmbiguousTag {
                name: entry.name.clone(),
                candidates,
            }),
        }
    }
}
