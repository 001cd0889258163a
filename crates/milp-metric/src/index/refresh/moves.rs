//! Finds files that have moved by their stamps and models, where no hash of their old folder can
//! confirm it. Version 1 of the index has no such hashes.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::readings::{Reading, Readings};
use crate::index::entry::{Entry, Source};
use crate::index::moved;
use crate::index::table::EntryTable;
use crate::load::file::ModelFile;

/// Settles unsettled entries with the help of what was just read, and returns whether it settled
/// any. An entry moved with the index if its model was read in its new folder, even under another
/// name or compressed.
pub(super) fn settle(entries: &mut [Entry], readings: &Readings) -> bool {
    if !entries.iter().any(Entry::is_unsettled) {
        return false;
    }
    let mut read: HashMap<_, Vec<&Entry>> = HashMap::default();
    for (_, reading) in &readings.files {
        if let Reading::Done(entry, _) = reading {
            let key = (entry.file().and_then(Path::parent), entry.content);
            read.entry(key).or_default().push(entry);
        }
    }
    let has_come = |entry: &Entry| {
        let alike = read.get(&(entry.file().and_then(Path::parent), entry.content));
        alike.is_some_and(|alike| alike.iter().any(|it| it.may_equal(entry)))
    };
    let sources = readings
        .files
        .iter()
        .filter_map(|(file, _)| file.source.as_ref());
    moved::settle(entries, sources.map(|it| &*it.location), has_come)
}

/// Corrects the locations of entries, and says whether it did.
///
/// An entry has moved to one of `files` if nothing is at its stored location and that file has its
/// exact stamp, which on Unix no copy has. The file must also have the entry's name. For an entry
/// that is unsettled or has no digest, the last step of the name is enough. The same change of
/// folder is then tried for the other entries.
pub(super) fn follow(table: &mut EntryTable, files: &[&ModelFile]) -> bool {
    let mut by_stamp: HashMap<_, Vec<_>> = HashMap::default();
    let on_disk = |source: &&Source| source.member.is_none();
    for (place, entry) in table.entries.iter().enumerate() {
        if let Some(source) = entry.source.as_ref().filter(on_disk) {
            let key = (source.stamp, Path::new(&entry.name).file_name());
            by_stamp.entry(key).or_default().push(place);
        }
    }

    let is_uncertain = |entry: &Entry| entry.digest.is_none() || entry.is_unsettled();
    let (mut proofs, mut shifts) = (Vec::new(), HashSet::default());
    for file in files {
        let Some(now) = file.source.as_ref().filter(on_disk) else {
            continue;
        };
        let alike = by_stamp.get(&(now.stamp, Path::new(&file.name).file_name()));
        let place = match alike.map(Vec::as_slice) {
            Some(&[place]) if is_uncertain(&table.entries[place]) => Some(place),
            alike => table.find(&file.name).filter(|_| alike.is_some()),
        };
        let then = place.and_then(|place| table.entries[place].source.as_ref());
        if let Some(then) = then.filter(|it| it.stamp == now.stamp && is_absent(&it.location)) {
            let shared = shared_ending(&then.location, &now.location);
            let root = |it: &Source| it.location.ancestors().nth(shared).map(Path::to_owned);
            shifts.extend(root(then).zip(root(now)));
            proofs.extend(place.map(|place| (place, *file)));
        }
    }
    if proofs.is_empty() {
        return false;
    }

    relocate(&mut table.entries, shifts);
    for (place, file) in proofs {
        if let Some((then, now)) = table.entries[place]
            .source
            .as_mut()
            .zip(file.source.as_ref())
        {
            then.location.clone_from(&now.location);
            then.former = None;
        }
        table.rename(place, &file.name);
    }
    true
}

/// Applies `shifts`, each of which maps an old folder to a new one. A file's new path comes from
/// the deepest old folder that holds it. The files under one folder move together, and only if none
/// is at its old path and at least one is at its new path.
fn relocate(entries: &mut [Entry], shifts: HashSet<(PathBuf, PathBuf)>) {
    let mut targets = HashMap::default();
    for (from, to) in &shifts {
        targets.extend(from.ancestors().zip(to.ancestors()));
    }
    targets.extend(shifts.iter().map(|(from, to)| (&**from, &**to)));

    let mut groups: HashMap<PathBuf, Vec<_>> = HashMap::default();
    for source in entries.iter_mut().filter_map(|it| it.source.as_mut()) {
        let guess = source.location.ancestors().find_map(|from| {
            Some(
                targets
                    .get(from)?
                    .join(source.location.strip_prefix(from).ok()?),
            )
        });
        if let Some(guess) = guess {
            let folder = top_folder(&source.location, &guess).to_owned();
            groups.entry(folder).or_default().push((source, guess));
        }
    }
    for group in groups.into_values() {
        if group.iter().any(|(source, guess)| source.fits(guess))
            && !group
                .iter()
                .any(|(source, _)| source.fits(&source.location))
        {
            for (source, guess) in group {
                (source.location, source.former) = (guess, None);
            }
        }
    }
}

/// The outermost folder of `location` that `other` also ends with, or else its parent.
fn top_folder<'a>(location: &'a Path, other: &Path) -> &'a Path {
    let steps = shared_ending(location, other).max(2) - 1;
    location.ancestors().nth(steps).unwrap_or(location)
}

/// How many last steps the two paths share.
fn shared_ending(a: &Path, b: &Path) -> usize {
    let pairs = a.components().rev().zip(b.components().rev());
    pairs.take_while(|(a, b)| a == b).count()
}

fn is_absent(place: &Path) -> bool {
    matches!(place.try_exists(), Ok(false))
}
