//! The MPS parser: this file follows the sections, and its neighbours read their records.
//!
//! There is no switch between fixed and free format. A line is split at blanks, and only if that
//! makes no sense is it cut at the fixed columns. So every function that reads a record checks all
//! of it before it changes anything.

mod bounds;
mod columns;
mod conditions;
mod fields;
mod grammar;
mod record;
mod resumed;
mod rows;

use super::limits::{self, Limits};
use super::name_table::{Key, same};
use super::warning::{WarningKind, Warnings};
use super::window::Window;
use super::{Cause, Parsed, Result};
use crate::model::{Model, Sense};
use bounds::Bounds;
use columns::Columns;
use conditions::Conditions;
use fields::Fields;
use grammar::Section;
use record::Record;
use rows::Rows;

/// How many lines have their names looked up together.
const BATCH: usize = 128;

/// This many names may wait to be indexed, or a multiple of what has been. So most files are
/// indexed once, and endless repeats are still found before they fill memory.
const PENDING: usize = 1 << 20;

/// Whether the first line with any text is one that an MPS file could start with.
pub(super) fn starts(line: &[u8]) -> bool {
    line.starts_with(b"*") || grammar::header(line).is_some_and(|(section, _)| opens_file(section))
}

fn opens_file(section: Section) -> bool {
    matches!(
        section,
        Section::Name | Section::Sense | Section::ObjectiveName | Section::Rows(_)
    )
}

pub(super) fn parse(mut window: Window, limits: &Limits) -> Result<Parsed> {
    let mut parser = Parser::new();
    parser
        .read(&mut window, limits)
        .map_err(|error| error.on_line(parser.line))?;
    parser.finish()
}

struct Parser {
    /// All but the names and the matrix, which join it at the end.
    model: Model,
    warnings: Warnings,
    line: u64,
    section: Section,
    seen_rows: bool,
    /// Whether a name has held a blank, which shows that fixed columns are to be tried first.
    fixed: bool,
    stated_sense: Option<Sense>,
    /// The line of a comment that says to maximise.
    maximize_comment: Option<u64>,
    /// A guess for each field in the window.
    guesses: Vec<u32>,
    rows: Rows,
    columns: Columns,
    bounds: Bounds,
    conditions: Conditions,
}

