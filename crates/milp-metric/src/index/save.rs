//! Writing an index, alone or beside other programs.

use std::borrow::Cow;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use milp_progress::Progress;

use super::entry::Entry;
use super::error::{IndexError, VERSION};
use super::former::Base;
use super::layout::Writer;
use super::lock::Lock;
use super::query::Index;
use super::section::SectionId;
use super::store::folder_of;
use super::{moved, record};
use crate::replace_file;

impl Index {
    /// Saves the index. The file is replaced in one step, so a failure or a kill leaves the old one
    /// whole. A link is followed. To keep what other programs add meanwhile, use
    /// [`update`](Self::update).
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or if it has contents and is not an index.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), IndexError> {
        self.replace(path.as_ref(), &())
    }

    /// Opens the index at `path`, or starts one, lets `change` change it, and saves it if it did.
    /// Any number of threads and programs may update one file at once, and all their changes are
    /// kept.
    ///
    /// `change` runs with no lock held, so slow ones run side by side. If another update is saved
    /// meanwhile, `change` runs once more, on the newer index and under the lock; it should keep
    /// what was slow to make, as a `Refresher` does.
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open), `change` and [`save`](Self::save), or
    /// [`IndexError::Cancelled`]. The file is then as it was.
    pub fn update<T, E: From<IndexError>>(
        path: impl AsRef<Path>,
        progress: &dyn Progress,
        mut change: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = path.as_ref();
        let open = || match target(path)? {
            (_, true) => Self::open(path),
            (_, false) => Ok(Self::new()),
        };
        let mut index = open()?;
        let mut outcome = change(&mut index)?;
        if !index.is_modified {
            return Ok(outcome);
        }
        let _lock = Lock::acquire(&target(path)?.0, progress)?;
        if target(path)?.1 && !index.store.is_file_at(path) {
            index = open()?;
            outcome = change(&mut index)?;
        }
        if index.is_modified {
            index.replace(path, progress)?;
        }
        Ok(outcome)
    }

    fn replace(&self, path: &Path, progress: &dyn Progress) -> Result<(), IndexError> {
        let (target, _) = target(path)?;
        let folder = folder_of(&target).map_err(IndexError::io(path))?;
        let write = |file: &mut File| self.write(file, path, &folder, progress);
        replace_file(&target, write).map_err(IndexError::io(path))?
    }

    fn write(
        &self,
        file: &mut File,
        path: &Path,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Result<(), IndexError> {
        let failed = IndexError::io(path);
        let mut entries = Cow::Borrowed(self.entries()?);
        if entries.iter().any(Entry::is_unsettled) {
            moved::settle(entries.to_mut(), [folder].into_iter(), |_| false);
        }
        let mut sorted: Vec<_> = entries.iter().zip(self.ids.iter().copied()).collect();
        sorted.sort_unstable_by_key(|(entry, _)| &entry.name);

        let mut out = Writer::new(file, sorted.len()).map_err(failed)?;
        for section in self.store.sections() {
            let ids = sorted.iter().map(|&(_, id)| id);
            self.store.scan(section, ids, |bytes| {
                progress.check()?;
                out.blob(bytes).map_err(failed)
            })?;
            out.end_section(section.clone()).map_err(failed)?;
        }
        let bases: Vec<_> = folder.ancestors().map(Base::of).collect();
        for (entry, _) in sorted {
            out.blob(&record::write(entry, folder, &bases))
                .map_err(failed)?;
        }
        (out.end_section(SectionId::records(VERSION)))
            .and_then(|()| out.finish())
            .map_err(failed)?;
        Ok(progress.check()?)
    }
}

/// The file that saving to `path` replaces, and whether it holds an index now.
fn target(path: &Path) -> Result<(PathBuf, bool), IndexError> {
    let failed = IndexError::io(path);
    match path.metadata() {
        Ok(old) if old.is_file() && (old.len() == 0 || Index::is_index_file(path)) => {
            Ok((path.canonicalize().map_err(failed)?, old.len() > 0))
        }
        Ok(_) => Err(IndexError::not_an_index(path)),
        Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
            Ok((path.to_owned(), false))
        }
        Err(cause) => Err(failed(cause)),
    }
}
