//! The sections about rows: `ROWS`, `LAZYCONS`, `USERCUTS`, `RHS` and `RANGES`.

use std::ops::Range;

use milp_model::{Parts, RowKind, bound};

use super::batch::ROW_NAME;
use super::grammar::{self, RowCode};
use super::record::Record;
use super::{FirstSet, Parser};
use crate::read::name::{Name, SavedName};
use crate::read::name_table::NameTable;
use crate::read::number::number;
use crate::read::warning::{WarningKind, Warnings};
use crate::read::{Cause, Result};

/// In a file with several objectives, these fields of an `N` row hold its priority, its weight and
/// two tolerances.
const RANKING: Range<usize> = 2..6;

/// The field after those, in which COPT gives the objective's sense.
const SENSE: usize = RANKING.end;

/// What a row's name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Constraint(u32),
    Objective,
    /// Another `N` row, which `REFROW` names.
    Reference,
    /// Any other `N` row.
    Dropped,
}

/// The rows and values of a record. The first two pairs are kept outside the `Vec`, so that they
/// stay in registers. If the record has fewer, [`Row::Dropped`] fills their places.
pub(super) struct Pairs {
    usual: [(Row, f64); 2],
    more: Vec<(Row, f64)>,
}

impl Pairs {
    #[inline(always)]
    pub fn try_each(self, mut take: impl FnMut(Row, f64) -> Result<()>) -> Result<()> {
        let [first, second] = self.usual;
        take(first.0, first.1)?;
        take(second.0, second.1)?;
        for (row, value) in self.more {
            take(row, value)?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Rows {
    pub names: NameTable,
    codes: Vec<RowCode>,
    /// The `N` rows, and the line of each.
    free: NameTable,
    free_lines: Vec<u64>,
    /// The objective's name, or nothing, and the line that chose it.
    objective: SavedName,
    objective_line: u64,
    /// The name that `REFROW` gives, or nothing, and its line.
    pub reference: Vec<u8>,
    pub reference_line: u64,
    /// Whether each row has had a right-hand side. It grows when needed.
    has_rhs: Vec<bool>,
    has_offset: bool,
    /// Each row's range, if any. It grows when needed.
    ranges: Vec<Option<f64>>,
    rhs_set: FirstSet,
    range_set: FirstSet,
}

impl Rows {
    pub fn declared(&self) -> usize {
        self.names.len() + self.free.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn find<'a>(&self, name: impl Into<Name<'a>>) -> Option<Row> {
        let name = name.into();
        if self.objective.is(name) && !name.is_empty() {
            Some(Row::Objective)
        } else {
            self.find_in_tables(name)
        }
    }

    #[inline(never)]
    fn find_in_tables(&self, name: Name) -> Option<Row> {
        if let Some(row) = self.names.find(name) {
            return Some(Row::Constraint(row as u32));
        }
        self.free.find(name)?;
        Some(if name.bytes() == self.reference {
            Row::Reference
        } else {
            Row::Dropped
        })
    }

    /// Indexes the rows so far, and refuses a repeated name.
    pub fn index(&mut self) -> Result<()> {
        match self.names.index().first() {
            Some(row) => Err(Cause::RepeatedRow
                .about(self.names.name(row.index))
                .on_line(row.line)),
            None => Ok(()),
        }
    }

    pub fn finish(self, model: &mut Parts, warnings: &mut Warnings) -> Result<()> {
        if !self.objective.bytes.is_empty() && self.free.find(&self.objective.bytes[..]).is_none() {
            let error = Cause::Expected("the name of an N row").about(&self.objective.bytes);
            return Err(error.on_line(self.objective_line));
        }
        for (index, &line) in self.free_lines.iter().enumerate() {
            let name = self.free.name(index);
            if self.names.find(name).is_some() {
                return Err(Cause::RepeatedRow.about(name).on_line(line));
            }
            if name != self.objective.bytes && name != self.reference {
                warnings.add(WarningKind::ExtraFreeRow, line, name);
            }
        }
        for (row, range) in self.ranges.into_iter().enumerate() {
            let Some(range) = range else { continue };
            let (lower, upper) = (&mut model.row_lower[row], &mut model.row_upper[row]);
            // An infinite range makes its side infinite. Adding it to an infinite side could
            // give NaN.
            let shift = |side: f64, by: f64| if by.is_finite() { bound(side + by) } else { by };
            match self.codes[row] {
                RowCode::AtMost => *lower = shift(*upper, -range.abs()),
                RowCode::Equal if range < 0.0 => *lower = shift(*upper, range),
                _ => *upper = shift(*lower, range.abs()),
            }
        }
        if !self.objective.bytes.is_empty() {
            model.objective_name = self.objective.bytes;
        }
        model.row_names = self.names.into_names();
        Ok(())
    }
}

/// The lower and upper sides of a row.
#[inline]
fn sides(code: RowCode, rhs: f64) -> (f64, f64) {
    let lower = if code == RowCode::AtMost {
        f64::NEG_INFINITY
    } else {
        rhs
    };
    let upper = if code == RowCode::AtLeast {
        f64::INFINITY
    } else {
        rhs
    };
    (lower, upper)
}

impl Parser {
    /// Reads the fields from `from` on as rows and values, up to any comment.
    #[inline(always)]
    pub(super) fn pairs(
        &self,
        record: &Record,
        from: usize,
        value: impl Fn(&[u8]) -> Result<f64> + Copy,
    ) -> Result<Pairs> {
        let mut pairs = Pairs {
            usual: [(Row::Dropped, 0.0); 2],
            more: Vec::new(),
        };
        let Some(first) = self.pair(record, from, value)? else {
            return Ok(pairs);
        };
        pairs.usual[0] = first;
        let Some(second) = self.pair(record, from + 2, value)? else {
            return Ok(pairs);
        };
        pairs.usual[1] = second;
        if record.len() > from + 4 {
            pairs.more = self.more_pairs(*record, from + 4, value)?;
        }
        Ok(pairs)
    }

    /// The pairs after the second, which standard MPS does not have.
    #[cold]
    fn more_pairs(
        &self,
        record: Record,
        from: usize,
        value: impl Fn(&[u8]) -> Result<f64> + Copy,
    ) -> Result<Vec<(Row, f64)>> {
        let pair = |index| self.pair(&record, index, value).transpose();
        (from..).step_by(2).map_while(pair).collect()
    }

    /// The pair at `index`, unless the line ends there or a comment starts.
    #[inline(always)]
    fn pair(
        &self,
        record: &Record,
        index: usize,
        value: impl Fn(&[u8]) -> Result<f64>,
    ) -> Result<Option<(Row, f64)>> {
        if index >= record.len() {
            return Ok(None);
        }
        let has_value = index + 1 < record.len();
        let name = || record.field(index);
        let row = match record.found(index, ROW_NAME) {
            Some(row) => Some(Row::Constraint(row)),
            None => self.rows.find(record.name(index)),
        };
        match row {
            Some(row) if has_value => Ok(Some((row, value(record.field(index + 1))?))),
            None if name().starts_with(b"$") => Ok(None),
            None if has_value => Err(Cause::UnknownRow.about(name())),
            _ => Err(Cause::Expected("pairs of a row and a value").about(record.content())),
        }
    }

    /// The set name and the pairs of a record in `RHS` or `RANGES`. The number of fields tells
    /// whether there is a name, since a set may be named like a row.
    #[inline(always)]
    fn sides<'a>(&self, record: &Record<'a>) -> Result<(Name<'a>, Pairs)> {
        let record = &record.before_comment(1, |name| self.rows.find(name).is_some());
        if record.len() < 2 {
            return Err(Cause::Expected("a row and a value").about(record.content()));
        }
        let from = record.len() % 2;
        let set = if from == 1 {
            record.name(0)
        } else {
            Name::default()
        };
        Ok((set, self.pairs(record, from, number)?))
    }

    /// Takes the argument of `OBJNAME`.
    pub(super) fn choose_objective(&mut self, name: &[u8]) -> Result<()> {
        if self.model.num_columns() > 0 && self.rows.objective.bytes != name {
            return Err(Cause::Expected("OBJNAME before COLUMNS").about(name));
        }
        (self.rows.objective, self.rows.objective_line) = (SavedName::new(name), self.line);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn row_record(&mut self, record: &Record, kind: RowKind) -> Result<()> {
        let record = &record.before_comment(2, |_| false);
        let malformed = || Cause::Expected("N, L, G or E and a row's name").about(record.content());
        let code = grammar::row_code(record.field(0)).ok_or_else(malformed)?;
        let has_sense = record.len() == SENSE + 1;
        let ranked = code == RowCode::Free
            && (record.len() == SENSE
                || (has_sense && grammar::sense(record.field(SENSE)).is_some()))
            && RANKING
                .into_iter()
                .all(|index| number(record.field(index)).is_ok());
        if (record.len() != 2 && !ranked) || record.field(1).is_empty() {
            return Err(malformed());
        }
        let name = record.field(1);
        let rows = &mut self.rows;
        if code == RowCode::Free {
            if !rows.free.intern(name.into()).1 {
                return Err(Cause::RepeatedRow.about(name));
            }
            rows.free_lines.push(self.line);
            if rows.objective.bytes.is_empty() {
                rows.objective = SavedName::new(name);
            } else if ranked && rows.objective.bytes != name {
                self.warn(WarningKind::SeveralObjectives, name);
            }
            if has_sense && self.rows.objective.bytes == name {
                self.stated_sense = grammar::sense(record.field(SENSE));
            }
        } else {
            rows.names.push(record.name(1), self.line);
            rows.codes.push(code);
            let (lower, upper) = sides(code, 0.0);
            self.model.push_row(kind, lower, upper);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn rhs_record(&mut self, record: &Record) -> Result<()> {
        let (set, pairs) = self.sides(record)?;
        if !self.rows.rhs_set.admits(set) {
            self.warn(WarningKind::ExtraSet, set.bytes());
            return Ok(());
        }
        if self.rows.has_rhs.len() < self.model.num_rows() {
            self.rows.has_rhs.resize(self.model.num_rows(), false);
        }
        pairs.try_each(
            #[inline(always)]
            |row, value| {
                let seen = match row {
                    Row::Constraint(row) => {
                        let row = row as usize;
                        (self.model.row_lower[row], self.model.row_upper[row]) =
                            sides(self.rows.codes[row], bound(value));
                        &mut self.rows.has_rhs[row]
                    }
                    Row::Objective if value.is_finite() => {
                        self.model.offset = 0.0 - value;
                        &mut self.rows.has_offset
                    }
                    Row::Objective => return Err(Cause::NotFinite.about(record.content())),
                    Row::Reference | Row::Dropped => return Ok(()),
                };
                if std::mem::replace(seen, true) {
                    self.warn(WarningKind::RepeatedSide, record.content());
                }
                Ok(())
            },
        )
    }

    pub(super) fn range_record(&mut self, record: &Record) -> Result<()> {
        let (set, pairs) = self.sides(record)?;
        if !self.rows.range_set.admits(set) {
            self.warn(WarningKind::ExtraSet, set.bytes());
            return Ok(());
        }
        self.rows.ranges.resize(self.model.num_rows(), None);
        pairs.try_each(
            #[inline(always)]
            |row, value| {
                match row {
                    Row::Constraint(row) => {
                        if self.rows.ranges[row as usize]
                            .replace(bound(value))
                            .is_some()
                        {
                            self.warn(WarningKind::RepeatedSide, record.content());
                        }
                    }
                    Row::Objective => self.warn(WarningKind::RangeOnObjective, record.content()),
                    Row::Reference | Row::Dropped => {}
                }
                Ok(())
            },
        )
    }
}
