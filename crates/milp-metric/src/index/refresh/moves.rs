//! Follows an index that has moved and does not say from where, as none of version 1 does.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::index::entry::{Entry, Source};
use crate::index::moved::{settle, shared_ending};
use crate::index::table::EntryTable;
use crate::load::file::ModelFile;

/// Corrects the locations of entries, and says whether it did.
///
/// The proof is a file with an entry's very stamp, which no copy has, while the entry's own place is
/// empty. The file must also have the entry's name or, if that has no digest to be known by, its last
/// step. The entries around that one are then looked for in the same way.
pub(super) fn follow(table: &mut EntryTable, files: &[&ModelFile]) -> bool {
    let mut by_stamp: HashMap<_, Vec<_>> = HashMap::default();
    let on_disk = |source: &&Source| source.member.is_none();
    for (place, entry) in table.entries.iter().enumerate() {
        if let Some(source) = entry.source.as_ref().filter(on_disk) {
            let key = (source.stamp, Path::new(&entry.name).file_name());
            by_stamp.entry(key).or_default().push(place);
        }
    }

    let (mut proofs, mut shifts) = (Vec::new(), HashSet::default());
    for file in files {
        let Some(now) = file.source.as_ref().filter(on_disk) else {
            continue;
        };
        let alike = by_stamp.get(&(now.stamp, Path::new(&file.name).file_name()));
        let place = match alike.map(Vec::as_slice) {
            Some(&[place]) if table.entries[place].digest.is_none() => Some(place),
            alike => table.find(&file.name).filter(|_| alike.is_some()),
        };
        let then = place.and_then(|place| table.entries[place].source.as_ref());
        if let Some(then) = then.filter(|it| it.stamp == now.stamp && is_empty(&it.location)) {
            let shared = shared_ending(&then.location, &now.location);
            let root = |it: &Source| it.location.ancestors().nth(shared).map(Path::to_owned);
            shifts.extend(root(then).zip(root(now)));
            proofs.extend(place.map(|place| (place, *file)));
        }
    }
    if proofs.is_empty() {
        return false;
    }

    let shifts: HashMap<_, _> = shifts.into_iter().collect();
    for source in table.entries.iter_mut().filter_map(source_of) {
        source.former = source.location.ancestors().find_map(|from| {
            let rest = source.location.strip_prefix(from).ok()?;
            Some(shifts.get(from)?.join(rest).into())
        });
    }
    settle(&mut table.entries);
    for (place, file) in proofs {
        if let Some((then, now)) = source_of(&mut table.entries[place]).zip(file.source.as_ref()) {
            then.location.clone_from(&now.location);
        }
        table.rename(place, &file.name);
    }
    true
}

fn source_of(entry: &mut Entry) -> Option<&mut Source> {
    entry.source.as_mut()
}

fn is_empty(place: &Path) -> bool {
    matches!(place.try_exists(), Ok(false))
}
