//! From a model to a file.

mod lp;
mod mps;
mod output;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use milp_model::Model;

use crate::compression::Compression;
use crate::format::Format;

/// Why [`write_path`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The path's ending names no format. Nothing was written.
    #[error("{0:?}: the name must end in .mps or .lp, perhaps with .gz, .bz2, .xz or .zst")]
    UnknownEnding(PathBuf),
    /// The file could not be written.
    #[error("{0:?}: {1}")]
    Io(PathBuf, io::Error),
}

/// Writes a model in the format and the compression that the path's ending names (see
/// [`Format::of_path`]), and replaces any file that is there.
pub fn write_path(model: &Model, path: impl AsRef<Path>) -> Result<(), WriteError> {
    let path = path.as_ref();
    format_of(path)?;
    let file = File::create(path).map_err(|error| WriteError::Io(path.into(), error))?;
    write_named(model, file, path)
}

/// Writes to a stream what [`write_path`] would write to a file of this name.
pub fn write_named(
    model: &Model,
    mut output: impl Write,
    path: impl AsRef<Path>,
) -> Result<(), WriteError> {
    let path = path.as_ref();
    let format = format_of(path)?;
    let write = |output: &mut dyn Write| match format {
        Format::Mps => write_mps(model, output),
        Format::Lp => write_lp(model, output),
    };
    let written = match Compression::of_path(path) {
        Some(compression) => compression.encode(output, write),
        None => write(&mut output),
    };
    written.map_err(|error| WriteError::Io(path.into(), error))
}

fn format_of(path: &Path) -> Result<Format, WriteError> {
    Format::of_path(path).ok_or_else(|| WriteError::UnknownEnding(path.into()))
}

/// Writes a model as free MPS. The output needs no buffering.
///
/// It reads back equal to the model, to the last bit and the last name, except that lazy rows and
/// user cuts come back grouped after the others. For that, names that the format cannot spell are
/// percent-encoded, and comments at the top tell this crate's readers to decode them. Other solvers
/// see a semi-integer variable as a semi-continuous one that equals an auxiliary integer.
pub fn write_mps(model: &Model, mut output: impl Write) -> io::Result<()> {
    mps::write(model.parts(), &mut output)
}

/// Writes a model as CPLEX LP. The output needs no buffering.
///
/// It reads back as [`write_mps`] describes. A two-sided row is written as two rows, since no
/// other reader takes `1 <= x + y <= 5`; this crate's reader joins them again. Likewise, the
/// objective's constant is written as the cost of a variable that is fixed at 1.
pub fn write_lp(model: &Model, mut output: impl Write) -> io::Result<()> {
    lp::write(model.parts(), &mut output)
}

/// A row that has one right-hand side.
#[derive(Clone, Copy, PartialEq)]
enum OneSide {
    AtMost(f64),
    AtLeast(f64),
    Equal(f64),
}

impl OneSide {
    fn of(lower: f64, upper: f64) -> Option<Self> {
        match (lower, upper) {
            (f64::NEG_INFINITY, _) => Some(Self::AtMost(upper)),
            (_, f64::INFINITY) => Some(Self::AtLeast(lower)),
            _ => (lower == upper).then_some(Self::Equal(lower)),
        }
    }
}
