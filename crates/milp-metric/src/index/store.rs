//! The bytes of an index's forms: those in its file, followed by those added since it was opened.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::IndexError;

/// A run of bytes in a [`Store`], either all in the file or all after it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: u64,
    pub(super) len: u32,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    path: PathBuf,
    /// The reader, and its position if that is known. The file stays open, so an index that is
    /// replaced meanwhile is still read whole.
    file: Option<Mutex<(BufReader<File>, Option<u64>)>>,
    file_len: u64,
    added: Vec<u8>,
}

impl Store {
    pub(super) fn new(path: PathBuf, file: File, file_len: u64) -> Self {
        Self {
            path,
            file: Some(Mutex::new((BufReader::new(file), None))),
            file_len,
            added: Vec::new(),
        }
    }

    /// The limit on templates keeps `bytes` to a few megabytes.
    pub(super) fn append(&mut self, bytes: &[u8]) -> Span {
        let start = self.file_len + self.added.len() as u64;
        self.added.extend_from_slice(bytes);
        Span {
            start,
            len: bytes.len() as u32,
        }
    }

    /// Replaces the contents of `bytes`. Spans that follow each other are read at the file's speed.
    pub(super) fn read(&self, span: Span, bytes: &mut Vec<u8>) -> Result<(), IndexError> {
        bytes.resize(span.len as usize, 0);
        let Some(file) = self.file.as_ref().filter(|_| span.start < self.file_len) else {
            let start = (span.start - self.file_len) as usize;
            bytes.copy_from_slice(&self.added[start..][..span.len as usize]);
            return Ok(());
        };
        let (reader, position) = &mut *file.lock().unwrap_or_else(PoisonError::into_inner);
        let sought = match position.take() {
            Some(position) => reader.seek_relative(span.start.wrapping_sub(position) as i64),
            None => reader.seek(SeekFrom::Start(span.start)).map(drop),
        };
        sought
            .and_then(|()| reader.read_exact(bytes))
            .map_err(|cause| self.failed(cause))?;
        *position = Some(span.start + u64::from(span.len));
        Ok(())
    }

    fn failed(&self, cause: io::Error) -> IndexError {
        IndexError::Io {
            path: self.path.clone(),
            cause,
        }
    }

    pub(super) fn damaged(&self, cause: &'static str) -> IndexError {
        IndexError::Damaged {
            path: self.path.clone(),
            cause,
        }
    }
}
