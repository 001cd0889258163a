//! Where things are in an index file. `docs/index.md` in the repository specifies it. Any change to
//! it needs a new version, and must still read the old ones.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::contents::{FORM, SUMMARY, encoded};
use super::cursor::Cursor;
use super::error::{IndexError, VERSION};
use super::section::SectionId;

pub(super) const MAGIC: [u8; 8] = *b"\x89MILPIDX";
/// The length of the header, which holds the magic bytes, the version and the number of entries.
const HEADER: u64 = 20;
/// The lengths of an offset and of a checksum.
const OFFSET: u64 = 8;
const CHECKSUM: u64 = 16;

/// The size of a read or write buffer, which is small enough to stay in the processor's cache.
pub(super) const BUFFER: usize = 1 << 16;
/// The size of the buffer through which a section is read for its checksum.
const HASH_BUFFER: usize = 1 << 18;

const CUT_SHORT: &str = "it is cut short";
const CHANGED: &str = "it does not match its checksum, so it was changed or cut short";
const BAD_OFFSETS: &str = "its offsets are not valid";

/// The sections of version 1, in their order.
const SECTIONS_V1: [SectionId; 5] = [
    SectionId::new("paper", SUMMARY, 1),
    SectionId::new("paper", FORM, 1),
    SectionId::new("extended", SUMMARY, 1),
    SectionId::new("extended", FORM, 1),
    SectionId::records(1),
];

/// A section's place in the file: its blobs, and then their offsets.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Extent {
    pub(super) id: SectionId,
    start: u64,
    /// Where its offsets start.
    table: u64,
    /// Version 1 has only one checksum, of the whole file.
    checksum: Option<[u8; 16]>,
}

/// What the header and the directory say.
pub(super) struct Layout {
    pub(super) version: u32,
    pub(super) entries: usize,
    pub(super) sections: Vec<Extent>,
}

/// An open index file, and the path that its errors give.
#[derive(Clone, Copy)]
pub(super) struct IndexFile<'a>(pub(super) &'a File, pub(super) &'a Path);

impl IndexFile<'_> {
    /// Reads the layout and verifies its checksum. In version 1 that covers the whole file. In
    /// version 2 each section has its own, which [`offsets`](Self::offsets) verifies.
    pub(super) fn layout(self) -> Result<Layout, IndexError> {
        let len = self.0.metadata().map_err(IndexError::io(self.1))?.len();
        let header = self.read(0..len.min(HEADER))?;
        let rest = (header.strip_prefix(&MAGIC)).ok_or_else(|| IndexError::not_an_index(self.1))?;
        let (version, rest) = self.expect(rest.split_first_chunk(), CUT_SHORT)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            let path = self.1.to_owned();
            return Err(IndexError::Newer { path, version });
        }
        let entries = rest.first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
        let entries = self.expect(entries.filter(|&count| count < len / OFFSET), CUT_SHORT)?;
        let sections = match version {
            0 => return Err(IndexError::damaged(self.1, "its version is 0")),
            1 => self.sections_v1(entries, len)?,
            _ => self.directory(header, entries, len)?,
        };
        Ok(Layout {
            version,
            entries: entries as usize,
            sections,
        })
    }

    /// The sections of version 1, where one table holds the offsets of them all.
    fn sections_v1(self, entries: u64, len: u64) -> Result<Vec<Extent>, IndexError> {
        let blobs = SECTIONS_V1.len() as u64 * entries;
        let table = len.checked_sub(OFFSET * (blobs + 1) + CHECKSUM);
        let table = self.expect(table.filter(|&table| table >= HEADER), CUT_SHORT)?;
        let end = len - CHECKSUM;
        self.check(0..end, &self.read(end..len)?)?;
        let extent = |(id, place): (_, u64)| Extent {
            id,
            start: HEADER,
            table: table + OFFSET * entries * place,
            checksum: None,
        };
        Ok(SECTIONS_V1.into_iter().zip(0..).map(extent).collect())
    }

    fn directory(
        self,
        mut header: Vec<u8>,
        entries: u64,
        len: u64,
    ) -> Result<Vec<Extent>, IndexError> {
        let end = self.expect(len.checked_sub(OFFSET + CHECKSUM), CUT_SHORT)?;
        let trailer = self.read(end..len)?;
        let (start, checksum) = self.expect(trailer.split_first_chunk(), CUT_SHORT)?;
        let start = Some(u64::from_le_bytes(*start)).filter(|start| (HEADER..end).contains(start));
        let start = self.expect(start, CHANGED)?;
        header.extend(self.read(start..end + OFFSET)?);
        self.require(xxh3_128(&header).to_le_bytes() == checksum, CHANGED)?;

        let directory = postcard::from_bytes::<Vec<Extent>>(&header[HEADER as usize..]);
        let sections = self.expect(directory.ok(), "its directory is not valid")?;
        // Sections leave no gaps, so every byte is under some checksum.
        let last_end = sections.iter().try_fold(HEADER, |position, section| {
            let follows = section.start == position && section.table >= position;
            let end = section.table.checked_add(OFFSET * (entries + 1));
            end.filter(|_| follows && section.checksum.is_some())
        });
        self.require(last_end == Some(start), BAD_OFFSETS)?;
        Ok(sections)
    }

    /// Checks a section, and returns where each of its blobs starts and where the last ends.
    pub(super) fn offsets(
        self,
        section: &Extent,
        entries: usize,
    ) -> Result<Vec<[u8; 8]>, IndexError> {
        let mut offsets = vec![[0; 8]; entries + 1];
        if let Some(checksum) = &section.checksum {
            let end = section.table + OFFSET * offsets.len() as u64;
            self.check(section.start..end, checksum)?;
        }
        self.read_at(section.table, offsets.as_flattened_mut())?;
        let numbers = offsets.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let bounded = [section.start].into_iter().chain(numbers);
        self.require(bounded.chain([section.table]).is_sorted(), BAD_OFFSETS)?;
        Ok(offsets)
    }

    fn check(self, bytes: Range<u64>, checksum: &[u8]) -> Result<(), IndexError> {
        let hash = |file: &File| {
            let file = Cursor {
                file,
                position: bytes.start,
            };
            let mut reader =
                BufReader::with_capacity(HASH_BUFFER, file.take(bytes.end - bytes.start));
            let mut hasher = Xxh3Default::new();
            while let read @ [_, ..] = reader.fill_buf()? {
                hasher.update(read);
                let read = read.len();
                reader.consume(read);
            }
            Ok(hasher.digest128().to_le_bytes())
        };
        let found = hash(self.0).map_err(IndexError::io(self.1))?;
        self.require(found == checksum, CHANGED)
    }

    fn read(self, bytes: Range<u64>) -> Result<Vec<u8>, IndexError> {
        let mut buffer = vec![0; (bytes.end - bytes.start) as usize];
        self.read_at(bytes.start, &mut buffer).map(|()| buffer)
    }

    fn read_at(self, position: u64, buffer: &mut [u8]) -> Result<(), IndexError> {
        let Self(file, path) = self;
        (Cursor { file, position }.read_exact(buffer)).map_err(IndexError::io(path))
    }

    fn expect<T>(self, value: Option<T>, cause: &'static str) -> Result<T, IndexError> {
        value.ok_or_else(|| IndexError::damaged(self.1, cause))
    }

    fn require(self, holds: bool, cause: &'static str) -> Result<(), IndexError> {
        self.expect(holds.then_some(()), cause)
    }
}

