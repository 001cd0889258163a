//! The class of each instance, from a file of labels or from its folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf, absolute};

use milp_eval::{Label, read_labels};
use milp_metric::Entry;

use crate::error::{Error, Result};
use crate::{Listener, Note, Source};

/// A CSV with the column `file`, and another that holds each file's class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelsFile {
    /// Where it is.
    pub path: PathBuf,
    /// The name of the column that holds the class.
    pub column: String,
}

impl LabelsFile {
    /// The file at `path`, with its classes in the column `class`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            column: "class".to_owned(),
        }
    }

    /// The class of each entry. The file's paths start from its own folder, from one of `sources` or
    /// from the current folder, whichever names the most entries.
    pub(crate) fn classes(
        &self,
        sources: &[Source<'_>],
        entries: &[Entry],
        listener: &dyn Listener,
    ) -> Result<Vec<Option<String>>> {
        // An index names files that may be elsewhere or gone, so an instance is known by its name as
        // well as by its file.
        let keys = |entry: &Entry| {
            [
                absolute(&entry.name).ok(),
                entry.file().and_then(|file| file.canonicalize().ok()),
            ]
        };
        let keys: Vec<_> = entries.iter().map(keys).collect();
        let folders = (self.path.parent().into_iter())
            .chain(sources.iter().filter_map(Source::path))
            .chain([Path::new(".")]);
        let holds_entries = |folder: &&Path| {
            !folder.is_file()
                || entries.first().is_some_and(|first| {
                    Path::new(&first.name)
                        .parent()
                        .is_some_and(|parent| parent.starts_with(folder))
                })
        };

        let mut best = Vec::new();
        let named = |found: &[Option<Option<String>>]| found.iter().flatten().count();
        for folder in folders.filter(holds_entries) {
            let classes = self.by_path(folder)?;
            let class = |keys: &[Option<PathBuf>; 2]| {
                keys.iter()
                    .flatten()
                    .find_map(|key| classes.get(key).cloned())
            };
            let found: Vec<_> = keys.iter().map(class).collect();
            if named(&found) > named(&best) {
                best = found;
            }
            if named(&best) == entries.len() {
                break;
            }
        }
        if let (true, Some(first)) = (best.is_empty(), entries.first()) {
            let problem = format!(
                "it names none of the instances; its `file` column needs paths such as {}",
                first.name
            );
            return Err(Error::Path {
                path: self.path.clone(),
                problem,
            });
        }
        if let Some(first) = best.iter().position(Option::is_none) {
            listener.note(&Note::Unlabelled {
                file: self.path.clone(),
                count: entries.len() - named(&best),
                example: entries[first].name.clone(),
            });
        }
        Ok(best.into_iter().map(Option::flatten).collect())
    }

    /// The class under each path, as written and with its links resolved.
    fn by_path(&self, folder: &Path) -> Result<HashMap<PathBuf, Option<String>>> {
        let mut classes = HashMap::new();
        for Label {
            instance, class, ..
        } in read_labels(&self.path, folder, &self.column)?
        {
            for key in [instance.canonicalize(), absolute(&instance)]
                .into_iter()
                .flatten()
            {
                classes.insert(key, class.clone());
            }
        }
        Ok(classes)
    }
}

/// Each entry's subfolder of the deepest folder that holds them all.
pub(crate) fn subfolders(entries: &[Entry]) -> Vec<Option<String>> {
    let shared =
        (entries.first()).and_then(|first| shared_ancestor(Path::new(&first.name), entries));
    let label = |entry: &Entry| Label::by_subfolder(shared?, PathBuf::from(&entry.name)).class;
    entries.iter().map(label).collect()
}

/// The deepest of `path` and its ancestors that all the entries' names go through.
pub(crate) fn shared_ancestor<'a>(path: &'a Path, entries: &[Entry]) -> Option<&'a Path> {
    let holds = |folder, entry: &Entry| Path::new(&entry.name).starts_with(folder);
    (path.ancestors()).find(|&folder| entries.iter().all(|entry| holds(folder, entry)))
}
