//! The `SOS`, `REFROW` and `INDICATORS` sections.

use bstr::ByteSlice;
use milp_model::{Indicator, Sos, SosKind};

use super::Parser;
use super::grammar;
use super::record::Record;
use super::rows::Row;
use crate::read::number::{coefficient, number};
use crate::read::{Cause, Result};

#[derive(Default)]
pub(super) struct Conditions {
    /// The number of sets plus the number of their members, for the limit on nonzeros.
    pub members: usize,
    /// The number of sets that markers gave.
    pub marked: usize,
    /// Whether each row has an indicator. It grows when needed.
    conditional: Vec<bool>,
}

impl Parser {
    pub(super) fn add_sos(&mut self, name: &[u8], kind: SosKind) {
        self.conditions.members += 1;
        self.model.sos.push(Sos {
            name: name.to_vec(),
            kind,
            members: Vec::new(),
        });
    }

    /// Adds to the last set. A member with no weight is weighted by its position.
    pub(super) fn add_sos_member(&mut self, column: usize, weight: Option<f64>) {
        if let Some(Sos { members, .. }) = self.model.sos.last_mut() {
            self.conditions.members += 1;
            members.push((column, weight.unwrap_or((members.len() + 1) as f64)));
        }
    }

    /// Takes the argument of `REFROW`.
    pub(super) fn choose_reference(&mut self, name: &[u8]) -> Result<()> {
        if self.model.num_columns() > 0 {
            return Err(Cause::Expected("REFROW before COLUMNS").about(name));
        }
        (self.rows.reference, self.rows.reference_line) = (name.to_vec(), self.line);
        Ok(())
    }

    /// Takes the last column's entry in the reference row as its weight in the last set. This is
    /// for a row of type `N`, which the matrix does not keep.
    #[cold]
    pub(super) fn add_reference_entry(&mut self, value: f64) {
        let column = self.model.num_columns() - 1;
        if let Some((last, weight)) = self
            .model
            .sos
            .last_mut()
            .and_then(|set| set.members.last_mut())
            && *last == column
        {
            *weight = value;
        }
    }

    /// Gives each member of a marked set its entry in the reference row as its weight.
    pub(super) fn weigh_marked_sets(&mut self) -> Result<()> {
        let (model, name) = (&mut self.model, &self.rows.reference);
        if name.is_empty() {
            return Ok(());
        }
        let unknown = || {
            Cause::UnknownRow
                .about(name)
                .on_line(self.rows.reference_line)
        };
        let reference = self.rows.find(&name[..]).ok_or_else(unknown)?;
        let sets = model.sos.iter_mut().take(self.conditions.marked);
        for (column, weight) in sets.flat_map(|set| &mut set.members) {
            let (rows, values) = model.matrix.lane(*column);
            *weight = match reference {
                Row::Constraint(row) => {
                    let at = rows.iter().position(|&other| other == row);
                    at.map_or(0.0, |at| values[at])
                }
                Row::Objective => model.costs[*column],
                Row::Reference | Row::Dropped => *weight,
            };
        }
        Ok(())
    }

    fn column(&self, name: &[u8]) -> Result<usize> {
        self.columns
            .names
            .find(name)
            .ok_or_else(|| Cause::UnknownColumn.about(name))
    }

    /// Reads a member or, failing that, the head of a set: `S1 [SOS] [name] [priority]`.
    pub(super) fn sos_record(&mut self, record: &Record) -> Result<()> {
        let record = &record.before_comment(1, |name| self.column(name).is_ok());
        let error = match self.sos_member(record) {
            Ok((column, weight)) => {
                self.add_sos_member(column, weight);
                return Ok(());
            }
            Err(error) => error,
        };
        let Some(kind) = grammar::sos_code(record.field(0)) else {
            return Err(error);
        };
        let at = if record.len() > 2 && record.field(1) == b"SOS" {
            2
        } else {
            1
        };
        match record.len() - at {
            0 => self.add_sos(b"", kind),
            1 => self.add_sos(record.field(at), kind),
            2 if number(record.field(at + 1)).is_ok() => self.add_sos(record.field(at), kind),
            _ => {
                return Err(
                    Cause::Expected("a set's type, name and priority").about(record.content())
                );
            }
        }
        Ok(())
    }

    /// Reads `[set] column [weight]`, where a colon may join the last two.
    fn sos_member(&self, record: &Record) -> Result<(usize, Option<f64>)> {
        let expected = |what| Cause::Expected(what).about(record.content());
        let set = self.model.sos.last().ok_or_else(|| expected("S1 or S2"))?;
        let last = record.field(record.len() - 1);
        let in_set = record.field(0) == set.name || record.field(0).is_empty();
        let (name, weight) = match (record.len(), last.rsplit_once_str(":")) {
            (1, _) if self.column(last).is_ok() => (last, None),
            (1, Some((name, weight))) => (name, Some(weight)),
            (2, Some((name, weight))) if in_set => (name, Some(weight)),
            (2, _) => (record.field(0), Some(last)),
            (3, _) if in_set => (record.field(1), Some(last)),
            _ => return Err(expected("a column and its weight")),
        };
        Ok((self.column(name)?, weight.map(coefficient).transpose()?))
    }

    /// Reads `IF row column value`.
    pub(super) fn indicator_record(&mut self, record: &Record) -> Result<()> {
        let record = &record.before_comment(4, |_| false);
        let malformed =
            || Cause::Expected("IF, a row, a column and 0 or 1").about(record.content());
        if matches!(record.field(0), b"OI" | b"FF") {
            let what = "a reversed indicator or an equivalence";
            return Err(Cause::Unsupported(what).about(record.content()));
        }
        if record.len() != 4 || !record.field(0).eq_ignore_ascii_case(b"IF") {
            return Err(malformed());
        }
        let row = match self.rows.find(record.field(1)) {
            Some(Row::Constraint(row)) => row as usize,
            Some(_) => {
                return Err(Cause::Expected("a row that is not of type N").about(record.field(1)));
            }
            None => return Err(Cause::UnknownRow.about(record.field(1))),
        };
        let column = self.column(record.field(2))?;
        let active = match number(record.field(3)) {
            Ok(0.0) => false,
            Ok(1.0) => true,
            _ => return Err(malformed()),
        };
        self.conditions
            .conditional
            .resize(self.model.num_rows(), false);
        if std::mem::replace(&mut self.conditions.conditional[row], true) {
            return Err(Cause::SecondIndicator.about(record.field(1)));
        }
        self.model.indicators.push(Indicator {
            row,
            column,
            active,
        });
        Ok(())
    }
}
