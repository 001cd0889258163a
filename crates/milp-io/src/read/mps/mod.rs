//! The MPS parser: this file follows the sections, and the submodules read their records.
//!
//! There is no switch between fixed and free format. A line is split at blanks, and only if that
//! gives no valid record is it cut at the fixed columns. So every function that reads a record
//! checks all of it before it changes anything.

mod batch;
mod bounds;
mod columns;
mod conditions;
mod fields;
mod grammar;
mod record;
mod resumed;
mod rows;

use bstr::ByteSlice;
use milp_model::{Lanes, Order, Parts, Sense};

use super::limits::{self, Limits};
use super::memory;
use super::name::{Name, SavedName};
use super::producer::Producer;
use super::scan::CTRL_Z;
use super::warning::{WarningKind, Warnings};
use super::window::Window;
use super::{Cause, Parsed, Result};
use crate::portable::Notes;
use bounds::Bounds;
use columns::Columns;
use conditions::Conditions;
use fields::Fields;
use grammar::Section;
use record::Record;
use rows::Rows;

/// Names are indexed when their section ends, so most files are indexed once. They are indexed
/// sooner if more than [`most_pending`] wait, so that endless repeats cannot fill memory.
const PENDING: usize = 1 << 20;

/// Each early indexing lets this many times more names wait, which keeps the total work linear.
const PENDING_GROWTH: usize = 4;

/// How many names may wait to be indexed, given the size of what was indexed last.
fn most_pending(indexed: usize) -> usize {
    PENDING + PENDING_GROWTH * indexed
}

/// Whether the first line with any text is one that an MPS file could start with.
pub(super) fn starts(line: &[u8]) -> bool {
    line.starts_with(b"*") || grammar::header(line).is_some_and(|(section, _)| opens_file(section))
}

fn opens_file(section: Section) -> bool {
    matches!(
        section,
        Section::Name
            | Section::Sense
            | Section::ObjectiveName
            | Section::ReferenceRow
            | Section::Rows(_)
    )
}

pub(super) fn parse(mut window: Window, limits: &Limits) -> Result<Parsed> {
    let mut parser = Parser::new();
    if !window.is_last() {
        let tables = [&mut parser.rows.names, &mut parser.columns.names];
        memory::reserve(&mut parser.model, &mut parser.columns.lanes, tables);
    }
    parser
        .read(&mut window, limits)
        .map_err(|error| error.on_line(parser.line))?;
    parser.finish()
}

struct Parser {
    /// The model so far. The names and the matrix are moved into it at the end.
    model: Parts,
    warnings: Warnings,
    line: u64,
    /// How many lines of this window were blank or comments.
    filler_lines: usize,
    section: Section,
    seen_rows: bool,
    /// Whether a name has held a blank, which shows that fixed columns are to be tried first.
    fixed: bool,
    stated_sense: Option<Sense>,
    /// The line of a comment that says to maximise.
    maximize_comment: Option<u64>,
    producer: Producer,
    notes: Notes,
    rows: Rows,
    columns: Columns,
    bounds: Bounds,
    conditions: Conditions,
}

impl Parser {
    fn new() -> Self {
        Self {
            model: Parts::default(),
            warnings: Warnings::default(),
            line: 0,
            filler_lines: 0,
            section: Section::Start,
            seen_rows: false,
            fixed: false,
            stated_sense: None,
            maximize_comment: None,
            producer: Producer::Unknown,
            notes: Notes::default(),
            rows: Rows::default(),
            columns: Columns::default(),
            bounds: Bounds::default(),
            conditions: Conditions::default(),
        }
    }

