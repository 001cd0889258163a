//! Why a job has no result.

use std::io;
use std::path::PathBuf;

use milp_eval::{ScoreError, SheetError};
use milp_metric::{Cancelled, IndexError, LoadError, WrongKind};

/// Why a job has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be read, and the [`Listener`](crate::Listener) did not let the job go on.
    #[error(transparent)]
    Load(LoadError),
    /// No input could be read, or none was given.
    #[error("there is no instance to work on")]
    NoInstances,
    /// No known instance has a class.
    #[error(
        "no known instance has a class; put each class in a subfolder, tag the entries of an index, or give --labels"
    )]
    NoClasses,
    /// A source that must be one instance is not.
    #[error("{name} stands for {count} instances, not one; `matrix` and `knn` compare sets")]
    NotOne {
        /// The source.
        name: String,
        /// How many it stands for.
        count: usize,
    },
    /// A form was given that belongs to another metric.
    #[error("{name}: {cause}")]
    WrongKind {
        /// The source.
        name: String,
        /// Both metrics.
        cause: WrongKind,
    },
    /// A setting is wrong, by itself or for these instances.
    #[error("`{name}` {problem}")]
    Setting {
        /// Its name, which is that of its flag with `_` for `-`.
        name: &'static str,
        /// The rest of a sentence that begins with that name.
        problem: String,
    },
    /// A path does not hold what the job needs.
    #[error("{}: {problem}", path.display())]
    Path {
        /// The path.
        path: PathBuf,
        /// What is wrong, and what to do.
        problem: String,
    },
    /// A file could not be written.
    #[error("{}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A model cannot be saved under this name.
    #[error(transparent)]
    Unwritable(milp_metric::io::WriteError),
    /// The caller's sink for results failed.
    #[error(transparent)]
    Sink(io::Error),
    /// The job needs more distances in memory than it is allowed.
    #[error("this needs {distances} distances in memory ({} GiB), and the limit is {limit}; work on a sample or on one part at a time", (distances * size_of::<f64>() as u64).div_ceil(1 << 30))]
    TooLarge {
        /// How many it needs.
        distances: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// The system has too little memory for the job.
    #[error("this needs about {} MiB of memory, which is more than is available; work on a sample or on one part at a time", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// How much it needs.
        bytes: u64,
    },
    /// An index could not be opened, changed or saved.
    #[error(transparent)]
    Index(IndexError),
    /// A file of labels or of vectors could not be read.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// The labels leave nothing to score.
    #[error("{0}")]
    NothingToScore(String),
    /// A measure could not be scored.
    #[error(transparent)]
    Score(ScoreError),
    /// The distances allow no answer.
    #[error(transparent)]
    Space(milp_space::Error),
    /// The listener asked to stop. Whichever stage was running, a cancelled job gives this.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    /// `radius`, if the setting `within` may have it.
    pub(crate) fn check_radius(radius: f64) -> Result<f64> {
        match radius {
            0.0.. => Ok(radius),
            _ => Err(Self::Setting {
                name: "within",
                problem: format!("must be a number from 0 up, not {radius}"),
            }),
        }
    }
}

/// Converts a lower crate's error, and gives its cancellation our one variant for that.
macro_rules! from_cancellable {
    ($($variant:ident($error:ty),)*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                type Lower = $error;
                match error {
                    Lower::Cancelled { .. } => Self::Cancelled(Cancelled),
                    _ => Self::$variant(error),
                }
            }
        }
    )*};
}

from_cancellable! {
    Load(LoadError),
    Index(IndexError),
    Score(ScoreError),
}

impl From<milp_space::Error> for Error {
    fn from(error: milp_space::Error) -> Self {
        match error {
            milp_space::Error::Cancelled(_) => Self::Cancelled(Cancelled),
            milp_space::Error::OutOfMemory { bytes } => Self::OutOfMemory { bytes },
            milp_space::Error::Component { radius, limit } => Self::Setting {
                name: "within",
                problem: format!(
                    "connects more than {limit} structures by steps under {radius}, which is too many to link; \
                     lower it, or ask for a number of clusters"
                ),
            },
            _ => Self::Space(error),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
