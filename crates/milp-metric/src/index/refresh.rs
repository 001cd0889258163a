//! Brings an index up to date with files, folders and other indexes.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use milp_normal::{ExtendedForm, NormalForm};

use super::packed::Packed;
use super::{Entry, Index, IndexError};
use crate::load::{Folder, Item, ModelFile, read_files};
use crate::{Inputs, LoadError, Loaded, Progress};

/// What [`Index::refresh`] did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Refresh {
    /// Files that were new to the index.
    pub added: usize,
    /// Files that were read again, or given another tag.
    pub updated: usize,
    /// Files that were not read, because they have not changed.
    pub unchanged: usize,
    /// Entries whose files are gone.
    pub removed: usize,
    /// Entries taken from other indexes.
    pub merged: usize,
    /// The inputs that could not be read. An entry that they already had stays.
    pub errors: Vec<LoadError>,
    /// The readers' warnings, by file name.
    pub warnings: Vec<(String, Vec<milp_io::Warning>)>,
    moved: bool,
}

impl Refresh {
    /// Whether there is anything to save.
    pub fn changed(&self) -> bool {
        self.moved || self.added + self.updated + self.removed + self.merged > 0
    }
}

impl Index {
    /// Merges the indexes among `inputs`, reads the files that are new or changed, and drops the
    /// entries whose files are gone from a folder among `inputs`. Entries from other folders, other
    /// indexes or memory stay.
    ///
    /// A `tag` goes on the entry of every file among `inputs`. With none, entries keep their tags.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if a name would stand for two different instances. The index is then
    /// partly refreshed, and should not be saved.
    pub fn refresh(
        &mut self,
        inputs: Inputs,
        tag: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Refresh, IndexError> {
        let Inputs { items, folders, .. } = inputs;
        let (mut report, mut files, mut listed) =
            (Refresh::default(), Vec::new(), HashSet::default());
        for item in items {
            match item {
                Ok(Item::Model(file)) => {
                    let is_new = file
                        .source
                        .as_ref()
                        .is_none_or(|source| listed.insert(source.location.clone()));
                    files.extend(is_new.then_some(file));
                }
                Ok(Item::Index(path)) => match Self::open(path) {
                    Ok(other) => report.merged += self.merge(&other)?,
                    Err(error) => report.errors.push(error.into()),
                },
                Err(LoadError::NoModels { path }) if self.was_emptied(&path, &folders)? => {}
                Err(error) => report.errors.push(error),
            }
        }

        for folder in &folders {
            report.moved |= self.follow_move(folder, &files)?;
        }
        let stale = self.keep_unchanged(files, tag, &mut report)?;
        let take = |model: &_| {
            Ok(Packed::of(
                &NormalForm::of(model)?,
                &ExtendedForm::of(model),
            ))
        };
        for loaded in read_files(&stale.iter().collect::<Vec<_>>(), true, &take, progress) {
            match loaded {
                Ok(loaded) => self.take_in(loaded, tag, &mut report)?,
                Err(error) => report.errors.push(error),
            }
        }

        let before = self.len();
        self.retain(|entry| {
            entry
                .source
                .as_ref()
                .is_some_and(|source| listed.contains(&source.location))
                || !folders.iter().any(|folder| is_gone(entry, folder))
        })?;
        report.removed = before - self.len();
        Ok(report)
    }

    /// Drops every entry whose file no longer exists, where it was or under its name, and returns how
    /// many. Unlike [`refresh`](Self::refresh), this includes entries from other indexes.
    pub fn prune(&mut self) -> Result<usize, IndexError> {
        let before = self.len();
        self.retain(|entry| {
            !(entry.file().is_some_and(is_missing) && is_missing(entry.name.as_ref()))
        })?;
        Ok(before - self.len())
    }

    /// A folder with no models is no mistake if it once had some.
    fn was_emptied(&self, path: &Path, folders: &[Folder]) -> Result<bool, IndexError> {
        let Some(folder) = folders.iter().find(|folder| folder.given == path) else {
            return Ok(false);
        };
        Ok(self.entries()?.iter().any(|entry| is_gone(entry, folder)))
    }

    /// If the index has moved without `folder`, corrects where that folder's files are, and says so.
    /// The proof is a file with an entry's name and its very stamp, which no copy has, while the
    /// entry's own place is empty.
    fn follow_move(&mut self, folder: &Folder, files: &[ModelFile]) -> Result<bool, IndexError> {
        let catalogue = self.catalogue_mut()?;
        let former_place = |file: &ModelFile| {
            let then = catalogue.entries[catalogue.find(&file.name)?]
                .source
                .as_ref()?;
            let now = file
                .source
                .as_ref()
                .filter(|now| now.stamp == then.stamp && now.location != then.location)?;
            let depth = now
                .location
                .strip_prefix(&folder.location)
                .ok()?
                .components()
                .count();
            then.location
                .ancestors()
                .nth(depth)
                .filter(|_| is_missing(&then.location))
                .map(Path::to_owned)
        };
        let Some(former) = files.iter().find_map(former_place) else {
            return Ok(false);
        };
        for source in catalogue
            .entries
            .iter_mut()
            .filter_map(|entry| entry.source.as_mut())
        {
            if let Some(rest) = source
                .location
                .strip_prefix(&former)
                .ok()
                .filter(|_| is_missing(&source.location))
            {
                source.location = folder.location.join(rest);
            }
        }
        Ok(true)
    }

    /// Returns the files that have to be read. A file that is indexed under other spellings of its
    /// path keeps the names that it has.
    fn keep_unchanged(
        &mut self,
        files: Vec<ModelFile>,
        tag: Option<&str>,
        report: &mut Refresh,
    ) -> Result<Vec<ModelFile>, IndexError> {
        let mut known: HashMap<_, Vec<&mut Entry>> = HashMap::default();
        for entry in &mut self.catalogue_mut()?.entries {
            known
                .entry(entry.file().map(Path::to_owned))
                .or_default()
                .push(entry);
        }
        let mut stale = Vec::new();
        for file in files {
            let Some(entries) = file
                .source
                .as_ref()
                .and_then(|source| known.remove(&Some(source.location.clone())))
            else {
                stale.push(file);
                continue;
            };
            for entry in entries {
                let [then, now] = [&entry.source, &file.source]
                    .map(|source| source.as_ref().map(|source| source.stamp));
                if then != now {
                    stale.push(ModelFile {
                        name: entry.name.clone(),
                        ..file.clone()
                    });
                } else if entry.source != file.source
                    || tag.is_some_and(|tag| entry.tag.as_deref() != Some(tag))
                {
                    entry.source.clone_from(&file.source);
                    entry.tag = tag.map(str::to_owned).or(entry.tag.take());
                    report.updated += 1;
                } else {
                    report.unchanged += 1;
                }
            }
        }
        Ok(stale)
    }

    /// Adds the entry of a file that was read, or replaces one of the same file or the same content.
    fn take_in(
        &mut self,
        loaded: Loaded<Packed>,
        tag: Option<&str>,
        report: &mut Refresh,
    ) -> Result<(), IndexError> {
        let Loaded {
            mut entry,
            value: packed,
            warnings,
        } = loaded;
        entry.tag = tag.map(str::to_owned);
        if let Some(place) = self.find(&entry.name)? {
            let old = &self.entries()?[place];
            let same_file = old.file().is_some() && old.file() == entry.file();
            if !same_file && !self.holds(place, &entry, &packed)? {
                return Err(IndexError::Conflict { name: entry.name });
            }
            entry.tag = entry.tag.or_else(|| old.tag.clone());
            report.updated += 1;
        } else {
            report.added += 1;
        }
        if !warnings.is_empty() {
            report.warnings.push((entry.name.clone(), warnings));
        }
        self.put(entry, packed)
    }
}

/// Whether this index read `entry` from `folder`, and its file is no longer there.
fn is_gone(entry: &Entry, folder: &Folder) -> bool {
    let source = entry.source.as_ref().filter(|source| source.owned);
    source.is_some_and(|source| {
        source.location.starts_with(&folder.location) && is_missing(&source.location)
    })
}

/// A file that merely cannot be reached is not missing.
fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}
