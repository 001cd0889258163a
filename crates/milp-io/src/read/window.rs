//! The stretch of text that is in memory.

use std::io::{self, Read};

use super::{Result, limits};

/// Small enough to stay in the cache beside the tables, and large enough to make reads cheap.
const SIZE: usize = 128 << 10;

/// A window that slides over a stream. It is full unless it holds the end of the text. If the text
/// does not end with a line break, the window adds one.
pub(super) struct Window<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    last: bool,
    ends_mid_line: bool,
    bytes_read: u64,
    most_bytes: u64,
    /// The bytes that the window has moved since the last call of [`Self::note_content`].
    filler: u64,
}

impl<'a> Window<'a> {
    pub fn open(source: &'a mut dyn Read, most_bytes: u64) -> Result<Self> {
        let mut window = Self {
            source,
            buffer: vec![0; SIZE],
            last: false,
            ends_mid_line: false,
            bytes_read: 0,
            most_bytes,
            filler: 0,
        };
        window.top_up(0)?;
        Ok(window)
    }

    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.buffer
    }

    /// Whether no text follows this.
    #[inline]
    pub fn is_last(&self) -> bool {
        self.last
    }

    /// Whether the final line break is one that the window supplied.
    pub fn ends_mid_line(&self) -> bool {
        self.ends_mid_line
    }

    /// Notes that the text held something besides blanks and comments.
    #[inline]
    pub fn note_content(&mut self) {
        self.filler = 0;
    }

    /// Moves on by `used` bytes, or doubles in size if `used` is zero. It must not be called once
    /// [`Self::is_last`] holds.
    pub fn slide(&mut self, used: usize) -> Result<()> {
        self.filler += used as u64;
        limits::check(
            "consecutive bytes that are no part of the model",
            self.filler,
            limits::FILLER,
        )?;
        let kept = self.buffer.len() - used;
        self.buffer.copy_within(used.., 0);
        if used == 0 {
            self.buffer.resize(2 * kept, 0);
        }
        self.top_up(kept)
    }

    /// Reads to the end, which is where a compressed stream's checksum is compared.
    pub fn drain(&mut self) -> Result<()> {
        while !self.last {
            self.slide(self.buffer.len())?;
        }
        Ok(())
    }

    /// Fills the buffer after its first `kept` bytes.
    fn top_up(&mut self, kept: usize) -> Result<()> {
        let added = fill(self.source, &mut self.buffer[kept..])?;
        self.bytes_read += added as u64;
        self.last = kept + added < self.buffer.len();
        self.buffer.truncate(kept + added);
        if self.last && !matches!(self.text().last(), None | Some(b'\n' | b'\r')) {
            self.ends_mid_line = true;
            self.buffer.push(b'\n');
        }
        limits::check("bytes of text", self.bytes_read, self.most_bytes)
    }
}

/// Reads until `buffer` is full or `source` ends, and returns the length read.
pub(super) fn fill(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut length = 0;
    while length < buffer.len() {
        match source.read(&mut buffer[length..]) {
            Ok(0) => break,
            Ok(added) => length += added,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(length)
}
