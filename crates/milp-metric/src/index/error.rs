use std::io;
use std::path::{Path, PathBuf};

use milp_progress::Cancelled;

use crate::MetricKind;

/// The latest version of the file format.
pub(super) const VERSION: u32 = 2;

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
        "the name {name:?} stands for two different instances; index one of them under another path or name, or start a new index"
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
    /// An entry has no form for a metric: it is older than the metric or its present rules, or it
    /// was inserted without one.
    #[error(
        "{name}: the index has no form of this entry for the {metric} metric; refresh the index, by running `milpdist index` on its model files again"
    )]
    Missing {
        /// The first such entry.
        name: String,
        /// The metric.
        metric: MetricKind,
    },
    /// An entry has no form for a metric, because that metric refused its model.
    #[error("{name}: the {metric} metric cannot take this instance: {cause}")]
    Refused {
        /// The entry.
        name: String,
        /// The metric.
        metric: MetricKind,
        /// Why it refused.
        cause: String,
    },
    /// A model has no normal form.
    #[error(transparent)]
    Model(#[from] milp_normal::Error),
    /// The job was cancelled, and nothing was saved.
    #[error("cancelled")]
    Cancelled,
}

impl IndexError {
    /// Names the index in an error of the system's.
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Io {
            path: path.to_owned(),
            cause,
        }
    }

    pub(super) fn damaged(path: &Path, cause: &'static str) -> Self {
        Self::Damaged {
            path: path.to_owned(),
            cause,
        }
    }

    pub(super) fn not_an_index(path: &Path) -> Self {
        Self::NotAnIndex {
            path: path.to_owned(),
        }
    }
}

impl From<Cancelled> for IndexError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
