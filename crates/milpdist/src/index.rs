//! Building, refreshing and merging a saved index.

use std::path::{Path, PathBuf};

use milp_metric::{Entry, Index, Inputs, Refresher};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::labels::shared_ancestor;
use crate::{LabelsFile, Listener, Source};

/// How to [`index`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexSettings {
    /// Text to keep with each of the files.
    pub tag: Option<String>,
    /// A class for each entry that it names, to be its tag.
    pub labels: Option<LabelsFile>,
    /// Whether to drop every entry whose file no longer exists.
    pub prune: bool,
}

/// What [`index`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// Files that have not changed.
    pub unchanged: usize,
    /// Entries whose files are gone, but which stay because an input could not be found or read.
    pub spared: usize,
    /// Entries whose files were not found, but which stay because the index may have moved without
    /// them. A run that names their folders settles that.
    pub unsettled: usize,
    /// Entries that the labels gave another tag.
    pub labelled: usize,
    /// A sentence for each model that a metric refused, and for each tag that was ambiguous.
    pub warnings: Vec<String>,
}

/// Creates the index at `output`, or brings it up to date, with the instances of `paths`. Any number
/// of calls and programs may do so at once.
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
    if let Some(labels) = &settings.labels {
        // Labels that cannot be read are refused before any model is.
        labels.classes(&[], &[], listener)?;
    }

    let mut refresher = Refresher::new(Inputs::new(paths))
        .tag(settings.tag.as_deref())
        .prune(settings.prune);
    let mut of_labels = Some(listener);
    Index::update(output, listener, |index| {
        let refresh = refresher.apply(index, listener)?;
        for (name, warnings) in refresher.take_warnings() {
            (warnings.iter()).for_each(|warning| listener.warning(&name, warning));
        }
        for error in refresher.take_errors() {
            listener.unreadable(error)?;
        }
        if !exists && index.is_empty() {
            return Err(Error::NoInstances);
        }
        // If this runs again, the listener has heard what the labels leave out.
        let labelled = match &settings.labels {
            Some(labels) => label(index, labels, paths, of_labels.take().unwrap_or(&()))?,
            None => 0,
        };

        let mut warnings: Vec<_> = refresh.refusals.iter().map(ToString::to_string).collect();
        for ambiguous in &refresh.ambiguous_tags {
            let place = index.find(&ambiguous.name)?;
            let entry = place.map(|place| index.entry(place)).transpose()?;
            if settings.labels.is_none() || entry.is_some_and(|entry| entry.tag.is_none()) {
                warnings.push(ambiguous.to_string());
            }
        }
        Ok(Indexed {
            instances: index.len(),
            added: refresh.added,
            updated: refresh.updated,
            merged: refresh.merged,
            removed: refresh.removed,
            unchanged: refresh.unchanged,
            spared: refresh.spared,
            unsettled: refresh.unsettled,
            labelled,
            warnings,
        })
    })
}

/// Tags each entry that has a class with it, and returns how many tags that changed.
fn label(
    index: &mut Index,
    labels: &LabelsFile,
    paths: &[PathBuf],
    listener: &dyn Listener,
) -> Result<usize> {
    // The labels' paths may start from a folder that is gone, or is inside an archive.
    let mut folders = Source::paths(paths);
    folders.extend(shared_folder(index.entries()?).map(Source::from));
    let classes = labels.classes(&folders, index.entries()?, listener)?;
    let mut changed = 0;
    for (place, class) in classes.iter().enumerate() {
        changed += usize::from(class.is_some() && index.set_tag(place, class.as_deref())?);
    }
    Ok(changed)
}

/// The deepest folder that all the names go through.
fn shared_folder(entries: &[Entry]) -> Option<&Path> {
    shared_ancestor(Path::new(&entries.first()?.name).parent()?, entries)
}
