//! The index file: a header, the blobs, their offsets and a checksum. `docs/index.md` in the
//! repository specifies it. Any change to it needs a new version, and must still read the old ones.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use xxhash_rust::xxh3::Xxh3Default;

use super::packed::{BLOBS, CARD};
use super::store::{BUFFER, Store};
use super::{Index, IndexError, card};

const MAGIC: [u8; 8] = *b"\x89MILPIDX";
pub(super) const VERSION: u32 = 1;
/// The magic, the version and the number of entries.
const HEADER: u64 = 20;
const CHECKSUM: u64 = 16;

impl Index {
    /// Whether `path` is a regular file that begins as an index does, whatever its name.
    pub fn is_index_file(path: impl AsRef<Path>) -> bool {
        let (path, mut magic) = (path.as_ref(), [0; MAGIC.len()]);
        path.is_file()
            && File::open(path)
                .and_then(|mut file| file.read_exact(&mut magic))
                .is_ok()
            && magic == MAGIC
    }

    /// Opens a saved index, after checking every byte of it against its checksum.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no index, is damaged or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, IndexError> {
        let path = path.as_ref();
        let failed = |cause| IndexError::Io {
            path: path.to_owned(),
            cause,
        };
        let damaged = |cause| IndexError::Damaged {
            path: path.to_owned(),
            cause,
        };

        let mut file = File::open(path).map_err(failed)?;
        let len = file.metadata().map_err(failed)?.len();
        let mut header = Vec::new();
        (&file)
            .take(HEADER)
            .read_to_end(&mut header)
            .map_err(failed)?;
        let rest = header
            .strip_prefix(&MAGIC)
            .ok_or_else(|| IndexError::NotAnIndex {
                path: path.to_owned(),
            })?;
        let (version, rest) = rest
            .split_first_chunk()
            .ok_or_else(|| damaged("it is cut short"))?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            0 => return Err(damaged("its version is 0")),
            version => {
                return Err(IndexError::Newer {
                    path: path.to_owned(),
                    version,
                });
            }
        }
        let count = rest.first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
        let table_len = count.and_then(|count| count.checked_mul(8 * BLOBS as u64)?.checked_add(8));
        let table = (table_len
            .and_then(|table_len| len.checked_sub(table_len.checked_add(CHECKSUM)?)))
        .filter(|&table| table >= HEADER)
        .ok_or_else(|| damaged("it is cut short"))?;
        if !is_intact(&file, len - CHECKSUM).map_err(failed)? {
            return Err(damaged(
                "it does not match its checksum, so it was changed or cut short",
            ));
        }

        let mut offsets = vec![[0; 8]; ((len - CHECKSUM - table) / 8) as usize];
        file.seek(SeekFrom::Start(table))
            .and_then(|_| file.read_exact(offsets.as_flattened_mut()))
            .map_err(failed)?;
        if !offsets
            .iter()
            .map(|&bytes| u64::from_le_bytes(bytes))
            .chain([table])
            .is_sorted()
        {
            return Err(damaged("its offsets are not valid"));
        }
        let store = Store::new(path, folder_of(path).map_err(failed)?, file, offsets);
        Ok(Self {
            ids: (0..store.saved()).collect(),
            store,
            ..Self::default()
        })
    }

    /// Saves the index. The file is replaced in one step, so a failure or a kill leaves the old one
    /// whole. A link is followed.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or if it has contents and is not an index.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), IndexError> {
        let path = path.as_ref();
        let failed = |cause| IndexError::Io {
            path: path.to_owned(),
            cause,
        };
        let target = match path.metadata() {
            Ok(old) if old.is_file() && (old.len() == 0 || Self::is_index_file(path)) => {
                path.canonicalize().map_err(failed)?
            }
            Ok(_) => {
                return Err(IndexError::NotAnIndex {
                    path: path.to_owned(),
                });
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                path.to_owned()
            }
            Err(cause) => return Err(failed(cause)),
        };
        let folder = folder_of(&target).map_err(failed)?;
        let mut entries: Vec<_> = self
            .entries()?
            .iter()
            .zip(self.ids.iter().copied())
            .collect();
        entries.sort_unstable_by_key(|(entry, _)| &entry.name);

        let mut out = Writer::new(AtomicWriteFile::open(&target).map_err(failed)?);
        out.piece(
            &[
                &MAGIC[..],
                &VERSION.to_le_bytes(),
                &(entries.len() as u64).to_le_bytes(),
            ]
            .concat(),
        )
        .map_err(failed)?;
        for blob in 0..CARD {
            self.store
                .scan(blob, entries.iter().map(|&(_, id)| id), |bytes| {
                    out.piece(bytes).map_err(failed)
                })?;
        }
        entries
            .iter()
            .try_for_each(|(entry, _)| out.piece(&card::write(entry, &folder)))
            .map_err(failed)?;
        out.finish().map_err(failed)
    }
}

/// The folder that holds the file at `path`, or will, with all links resolved.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    file.parent().unwrap_or(&file).canonicalize()
}

/// Whether the first `len` bytes of `file` have the checksum that follows them.
fn is_intact(mut file: &File, len: u64) -> io::Result<bool> {
    file.rewind()?;
    let mut reader = BufReader::with_capacity(4 * BUFFER, file.take(len));
    let mut hasher = Xxh3Default::new();
    while let read @ [_, ..] = reader.fill_buf()? {
        hasher.update(read);
        let read = read.len();
        reader.consume(read);
    }
    let mut checksum = [0; CHECKSUM as usize];
    file.read_exact(&mut checksum)?;
    Ok(checksum == hasher.digest128().to_le_bytes())
}

/// Writes the header and the blobs, and then the offsets and the checksum that follow from them.
struct Writer {
    file: BufWriter<AtomicWriteFile>,
    hasher: Xxh3Default,
    len: u64,
    /// Where each piece ends, and so where the next starts.
    offsets: Vec<[u8; 8]>,
}

impl Writer {
    fn new(file: AtomicWriteFile) -> Self {
        Self {
            file: BufWriter::with_capacity(BUFFER, file),
            hasher: Xxh3Default::new(),
            len: 0,
            offsets: Vec::new(),
        }
    }

    fn piece(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.len += bytes.len() as u64;
        self.offsets.push(self.len.to_le_bytes());
        self.hasher.update(bytes);
        self.file.write_all(bytes)
    }

    fn finish(mut self) -> io::Result<()> {
        let table = std::mem::take(&mut self.offsets);
        self.piece(table.as_flattened())?;
        self.file
            .write_all(&self.hasher.digest128().to_le_bytes())?;
        self.file.into_inner()?.commit()
    }
}
