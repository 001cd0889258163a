//! Buffered output of lines, fields and numbers.

use std::io::{self, Write};

/// Lines are passed on when this many bytes have gathered.
const BLOCK: usize = 256 << 10;

/// What is written for infinity. More readers accept this number than a word.
const INFINITY: f64 = 1e30;

/// Builds lines in memory, so that only the call that ends a line can fail.
pub(super) struct Output<'a> {
    sink: &'a mut dyn Write,
    buffer: Vec<u8>,
    line_start: usize,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self {
            sink,
            buffer: Vec::new(),
            line_start: 0,
        }
    }

    /// The length of the line so far.
    pub fn column(&self) -> usize {
        self.buffer.len() - self.line_start
    }

    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.buffer.extend_from_slice(text.as_ref());
        self
    }

    /// Adds spaces up to `column`, and at least one.
    #[inline]
    pub fn tab(&mut self, column: usize) -> &mut Self {
        self.buffer
            .resize((self.line_start + column).max(self.buffer.len() + 1), b' ');
        self
    }

    /// Adds the shortest text that reads back as `value`. An infinite one becomes [`INFINITY`].
    #[inline]
    pub fn number(&mut self, value: f64) -> &mut Self {
        let finite = if value.is_finite() {
            value
        } else {
            INFINITY.copysign(value)
        };
        let mut buffer = zmij::Buffer::new();
        let text = buffer.format_finite(finite);
        self.text(text.strip_suffix(".0").unwrap_or(text))
    }

    #[inline]
    pub fn end_line(&mut self) -> io::Result<()> {
        self.buffer.push(b'\n');
        if self.buffer.len() >= BLOCK {
            self.sink.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        self.line_start = self.buffer.len();
        Ok(())
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        self.text(text).end_line()
    }

    pub fn comments(&mut self, opening: &str, comments: &[Vec<u8>]) -> io::Result<()> {
        (comments.iter()).try_for_each(|comment| self.text(opening).text(comment).end_line())
    }

    /// Writes a section's header on the first call, which takes it out of `header`. It is called
    /// before each record, so an empty section gets no header.
    pub fn open(&mut self, header: &mut Option<&str>) -> io::Result<()> {
        header.take().map_or(Ok(()), |header| self.line(header))
    }

    pub fn finish(self) -> io::Result<()> {
        self.sink.write_all(&self.buffer)?;
        self.sink.flush()
    }
}
