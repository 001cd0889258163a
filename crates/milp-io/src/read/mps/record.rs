//! One line of an MPS file, as fields.

use bstr::ByteSlice;
use smallvec::SmallVec;

use crate::read::name::Name;
use crate::read::name_table::Query;

/// The columns of the six fixed fields, counted from 0. Those for numbers are wider than the
/// standard's, since writers overrun them.
const FIXED: [(usize, usize); 6] = [(1, 3), (4, 12), (14, 22), (24, 38), (39, 47), (49, 71)];

/// The positions in [`FIXED`] of the first name and of the first number.
const FIRST_NAME: usize = 1;
const FIRST_NUMBER: usize = 3;

/// The width of a punched card, whose last eight columns may hold its serial number.
const CARD: usize = 80;

/// The fields of a line.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    /// The whole window.
    pub text: &'a [u8],
    /// Where the line starts.
    pub start: usize,
    /// Where each field starts and ends.
    pub spans: &'a [[u32; 2]],
    /// The look-ups of the two fields that usually hold names. That of a field which the line
    /// lacks belongs to another line.
    pub found: Option<&'a [Query; 2]>,
}

impl<'a> Record<'a> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    pub fn field(&self, index: usize) -> &'a [u8] {
        let [start, end] = self.spans[index];
        &self.text[start as usize..end as usize]
    }

    /// A field as a name to look up.
    #[inline(always)]
    pub fn name(&self, index: usize) -> Name<'a> {
        let [start, end] = self.spans[index];
        Name::within(self.text, start as usize..end as usize)
    }

    /// The number of the name in field `index`, if it was found ahead. Only the fields `first` and
    /// `first + 2` are looked up.
    #[inline(always)]
    pub fn found(&self, index: usize, first: usize) -> Option<u32> {
        let step = index.checked_sub(first).filter(|step| step % 2 == 0)?;
        self.found?.get(step / 2)?.found()
    }

    /// Whether the first field starts after the first column.
    #[inline(always)]
    pub fn is_indented(&self) -> bool {
        self.spans[0][0] as usize != self.start
    }

    /// The text from the start of the first field to the end of the last.
    #[inline(always)]
    pub fn content(self) -> &'a [u8] {
        match (self.spans.first(), self.spans.last()) {
            (Some(&[start, _]), Some(&[_, end])) => &self.text[start as usize..end as usize],
            _ => b"",
        }
    }

    /// The fields before the first comment, which is a field from `from` on that starts with `$`
    /// and is not a name.
    #[inline(always)]
    pub fn before_comment(&self, from: usize, is_name: impl Fn(&[u8]) -> bool) -> Self {
        for index in from..self.len() {
            if self.field(index).starts_with(b"$") && !is_name(self.field(index)) {
                let spans = &self.spans[..index];
                return Self { spans, ..*self };
            }
        }
        *self
    }

    /// The fields that fixed columns give, if the line keeps to them. Blank fields are left out,
    /// except the first name, where a blank means the name on the line before.
    pub fn fixed_spans(&self) -> Option<SmallVec<[[u32; 2]; FIXED.len()]>> {
        let line = &self.text[self.start..self.spans.last()?[1] as usize];
        let mut spans = SmallVec::new();
        let mut done = 0;
        for (index, (start, end)) in FIXED.into_iter().enumerate() {
            let start = start.clamp(done, line.len());
            let mut end = end.clamp(start, line.len());
            if line[done..start].iter().any(|&byte| byte != b' ') {
                return None;
            }
            if index == FIRST_NUMBER && line[..end].last() != Some(&b' ') {
                end += line[end..].find_byte(b' ').unwrap_or(line.len() - end);
            }
            let field = line[start..end].trim_ascii_start();
            if index == FIRST_NAME || !field.is_empty() {
                let first = self.start + end - field.len();
                spans.push([first as u32, (first + field.trim_ascii_end().len()) as u32]);
            }
            done = end;
        }
        let rest = &line[done..];
        let fits = rest.is_empty() || (rest[0] == b' ' && line.len() <= CARD);
        (fits && !line.contains(&b'\t')).then_some(spans)
    }
}
