//! The bytes of an index's entries: those in its file, then those added since it was opened.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::IndexError;
use super::packed::{BLOBS, Packed};

/// Small enough to stay in cache between being read and being used.
pub(super) const BUFFER: usize = 1 << 16;

/// Each entry has an id: its place in the file, or after that its place among the additions.
#[derive(Debug, Default)]
pub(super) struct Store {
    pub(super) path: PathBuf,
    /// The file's folder, with all links resolved.
    pub(super) folder: PathBuf,
    /// It stays open, so an index that is replaced meanwhile is still read whole.
    file: Option<Mutex<File>>,
    /// Where each blob of the file starts, and where the last ends: ascending, and within the file.
    offsets: Vec<[u8; 8]>,
    added: Vec<Packed>,
}

impl Store {
    pub(super) fn new(path: &Path, folder: PathBuf, file: File, offsets: Vec<[u8; 8]>) -> Self {
        Self {
            path: path.to_owned(),
            folder,
            file: Some(Mutex::new(file)),
            offsets,
            added: Vec::new(),
        }
    }

    /// The number of entries in the file.
    pub(super) fn saved(&self) -> usize {
        self.offsets.len() / BLOBS
    }

    /// Returns the new entry's id.
    pub(super) fn add(&mut self, packed: Packed) -> usize {
        self.added.push(packed);
        self.saved() + self.added.len() - 1
    }

    /// One blob of one entry.
    pub(super) fn read(&self, blob: usize, id: usize) -> Result<Vec<u8>, IndexError> {
        let mut found = Vec::new();
        self.scan(blob, [id].into_iter(), |bytes| {
            found = bytes.to_vec();
            Ok(())
        })?;
        Ok(found)
    }

    /// Visits one blob of each of many entries. Ids that follow each other go at the file's speed.
    pub(super) fn scan(
        &self,
        blob: usize,
        ids: impl ExactSizeIterator<Item = usize>,
        mut visit: impl FnMut(&[u8]) -> Result<(), IndexError>,
    ) -> Result<(), IndexError> {
        let file = self
            .file
            .as_ref()
            .map(|file| file.lock().unwrap_or_else(PoisonError::into_inner));
        let buffer = if ids.len() > 1 { BUFFER } else { 0 };
        let mut reader = file
            .as_deref()
            .map(|file| BufReader::with_capacity(buffer, file));
        let (saved, mut position, mut bytes) = (self.saved(), None, Vec::new());
        for id in ids {
            let Some(reader) = reader.as_mut().filter(|_| id < saved) else {
                visit(self.added[id - saved].blob(blob))?;
                continue;
            };
            let [start, end] =
                [0, 1].map(|next| u64::from_le_bytes(self.offsets[blob * saved + id + next]));
            bytes.resize((end - start) as usize, 0);
            let sought = match position.replace(end) {
                Some(position) => reader.seek_relative(start.wrapping_sub(position) as i64),
                None => reader.seek(SeekFrom::Start(start)).map(drop),
            };
            let read = sought.and_then(|()| reader.read_exact(&mut bytes));
            read.map_err(|cause| IndexError::Io {
                path: self.path.clone(),
                cause,
            })?;
            visit(&bytes)?;
        }
        Ok(())
    }

    pub(super) fn damaged(&self, cause: &'static str) -> IndexError {
        IndexError::Damaged {
            path: self.path.clone(),
            cause,
        }
    }
}
