//! What one path stands for.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use milp_progress::Progress;

use super::archive::Archive;
use super::error::LoadError;
use super::file::ModelFile;
use super::list::Line;
use super::spelling::{printable, printed, slashed};
use crate::index::entry::Origin;
use crate::index::query::Index;

#[derive(Debug)]
pub(crate) enum Item {
    Model(ModelFile),
    Index(IndexPart),
    Archive(ArchivePart),
}

/// A folder that was walked, or an archive or a folder of one.
#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) given: PathBuf,
    /// With the links that lead to it resolved.
    pub(crate) location: PathBuf,
}

/// The entries of an index: all, or those that a list names.
#[derive(Debug)]
pub(crate) struct IndexPart {
    pub(super) path: PathBuf,
    pub(super) list: Option<(PathBuf, Vec<Line>)>,
}

impl IndexPart {
    /// The index, and the number of each entry or why a line names none.
    pub(crate) fn open(&self) -> Result<(Index, Vec<Result<usize, LoadError>>), LoadError> {
        let index = Index::open(&self.path)?;
        let Some((list, lines)) = &self.list else {
            let all = (0..index.len()).map(Ok).collect();
            return Ok((index, all));
        };
        let names = index.entries()?.iter().map(|entry| &entry.name).zip(0..);
        let printed: HashMap<_, _> = names.map(|(name, at)| (printable(name), at)).collect();
        let exactly = |name: &str| index.find(name).ok()?.or(printed.get(name).copied());
        let find = |name: &str| exactly(name).or_else(|| exactly(slashed(name).to_str()?));
        let number = |line: &Line| match line.find(find) {
            Some(number) => Some(Ok(number)),
            None if line.is_header() => None,
            None => Some(Err(LoadError::NotInIndex {
                list: list.clone(),
                line: line.number,
                name: line.name(),
                index: self.path.clone(),
            })),
        };
        let mut numbers: Vec<_> = lines.iter().filter_map(number).collect();
        if numbers.is_empty() {
            numbers.push(Err(LoadError::NoModels { path: list.clone() }));
        }
        Ok((index, numbers))
    }
}

/// An archive's models, those under one of its folders, or one member.
#[derive(Debug)]
pub(crate) struct ArchivePart {
    /// One for all the parts of an archive, so that it is listed and inflated once.
    pub(crate) archive: Arc<Archive>,
    /// The archive's path as it was given here.
    pub(super) given: PathBuf,
    pub(crate) inner: PathBuf,
    /// The list that named it, and the line.
    pub(super) line: Option<(PathBuf, usize)>,
    /// Its files, once a caller has asked for them without reading them.
    pub(super) listed: OnceLock<Result<Vec<ModelFile>, LoadError>>,
}

impl ArchivePart {
    /// The whole path.
    pub(super) fn path(&self) -> PathBuf {
        let mut path = self.given.clone();
        path.extend(&self.inner);
        slashed(path)
    }

    pub(super) fn files(&self, progress: &dyn Progress) -> Result<Vec<ModelFile>, LoadError> {
        let members = self.archive.members(progress)?;
        let whole: Arc<Path> = self.path().into();
        let (key, models) = (printed(&self.inner), members.models());
        let files = members.at(&self.inner).map(|member| {
            let origin = match printed(&member.path) == key {
                true => Origin::Named,
                false => Origin::Archive(whole.clone()),
            };
            ModelFile::in_archive(&self.archive, &self.given, member, models, origin)
        });
        if files.len() > 0 {
            return Ok(files.collect());
        }
        let path = self.path();
        let cause = io::Error::new(
            ErrorKind::NotFound,
            "the archive has no such file, and no such folder of models",
        );
        Err(match self.line.clone() {
            _ if key.is_empty() => LoadError::NoModels { path },
            Some((list, line)) => LoadError::Listed {
                list,
                line,
                path,
                cause,
            },
            None => LoadError::Io { path, cause },
        })
    }
}
