//! What a job has to say besides its result.

use std::fmt;
use std::path::PathBuf;

use milp_metric::io::Warning;
use milp_metric::{LoadError, Progress};

/// Hears a job's progress, warnings and notes, and decides whether it goes on without an input that
/// cannot be read. `()` ignores all that it hears, and stops at such an input.
pub trait Listener: Progress {
    /// An input cannot be read. Return `Ok` to go on without it.
    fn unreadable(&self, error: LoadError) -> Result<(), LoadError> {
        Err(error)
    }

    /// The file of the instance `name` has a doubtful point.
    fn warning(&self, _name: &str, _warning: &Warning) {}

    /// Something that the user should know in order to read the result.
    fn note(&self, _note: &Note) {}
}

impl Listener for () {}

/// Something that the user should know in order to read a result. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// So many queries lie in the searched set, and were left out of their own answers.
    OwnFiles(usize),
    /// Some instances have no signature, so no copy of them can be confirmed and no edited one
    /// found. They are forms, or entries of an index that needs a refresh.
    Unsigned {
        /// How many.
        count: usize,
        /// The first of them.
        example: String,
    },
    /// Some known instances are not used, because they have no tag or are in no subfolder.
    Classless {
        /// How many.
        count: usize,
        /// The first of them.
        example: String,
    },
    /// The labels leave some instances out.
    Unlabelled {
        /// Their file, if they have one.
        file: Option<PathBuf>,
        /// How many instances they leave out.
        count: usize,
        /// The first of them.
        example: String,
    },
    /// Some model files in a scored folder are not in its labels.
    Unlisted {
        /// How many.
        count: usize,
        /// The first of them.
        example: PathBuf,
    },
    /// With no folder, so many generated instances of each formulation are scored.
    Generated(usize),
    /// So many queries are not scored, because their class has no reference.
    Skipped(usize),
    /// Which columns of a file of vectors were taken for coordinates.
    Coordinates {
        /// The file.
        file: PathBuf,
        /// The columns that were used, and why the others were not.
        columns: milp_eval::Columns,
    },
    /// A selection repeats structures, because the set has only so many.
    RepeatedStructures(usize),
    /// A selection has structures of the set in use, because too few others are left.
    StructuresInUse,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OwnFiles(1) => write!(
                f,
                "1 query is in the searched set, and is left out of its own answer"
            ),
            Self::OwnFiles(count) => write!(
                f,
                "{count} queries are in the searched set, and each is left out of its own answer"
            ),
            Self::Unsigned { count, example } => write!(
                f,
                "copies cannot be confirmed, and some may be missed, for {} with no signature, such as {example}; give the models in place of forms, or run `milpdist index` on an old index's files again",
                crate::text::counted(*count, "instance")
            ),
            Self::Classless { count, example } => write!(
                f,
                "known instances left out because they have no class: {count}, such as {example}"
            ),
            Self::Unlabelled {
                file,
                count,
                example,
            } => {
                match file {
                    Some(file) => write!(f, "{}: it leaves out", file.display())?,
                    None => f.write_str("the labels leave out")?,
                }
                write!(f, " {count} of the instances, such as {example}")
            }
            Self::Unlisted { count, example } => write!(
                f,
                "model files left out because the labels do not list them: {count}, such as {}",
                example.display()
            ),
            Self::Generated(count) => write!(
                f,
                "with no folder, this scores {count} generated instances of each formulation"
            ),
            Self::Skipped(count) => write!(
                f,
                "queries skipped because their class has no reference: {count}"
            ),
            Self::Coordinates { file, columns } => write!(f, "{}: {columns}", file.display()),
            Self::RepeatedStructures(count) => write!(
                f,
                "the set has only {}, so some repeat",
                crate::text::counted(*count, "distinct structure")
            ),
            Self::StructuresInUse => write!(
                f,
                "too few structures are new, so some selected ones are also in the --against set"
            ),
        }
    }
}
