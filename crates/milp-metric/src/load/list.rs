//! Lists, with one path or name on each line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::spelling::text;

#[derive(Debug)]
pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    written: String,
}

/// The lines that are not blank. Of a CSV whose first column is `file`, only that column.
pub(super) fn read(list: &Path) -> io::Result<Vec<Line>> {
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(File::open(list)?)
        .read_to_end(&mut bytes)?;
    let text = text(&bytes);
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let is_header = |line: &str| {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'_' | b',');
        line.starts_with("file,") && line.bytes().all(is_plain)
    };
    let is_csv = text.lines().next().is_some_and(is_header);
    let line = |(number, written): (usize, &str)| Line {
        number,
        written: (if is_csv { first_cell(written) } else { written }).to_owned(),
    };
    Ok(lines
        .filter(|(_, it)| !it.trim().is_empty())
        .map(line)
        .collect())
}

/// A line up to its first comma outside quotation marks.
fn first_cell(line: &str) -> &str {
    let mut quoted = false;
    let end = line.bytes().position(|byte| {
        quoted ^= byte == b'"';
        byte == b',' && !quoted
    });
    &line[..end.unwrap_or(line.len())]
}

impl Line {
    /// What `find` makes of the line as it is written, or else of its [name](Self::name).
    pub(super) fn find<T>(&self, mut find: impl FnMut(&str) -> Option<T>) -> Option<T> {
        find(&self.written).or_else(|| find(&self.name()))
    }

    /// The line without what people, shells and CSV put around a name: spaces, quotation marks, and
    /// the apostrophe that marks text.
    pub(super) fn name(&self) -> String {
        let trimmed = self.written.trim();
        let unquoted = trimmed
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let name = unquoted.map_or(trimmed.to_owned(), |name| name.replace("\"\"", "\""));
        name.strip_prefix('\'').unwrap_or(&name).to_owned()
    }

    /// Whether the line can be the header of a one-column CSV. It is skipped if no file has that
    /// name.
    pub(super) fn is_header(&self) -> bool {
        self.number == 1 && self.name() == "file"
    }
}
