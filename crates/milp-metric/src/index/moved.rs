//! Finds out whether the files of an index that has moved came along.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::entry::{Entry, Source};

/// Leaves each entry with one location, and says whether any had two.
///
/// The files under one of the folders that the index leads to are decided together: they stayed
/// behind if none is at its new place and some are at their former ones. So a file that was deleted
/// from a copy of the whole is not looked for in the original.
pub(super) fn settle(entries: &mut [Entry]) -> bool {
    let sources = entries.iter_mut().filter_map(|entry| entry.source.as_mut());
    let mut groups: HashMap<PathBuf, Vec<&mut Source>> = HashMap::default();
    for source in sources {
        if let Some(former) = &source.former {
            let folder = top_folder(&source.location, former).to_owned();
            groups.entry(folder).or_default().push(source);
        }
    }
    let has_moved = !groups.is_empty();
    for sources in groups.into_values() {
        let is_at = |source: &Source, place: &Path| source.on_disk(place).exists();
        let stayed = !sources.iter().any(|it| is_at(it, &it.location))
            && (sources.iter()).any(|it| it.former.as_ref().is_some_and(|at| is_at(it, at)));
        for source in sources {
            if let Some(former) = source.former.take().filter(|_| stayed) {
                source.location = former.into();
            }
        }
    }
    has_moved
}

/// The outermost folder of `location` that `former` also ends with, or else its parent.
fn top_folder<'a>(location: &'a Path, former: &Path) -> &'a Path {
    let steps = shared_ending(location, former).max(2) - 1;
    location.ancestors().nth(steps).unwrap_or(location)
}

/// How many last steps the two paths share.
pub(super) fn shared_ending(a: &Path, b: &Path) -> usize {
    let pairs = a.components().rev().zip(b.components().rev());
    pairs.take_while(|(a, b)| a == b).count()
}
