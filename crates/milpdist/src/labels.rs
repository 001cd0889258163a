//! The class of each instance, from labels or from its folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf, absolute};

use milp_eval::{Label, read_labels};
use milp_metric::Entry;

use crate::error::{Error, Result};
use crate::{Listener, Note, Source};

/// The classes of some instances.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// In a CSV.
    File(LabelsFile),
    /// Under the instances' names. `None` says that an instance has no class.
    Named(HashMap<String, Option<String>>),
}

impl From<LabelsFile> for Labels {
    fn from(file: LabelsFile) -> Self {
        Self::File(file)
    }
}

impl Labels {
    /// The class of each entry. `listener` hears of those that the labels leave out.
    pub(crate) fn classes(
        &self,
        sources: &[Source<'_>],
        entries: &[Entry],
        listener: &dyn Listener,
    ) -> Result<Vec<Option<String>>> {
        let (found, file) = match self {
            Self::File(file) => (file.find(sources, entries)?, Some(file.path.clone())),
            Self::Named(classes) => {
                let class = |entry: &Entry| classes.get(&entry.name).cloned();
                (entries.iter().map(class).collect(), None)
            }
        };
        let count = entries.len() - found.iter().flatten().count();
        let left_out = |place: &usize| found.get(*place).is_none_or(Option::is_none);
        if let Some(first) = (0..entries.len()).find(left_out) {
            let example = entries[first].name.clone();
            if count == entries.len() {
                return Err(names_none(file, &example));
            }
            listener.note(&Note::Unlabelled {
                file,
                count,
                example,
            });
        }
        Ok(found.into_iter().map(Option::flatten).collect())
    }
}

fn names_none(file: Option<PathBuf>, example: &str) -> Error {
    match file {
        Some(path) => Error::Path {
            path,
            problem: format!(
                "it names none of the instances; its `file` column needs paths such as {example}"
            ),
        },
        None => Error::Setting {
            name: "labels",
            problem: format!("name none of the instances, which have names such as {example}"),
        },
    }
}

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

    /// What the file says of each entry, or an empty list if it names none. Its paths start from
    /// its own folder, from one of `sources` or from the current folder, whichever names the most.
    fn find(
        &self,
        sources: &[Source<'_>],
        entries: &[Entry],
    ) -> Result<Vec<Option<Option<String>>>> {
        // An index names files that may be elsewhere or gone, so an instance is known by its name
        // as well as by its file.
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
        Ok(best)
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
