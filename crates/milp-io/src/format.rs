//! The two file formats, and what a file's name says about them.

use std::path::Path;

use crate::compression::Compression;

/// A file format for models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// MPS, fixed or free.
    Mps,
    /// CPLEX LP.
    Lp,
}

impl Format {
    /// The format that a path's ending names: `.mps` or `.lp`, perhaps followed by `.gz`, `.bz2`,
    /// `.xz` or `.zst`, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let inner = match Compression::of_path(path) {
            Some(_) => Path::new(path.file_stem()?),
            None => path,
        };
        match inner.extension()?.to_ascii_lowercase().to_str()? {
            "mps" => Some(Self::Mps),
            "lp" => Some(Self::Lp),
            _ => None,
        }
    }
}

/// Whether a path has the ending of a model file, as [`Format::of_path`] defines it. This is for
/// walking folders: the readers themselves go by content.
pub fn is_model_path(path: &Path) -> bool {
    Format::of_path(path).is_some()
}
