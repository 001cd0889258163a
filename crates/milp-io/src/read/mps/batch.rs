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

/// How many of a record's fields are looked up ahead, if it has that many pairs.
#[inline(always)]
fn names_in(record: &Record, first: usize) -> usize {
    usize::from(record.len() > first) + usize::from(record.len() > first + 2)
}

impl Parser {
    /// Reads the scanned lines, up to `ENDATA`.
    pub(super) fn read_lines(&mut self, fields: &Fields, text: &[u8]) -> Result<()> {
        let mut queries = [Query::default(); 2 * BATCH];
        let lines_before = self.line;
        loop {
            let start = (self.line - lines_before) as usize;
            if start == fields.line_count() || self.section == Section::End {
                return Ok(());
            }
            let records = || fields.records(text, start..fields.line_count().min(start + BATCH));
            let first = self.look_ahead(records(), text, &mut queries);
            let mut left = &queries[..];
            let records = records().map(move |record| {
                let found;
                (found, left) = left.split_at(names_in(&record, first));
                Record { found, ..record }
            });
            // Each long section gets a loop of its own, with only its own code in it.
            match self.section {
                Section::Columns => self.read_batch(records, Self::column_record),
                Section::Rows(kind) => {
                    self.read_batch(records, |this, record| this.row_record(record, kind))
                }
                Section::Rhs => self.read_batch(records, Self::rhs_record),
                Section::Bounds => self.read_batch(records, Self::bound_record),
                _ => self.read_batch(records, Self::record),
            }?;
        }
    }

    /// Looks up the fields that hold names in records of the usual shape, and returns which field
    /// is the first of those.
    #[inline(never)]
    fn look_ahead<'a>(
        &self,
        records: impl Iterator<Item = Record<'a>>,
        text: &[u8],
        queries: &mut [Query],
    ) -> usize {
        let (table, first) = match self.section {
            Section::Columns | Section::Rhs | Section::Ranges => (&self.rows.names, ROW_NAME),
            Section::Bounds => (&self.columns.names, BOUND_NAME),
            _ => return usize::MAX / 2,
        };
        let mut count = 0;
        for record in records {
            for name in 0..names_in(&record, first) {
                queries[count].span = record.spans[first + 2 * name];
                count += 1;
            }
        }
        table.answer(text, &mut queries[..count]);
        first
    }

    /// Reads records with `read`, and stops after a header.
    #[inline(never)]
    fn read_batch<'a>(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        read: impl Fn(&mut Self, &Record) -> Result<()> + Copy,
    ) -> Result<()> {
        for record in records {
            self.line += 1;
            if record.len() > 0 && record.is_indented() {
                self.data(&record, read)?;
            } else if record.len() == 0 || record.field(0)[0] == b'*' {
                self.comment(record.content());
            } else if self.unindented(&record)? {
                break;
            }
        }
        Ok(())
    }
}
