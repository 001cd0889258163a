//! Building, refreshing and merging a saved index.

use std::path::Path;
use std::slice;

use milp_metric::{Entry, Index, Inputs, MetricKind, Progress, Refresher};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::labels::shared_ancestor;
use crate::{Labels, Listener, Source};

/// How to [`index`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexSettings {
    /// Text to keep with each of the files and models.
    pub tag: Option<String>,
    /// A class for each entry that it names, to be its tag.
    pub labels: Option<Labels>,
    /// Whether to drop every entry whose file no longer exists.
    pub prune: bool,
}

/// What [`index`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Indexed {
    /// The entries that the index now has.
    pub instances: usize,
    /// Files and models that were new to it.
    pub added: usize,
    /// Files that were read again, or given another tag.
    pub updated: usize,
    /// Entries taken from other indexes.
    pub merged: usize,
    /// Entries whose files are gone.
    pub removed: usize,
    /// Files and models that have not changed.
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

/// Creates the index at `output`, or brings it up to date, with the instances of `sources`. Any
/// number of calls and programs may do so at once.
pub fn index(
    sources: &[Source<'_>],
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
    let mut update = Update::new(sources, settings, listener)?;
    Index::update(output, listener, |index| {
        let indexed = update.apply(index)?;
        if !exists && index.is_empty() {
            return Err(Error::NoInstances);
        }
        Ok(indexed)
    })
}

/// As [`index`], for a new index in memory, which may be empty.
pub fn build_index(
    sources: &[Source<'_>],
    settings: &IndexSettings,
    listener: &dyn Listener,
) -> Result<(Index, Indexed)> {
    let mut index = Index::new();
    let indexed = Update::new(sources, settings, listener)?.apply(&mut index)?;
    Ok((index, indexed))
}

/// The change that some sources make to an index. It keeps what it has read, since
/// [`Index::update`] may apply it twice.
struct Update<'a> {
    sources: &'a [Source<'a>],
    settings: &'a IndexSettings,
    listener: &'a dyn Listener,
    refresher: Refresher,
    /// The models and forms among the sources.
    from_memory: Index,
    is_repeat: bool,
}

impl<'a> Update<'a> {
    fn new(
        sources: &'a [Source<'a>],
        settings: &'a IndexSettings,
        listener: &'a dyn Listener,
    ) -> Result<Self> {
        if let Some(labels) = &settings.labels {
            // Labels that cannot be read are refused before any model is.
            labels.classes(&[], &[], listener)?;
        }
        let refresher = Refresher::new(Inputs::new(sources.iter().filter_map(Source::path)))
            .tag(settings.tag.as_deref())
            .prune(settings.prune);
        Ok(Self {
            sources,
            settings,
            listener,
            refresher,
            from_memory: from_memory(sources, listener)?,
            is_repeat: false,
        })
    }

    fn apply(&mut self, index: &mut Index) -> Result<Indexed> {
        let Self {
            settings, listener, ..
        } = *self;
        let refresh = self.refresher.apply(index, listener)?;
        for (name, warnings) in self.refresher.take_warnings() {
            (warnings.iter()).for_each(|warning| listener.warning(&name, warning));
        }
        for error in self.refresher.take_errors() {
            listener.unreadable(error)?;
        }
        let mut indexed = Indexed {
            instances: 0,
            added: refresh.added,
            updated: refresh.updated,
            merged: refresh.merged,
            removed: refresh.removed,
            unchanged: refresh.unchanged,
            spared: refresh.spared,
            unsettled: refresh.unsettled,
            labelled: 0,
            warnings: refresh.refusals.iter().map(ToString::to_string).collect(),
        };
        self.add_from_memory(index, &mut indexed)?;
        indexed.instances = index.len();
        if let Some(labels) = &settings.labels {
            // If the update is applied again, its notes are not repeated.
            let listener = if self.is_repeat { &() } else { listener };
            indexed.labelled = label(index, labels, self.sources, listener)?;
        }
        self.is_repeat = true;

        for ambiguous in &refresh.ambiguous_tags {
            let place = index.find(&ambiguous.name)?;
            let entry = place.map(|place| index.entry(place)).transpose()?;
            if settings.labels.is_none() || entry.is_some_and(|entry| entry.tag.is_none()) {
                indexed.warnings.push(ambiguous.to_string());
            }
        }
        Ok(indexed)
    }

    fn add_from_memory(&self, index: &mut Index, indexed: &mut Indexed) -> Result<()> {
        for source in self.sources {
            if let Source::Index(other) = source {
                indexed.merged += index.merge(other)?;
            }
        }
        let before = index.len();
        index.merge(&self.from_memory)?;
        let tag = self.settings.tag.as_deref();
        for entry in self.from_memory.entries()? {
            let place = index.find(&entry.name)?.expect("it has just been merged");
            let is_tagged = tag.is_some() && index.set_tag(place, tag)?;
            *match (place >= before, is_tagged) {
                (true, _) => &mut indexed.added,
                (false, true) => &mut indexed.updated,
                (false, false) => &mut indexed.unchanged,
            } += 1;
        }
        for &kind in MetricKind::ALL {
            let refusals = self.from_memory.refusals(kind)?;
            (indexed.warnings).extend(refusals.iter().map(ToString::to_string));
        }
        Ok(())
    }
}

/// An index of the models and forms among `sources`.
fn from_memory(sources: &[Source<'_>], progress: &dyn Progress) -> Result<Index> {
    let is_held = |source: &&Source<'_>| matches!(source, Source::Model(..) | Source::Form(..));
    let held = Vec::from_iter(sources.iter().filter(is_held));
    if !held.is_empty() {
        progress.begin("indexing", held.len() as u64);
    }
    let add = |mut part: Index, source: &Source<'_>| -> Result<Index> {
        match source {
            Source::Model(name, model) => part.insert(name, None, *model)?,
            Source::Form(name, form, size) => {
                part.insert_any(Entry::new(name, *size), slice::from_ref(form))?;
            }
            _ => {}
        }
        progress.step(1)?;
        Ok(part)
    };
    let parts: Vec<Index> =
        (held.into_par_iter().try_fold(Index::new, add)).collect::<Result<_>>()?;
    let mut whole = Index::new();
    for part in parts {
        whole.merge(&part)?;
    }
    Ok(whole)
}

/// Tags each entry that has a class with it, and returns how many tags that changed.
fn label(
    index: &mut Index,
    labels: &Labels,
    sources: &[Source<'_>],
    listener: &dyn Listener,
) -> Result<usize> {
    // The labels' paths may start from a folder that is gone, or is inside an archive.
    let mut folders = sources.to_vec();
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
