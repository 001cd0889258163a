//! The `COLUMNS` section: the matrix, the costs and the markers.

use super::Parser;
use super::grammar::{self, Marker};
use super::record::Record;
use super::rows::{Pairs, Row};
use crate::lanes::{Lanes, Repeat};
use crate::matrix::Order;
use crate::model::{Model, VariableKind};
use crate::read::name_table::NameTable;
use crate::read::number::coefficient;
use crate::read::warning::{WarningKind, Warnings};
use crate::read::{Cause, Result};

pub(super) struct Columns {
    pub names: NameTable,
    pub lanes: Lanes,
    open: Option<Open>,
    /// The entries of columns that were taken up again after their lanes were closed.
    late: Vec<Late>,
    /// The line of the `INTORG` in force.
    integers_from: Option<u64>,
    in_sos: bool,
}

/// The column that the last record was about.
#[derive(Clone, Copy)]
struct Open {
    column: usize,
    line: u64,
    resumed: bool,
}

struct Late {
    column: u32,
    row: u32,
    value: f64,
    line: u64,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            names: NameTable::default(),
            lanes: Lanes::new(Order::Columns),
            open: None,
            late: Vec::new(),
            integers_from: None,
            in_sos: false,
        }
    }
}

impl Columns {
    pub fn entries(&self) -> usize {
        self.lanes.len() + self.late.len()
    }

    pub fn finish(mut self, model: &mut Model, warnings: &mut Warnings) -> Result<()> {
        model.column_names = self.names.into_names();
        model.matrix = self.lanes.finish(model.num_rows());
        if self.late.is_empty() {
            return Ok(());
        }
        self.late.sort_by_key(|entry| entry.column);
        let mut late = self.late.iter().peekable();
        let mut merged = Lanes::new(Order::Columns);
        for (column, (rows, values)) in model.matrix.lanes().enumerate() {
            rows.iter()
                .zip(values)
                .for_each(|(&row, &value)| merged.push(row, value));
            let mut line = 0;
            while let Some(entry) = late.next_if(|entry| entry.column as usize == column) {
                merged.push(entry.row, entry.value);
                line = entry.line;
            }
            let repeat = merged.close(model.num_rows());
            let names = |row| [model.column_names.get(column), model.row_names.get(row)];
            report(repeat, names, line, warnings)?;
        }
        model.matrix = merged.finish(model.num_rows());
        Ok(())
    }
}

/// Reports a repeated entry, given the names of its column and row.
#[inline]
fn report<'a>(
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
    pub(super) fn column_record(&mut self, record: Record) -> Result<()> {
        let mut pairs = Pairs::new();
        if let Err(error) = self.rows.pairs(record, 1, coefficient, &mut pairs) {
            return self.marker_record(record).unwrap_or(Err(error));
        }
        let name = record.field(0);
        let open = match self.columns.open {
            Some(open) if self.columns.names.name(open.column) == name || name.is_empty() => open,
            _ => self.open_column(name)?,
        };
        for &(row, value) in &pairs {
            match row {
                Row::Constraint(row) if open.resumed => {
                    let column = open.column as u32;
                    self.columns.late.push(Late {
                        column,
                        row,
                        value,
                        line: self.line,
                    });
                }
                Row::Constraint(row) => self.columns.lanes.push(row, value),
                Row::Objective => self.add_cost(open.column, value, record)?,
                Row::Dropped => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn add_cost(&mut self, column: usize, value: f64, record: Record) -> Result<()> {
        let before = self.model.costs[column];
        self.model.costs[column] += value;
        if before != 0.0 {
            self.warn(WarningKind::RepeatedEntry, record.content());
            if !(before + value).is_finite() {
                return Err(Cause::NotFinite.about(record.content()));
            }
        }
        Ok(())
    }

    fn open_column(&mut self, name: &[u8]) -> Result<Open> {
        if name.is_empty() {
            return Err(Cause::Expected("a column's name").into());
        }
        self.close_column()?;
        let (column, is_new) = self.columns.names.intern(name);
        if is_new {
            self.model
                .push_column(VariableKind::Continuous, 0.0, f64::INFINITY, 0.0);
        } else {
            self.warn(WarningKind::ResumedColumn, name);
        }
        if self.columns.integers_from.is_some() {
            self.model.kinds[column].make_integer();
        }
        if self.columns.in_sos && is_new {
            self.add_sos_member(column, None);
        }
        Ok(*self.columns.open.insert(Open {
            column,
            line: self.line,
            resumed: !is_new,
        }))
    }

    #[inline]
    fn close_column(&mut self) -> Result<()> {
        let Some(Open {
            column,
            line,
            resumed: false,
        }) = self.columns.open.take()
        else {
            return Ok(());
        };
        let repeat = self.columns.lanes.close(self.model.num_rows());
        let names = |row| [self.columns.names.name(column), self.rows.names.name(row)];
        report(repeat, names, line, &mut self.warnings)
    }

    /// Adds a column that has no entries.
    pub(super) fn add_empty_column(&mut self, name: &[u8]) -> Result<()> {
        self.open_column(name)?;
        self.close_column()
    }

    /// Obeys a record such as `name 'MARKER' 'INTORG'`, or gives nothing if it is no marker.
    #[cold]
    fn marker_record(&mut self, record: Record) -> Option<Result<()>> {
        let record = record.before_comment(2, |_| false);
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
        self.close_column()
    }
}
