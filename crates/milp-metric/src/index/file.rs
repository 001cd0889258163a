//! The index file: a header, the catalogue, the blobs and a checksum. `docs/index.md` in the
//! repository specifies it. Any change here needs a new version, and must still read the old ones.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use milp_normal::{ContentHash, Size};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::entry::{Source, Stamp};
use super::packed::BLOBS;
use super::store::{Span, Store};
use super::{Entry, Index, IndexError, Record};

const MAGIC: [u8; 8] = *b"\x89MILPIDX";
pub(super) const VERSION: u32 = 1;
/// The magic, the version and the length of the catalogue.
const HEADER: u64 = 20;
const CHECKSUM: u64 = 16;
/// Small enough to stay in cache between reading and hashing.
const BUFFER: usize = 1 << 17;

/// A record as the catalogue holds it.
#[derive(Serialize, Deserialize)]
struct Card<'a> {
    name: &'a str,
    tag: Option<&'a str>,
    size: Size,
    content: Option<[u8; 16]>,
    /// The location, the stamp and whether the entry is owned.
    source: Option<(&'a str, Stamp, bool)>,
    lengths: [u32; BLOBS],
}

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
        let catalogue_len = (rest.first_chunk().map(|&bytes| u64::from_le_bytes(bytes)))
            .filter(|&catalogue| catalogue.saturating_add(HEADER + CHECKSUM) <= len)
            .ok_or_else(|| damaged("it is cut short"))?;

        let mut catalogue = vec![0; catalogue_len as usize];
        file.read_exact(&mut catalogue).map_err(failed)?;
        let folder = folder_of(path).map_err(failed)?;
        let blobs = HEADER + catalogue_len..len - CHECKSUM;
        let (records, intact) = rayon::join(
            || read_catalogue(&catalogue, &folder, blobs.clone()),
            || is_intact(&mut file, blobs.end),
        );
        if !intact.map_err(failed)? {
            return Err(damaged(
                "it does not match its checksum, so it was changed or cut short",
            ));
        }
        let records = records.ok_or_else(|| damaged("its catalogue is not valid"))?;
        Ok(Self {
            records,
            store: Store::new(path.to_owned(), file, len),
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
            Err(cause) if cause.kind() == ErrorKind::NotFound => path.to_owned(),
            Err(cause) => return Err(failed(cause)),
        };
        let mut records: Vec<&Record> = self.records.iter().collect();
        records.sort_unstable_by_key(|record| &record.entry.name);
        let catalogue =
            write_catalogue(&records, &folder_of(&target).map_err(failed)?).map_err(failed)?;

        let mut file =
            BufWriter::with_capacity(BUFFER, AtomicWriteFile::open(&target).map_err(failed)?);
        let mut hasher = Xxh3Default::new();
        let mut write = |bytes: &[u8]| {
            hasher.update(bytes);
            file.write_all(bytes).map_err(failed)
        };
        write(
            &[
                &MAGIC[..],
                &VERSION.to_le_bytes(),
                &(catalogue.len() as u64).to_le_bytes(),
            ]
            .concat(),
        )?;
        write(&catalogue)?;
        let mut bytes = Vec::new();
        for blob in 0..BLOBS {
            for record in &records {
                self.store.read(record.blobs[blob], &mut bytes)?;
                write(&bytes)?;
            }
        }
        file.write_all(&hasher.digest128().to_le_bytes())
            .map_err(failed)?;
        file.into_inner()
            .map_err(io::Error::from)
            .and_then(AtomicWriteFile::commit)
            .map_err(failed)
    }
}

/// The folder that holds the file at `path`, or will, with all links resolved.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    file.parent().unwrap_or(&file).canonicalize()
}

/// Whether the first `len` bytes of `file` have the checksum that follows them.
fn is_intact(file: &mut File, len: u64) -> io::Result<bool> {
    file.rewind()?;
    let mut reader = BufReader::with_capacity(BUFFER, (&*file).take(len));
    let mut hasher = Xxh3Default::new();
    while let read @ [_, ..] = reader.fill_buf()? {
        hasher.update(read);
        let read = read.len();
        reader.consume(read);
    }
    let mut checksum = [0; CHECKSUM as usize];
    file.seek(SeekFrom::Start(len))?;
    file.read_exact(&mut checksum)?;
    Ok(checksum == hasher.digest128().to_le_bytes())
}

fn write_catalogue(records: &[&Record], folder: &Path) -> io::Result<Vec<u8>> {
    let mut catalogue = Vec::new();
    for Record { entry, blobs } in records {
        let location = entry
            .source
            .as_ref()
            .map(|source| relative(&source.location, folder));
        let card = Card {
            name: &entry.name,
            tag: entry.tag.as_deref(),
            size: entry.size,
            content: entry.content.map(|hash| hash.0.to_le_bytes()),
            source: (location.as_deref().zip(entry.source.as_ref()))
                .map(|(location, source)| (location, source.stamp, source.owned)),
            lengths: blobs.map(|span| span.len),
        };
        postcard::to_io(&card, &mut catalogue).map_err(io::Error::other)?;
    }
    Ok(catalogue)
}

/// The records, if the catalogue is valid and their blobs fill the range `blobs` exactly.
fn read_catalogue(
    mut catalogue: &[u8],
    folder: &Path,
    blobs: std::ops::Range<u64>,
) -> Option<Vec<Record>> {
    let mut records: Vec<Record> = Vec::new();
    while !catalogue.is_empty() {
        let card: Card<'_>;
        (card, catalogue) = postcard::take_from_bytes(catalogue).ok()?;
        if records
            .last()
            .is_some_and(|last| last.entry.name.as_str() >= card.name)
        {
            return None;
        }
        let source = |(location, stamp, owned)| Source {
            location: resolved(location, folder),
            stamp,
            owned,
        };
        let entry = Entry {
            name: card.name.to_owned(),
            size: card.size,
            content: card
                .content
                .map(|bytes| ContentHash(u128::from_le_bytes(bytes))),
            tag: card.tag.map(str::to_owned),
            source: card.source.map(source),
        };
        records.push(Record {
            entry,
            blobs: card.lengths.map(|len| Span { start: 0, len }),
        });
    }
    let mut next = blobs.start;
    for blob in 0..BLOBS {
        for span in records.iter_mut().map(|record| &mut record.blobs[blob]) {
            span.start = next;
            next = next.checked_add(span.len.into())?;
        }
    }
    (next == blobs.end).then_some(records)
}

/// The way from `folder` to `location`, with `/` between its steps on every platform.
fn relative(location: &Path, folder: &Path) -> String {
    let path = pathdiff::diff_paths(location, folder).unwrap_or_else(|| location.to_owned());
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Undoes [`relative`]. `folder` holds no links, so a step up is its parent.
fn resolved(mut relative: &str, mut folder: &Path) -> PathBuf {
    while let (Some(rest), Some(parent)) = (relative.strip_prefix("../"), folder.parent()) {
        (relative, folder) = (rest, parent);
    }
    folder.join(relative)
}
