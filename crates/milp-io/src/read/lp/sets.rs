//! Special ordered sets, in their own section or written as rows.

use milp_model::{Sos, SosKind};

use super::Parser;
use super::expression::Sum;
use super::grammar;
use super::lexer::Token;
use crate::read::producer::Producer;
use crate::read::{Cause, Result};

/// A term with a coefficient of zero, which a row drops and a set keeps.
pub(super) struct Zero {
    row: usize,
    /// How many entries came before it.
    place: usize,
    column: usize,
}

impl Parser<'_> {
    /// Remembers a term with a zero coefficient, in case the row is a set. The weights of a set
    /// differ, so only the last such term is needed.
    #[cold]
    pub(super) fn note_zero(&mut self, column: usize) {
        let (row, place) = (self.model.num_rows(), self.rows.open_lane().0.len());
        self.zero = Some(Zero { row, place, column });
    }

    /// If the token is the right-hand side of Xpress's `pick: x + 2 y = S1`, turns the open row
    /// into a set. Returns whether it did.
    #[cold]
    pub(super) fn set_from_row(&mut self, sum: &Sum) -> Result<bool> {
        let kind = match self.lexer.text() {
            b"S1" => SosKind::One,
            b"S2" => SosKind::Two,
            _ => return Ok(false),
        };
        if sum.constant.is_some() {
            return Ok(false);
        }
        self.set_lines[usize::from(kind == SosKind::Two)].get_or_insert(self.lexer.line);
        let (columns, weights) = self.rows.open_lane();
        let mut members: Vec<_> = (columns.iter().zip(weights))
            .map(|(&column, &weight)| (column as usize, weight))
            .collect();
        if let Some(zero) = self
            .zero
            .take()
            .filter(|zero| zero.row == self.model.num_rows())
        {
            members.insert(zero.place.min(members.len()), (zero.column, 0.0));
        }
        members.retain(|&(column, _)| !self.columns.counts_a_compound(column));
        if members.len() != sum.variables {
            return Err(self.expected("a set whose weights differ"));
        }
        for &(column, _) in &members {
            self.columns.note_whole(column);
        }
        self.rows.discard();
        self.sos_members += members.len() + 1;
        let name = self.labels.pop().unwrap_or_default();
        self.model.sos.push(Sos {
            name,
            kind,
            members,
        });
        self.lexer.advance()?;
        self.accept(b';')?;
        self.count_item().map(|()| true)
    }

    /// With a variable named `S1`, `x + 2 y = S1` may be an equation that has it on the wrong side.
    pub(super) fn check_sets_from_rows(&self) -> Result<()> {
        for (name, line) in [b"S1", b"S2"].into_iter().zip(self.set_lines) {
            if let Some(line) = line
                && self.lexer.producer != Producer::Xpress
                && self.columns.names.find(&name[..]).is_some()
            {
                let cause = Cause::Expected("only a number on the right-hand side");
                return Err(cause.about(name).on_line(line));
            }
        }
        Ok(())
    }

    /// Reads sets such as `name: S1:: x:1 y:2`.
    pub(super) fn sets(&mut self) -> Result<()> {
        let mut in_set = false;
        while !self.at_section_end() {
            self.find_loose_label();
            let mut name = Vec::new();
            if grammar::sos_type(self.lexer.rest()).is_none() {
                if self.lexer.token != Token::Label {
                    return Err(self.expected("a set, as in `name: S1:: x:1 y:2`"));
                }
                name = self.lexer.text().to_vec();
                self.lexer.advance()?;
            }
            if let Some((kind, length)) = grammar::sos_type(self.lexer.rest()) {
                self.model.sos.push(Sos {
                    name,
                    kind,
                    members: Vec::new(),
                });
                self.lexer.skip(length)?;
                in_set = true;
            } else {
                let weight = self.signed_number("S1::, S2:: or a weight")?;
                let (column, _) = self.columns.intern(name[..].into(), &mut self.model);
                self.columns.note_whole(column);
                let member = (column, self.finite(weight)?);
                match self.model.sos.last_mut().filter(|_| in_set) {
                    Some(set) => set.members.push(member),
                    None => {
                        return Err(Cause::Expected("S1:: or S2:: before a member").about(&name));
                    }
                }
            }
            self.accept(b';')?;
            self.sos_members += 1;
            self.count_item()?;
        }
        Ok(())
    }
}
