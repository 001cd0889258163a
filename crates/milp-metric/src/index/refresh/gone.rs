//! Whether an entry's file is gone. A file that cannot be reached, as for lack of permission, does
//! not count as gone.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use milp_progress::Progress;

use crate::index::entry::{Entry, Stamp};
use crate::load::archive::{self, Archive};
use crate::load::spelling::Spellings;

/// Looks for files, and lists each archive at most once.
pub(super) struct Finder<'a> {
    archives: HashMap<PathBuf, Arc<Archive>>,
    spellings: Spellings,
    progress: &'a dyn Progress,
}

impl<'a> Finder<'a> {
    /// `archives` are those that are open already, by location.
    pub(super) fn new(
        archives: HashMap<PathBuf, Arc<Archive>>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            archives,
            spellings: Spellings::default(),
            progress,
        }
    }

    /// Whether the entry had a file, which is no longer where it was.
    pub(super) fn is_gone(&mut self, entry: &Entry) -> bool {
        entry.source.as_ref().is_some_and(|source| {
            // Version 1 did not keep paths that are not UTF-8 exactly.
            let lossy = source.location.to_str().filter(|_| entry.digest.is_none());
            let location = lossy.map(|text| self.spellings.path(text));
            self.is_missing(location.as_ref().unwrap_or(&source.location), source.stamp)
        })
    }

    /// Whether the file is gone, and the entry's name, taken as a path, leads to no file either.
    pub(super) fn is_gone_under_name(&mut self, entry: &Entry) -> bool {
        self.is_gone(entry) && {
            let path = self.spellings.path(&entry.name);
            self.is_missing(&path, Stamp::default())
        }
    }

    fn is_missing(&mut self, path: &Path, stamp: Stamp) -> bool {
        let is_absent = |kind| [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&kind);
        if !path.metadata().is_err_and(|cause| is_absent(cause.kind())) {
            return false;
        }
        let Some((path, inner)) = archive::split(path) else {
            return true;
        };
        if !self.archives.contains_key(path) {
            let opened = Archive::open(path).ok();
            (self.archives).extend(opened.map(|archive| (path.to_owned(), archive.into())));
        }
        // A tar that has not changed has all the members that it had.
        let archive = self.archives.get(path).filter(|it| it.stamp != stamp);
        let members = archive.and_then(|archive| archive.members(self.progress).ok());
        members.is_some_and(|members| members.at(inner).len() == 0)
    }
}
