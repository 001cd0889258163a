//! The bytes of an index's entries: those in its file, then those added since it was opened.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use same_file::Handle;

use super::cursor::Cursor;
use super::entry::{Entry, Origin};
use super::error::IndexError;
use super::layout::{BUFFER, Extent, IndexFile};
use super::record::{self, Context};
use super::section::{Blobs, SectionId};

/// Each entry has an id: its place in the file, or after that its place among the additions.
#[derive(Debug, Default)]
pub(super) struct Store {
    file: Option<Opened>,
    added: Vec<Arc<Blobs>>,
}

#[derive(Debug)]
struct Opened {
    path: Arc<Path>,
    /// The file stays open, so it can still be read after another program replaces the index.
    handle: Handle,
    /// Held while a section is checked, so that a thread which comes second finds the work done.
    checking: Mutex<()>,
    entries: usize,
    context: Context,
    sections: Vec<Section>,
}

#[derive(Debug)]
struct Section {
    extent: Extent,
    /// Its blobs' offsets, once they are known to ascend and to lie within the file.
    offsets: OnceLock<Vec<[u8; 8]>>,
}

impl Store {
    /// Opens a file, and checks its sections of up to `checked` bytes. The others are checked when
    /// they are first used.
    pub(super) fn open(path: &Path, checked: u64) -> Result<Self, IndexError> {
        let failed = IndexError::io(path);
        let file = File::open(path).map_err(failed)?;
        let layout = IndexFile(&file, path).layout()?;
        let folder = folder_of(path).map_err(failed)?;
        let section = |extent| Section {
            extent,
            offsets: OnceLock::new(),
        };
        let opened = Opened {
            path: path.into(),
            handle: Handle::from_file(file).map_err(failed)?,
            checking: Mutex::default(),
            entries: layout.entries,
            context: Context {
                version: layout.version,
                folder,
            },
            sections: layout.sections.into_iter().map(section).collect(),
        };
        for section in &opened.sections {
            if section.extent.len() <= checked {
                opened.checked_offsets(section)?;
            }
        }
        Ok(Self {
            file: Some(opened),
            added: Vec::new(),
        })
    }

    /// The number of entries in the file.
    pub(super) fn saved(&self) -> usize {
        self.file.as_ref().map_or(0, |file| file.entries)
    }

    /// Whether `path` still leads to the file that was opened.
    pub(super) fn is_file_at(&self, path: &Path) -> bool {
        let both = self.file.as_ref().zip(Handle::from_path(path).ok());
        both.is_some_and(|(file, there)| file.handle == there)
    }

    /// Returns the new entry's id.
    pub(super) fn add(&mut self, blobs: Arc<Blobs>) -> usize {
        self.added.push(blobs);
        self.saved() + self.added.len() - 1
    }

    /// Every section in the file or in an added entry, except that of the records.
    pub(super) fn sections(&self) -> BTreeSet<&SectionId> {
        let mut sections = BTreeSet::new();
        sections.extend(self.saved_sections());
        sections.extend(self.added.iter().flat_map(|blobs| blobs.sections()));
        sections
    }

    fn saved_sections(&self) -> impl Iterator<Item = &SectionId> {
        let sections = self.file.iter().flat_map(|file| &file.sections);
        (sections.map(|section| &section.extent.id)).filter(|id| !id.is_records())
    }

    /// Tells by its id whether an entry has a blob in `section`.
    pub(super) fn has(&self, section: SectionId) -> Result<impl Fn(usize) -> bool, IndexError> {
        let offsets = self.offsets(&section)?;
        Ok(move |id: usize| match id.checked_sub(self.saved()) {
            Some(added) => !self.added[added].get(&section).is_empty(),
            None => offsets.is_some_and(|offsets| offsets[id] != offsets[id + 1]),
        })
    }

    /// One blob of one entry, which is empty if it has none.
    pub(super) fn read(&self, section: &SectionId, id: usize) -> Result<Vec<u8>, IndexError> {
        let mut found = Vec::new();
        self.scan(section, [id].into_iter(), |bytes| {
            found = bytes.to_vec();
            Ok(())
        })?;
        Ok(found)
    }