    fn read(&mut self, window: &mut Window, limits: &Limits) -> Result<()> {
        let mut fields = Fields::default();
        loop {
            // A CR at the very end may be half of a line break.
            let text = match window.text() {
                [text @ .., b'\r'] if !window.is_last() => text,
                text => text,
            };
            // A crash can leave a hole of zeros, which must not pass for a name.
            let zero = text.find_byte(0);
            let text = &text[..zero.unwrap_or(text.len())];
            fields.scan(text);
            let lines_before = self.line;
            self.read_lines(&fields, text).map_err(|error| {
                let on_last_line = self.line == lines_before + fields.line_count() as u64;
                let cut = window.ends_mid_line() && on_last_line && self.section != Section::End;
                if cut && zero.is_none() && self.seen_rows {
                    Cause::CutShort("ENDATA").into()
                } else {
                    error
                }
            })?;
            self.check_limits(limits)?;

            if self.section == Section::End {
                let rest = (self.line - lines_before) as usize..fields.line_count();
                self.look_past_end(fields.records(text, rest));
                return window.drain();
            }
            let started = self.section != Section::Start;
            if zero.is_some() {
                let cause = if started {
                    Cause::Expected("text, and not a zero byte")
                } else {
                    Cause::NotAModel
                };
                return Err(cause
                    .about(&window.text()[fields.length()..])
                    .on_line(self.line + 1));
            }
            if window.is_last() {
                return Err(if started {
                    Cause::CutShort("ENDATA")
                } else {
                    Cause::NotAModel
                }
                .into());
            }
            if fields.length() == 0 && window.text().len() >= limits::LINE {
                let cause = Cause::TooLarge {
                    what: "bytes in a line",
                    limit: limits::LINE as u64,
                };
                return Err(cause.about(text).on_line(self.line + 1));
            }

            if std::mem::take(&mut self.filler_lines) < fields.line_count() {
                window.note_content();
            }
            window.slide(fields.length())?;
        }
    }

    /// Compares the sizes with their limits, and finds repeats before they can fill memory.
    fn check_limits(&mut self, limits: &Limits) -> Result<()> {
        let rows = &self.rows.names;
        if rows.pending() > most_pending(rows.len() - rows.pending()) {
            self.rows.index()?;
        }
        self.columns.lanes.compact(self.model.num_rows());
        let entries = self.columns.lanes.num_entries() + self.conditions.members;
        limits.check(self.rows.declared(), self.model.num_columns(), entries)
    }

