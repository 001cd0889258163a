//! What a refresh did.

use std::fmt;

use crate::index::error::IndexError;
use crate::load::error::LoadError;

/// What [`Index::refresh`](crate::Index::refresh) did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Refresh {
    /// Files that were new to the index.
    pub added: usize,
    /// Files that were read again, or given another tag.
    pub updated: usize,
    /// Files that have not changed.
    pub unchanged: usize,
    /// Entries whose files are gone.
    pub removed: usize,
    /// Entries taken from other indexes.
    pub merged: usize,
    /// Entries whose files are gone, but which stay because an input could not be found or read.
    pub spared: usize,
    /// Entries whose files were not found, but which stay because the index may have moved without
    /// them. A refresh from their folders settles that.
    pub unsettled: usize,
    /// The inputs that could not be read. An entry that they already had stays.
    pub errors: Vec<LoadError>,
    /// The readers' warnings, by file name.
    pub warnings: Vec<(String, Vec<milp_io::Warning>)>,
    /// The models that were read now, and indexed for only some metrics.
    pub refusals: Vec<IndexError>,
    /// The entries that got no tag, because it is not clear which is theirs.
    pub ambiguous_tags: Vec<AmbiguousTag>,
    pub(super) moved: bool,
}

impl Refresh {
    /// Whether there is anything to save.
    pub fn changed(&self) -> bool {
        self.moved || self.added + self.updated + self.removed + self.merged > 0
    }
}

/// An entry that may continue earlier ones, whose tags differ or whose model may be another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AmbiguousTag {
    /// The entry.
    pub name: String,
    /// The name and tag of earlier entries: one for each tag, up to ten.
    pub candidates: Vec<(String, Option<String>)>,
}

impl fmt::Display for AmbiguousTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: its tag is ambiguous, and was not set: it may be",
            self.name
        )?;
        for (place, (name, tag)) in self.candidates.iter().enumerate() {
            f.write_str(if place == 0 { " " } else { " or " })?;
            match tag {
                Some(tag) => write!(f, "{name} (tag {tag:?})")?,
                None => write!(f, "{name} (no tag)")?,
            }
        }
        Ok(())
    }
}
