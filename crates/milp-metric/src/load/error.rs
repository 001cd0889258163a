use std::io;
use std::path::PathBuf;

use milp_progress::Cancelled;

use super::spelling::name;
use crate::index::error::IndexError;

/// Why an input gave no result. Each message names the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A file, folder or list could not be reached.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The path as given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A line of a list names a path that cannot be reached.
    #[error("{}:{line}: {}: {cause}", list.display(), path.display())]
    Listed {
        /// The list.
        list: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// The path on that line.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A line of a list names no entry of the index that it chooses from.
    #[error("{}:{line}: {name}: {} has no entry of this name", list.display(), index.display())]
    NotInIndex {
        /// The list.
        list: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// The name on that line.
        name: String,
        /// The index.
        index: PathBuf,
    },
    /// An archive could not be read.
    #[error("{}: the archive cannot be read ({cause})", path.display())]
    Archive {
        /// The archive.
        path: PathBuf,
        /// Why not.
        cause: String,
    },
    /// A folder, an archive or a list has no model in it.
    #[error("{}: no model files here; their names must end in .mps or .lp, compressed or not, and an archive is read only if you name it", path.display())]
    NoModels {
        /// The folder, archive or list.
        path: PathBuf,
    },
    /// A model file could not be read.
    #[error(transparent)]
    Read(#[from] milp_io::ReadError),
    /// The model on standard input could not be read.
    #[error("standard input: {0}")]
    StandardInput(milp_io::ReadError),
    /// A model has no normal form.
    #[error("{name}: {cause}")]
    Form {
        /// The instance's name.
        name: String,
        /// Why not.
        cause: milp_normal::Error,
    },
    /// An index could not be read.
    #[error(transparent)]
    Index(#[from] IndexError),
    /// An index was given for a job that needs the models themselves.
    #[error("{}: this needs the models themselves, which an index or a form does not hold", path.display())]
    ModelsNeeded {
        /// The index.
        path: PathBuf,
    },
    /// The job was cancelled. This is then its only outcome.
    #[error("cancelled")]
    Cancelled,
}

impl LoadError {
    /// The name of the file or instance that has no result, if it is about one.
    pub fn input(&self) -> Option<String> {
        match self {
            Self::Io { path, .. }
            | Self::Listed { path, .. }
            | Self::Archive { path, .. }
            | Self::NoModels { path }
            | Self::ModelsNeeded { path } => Some(name(path)),
            Self::Read(error) => error.path().map(name),
            Self::Form { name, .. }
            | Self::NotInIndex { name, .. }
            | Self::Index(IndexError::Refused { name, .. }) => Some(name.clone()),
            Self::Index(_) | Self::StandardInput(_) | Self::Cancelled => None,
        }
    }
}

impl From<Cancelled> for LoadError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