    /// Warns of the first of `records` that is neither blank nor a comment.
    fn look_past_end<'a>(&mut self, records: impl Iterator<Item = Record<'a>>) {
        let mut rest = (self.line + 1..).zip(records.map(|record| record.content()));
        if let Some((line, text)) = rest.find(|(_, text)| !matches!(text, [] | [b'*' | CTRL_Z, ..]))
        {
            self.warnings.add(WarningKind::TextAfterEnd, line, text);
        }
    }

    /// Reads a comment or a blank line.
    #[inline(never)]
    fn comment(&mut self, text: &[u8]) {
        self.filler_lines += 1;
        if self.section == Section::Start {
            self.producer.note(text);
        }
        self.notes.note(text);
        if grammar::sense_comment(text) == Some(Sense::Maximize) {
            self.maximize_comment = Some(self.line);
        }
    }

    /// Reads a line that starts in the first column, and says whether it was a header.
    #[inline(never)]
    fn unindented(&mut self, record: Record) -> Result<bool> {
        let text = record.content();
        let takes_one_word = matches!(
            self.section,
            Section::Start | Section::Sense | Section::ObjectiveName | Section::ReferenceRow
        );
        match grammar::header(text) {
            // After `ROWS`, an unindented `NAME` starts a record and is no header.
            Some((Section::Name, _)) if self.seen_rows => {}
            Some((section, argument)) if self.section != Section::Start || opens_file(section) => {
                return self.open(section, argument).map(|()| true);
            }
            _ if record.len() == 1 && !takes_one_word => {
                return Err(Cause::UnknownSection.about(text));
            }
            _ => {}
        }
        self.data(&record, Self::record).map(|()| false)
    }

    fn open(&mut self, section: Section, argument: &[u8]) -> Result<()> {
        match self.section {
            Section::Rows(_) => self.rows.index()?,
            Section::Columns => self.end_columns()?,
            _ => {}
        }
        self.section = section;
        match section {
            Section::Name => self.model.name = argument.to_vec(),
            Section::Sense if !argument.is_empty() => self.sense(argument)?,
            Section::ObjectiveName if !argument.is_empty() => self.choose_objective(argument)?,
            Section::ReferenceRow if !argument.is_empty() => self.choose_reference(argument)?,
            Section::Rows(_) => self.seen_rows = true,
            Section::Columns if self.model.num_columns() > 0 => {
                return Err(Cause::Expected("one COLUMNS section, before BOUNDS").into());
            }
            Section::End if !self.seen_rows => return Err(Cause::Expected("a ROWS section").into()),
            _ => {}
        }
        Ok(())
    }

    fn sense(&mut self, word: &[u8]) -> Result<()> {
        let sense =
            grammar::sense(word).ok_or_else(|| Cause::Expected("MIN or MAX").about(word))?;
        self.stated_sense = Some(sense);
        Ok(())
    }

    /// Reads a record with `read`, which is that of the current section.
    #[inline(always)]
    fn data(
        &mut self,
        record: &Record,
        read: impl Fn(&mut Self, &Record) -> Result<()>,
    ) -> Result<()> {
        if self.fixed && self.fixed_record(*record) {
            return Ok(());
        }
        read(self, record).or_else(|error| self.second_try(*record, error))
    }

    /// Reads a record of the current section.
    #[inline(never)]
    fn record(&mut self, record: &Record) -> Result<()> {
        let text = || record.before_comment(1, |_| false).content();
        match self.section {
            Section::Columns => self.column_record(record),
            Section::Rows(kind) => self.row_record(record, kind),
            Section::Rhs => self.rhs_record(record),
            Section::Ranges => self.range_record(record),
            Section::Bounds => self.bound_record(record),
            Section::Sos => self.sos_record(record),
            Section::Indicators => self.indicator_record(record),
            Section::Sense => self.sense(text()),
            Section::ObjectiveName => self.choose_objective(text()),
            Section::ReferenceRow => self.choose_reference(text()),
            Section::NotLinear(what) => Err(Cause::NotLinear(what).about(text())),
            Section::Start => Err(Cause::NotAModel.about(text())),
            Section::Name | Section::End => {
                Err(Cause::Expected("a section header in the first column").about(text()))
            }
        }
    }

    /// Reads a record by fixed columns, if that gives other fields than splitting at blanks does,
    /// and says whether they were valid.
    #[inline(never)]
    fn fixed_record(&mut self, record: Record) -> bool {
        let Some(spans) = record.fixed_spans() else {
            return false;
        };
        let fixed = Record {
            spans: &spans,
            found: None,
            ..record
        };
        // A name alone is valid in COLUMNS, and would hide the fault in any short line.
        let read = spans.len() > 1 && *spans != *record.spans && self.record(&fixed).is_ok();
        let has_blank = |index| fixed.field(index).contains(&b' ');
        self.fixed |= read && (0..spans.len()).any(has_blank);
        read
    }

    /// Retries a record that gave `error` when it was split at blanks.
    #[cold]
    fn second_try(&mut self, record: Record, error: super::ReadError) -> Result<()> {
        if matches!(error.cause(), Cause::NotFinite) {
            return Err(error);
        }
        if self.fixed_record(record) {
            return Ok(());
        }
        match (self.section, error.cause()) {
            (Section::Bounds, Cause::UnknownColumn) => self.bound_on_new_column(&record),
            _ => Err(error),
        }
    }

    fn warn(&mut self, kind: WarningKind, text: &[u8]) {
        self.warnings.add(kind, self.line, text);
    }

    fn finish(mut self) -> Result<Parsed> {
        if let (None, Some(line)) = (self.stated_sense, self.maximize_comment) {
            self.stated_sense = Some(Sense::Maximize);
            self.warnings.add(WarningKind::SenseFromComment, line, b"");
        }
        self.model.sense = self.stated_sense.unwrap_or_default();
        self.model.indicators.sort_by_key(|indicator| indicator.row);
        // GLPK writes the objective's constant as it is, whereas all others negate it.
        if self.producer == Producer::Glpk {
            self.model.offset = 0.0 - self.model.offset;
        }
        self.finish_bounds();
        let lanes = std::mem::replace(&mut self.columns.lanes, Lanes::new(Order::Columns));
        self.model.matrix = lanes.finish(self.model.num_rows());
        self.weigh_marked_sets()?;
        let Self {
            mut model,
            mut warnings,
            rows,
            columns,
            notes,
            ..
        } = self;
        rows.finish(&mut model, &mut warnings)?;
        model.column_names = columns.names.into_names();
        notes.restore(&mut model);
        Parsed::new(model, warnings.finish())
    }
}

/// Picks out the first of the named sets in `RHS`, `RANGES` or `BOUNDS`.
#[derive(Default)]
struct FirstSet {
    name: Option<SavedName>,
    /// Whether the current set is another than the first.
    in_other: bool,
}

impl FirstSet {
    /// Whether a record with this set name counts. An empty name continues the set before.
    #[inline(always)]
    fn admits(&mut self, name: Name) -> bool {
        let first = self
            .name
            .get_or_insert_with(|| SavedName::new(name.bytes()));
        if !name.is_empty() {
            self.in_other = !first.is(name);
        }
        !self.in_other
    }

    /// The name of the first set, once there is one.
    #[inline(always)]
    fn name(&self) -> Option<&[u8]> {
        self.name.as_ref().map(|name| &name.bytes[..])
    }

    #[inline(always)]
    fn is_named(&self, name: Name) -> bool {
        self.name.as_ref().is_some_and(|first| first.is(name))
    }
}
