//! The labels that the map can be coloured by.

use std::collections::HashMap;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Result, ensure};
use milp_eval::{Label, read_labels};
use milp_metric::Entry;

use crate::session::Session;

pub struct Labels {
    /// Each instance's label.
    pub of: Vec<Option<String>>,
    /// Whether the user gave them. If not, they are folders' names.
    pub given: bool,
}

impl Labels {
    /// Labels each instance with its subfolder of the deepest folder that holds them all.
    pub fn by_folder(entries: &[Entry]) -> Self {
        let holds_all = |folder: &&Path| {
            entries
                .iter()
                .all(|entry| Path::new(&entry.name).starts_with(folder))
        };
        let shared = entries
            .first()
            .and_then(|first| Path::new(&first.name).ancestors().find(holds_all));
        let label = |entry: &Entry| Label::by_subfolder(shared?, PathBuf::from(&entry.name)).class;
        Self {
            of: entries.iter().map(label).collect(),
            given: false,
        }
    }

    /// Reads a labels file. Its paths start from its own folder or from one of the command's `paths`, whichever names the
    /// most instances.
    pub fn read(
        file: &Path,
        column: &str,
        paths: &[PathBuf],
        entries: &[Entry],
        session: &Session,
    ) -> Result<Self> {
        // An index names files that may be elsewhere or gone, so an instance is known by its name as well as by its file.
        let keys: Vec<[Option<PathBuf>; 2]> = entries
            .iter()
            .map(|entry| {
                [
                    absolute(&entry.name).ok(),
                    entry.file().and_then(|file| file.canonicalize().ok()),
                ]
            })
            .collect();
        let folders = file.parent().into_iter().chain(
            paths
                .iter()
                .map(PathBuf::as_path)
                .filter(|path| path.is_dir()),
        );
        let mut best = Vec::new();
        let named = |found: &[Option<Option<String>>]| found.iter().flatten().count();
        for folder in folders.chain([Path::new(".")]) {
            let mut classes = HashMap::new();
            for Label {
                instance, class, ..
            } in read_labels(file, folder, column)?
            {
                for key in [instance.canonicalize(), absolute(&instance)]
                    .into_iter()
                    .flatten()
                {
                    classes.insert(key, class.clone());
                }
            }
            let found: Vec<_> = keys
                .iter()
                .map(|keys| {
                    keys.iter()
                        .flatten()
                        .find_map(|key| classes.get(key).cloned())
                })
                .collect();
            if named(&found) > named(&best) {
                best = found;
            }
            if named(&best) == entries.len() {
                break;
            }
        }
        let (file, missing) = (file.display(), entries.len() - named(&best));
        ensure!(
            !best.is_empty(),
            "{file}: it names none of the instances; its `file` column needs paths such as {}",
            entries[0].name
        );
        if let Some(first) = best.iter().position(Option::is_none) {
            session.note(format_args!(
                "warning: {file}: it leaves out {missing} of the instances, such as {}",
                entries[first].name
            ));
        }
        Ok(Self {
            of: best.into_iter().map(Option::flatten).collect(),
            given: true,
        })
    }
}
