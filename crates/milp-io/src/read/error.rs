//! Why an input was refused, and where.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::compression::PastLimit;
use crate::printable;

/// Why an input was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input could not be opened or read.
    #[error(transparent)]
    Io(io::Error),
    /// The compressed data could not be inflated.
    #[error("the compressed data is damaged or cut short ({0})")]
    Damaged(io::Error),
    /// The input has no text.
    #[error("the file is empty")]
    Empty,
    /// The input does not start as either format does.
    #[error("not a model in MPS or CPLEX LP format")]
    NotAModel,
    /// The input lacks its closing keyword, which is given here.
    #[error(
        "the file has no {0}, so it may be cut short; if it is whole, add {0} as its last line"
    )]
    CutShort(&'static str),
    /// The model has this part, which is not linear.
    #[error("the model is not linear: it has {0}")]
    NotLinear(&'static str),
    /// The input uses this feature, which a [`Model`](crate::Model) cannot hold.
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    /// The input is past a limit.
    #[error("more than the limit of {limit} {what}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// The input has something else where the grammar requires what is described here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// An MPS header is none of the known ones.
    #[error("unknown section")]
    UnknownSection,
    /// A number is malformed, or NaN.
    #[error("not a number")]
    BadNumber,
    /// A coefficient, or a sum of them, is infinite.
    #[error("a coefficient is not finite")]
    NotFinite,
    /// A row is used and never declared.
    #[error("no such row is declared in ROWS")]
    UnknownRow,
    /// A set or an indicator uses a column that is never declared.
    #[error("no such column is declared in COLUMNS")]
    UnknownColumn,
    /// Two rows of an MPS file have one name.
    #[error("a row is declared twice")]
    RepeatedRow,
    /// A row has two indicators.
    #[error("a row has more than one indicator")]
    SecondIndicator,
    /// What was read is no valid model.
    #[error(transparent)]
    Invalid(milp_model::ModelError),
}

impl Cause {
    /// This cause, with the text that it is about.
    #[cold]
    pub(super) fn about(self, text: &[u8]) -> ReadError {
        ReadError(Box::new(Details {
            cause: self,
            text: excerpt(text),
            line: None,
            path: None,
        }))
    }
}

/// A refused input: the file, the line, the offending text and the cause.
///
/// It prints as one short line, with control characters escaped.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    text: String,
    line: Option<u64>,
    path: Option<PathBuf>,
}

impl ReadError {
    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The start of the offending text, escaped. It is empty if no one piece of text is at fault.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The line, counted from 1, if the fault has one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The file, if the input was one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Names the input, for a caller that read it as a stream.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// Gives the error a line, unless it has one.
    pub(super) fn on_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Turns an I/O error that came from the decompressor, and not from the operating system, into
    /// one about the compressed data.
    pub(super) fn in_compressed_data(mut self) -> Self {
        self.0.cause = match self.0.cause {
            Cause::Io(error) if error.raw_os_error().is_none() => match error.downcast() {
                Ok(PastLimit { what, limit }) => Cause::TooLarge { what, limit },
                Err(error) => Cause::Damaged(error),
            },
            cause => cause,
        };
        self
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        cause.about(b"")
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Cause::Io(error).into()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", printable(&path.to_string_lossy()))?;
        }
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}", self.cause())?;
        if !self.text().is_empty() {
            write!(f, ": `{}`", self.text())?;
        }
        Ok(())
    }
}

impl std::error::Error for ReadError {}

/// The start of `text`, with each run of blanks made one space, and safe to print.
pub(super) fn excerpt(text: &[u8]) -> String {
    /// The excerpt stops once it has this many bytes.
    const LENGTH: usize = 80;
    let words = text.fields_with(|c| c.is_ascii_whitespace());
    let mut chars = words
        .flat_map(|word| [' '].into_iter().chain(word.chars()))
        .skip(1);
    let mut excerpt = String::with_capacity(text.len().min(LENGTH));
    while excerpt.len() < LENGTH
        && let Some(c) = chars.next()
    {
        excerpt += &printable(c.encode_utf8(&mut [0; char::MAX_LEN_UTF8]));
    }
    if chars.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}
