//! From paths to the items that they stand for.

use std::collections::hash_map::Entry;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::archive::member::plain_steps;
use super::archive::{self, Archive};
use super::error::LoadError;
use super::file::ModelFile;
use super::item::{ArchivePart, Folder, IndexPart, Item};
use super::spelling::{Spellings, name, text};
use super::{list, walk};
use crate::index::entry::Origin;
use crate::index::query::Index;

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) items: Vec<Result<Item, LoadError>>,
    pub(crate) folders: Vec<Folder>,
    /// By location.
    pub(crate) archives: HashMap<PathBuf, Arc<Archive>>,
    pub(super) lists: Vec<PathBuf>,
    spellings: Spellings,
}

impl Listing {
    pub(super) fn add_argument(&mut self, path: &Path) {
        let text = text(path.as_os_str().as_encoded_bytes());
        let (path, added) = match text.strip_prefix('@') {
            Some(list) => {
                let list = self.spellings.path(list);
                (list.clone(), self.add_list(&list))
            }
            None if text == "-" => {
                return (self.items).push(Ok(Item::Model(ModelFile::standard_input())));
            }
            None => (path.to_owned(), self.add_path(path, None)),
        };
        if let Err(cause) = added {
            self.items.push(Err(LoadError::Io { path, cause }));
        }
    }

    fn add_list(&mut self, list: &Path) -> io::Result<()> {
        let (before, mut is_advised) = (self.items.len(), false);
        for line in list::read(list)? {
            let found = line.find(|name| Some(self.spellings.path(name)).filter(|it| leads_on(it)));
            if found.is_none() && line.is_header() {
                continue;
            }
            let path = found.unwrap_or_else(|| line.name().into());
            if let Err(mut cause) = self.add_path(&path, Some((list, line.number))) {
                if cause.kind() == ErrorKind::NotFound && !std::mem::replace(&mut is_advised, true)
                {
                    let list = list.display();
                    let advice = format!("{cause}; for entries of an index, write INDEX@{list}");
                    cause = io::Error::new(ErrorKind::NotFound, advice);
                }
                self.items.push(Err(LoadError::Listed {
                    list: list.to_owned(),
                    line: line.number,
                    path,
                    cause,
                }));
            }
        }
        self.lists.push(list.to_owned());
        self.expect_items_since(before, list);
        Ok(())
    }

    /// Adds a path, which may be from a `line` of a list.
    pub(super) fn add_path(&mut self, path: &Path, line: Option<(&Path, usize)>) -> io::Result<()> {
        match (path.metadata(), archive::split(path)) {
            (Ok(metadata), _) if metadata.is_dir() => self.add_folder(path)?,
            (Ok(_), _) if Index::is_index_file(path) => self.add_index(path.to_owned(), None),
            (_, Some((archive, inner))) => self.add_archive(archive, inner, line)?,
            (Ok(metadata), None) => {
                let location = walk::location(path)?;
                let file = ModelFile::on_disk(path.to_owned(), location, &metadata, Origin::Named);
                self.items.push(Ok(Item::Model(file)));
            }
            (Err(cause), None) => {
                let (index, list) = self.split_subset(path).ok_or(cause)?;
                self.add_index(index, Some(list));
            }
        }
        Ok(())
    }

    /// The two paths of `INDEX@LIST`.
    fn split_subset(&mut self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let text = text(path.as_os_str().as_encoded_bytes());
        text.match_indices('@').find_map(|(at, _)| {
            let [index, list] = [&text[..at], &text[at + 1..]].map(|it| self.spellings.path(it));
            Index::is_index_file(&index).then_some((index, list))
        })
    }

    fn add_index(&mut self, path: PathBuf, list: Option<PathBuf>) {
        self.lists.extend(list.clone());
        let with_lines = |path: PathBuf| match list::read(&path) {
            Ok(lines) => Ok((path, lines)),
            Err(cause) => Err(LoadError::Io { path, cause }),
        };
        let list = list.map(with_lines).transpose();
        (self.items).push(list.map(|list| Item::Index(IndexPart { path, list })));
    }

    fn add_archive(
        &mut self,
        given: &Path,
        inner: &Path,
        line: Option<(&Path, usize)>,
    ) -> io::Result<()> {
        let archive = match self.archives.entry(walk::location(given)?) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Archive::open(given)?.into()).clone(),
        };
        let part = ArchivePart {
            archive,
            given: given.to_owned(),
            inner: plain_steps(inner),
            line: line.map(|(list, line)| (list.to_owned(), line)),
            listed: OnceLock::new(),
        };
        self.folders.push(Folder {
            given: part.path(),
            location: part.archive.location.join(&part.inner),
        });
        self.items.push(Ok(Item::Archive(part)));
        Ok(())
    }

    fn add_folder(&mut self, given: &Path) -> io::Result<()> {
        let (location, before) = (given.canonicalize()?, self.items.len());
        let origin = Origin::Folder(given.into());
        let item = |(path, metadata): (PathBuf, io::Result<_>)| match metadata {
            Ok(metadata) => {
                let location = location.join(path.strip_prefix(given).unwrap_or(&path));
                let file = ModelFile::on_disk(path, location, &metadata, origin.clone());
                Ok(Item::Model(file))
            }
            Err(cause) => Err(LoadError::Io { path, cause }),
        };
        (self.items).extend(walk::models(given, &location).into_iter().map(item));
        self.expect_items_since(before, given);
        let given = given.to_owned();
        self.folders.push(Folder { given, location });
        Ok(())
    }

    fn expect_items_since(&mut self, before: usize, path: &Path) {
        if self.items.len() == before {
            self.items.push(Err(LoadError::NoModels {
                path: path.to_owned(),
            }));
        }
    }
}

/// Whether `path` exists, or looks like a member of an archive that does.
fn leads_on(path: &Path) -> bool {
    let is_bare = || !name(path).ends_with(char::is_whitespace);
    path.exists() || (is_bare() && archive::split(path).is_some())
}
