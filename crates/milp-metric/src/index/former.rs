//! What an index that has moved still knows of where a file was.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of a folder's absolute path. It lets a guess be checked, while the index does not reveal
/// the path.
pub(super) type FolderHash = [u8; 8];

pub(super) fn folder_hash(folder: &Path) -> FolderHash {
    xxh3_64(folder.as_os_str().as_encoded_bytes()).to_le_bytes()
}

/// Identifies a file's base: the deepest folder that held both the index and the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Base {
    pub(super) path: FolderHash,
    /// A hash of the folder's inode and time of creation, which a rename keeps and a copy does not.
    identity: Option<[u8; 8]>,
}

impl Base {
    pub(super) fn of(folder: &Path) -> Self {
        Self {
            path: folder_hash(folder),
            identity: identity(folder),
        }
    }

    /// Whether `folder` is this very one, under whatever name.
    pub(super) fn is(&self, folder: &Path) -> bool {
        self.identity.is_some() && self.identity == identity(folder)
    }
}

/// `None` where the system gives no inode, as on Windows, or no time of creation. The inode is not
/// enough, because its number is reused after a deletion.
fn identity(folder: &Path) -> Option<[u8; 8]> {
    let metadata = folder.metadata().ok()?;
    let created = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    let created = Some(created).filter(|it| !it.is_zero())?;
    #[cfg(unix)]
    let inode = Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    #[cfg(not(unix))]
    let inode: Option<u64> = None;
    let numbers = [inode?, created.as_nanos() as u64].map(u64::to_le_bytes);
    Some(xxh3_64(numbers.as_flattened()).to_le_bytes())
}

/// A file's path, as seen from a folder that the index may no longer be in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Former {
    /// How many steps led up from the index's folder to the base.
    pub(super) up: usize,
    /// `None` in version 1 of the index.
    pub(super) base: Option<Base>,
    /// From the base down to the file.
    pub(super) steps: PathBuf,
}

impl Former {
    /// Where the file was, if the base is `near` or above it.
    pub(crate) fn location(&self, near: &Path) -> Option<PathBuf> {
        let is_base = |folder: &&Path| Some(folder_hash(folder)) == self.base.map(|it| it.path);
        Some(near.ancestors().find(is_base)?.join(&self.steps))
    }
}
