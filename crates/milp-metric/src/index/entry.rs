//! What is known of an instance, beside its forms.

use std::path::{Path, PathBuf};

use milp_normal::{ContentHash, Size};
use serde::{Deserialize, Serialize};

/// An instance's name, size, content hash and tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// For a file, its path as it was given.
    pub name: String,
    /// Rows, columns and nonzeros.
    pub size: Size,
    /// Shared by copies of the instance, whatever their names and order; `None` if it was not taken.
    pub content: Option<ContentHash>,
    /// The caller's own text, such as a class or the solver settings that worked.
    pub tag: Option<String>,
    pub(crate) source: Option<Source>,
}

/// The file that an entry was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// Absolute. An index file holds it relative to its own folder.
    pub(crate) location: PathBuf,
    pub(crate) stamp: Stamp,
    /// Whether this index read the file itself, and so may drop the entry once the file is gone.
    pub(crate) owned: bool,
}

/// Changes whenever a file does. Times are nanoseconds since 1970, modulo 2⁶⁴.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) len: u64,
    pub(crate) modified: u64,
    /// The time of the last change of status, which no program can set back; 0 where there is none.
    pub(crate) changed: u64,
}

impl Entry {
    /// An entry with no content hash and no tag.
    pub fn new(name: impl Into<String>, size: Size) -> Self {
        Self {
            name: name.into(),
            size,
            content: None,
            tag: None,
            source: None,
        }
    }

    /// The absolute path of the file that the instance was read from, which may no longer exist. For
    /// an entry of a saved index it is where the file was, seen from the index's folder.
    pub fn file(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.location.as_path())
    }

    /// Whether the two entries were read from one file, through whatever links and spellings.
    ///
    /// An index may have moved without its files. So an entry whose file is not where it was counts
    /// as the file that its name now leads to, unless the content is known to differ.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let Some((ours, theirs)) = self.source.as_ref().zip(other.source.as_ref()) else {
            return false;
        };
        let may_be_equal =
            self.size == other.size && self.content.zip(other.content).is_none_or(|(a, b)| a == b);
        let resolved = |entry: &Self, source: &Source| {
            source
                .location
                .canonicalize()
                .or_else(|_| Path::new(&entry.name).canonicalize())
                .ok()
        };
        ours.location == theirs.location
            || (may_be_equal
                && ours.stamp.len == theirs.stamp.len
                && resolved(self, ours).is_some_and(|file| Some(file) == resolved(other, theirs)))
    }

    pub(super) fn disowned(mut self) -> Self {
        self.source
            .iter_mut()
            .for_each(|source| source.owned = false);
        self
    }
}