impl Extent {
    /// The total length of its blobs. For version 1 it is only an upper bound.
    pub(super) fn len(&self) -> u64 {
        self.table - self.start
    }
}

/// Writes the latest version, one section after another.
pub(super) struct Writer<'a> {
    file: BufWriter<&'a mut File>,
    header: Vec<u8>,
    sections: Vec<Extent>,
    /// The bytes written.
    len: u64,
    /// The hash of the current section so far.
    hasher: Xxh3Default,
    /// Where the current section starts, and then where each of its blobs ends.
    offsets: Vec<u64>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(file: &'a mut File, entries: usize) -> io::Result<Self> {
        let count = (entries as u64).to_le_bytes();
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &count].concat();
        let mut file = BufWriter::with_capacity(BUFFER, file);
        file.write_all(&header)?;
        Ok(Self {
            file,
            header,
            sections: Vec::new(),
            len: HEADER,
            hasher: Xxh3Default::new(),
            offsets: vec![HEADER],
        })
    }

    /// Adds the next entry's blob to the current section.
    pub(super) fn blob(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.len += bytes.len() as u64;
        self.offsets.push(self.len);
        self.hasher.update(bytes);
        self.file.write_all(bytes)
    }

    /// Ends the current section. One that no entry has is left out.
    pub(super) fn end_section(&mut self, id: SectionId) -> io::Result<()> {
        let (start, table) = (self.offsets[0], self.len);
        if table > start {
            let offsets: Vec<_> = self.offsets.iter().map(|at| at.to_le_bytes()).collect();
            self.blob(offsets.as_flattened())?;
            self.sections.push(Extent {
                id,
                start,
                table,
                checksum: Some(self.hasher.digest128().to_le_bytes()),
            });
        }
        self.hasher.reset();
        self.offsets = vec![self.len];
        Ok(())
    }

    /// Writes the directory.
    pub(super) fn finish(mut self) -> io::Result<()> {
        let mut tail = encoded(&self.sections);
        tail.extend(self.len.to_le_bytes());
        self.header.extend(&tail);
        tail.extend(xxh3_128(&self.header).to_le_bytes());
        self.file.write_all(&tail)?;
        self.file.flush()
    }
}