    /// All the blobs of the entries with these ids.
    pub(super) fn blobs(&self, ids: &[usize]) -> Result<Vec<Blobs>, IndexError> {
        let added = |id: usize| Some(Blobs::clone(&self.added[id.checked_sub(self.saved())?]));
        let mut all: Vec<_> = ids
            .iter()
            .map(|&id| added(id).unwrap_or_default())
            .collect();
        let saved: Vec<_> = (0..ids.len())
            .filter(|&at| ids[at] < self.saved())
            .collect();
        for section in self.saved_sections() {
            let mut places = saved.iter();
            self.scan(section, saved.iter().map(|&at| ids[at]), |bytes| {
                if let Some(&at) = places.next().filter(|_| !bytes.is_empty()) {
                    all[at].push(section.clone(), bytes);
                }
                Ok(())
            })?;
        }
        Ok(all)
    }

    /// The entries with these ids, which are in the file.
    pub(super) fn entries(
        &self,
        ids: impl ExactSizeIterator<Item = usize>,
    ) -> Result<Vec<Entry>, IndexError> {
        let mut entries = Vec::with_capacity(ids.len());
        if let Some(Opened { path, context, .. }) = &self.file {
            self.scan(&SectionId::records(context.version), ids, |bytes| {
                let entry = record::read(bytes, context);
                entries.push(Entry {
                    origin: Origin::Index(path.clone()),
                    ..entry.ok_or_else(|| self.damaged("an entry is not valid"))?
                });
                Ok(())
            })?;
        }
        Ok(entries)
    }

    /// Calls `visit` with each entry's blob in `section`, which is empty if it has none.
    /// Consecutive ids are read in long stretches.
    pub(super) fn scan(
        &self,
        section: &SectionId,
        ids: impl ExactSizeIterator<Item = usize>,
        mut visit: impl FnMut(&[u8]) -> Result<(), IndexError>,
    ) -> Result<(), IndexError> {
        let offsets = self.offsets(section)?;
        let buffer = if ids.len() > 1 { BUFFER } else { 0 };
        let reader = self.file.as_ref().map(|opened| {
            let file = opened.handle.as_file();
            BufReader::with_capacity(buffer, Cursor { file, position: 0 })
        });
        let mut source = reader.zip(offsets);
        let (saved, mut position, mut bytes) = (self.saved(), 0, Vec::new());
        for id in ids {
            let Some((reader, offsets)) = source.as_mut().filter(|_| id < saved) else {
                visit((id.checked_sub(saved)).map_or(&[], |added| self.added[added].get(section)))?;
                continue;
            };
            let [start, end] = [0, 1].map(|next| u64::from_le_bytes(offsets[id + next]));
            bytes.resize((end - start) as usize, 0);
            let sought = reader.seek_relative(start.wrapping_sub(position) as i64);
            position = end;
            let read = sought.and_then(|()| reader.read_exact(&mut bytes));
            read.map_err(|cause| IndexError::io(self.path())(cause))?;
            visit(&bytes)?;
        }
        Ok(())
    }

    pub(super) fn damaged(&self, cause: &'static str) -> IndexError {
        IndexError::damaged(self.path(), cause)
    }

    pub(super) fn path(&self) -> &Path {
        self.file.as_ref().map_or("".as_ref(), |file| &file.path)
    }

    fn offsets(&self, id: &SectionId) -> Result<Option<&[[u8; 8]]>, IndexError> {
        let Some(file) = &self.file else {
            return Ok(None);
        };
        let section = file.sections.iter().find(|it| it.extent.id == *id);
        section.map(|it| file.checked_offsets(it)).transpose()
    }
}

impl Opened {
    fn checked_offsets<'a>(&self, section: &'a Section) -> Result<&'a [[u8; 8]], IndexError> {
        let _checking = (section.offsets.get().is_none()).then(|| self.checking.lock());
        let file = IndexFile(self.handle.as_file(), &self.path);
        let offsets = || file.offsets(&section.extent, self.entries);
        Ok(get_or_try(&section.offsets, offsets)?)
    }
}

/// The folder that holds the file at `path`, or will, with all links resolved.
pub(super) fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    file.parent().unwrap_or(&file).canonicalize()
}

pub(super) fn get_or_try<T, E>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
