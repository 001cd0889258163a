//! The loop over the lines of a window, a batch at a time.

use super::Parser;
use super::fields::Fields;
use super::grammar::Section;
use super::record::Record;
use crate::read::Result;
use crate::read::name_table::{BATCH, Query};

/// The field that usually has a record's first row, and the one that has a bound's column.
pub(super) const ROW_NAME: usize = 1;
pub(super) const BOUND_NAME: usize = 2;

/// The look-ups made ahead of a batch of records, of which each has up to two.
struct Lookups {
    /// There is room for two from any place that a `u8` can give.
    queries: [Query; u8::MAX as usize + 2],
    /// Where each record's queries start.
    starts: [u8; BATCH],
}

const _: () = assert!(2 * (BATCH - 1) <= u8::MAX as usize);

impl Parser {
    /// Reads the scanned lines, up to `ENDATA`.
    pub(super) fn read_lines(&mut self, fields: &Fields, text: &[u8]) -> Result<()> {
        let mut lookups = Lookups {
            queries: [Query::default(); _],
            starts: [0; _],
        };
        let lines_before = self.line;
        loop {
            let start = (self.line - lines_before) as usize;
            if start == fields.line_count() || self.section == Section::End {
                return Ok(());
            }
            let records = || fields.records(text, start..fields.line_count().min(start + BATCH));
            self.look_ahead(records(), text, &mut lookups);
            let records = records()
                .zip(&lookups.starts)
                .map(|(record, &start)| Record {
                    found: lookups.queries[usize::from(start)..].first_chunk(),
                    ..record
                });
            match self.section {
                Section::Columns => self.read_batch::<3, 5>(
                    records,
                    #[inline(always)]
                    |this, record| this.column_record(record),
                ),
                Section::Rows(kind) => self.read_batch::<2, 2>(
                    records,
                    #[inline(always)]
                    |this, record| this.row_record(record, kind),
                ),
                Section::Rhs => self.read_batch::<3, 5>(
                    records,
                    #[inline(always)]
                    |this, record| this.rhs_record(record),
                ),
                Section::Bounds => self.read_batch::<3, 4>(
                    records,
                    #[inline(always)]
                    |this, record| this.bound_record(record),
                ),
                _ => self.read_batch::<3, 3>(records, Self::record),
            }?;
        }
    }

    /// Looks up the fields that hold names in records of the usual shape. It does nothing in the
    /// other sections, whose records never ask for what was found.
    #[inline(never)]
    fn look_ahead<'a>(
        &self,
        records: impl Iterator<Item = Record<'a>>,
        text: &[u8],
        lookups: &mut Lookups,
    ) {
        let (table, first) = match self.section {
            Section::Columns | Section::Rhs | Section::Ranges => (&self.rows.names, ROW_NAME),
            Section::Bounds => (&self.columns.names, BOUND_NAME),
            _ => return,
        };
        let mut count = 0;
        for (record, start) in records.zip(&mut lookups.starts) {
            *start = count as u8;
            let queries = &mut lookups.queries[usize::from(*start)..];
            if let Some(&span) = record.spans.get(first) {
                queries[0].span = span;
                count += 1;
                if let Some(&span) = record.spans.get(first + 2) {
                    queries[1].span = span;
                    count += 1;
                }
            }
        }
        table.answer(text, &mut lookups.queries[..count]);
    }

    /// Reads records with `read`, which is that of the current section, and stops after a header.
    ///
    /// The section's records usually have `SHORT` or `LONG` fields. `read` is inlined once for each
    /// of those, so that the compiler can remove its tests of the number of fields.
    #[inline(never)]
    #[expect(
        clippy::if_same_then_else,
        reason = "each branch is compiled for its own length"
    )]
    fn read_batch<'a, const SHORT: usize, const LONG: usize>(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        read: impl Fn(&mut Self, &Record) -> Result<()> + Copy,
    ) -> Result<()> {
        for record in records {
            self.line += 1;
            if record.len() == SHORT && record.is_indented() {
                self.data(&record, read)?;
            } else if record.len() == LONG && record.is_indented() {
                self.data(&record, read)?;
            } else if self.any_line(record)? {
                break;
            }
        }
        Ok(())
    }

    /// Reads a line of any kind, and says whether it was a header.
    #[inline(never)]
    fn any_line(&mut self, record: Record) -> Result<bool> {
        if record.len() > 0 && record.is_indented() {
            self.data(&record, Self::record)?;
        } else if record.len() == 0 || record.field(0)[0] == b'*' {
            self.comment(record.content());
        } else {
            return self.unindented(record);
        }
        Ok(false)
    }
}
