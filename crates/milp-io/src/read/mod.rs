//! From bytes to a model: inflating, decoding, and choosing the parser.

mod error;
mod limits;
mod lp;
mod memory;
mod mps;
mod name;
mod name_table;
mod number;
mod pipe;
mod producer;
mod scan;
mod warning;
mod window;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::thread;

use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;
use milp_model::{Model, Parts};

pub use error::{Cause, ReadError};
pub use limits::Limits;
pub use warning::{Warning, WarningKind};

use crate::compression::Compression;
use crate::format::Format;
use window::Window;

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// A number that rises whenever a fix changes what some file reads as. A program that stores
/// results can keep it beside them, to know when to read its files again. It was 1 in 0.1.0.
pub const READER_REVISION: u32 = 2;

/// How much of an input is read to find its compression. A compressed input that has at least
/// this many bytes is worth a second thread.
const LARGE: usize = 32 << 10;

/// A model, with the warnings about the file that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    /// What the file says.
    pub model: Model,
    /// At most one warning of each kind, in the order of their lines.
    pub warnings: Vec<Warning>,
}

impl Parsed {
    fn new(mut parts: Parts, warnings: Vec<Warning>) -> Result<Self> {
        parts.shrink_to_fit();
        let model = Model::new(parts).map_err(Cause::Invalid)?;
        Ok(Self { model, warnings })
    }
}

/// Reads an MPS or LP file, plain or compressed.
pub fn read_path(path: impl AsRef<Path>) -> Result<Parsed> {
    Reader::new().read_path(path)
}

/// Reads MPS or LP from a stream, plain or compressed. The stream needs no buffering.
pub fn read(source: impl Read) -> Result<Parsed> {
    Reader::new().read(source)
}

/// Reads MPS or LP from memory, plain or compressed.
pub fn read_bytes(bytes: impl AsRef<[u8]>) -> Result<Parsed> {
    Reader::new().read_bytes(bytes)
}

/// Settings for reading. None of them changes what a file means.
///
/// The format and the compression are found from the content, so a file may have any name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    threads: usize,
    limits: Limits,
}

impl Reader {
    /// The settings of [`read_path`], [`read`] and [`read_bytes`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most threads to use; 0, the default, means as many as there are cores.
    ///
    /// Given two, a large compressed input is inflated on one and parsed on the other. Ask for one
    /// when reading many files in parallel.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the sizes past which an input is refused.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// As [`read_path`], with these settings.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Parsed> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| ReadError::from(error).with_path(path))?;
        self.read_named(file, path)
    }

    /// Reads a stream that has a name, such as a member of an archive, as [`Self::read_path`] reads
    /// a file of that name. Errors give the name, and nothing is opened.
    pub fn read_named(&self, mut source: impl Read, path: impl AsRef<Path>) -> Result<Parsed> {
        let path = path.as_ref();
        self.inflate(&mut source, Format::of_path(path))
            .map_err(|error| error.with_path(path))
    }

    /// As [`read`], with these settings.
    pub fn read(&self, mut source: impl Read) -> Result<Parsed> {
        self.inflate(&mut source, None)
    }

    /// As [`read_bytes`], with these settings.
    pub fn read_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Parsed> {
        self.read(bytes.as_ref())
    }

    fn inflate(&self, source: &mut dyn Read, named: Option<Format>) -> Result<Parsed> {
        memory::keep_freed_pages();
        let mut head = Vec::with_capacity(LARGE);
        source.take(LARGE as u64).read_to_end(&mut head)?;
        let mut source = head.chain(source);
        let Some(compression) = Compression::of_content(&head) else {
            return self.parse(&mut source, named);
        };
        let mut text = compression.decoder(BufReader::with_capacity(LARGE, source));
        let parse = |text: &mut dyn Read| self.parse(text, named);
        if head.len() == LARGE && self.has_second_thread() {
            pipe::read_ahead(&mut text, parse)
        } else {
            parse(&mut text)
        }
        .map_err(ReadError::in_compressed_data)
    }

    fn has_second_thread(&self) -> bool {
        match self.threads {
            0 => thread::available_parallelism().is_ok_and(|cores| cores.get() > 1),
            threads => threads > 1,
        }
    }

    fn parse(&self, text: &mut dyn Read, named: Option<Format>) -> Result<Parsed> {
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(text);
        let mut window = Window::open(&mut text, self.limits.text_bytes)?;
        while first_line(window.text()).is_empty()
            && !window.is_last()
            && window.text().len() < limits::LINE
        {
            window.slide(0)?;
        }
        let line = first_line(window.text());
        if line.is_empty() && window.is_last() {
            return Err(Cause::Empty.into());
        }
        // No line can start both formats. If it starts neither, the file's ending decides which
        // parser reports the error.
        if !mps::starts(line) && (lp::starts(line) || named == Some(Format::Lp)) {
            lp::parse(window, &self.limits)
        } else {
            mps::parse(window, &self.limits)
        }
    }
}

/// The first line that is not blank, trimmed.
fn first_line(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_start();
    text[..text.find_byteset(b"\r\n").unwrap_or(text.len())].trim_ascii_end()
}
