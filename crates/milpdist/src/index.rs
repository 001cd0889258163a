//! Building, refreshing and merging a saved index.

use std::path::{Path, PathBuf};

use milp_metric::{Index, IndexError, Inputs};
use serde::Serialize;

use crate::Listener;
use crate::error::{Error, Result};

/// How to [`index`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexSettings {
    /// Text to keep with each of the files.
    pub tag: Option<String>,
    /// Whether to drop every entry whose file no longer exists.
    pub prune: bool,
}

/// What [`index`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Indexed {
    /// The entries that the index now has.
    pub instances: usize,
    /// Files that were new to it.
    pub added: usize,
    /// Files that were read again, or given another tag.
    pub updated: usize,
    /// Entries taken from other indexes.
    pub merged: usize,
    /// Entries whose files are gone.
    pub removed: usize,
    /// Files that were not read, because they have not changed.
    pub unchanged: usize,
}

/// Creates the index at `output`, or brings it up to date, with the instances of `paths`.
pub fn index(
    paths: &[PathBuf],
    output: &Path,
    settings: &IndexSettings,
    listener: &dyn Listener,
) -> Result<Indexed> {
    let exists = output
        .metadata()
        .is_ok_and(|file| !file.is_file() || file.len() > 0);
    if exists && !Index::is_index_file(output) {
        let problem = "not a milpdist index, or one whose first bytes are damaged; it is never overwritten, so give the index another name";
        return Err(Error::Path {
            path: output.to_owned(),
            problem: problem.to_owned(),
        });
    }
    let mut index = if exists {
        Index::open(output)
    } else {
        Ok::<_, IndexError>(Index::new())
    }?;
    let pruned = if settings.prune { index.prune()? } else { 0 };
    let mut refresh = index.refresh(Inputs::new(paths), settings.tag.as_deref(), listener)?;
    for (name, warnings) in &refresh.warnings {
        warnings
            .iter()
            .for_each(|warning| listener.warning(name, warning));
    }
    refresh
        .errors
        .drain(..)
        .try_for_each(|error| listener.unreadable(error))?;
    if !exists && index.is_empty() {
        return Err(Error::NoInstances);
    }
    refresh.removed += pruned;
    if refresh.changed() {
        index.save(output)?;
    }
    Ok(Indexed {
        instances: index.len(),
        added: refresh.added,
        updated: refresh.updated,
        merged: refresh.merged,
        removed: refresh.removed,
        unchanged: refresh.unchanged,
    })
}
