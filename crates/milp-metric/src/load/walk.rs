//! What the file system says: a folder's models, and a file's place and stamp.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use foldhash::HashSet;
use walkdir::WalkDir;

use super::spelling::slashed;
use crate::index::entry::Stamp;

/// A model file, or a place that could not be looked at.
type Found = (PathBuf, io::Result<Metadata>);

/// The models under `folder`, sorted by the bytes of their paths. `real` is `folder` with its links
/// resolved.
///
/// Links are followed last, so that a file which is also reached without a link gets that path. No
/// folder is walked twice, and a link to a file that was already found is left out.
pub(super) fn models(folder: &Path, real: &Path) -> Vec<Found> {
    let mut walk = Walk::default();
    walk.add_tree(folder, real);
    let mut linked_files = Vec::new();
    while let Some(link) = walk.links.pop_first() {
        match link
            .metadata()
            .and_then(|it| Ok((it, link.canonicalize()?)))
        {
            Ok((target, real)) if target.is_dir() => walk.add_tree(&link, &real),
            Ok((target, real)) if target.is_file() && is_model(&link) => {
                linked_files.push((link, target, real));
            }
            // A broken link is an error only if it is named like a model.
            Err(cause) if is_model(&link) => walk.found.push((link, Err(cause))),
            _ => {}
        }
    }
    for (link, target, real) in linked_files {
        let in_walk = real.parent().is_some_and(|it| walk.folders.contains(it));
        if !(in_walk && is_model(&real)) {
            walk.found.push((link, Ok(target)));
        }
    }
    let found = walk.found.into_iter();
    let mut found = Vec::from_iter(found.map(|(path, metadata)| (slashed(path), metadata)));
    found.sort_unstable_by(|(a, _), (b, _)| a.as_os_str().cmp(b.as_os_str()));
    found
}

#[derive(Default)]
struct Walk {
    found: Vec<Found>,
    /// The folders that have been walked, with their links resolved.
    folders: HashSet<PathBuf>,
    /// The links that have not been followed yet.
    links: BTreeSet<PathBuf>,
}

impl Walk {
    fn add_tree(&mut self, root: &Path, real: &Path) {
        if !self.folders.insert(real.to_owned()) {
            return;
        }
        let entries = WalkDir::new(root)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| {
                let inner = || entry.path().strip_prefix(root).unwrap_or(entry.path());
                !entry.file_type().is_dir() || self.folders.insert(real.join(inner()))
            });
        for entry in entries {
            match entry {
                Ok(entry) if entry.path_is_symlink() => _ = self.links.insert(entry.into_path()),
                Ok(entry) if entry.file_type().is_file() && is_model(entry.path()) => {
                    let metadata = entry.metadata().map_err(io::Error::from);
                    self.found.push((entry.into_path(), metadata));
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error();
                    self.found.extend(cause.map(|cause| (path, Err(cause))));
                }
            }
        }
    }
}

/// Whether `path` is named like a model. The `._name` files, in which macOS keeps attributes when
/// it archives or copies a file, are not.
pub(super) fn is_model(path: &Path) -> bool {
    let attributes = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    milp_io::is_model_path(path) && !attributes
}

/// The absolute path of a file, with the links above it resolved.
pub(super) fn location(path: &Path) -> io::Result<PathBuf> {
    // Where the file system ignores letter case, this gives the file's own spelling of its name.
    if path.symlink_metadata().is_ok_and(|it| it.is_file()) {
        return path.canonicalize();
    }
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute).canonicalize()?;
    Ok(folder.join(absolute.file_name().unwrap_or_default()))
}

pub(super) fn stamp(metadata: &Metadata) -> Stamp {
    let modified = metadata
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        metadata
            .ctime()
            .wrapping_mul(1_000_000_000)
            .wrapping_add(metadata.ctime_nsec()) as u64
    };
    #[cfg(not(unix))]
    let changed = 0;
    Stamp {
        len: metadata.len(),
        modified: modified.map_or(0, |time| time.as_nanos() as u64),
        changed,
    }
}
