//! Finds out whether the files of an index that has moved came along.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::entry::{Entry, Source};
use super::former::{Base, FolderHash, folder_hash};

/// Works out where the files of unsettled entries are now, and returns whether it settled any. An
/// entry is unsettled if the index has moved and its file may or may not have moved too.
///
/// Entries are decided in groups, one for each folder directly under a [`Base`]. A group moved with
/// the index if its base was renamed, if one of its files is at the new place, or if `has_come`
/// accepts one of its entries. So a file that was deleted from a copy of the tree is not looked for
/// in the original tree. Any other group stayed behind, and is settled only if its old base is
/// found. That is looked for at and above the paths in `near`, the working directory, the group's
/// new place and the path that its first entry's name leads to.
pub(super) fn settle<'a>(
    entries: &mut [Entry],
    near: impl Iterator<Item = &'a Path>,
    has_come: impl Fn(&Entry) -> bool,
) -> bool {
    let mut groups: HashMap<_, Vec<&mut Entry>> = HashMap::default();
    for entry in entries {
        if let Some(group) = entry.source.as_ref().and_then(group_of) {
            groups.entry(group).or_default().push(entry);
        }
    }
    if groups.is_empty() {
        return false;
    }
    let mut bases = HashMap::default();
    near.for_each(|path| add_folders(&mut bases, path));
    for ((_, folder), entries) in &groups {
        add_folders(&mut bases, folder);
        let named = Path::new(&entries[0].name).canonicalize();
        add_folders(&mut bases, &named.unwrap_or_default());
    }
    add_folders(
        &mut bases,
        &Path::new(".").canonicalize().unwrap_or_default(),
    );

    let mut has_settled = false;
    for ((base, folder), entries) in groups {
        let is_here = |it: &Entry| it.source.as_ref().is_some_and(|it| it.fits(&it.location));
        let new_base = entries[0].source.as_ref().and_then(new_base);
        let came = base.zip(new_base).is_some_and(|(base, new)| base.is(new))
            || entries.iter().any(|it| is_here(it) || has_come(it));
        let old_base = base.and_then(|base| bases.get(&base.path));
        if !came && old_base.is_none() {
            continue;
        }
        // A folder that is only at its new place came along, whatever it holds now.
        let inner = new_base.and_then(|new| folder.strip_prefix(new).ok());
        let is_only_here =
            |old: &Path| inner.is_some_and(|it| !old.join(it).exists()) && folder.exists();
        let stayed_in = old_base.filter(|old| !came && !is_only_here(old));
        for source in entries.into_iter().filter_map(|it| it.source.as_mut()) {
            if let Some((former, base)) = source.former.take().zip(stayed_in) {
                source.location = base.join(former.steps);
            }
        }
        has_settled = true;
    }
    has_settled
}

/// Where the base of an unsettled source is, if it came along.
fn new_base(source: &Source) -> Option<&Path> {
    let depth = source.former.as_ref()?.steps.components().count();
    source.location.ancestors().nth(depth)
}

/// The group of an unsettled source: its base, and the folder directly under that which would hold
/// it had it moved with the index. Version 1 stores no base, so all its entries are one group.
fn group_of(source: &Source) -> Option<(Option<Base>, PathBuf)> {
    let former = source.former.as_ref()?;
    let depth = former.steps.components().count().max(2) - 1;
    let folder = former.base.and(source.location.ancestors().nth(depth));
    Some((former.base, folder.map(Path::to_owned).unwrap_or_default()))
}

fn add_folders(bases: &mut HashMap<FolderHash, PathBuf>, path: &Path) {
    for folder in path.ancestors() {
        let hash = folder_hash(folder);
        bases.entry(hash).or_insert_with(|| folder.to_owned());
    }
}
