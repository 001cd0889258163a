use std::io;
use std::path::PathBuf;

use super::file::VERSION;

/// Why an index could not be opened, changed, searched or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The index file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file does not begin as an index does. Saving never replaces such a file.
    #[error("{}: not a milpdist index, or one whose first bytes are damaged", path.display())]
    NotAnIndex {
        /// The file.
        path: PathBuf,
    },
    /// The file was written by a later release.
    #[error("{}: the index has format version {version}, and this release reads up to {VERSION}; open it with a newer release", path.display())]
    Newer {
        /// The index file.
        path: PathBuf,
        /// Its format version.
        version: u32,
    },
    /// The file is not as it was written.
    #[error("{}: the index is damaged ({cause}); restore it, or delete it and build it again", path.display())]
    Damaged {
        /// The index file.
        path: PathBuf,
        /// What showed it.
        cause: &'static str,
    },
    /// One name stands for two different instances.
    #[error(
        "the name {name:?} stands for two different instances; index one of them under another path, or start a new index"
    )]
    Conflict {
        /// The name.
        name: String,
    },
    /// An entry was asked for by a number that none has.
    #[error("the index has no entry number {index}")]
    NoSuchEntry {
        /// The number.
        index: usize,
    },
    /// A model has no normal form.
    #[error(transparent)]
    Model(#[from] milp_normal::Error),
}