impl Parser {
    fn new() -> Self {
        Self {
            model: Model::default(),
            warnings: Warnings::default(),
            line: 0,
            section: Section::Start,
            seen_rows: false,
            fixed: false,
            stated_sense: None,
            maximize_comment: None,
            guesses: Vec::new(),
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
            fields.scan(text);
            let lines_before = self.line;
            let content = self.read_lines(&fields, text).map_err(|error| {
                let on_last_line = self.line == lines_before + fields.line_count() as u64;
                let cut = window.ends_mid_line() && on_last_line && self.section != Section::End;
                if cut && self.seen_rows {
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
            if window.is_last() {
                let started = self.section != Section::Start;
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

            if content {
                window.note_content();
            }
            window.slide(fields.length())?;
        }
    }

    /// Compares the sizes with their limits, and keeps repeats from piling up.
    fn check_limits(&mut self, limits: &Limits) -> Result<()> {
        let rows = &self.rows.names;
        if rows.pending() > PENDING + 4 * (rows.len() - rows.pending()) {
            self.rows.index()?;
        }
        self.columns.lanes.compact(self.model.num_rows());
        let entries = self.columns.lanes.len() + self.conditions.members;
        limits.check(self.rows.declared(), self.model.num_columns(), entries)
    }

    /// Reads up to `ENDATA`, and says whether there was more than blanks and comments.
    fn read_lines(&mut self, fields: &Fields, text: &[u8]) -> Result<bool> {
        let mut content = false;
        self.guesses.resize(fields.field_count(), 0);
        for start in (0..fields.line_count()).step_by(BATCH) {
            let lines = start..fields.line_count().min(start + BATCH);
            self.look_ahead(fields.records(text, lines.clone()));
            for record in fields.records(text, lines) {
                self.line += 1;
                if record.len() == 0 {
                    continue;
                }
                if record.is_indented() {
                    self.data(record)?;
                } else if record.field(0)[0] == b'*' {
                    self.comment(record.content());
                    continue;
                } else {
                    self.unindented(record)?;
                    if self.section == Section::End {
                        return Ok(true);
                    }
                }
                content = true;
            }
        }
        Ok(content)
    }

    /// Guesses what the names in the coming records stand for, were they of the usual shape.
    #[inline(never)]
    fn look_ahead<'a>(&mut self, records: impl Iterator<Item = Record<'a>>) {
        let (table, first_name) = match self.section {
            Section::Columns | Section::Rhs | Section::Ranges => (&self.rows.names, 1),
            Section::Bounds => (&self.columns.names, 2),
            _ => return,
        };
        let mut keys = [(0, Key::default()); 2 * BATCH];
        let mut count = 0;
        for record in records {
            for index in [first_name, first_name + 2] {
                if index < record.len() {
                    keys[count] = (record.first + index, table.key(record.field(index)));
                    count += 1;
                }
            }
        }
        table.guess(&keys[..count], &mut self.guesses);
    }

    /// What [`Self::look_ahead`] made of a field. It may be anything.
    #[inline(always)]
    fn guess(&self, record: Record, field: usize) -> usize {
        self.guesses
            .get(record.first + field)
            .map_or(usize::MAX, |&guess| guess as usize)
    }

    fn look_past_end<'a>(&mut self, records: impl Iterator<Item = Record<'a>>) {
        let mut rest = (self.line + 1..).zip(records.map(Record::content));
        if let Some((line, text)) = rest.find(|(_, text)| !matches!(text, [] | [b'*' | 0x1a, ..])) {
            self.warnings.add(WarningKind::TextAfterEnd, line, text);
        }
    }

    fn comment(&mut self, text: &[u8]) {
        if grammar::sense_comment(text) == Some(Sense::Maximize) {
            self.maximize_comment = Some(self.line);
        }
    }

    #[inline(never)]
    fn unindented(&mut self, record: Record) -> Result<()> {
        let text = record.content();
        match grammar::header(text) {
            // Among unindented data, `NAME` is a name like any other.
            Some((Section::Name, _)) if self.seen_rows => self.data(record),
            Some((section, argument)) if self.section != Section::Start || opens_file(section) => {
                self.open(section, argument)
            }
            _ => match self.section {
                Section::Start | Section::Sense | Section::ObjectiveName => self.data(record),
                _ if record.len() == 1 => Err(Cause::UnknownSection.about(text)),
                _ => self.data(record),
            },
        }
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

    #[inline(always)]
    fn data(&mut self, record: Record) -> Result<()> {
        if self.fixed && self.fixed_record(record) {
            return Ok(());
        }
        self.record(record)
            .or_else(|error| self.second_try(record, error))
    }

    #[inline(always)]
    fn record(&mut self, record: Record) -> Result<()> {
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
            Section::NotLinear(what) => Err(Cause::NotLinear(what).about(text())),
            Section::Start => Err(Cause::NotAModel.about(text())),
            Section::Name | Section::End => {
                Err(Cause::Expected("a section header in the first column").about(text()))
            }
        }
    }

    /// Reads a record by fixed columns, if that gives other fields than blanks do and they make
    /// sense.
    #[inline(never)]
    fn fixed_record(&mut self, record: Record) -> bool {
        let Some(spans) = record.fixed_spans() else {
            return false;
        };
        // A name alone is valid in COLUMNS, and would hide the fault in any short line.
        let read = spans.len() > 1
            && *spans != *record.spans
            && self
                .record(Record {
                    spans: &spans,
                    ..record
                })
                .is_ok();
        let has_blank = |index| {
            Record {
                spans: &spans,
                ..record
            }
            .field(index)
            .contains(&b' ')
        };
        self.fixed |= read && (0..spans.len()).any(has_blank);
        read
    }

    /// Deals with a record that made no sense when split at blanks.
    #[cold]
    fn second_try(&mut self, record: Record, error: super::ReadError) -> Result<()> {
        if matches!(error.cause(), Cause::NotFinite) {
            return Err(error);
        }
        if self.fixed_record(record) {
            return Ok(());
        }
        match (self.section, error.cause()) {
            (Section::Bounds, Cause::UnknownColumn) => self.bound_on_new_column(record),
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
        self.finish_bounds();
        let Self {
            mut model,
            mut warnings,
            rows,
            columns,
            ..
        } = self;
        rows.finish(&mut model, &mut warnings)?;
        model.column_names = columns.names.into_names();
        model.matrix = columns.lanes.finish(model.num_rows());
        Ok(Parsed {
            model,
            warnings: warnings.finish(),
        })
    }
}

/// Picks out the first of the named sets in `RHS`, `RANGES` or `BOUNDS`.
#[derive(Default)]
struct FirstSet {
    name: Option<Vec<u8>>,
    in_other: bool,
}

impl FirstSet {
    /// Whether a record with this set name counts. An empty name continues the set before.
    #[inline]
    fn admits(&mut self, name: &[u8]) -> bool {
        let first = self.name.get_or_insert_with(|| name.to_vec());
        if !name.is_empty() {
            self.in_other = !same(first, name);
        }
        !self.in_other
    }
}
