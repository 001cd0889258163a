//! Text on its way to a stream.

use std::io::{self, Write};

/// Lines are passed on when this many bytes have gathered.
const BLOCK: usize = 256 << 10;

/// Builds lines in memory, so that only ending one can fail.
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

    /// Adds the shortest text that reads back as `value`. Infinity is `1e+30`, which more readers
    /// take than a word.
    #[inline]
    pub fn number(&mut self, value: f64) -> &mut Self {
        let finite = if value.is_finite() {
            value
        } else {
            1e30_f64.copysign(value)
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

    /// Writes the header of a section if `header` still holds it. So an empty section has none.
    pub fn open(&mut self, header: &mut Option<&str>) -> io::Result<()> {
        header.take().map_or(Ok(()), |header| self.line(header))
    }

    pub fn finish(self) -> io::Result<()> {
        self.sink.write_all(&self.buffer)?;
        self.sink.flush()
    }
}
