//! The `COLUMNS` section: the matrix, the costs and the markers.

use bstr::ByteSlice;
use milp_model::{Lanes, Order, Repeat, VariableKind};

use super::grammar::{self, Marker};
use super::record::Record;
use super::rows::Row;
use super::{Parser, most_pending};
use crate::read::name::Name;
use crate::read::name_table::NameTable;
use crate::read::number::coefficient;
use crate::read::warning::{WarningKind, Warnings};
use crate::read::{Cause, Result};

pub(super) struct Columns {
    pub names: NameTable,
    pub lanes: Lanes,
    /// The first line of the last column, while more of its records may follow.
    open_since: Option<u64>,
    /// The line of the `INTORG` in force.
    integers_from: Option<u64>,
    in_sos: bool,
    /// The number of columns plus entries when the names were last indexed.
    indexed_size: usize,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            names: NameTable::default(),
            lanes: Lanes::new(Order::Columns),
            open_since: None,
            integers_from: None,
            in_sos: false,
            indexed_size: 0,
        }
    }
}

/// Reports a repeated entry, given the names of its column and row.
#[inline]
pub(super) fn report<'a>(
    repeat: Repeat,
    names: impl Fn(usize) -> [&'a [u8]; 2],
    line: u64,
    warnings: &mut Warnings,
) -> Result<()> {
    let text = |row: u32| names(row as usize).join(&b' ');
    match repeat {
        Repeat::None => {}
        Repeat::Summed(row) => warnings.add(WarningKind::RepeatedEntry, line, &text(row)),
        Repeat::Overflowed(row) => return Err(Cause::NotFinite.about(&text(row)).on_line(line)),
    }
    Ok(())
}

impl Parser {
    #[inline(always)]
    pub(super) fn column_record(&mut self, record: &Record) -> Result<()> {
        let pairs = match self.pairs(record, 1, coefficient) {
            Ok(pairs) => pairs,
            Err(error) => return self.marker_record(*record).unwrap_or(Err(error)),
        };
        let name = record.name(0);
        if record.len() == 1 {
            self.vet_lone_name(name.bytes())?;
        }
        if self.columns.open_since.is_none()
            || !(self.columns.names.is_last(name) || name.is_empty())
        {
            self.open_column(record.name(0))?;
        }
        pairs.try_each(
            #[inline(always)]
            |row, value| {
                match row {
                    Row::Constraint(row) => self.columns.lanes.push(row, value),
                    Row::Dropped => {}
                    row => self.add_free_entry(row, value, name.bytes())?,
                }
                Ok(())
            },
        )
    }

    /// Warns of a line that has only a name, or refuses it if it is really a record whose fields
    /// are separated by commas, semicolons or no-break spaces.
    #[cold]
    fn vet_lone_name(&mut self, name: &[u8]) -> Result<()> {
        let mut fields = name.split(|byte| b",;\xa0".contains(byte)).skip(1);
        if fields.any(|field| !field.is_empty() && self.rows.find(field).is_some())
            && fields.any(|field| coefficient(field).is_ok())
        {
            return Err(Cause::Expected("plain ASCII blanks between the fields").about(name));
        }
        self.warn(WarningKind::NameWithoutEntries, name);
        Ok(())
    }

    /// Adds an entry of the objective or of the reference row to the last column, called `name`.
    #[inline(never)]
    fn add_free_entry(&mut self, row: Row, value: f64, name: &[u8]) -> Result<()> {
        if row == Row::Reference {
            self.add_reference_entry(value);
            return Ok(());
        }
        let column = self.model.num_columns() - 1;
        let before = self.model.costs[column];
        self.model.costs[column] += value;
        if before != 0.0 {
            self.warn(WarningKind::RepeatedEntry, name);
            if !(before + value).is_finite() {
                return Err(Cause::NotFinite.about(name));
            }
        }
        Ok(())
    }

    /// Starts a column. Whether its name is new is found out later, for all columns at once.
    fn open_column(&mut self, name: Name) -> Result<()> {
        if name.is_empty() {
            return Err(Cause::Expected("a column's name").into());
        }
        // With no-break spaces, a whole record would pass for the name of an empty column.
        if !name.is_ascii() && name.bytes().chars().any(|c| c.is_whitespace() && c != ' ') {
            return Err(Cause::Expected("plain ASCII blanks").about(name.bytes()));
        }
        self.close_column()?;
        if self.columns.names.pending() > most_pending(self.columns.indexed_size) {
            self.index_columns()?;
        }
        if self.columns.in_sos {
            let weight = (!self.rows.reference.is_empty()).then_some(0.0);
            self.add_sos_member(self.model.num_columns(), weight);
        }
        let kind = match self.columns.integers_from {
            Some(_) => VariableKind::Integer,
            None => VariableKind::Continuous,
        };
        self.model.push_column(kind, 0.0, f64::INFINITY, 0.0);
        self.columns.names.push(name, self.line);
        self.columns.open_since = Some(self.line);
        Ok(())
    }

    #[inline(always)]
    fn close_column(&mut self) -> Result<()> {
        let Some(line) = self.columns.open_since.take() else {
            return Ok(());
        };
        let repeat = self.columns.lanes.close();
        let column = self.model.num_columns() - 1;
        let names = |row| [self.columns.names.name(column), self.rows.names.name(row)];
        report(repeat, names, line, &mut self.warnings)
    }

    fn index_columns(&mut self) -> Result<()> {
        let parts = self.columns.names.index();
        if !parts.is_empty() {
            self.merge_resumed(parts)?;
        }
        self.columns.indexed_size = self.model.num_columns() + self.columns.lanes.num_entries();
        Ok(())
    }

    /// Adds a column that has a new name and no entries.
    pub(super) fn add_empty_column(&mut self, name: &[u8]) {
        self.columns.names.intern(name.into());
        self.columns.lanes.close();
        self.model
            .push_column(VariableKind::Continuous, 0.0, f64::INFINITY, 0.0);
    }

    /// Reads a record such as `name 'MARKER' 'INTORG'`, or returns `None` if it is no marker.
    #[cold]
    fn marker_record(&mut self, record: Record) -> Option<Result<()>> {
        let record = &record.before_comment(2, |_| false);
        let at = record.len().checked_sub(2).filter(|&at| at <= 2)?;
        if !grammar::is_marker(record.field(at)) || self.rows.find(record.field(at)).is_some() {
            return None;
        }
        let word = record.field(at + 1);
        let Some(marker) = grammar::marker(word) else {
            return Some(Err(
                Cause::Expected("INTORG, INTEND, SOSORG or SOSEND").about(word)
            ));
        };
        match marker {
            Marker::IntegersStart => self.columns.integers_from = Some(self.line),
            Marker::IntegersEnd => self.columns.integers_from = None,
            Marker::SosStart => {
                let kind = grammar::sos_code(record.field(0)).filter(|_| at == 2);
                let name = if at == 0 { b"" } else { record.field(at - 1) };
                self.add_sos(name, kind.unwrap_or(crate::SosKind::One));
                self.conditions.marked = self.model.sos.len();
                self.columns.in_sos = true;
            }
            Marker::SosEnd => self.columns.in_sos = false,
        }
        Some(self.close_column())
    }

    pub(super) fn end_columns(&mut self) -> Result<()> {
        if let Some(line) = self.columns.integers_from.take() {
            self.warnings.add(WarningKind::UnclosedMarker, line, b"");
        }
        self.columns.in_sos = false;
        self.close_column()?;
        self.index_columns()
    }
}
