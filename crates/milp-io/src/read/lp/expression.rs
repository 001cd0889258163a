//! Sums of terms, and the objective, which is one.

use milp_model::{RowKind, Sense};

use super::Parser;
use super::grammar::{self, Keyword, Relation};
use super::lexer::Token;
use crate::read::producer::Producer;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

/// Where the terms of a sum go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Objective,
    /// An objective after the first.
    Nowhere,
    Row,
    /// A row that began with its side, and so may end with a term. It has this relation, and its
    /// first line has this indentation.
    MirroredRow(Relation, u16),
}

/// A summary of a sum whose terms have been added to their target.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub variables: usize,
    /// The column and the coefficient of the last variable.
    pub last: (usize, f64),
    pub constant: Option<f64>,
}

impl Parser<'_> {
    /// Reads a section of objectives. Only the first in the file counts.
    pub(super) fn objectives(&mut self, sense: Sense) -> Result<()> {
        loop {
            let first = self.objectives == 0;
            self.objectives += 1;
            if first {
                self.model.sense = sense;
            } else {
                self.warn(WarningKind::SeveralObjectives);
            }
            self.find_loose_label();
            if self.lexer.token == Token::Label && self.punctuated_header().is_none() {
                if first {
                    self.model.objective_name = self.lexer.text().to_vec();
                }
                self.lexer.advance()?;
            }
            while let Some((sense, length)) = grammar::objective_attribute(self.lexer.rest()) {
                if let Some(sense) = sense.filter(|_| first) {
                    self.model.sense = sense;
                }
                self.lexer.skip(length)?;
            }
            if !self.at_section_end() || self.is_last_variable_of_objective() {
                let sum = self.sum(if first {
                    Target::Objective
                } else {
                    Target::Nowhere
                })?;
                if first {
                    self.model.offset = self.finite(sum.constant.unwrap_or(0.0))?;
                }
            }
            self.accept(b';')?;
            let another = self.lexer.token == Token::Label || self.at_objective_attribute();
            if !(another && self.lexer.starts_line) || self.punctuated_header().is_some() {
                return Ok(());
            }
        }
    }

    fn at_objective_attribute(&self) -> bool {
        grammar::objective_attribute(self.lexer.rest()).is_some()
    }

    /// Extends the token to a label if a colon follows with no blank between, so that `1:` and
    /// `ship-1:` are labels. It is called only where a label may stand.
    #[inline(always)]
    pub(super) fn find_loose_label(&mut self) {
        if self.lexer.token == Token::Label {
            return;
        }
        if self.lexer.producer.needs_blanks() {
            if let Some(length) = grammar::spaced_label(self.lexer.rest()) {
                self.lexer.widen_to_label(length);
            }
        } else if matches!(self.lexer.token, Token::Word | Token::Number(_))
            && let Some(length) = grammar::loose_label(self.lexer.rest())
            && length >= self.lexer.text().len()
        {
            self.lexer.widen_to_label(length);
        }
    }

    /// Reads terms for as long as signs join them. There may be none.
    #[inline(always)]
    pub(super) fn sum(&mut self, target: Target) -> Result<Sum> {
        let mut sum = Sum::default();
        if !matches!(
            self.lexer.token,
            Token::Sign(_) | Token::Number(_) | Token::Word
        ) {
            return Ok(sum);
        }
        loop {
            let mut coefficient = self.signs()?;
            let mut has_number = false;
            let has_variable = match self.lexer.token {
                Token::Number(value) if !self.is_lone_name(value, &sum) => {
                    coefficient *= value;
                    has_number = true;
                    self.lexer.advance()?;
                    self.accept(b'*')? || self.variable_follows_number(target, &sum)?
                }
                _ => true,
            };
            if has_variable {
                let column = self.term(coefficient, has_number, target)?;
                (sum.variables, sum.last) = (sum.variables + 1, (column, coefficient));
            } else {
                sum.constant = Some(sum.constant.unwrap_or(0.0) + coefficient);
            }
            match self.lexer.token {
                Token::Sign(_) => {
                    if self.starts_new_row(target, &sum)? {
                        return Ok(sum);
                    }
                }
                Token::Symbol(b'*') if has_variable => return Err(self.product()?),
                _ => return Ok(sum),
            }
        }
    }

    /// Whether the token, a number that starts a term, is the name of a variable.
    #[inline(always)]
    fn is_lone_name(&self, value: f64, sum: &Sum) -> bool {
        let possible = match self.lexer.producer {
            Producer::Gurobi => true,
            producer => {
                value == f64::INFINITY
                    && self.lexer.may_be_name()
                    && (producer.needs_blanks() || sum.variables > 0 || !self.opens_range())
            }
        };
        possible && !self.lexer.operand_follows()
    }

    /// Whether the token is the first side of a row such as `-inf <= x + y <= 5`.
    #[cold]
    fn opens_range(&self) -> bool {
        let after = &self.lexer.rest()[self.lexer.text().len()..];
        matches!(after.trim_ascii_start(), [b'<' | b'=' | b'>', ..]) && !self.is_bounded_number()
    }

    /// Whether the token starts a line that is no part of the row that the terms go to.
    #[inline(always)]
    fn starts_new_row(&mut self, target: Target, sum: &Sum) -> Result<bool> {
        match target {
            // In `0 >= -1`, the row is over at the end of the line.
            Target::MirroredRow(relation, indentation) if self.lexer.starts_line => {
                Ok(sum.variables == 0 || self.ends_mirrored_row(relation, indentation)?)
            }
            _ => Ok(false),
        }
    }

    /// Whether the token after a number is its variable, and not the start of something else.
    #[inline(always)]
    fn variable_follows_number(&mut self, target: Target, sum: &Sum) -> Result<bool> {
        if !matches!(self.lexer.token, Token::Word) {
            return Ok(self.lexer.may_be_name());
        }
        if !self.lexer.starts_line || target == Target::Row {
            return Ok(true);
        }
        Ok(
            (self.lexer.keyword().is_none() || self.is_last_variable_of_objective())
                && !self.at_objective_attribute()
                && !self.starts_new_row(target, sum)?,
        )
    }

    /// Whether the token is the objective's last variable although it is spelled like a header.
    /// It is if the header of the rows comes next.
    fn is_last_variable_of_objective(&self) -> bool {
        const ROWS: Keyword = Keyword::Rows(RowKind::Ordinary);
        self.lexer.keyword().is_some_and(|(keyword, length)| {
            keyword != ROWS
                && length == self.lexer.text().len()
                && grammar::next_keyword(&self.lexer.rest()[length..]) == Some(ROWS)
        })
    }

    /// Reads the variable of a term, and returns its column.
    #[inline(always)]
    fn term(&mut self, coefficient: f64, has_number: bool, target: Target) -> Result<usize> {
        let column = self.variable()?;
        self.add(column, self.finite(coefficient)?, target)?;
        if self.columns.has_compounds {
            self.count_compound(column, has_number, target)?;
        }
        self.count_item()?;
        self.lexer.advance()?;
        Ok(column)
    }

    /// Counts a use of a compound word in the column after its own.
    #[cold]
    fn count_compound(&mut self, column: usize, has_number: bool, target: Target) -> Result<()> {
        let marks = self.columns.marks(column);
        if !marks.compound {
            return Ok(());
        }
        // In `2 7up`, the 7 cannot be a coefficient.
        marks.whole |= has_number && self.lexer.text()[0].is_ascii_digit();
        self.add(column + 1, 1.0, target)
    }

    #[inline(always)]
    fn add(&mut self, column: usize, coefficient: f64, target: Target) -> Result<()> {
        match target {
            Target::Objective => {
                self.model.costs[column] = self.finite(self.model.costs[column] + coefficient)?;
            }
            Target::Nowhere => {}
            _ if coefficient == 0.0 => self.note_zero(column),
            Target::Row | Target::MirroredRow(..) => self.rows.push(column as u32, coefficient),
        }
        Ok(())
    }

    /// The error for a `*` after a variable.
    #[cold]
    fn product(&mut self) -> Result<crate::ReadError> {
        self.lexer.advance()?;
        Ok(match self.lexer.token {
            Token::Word => self.lexer.error(Cause::NotLinear("a product of variables")),
            _ => self.expected("the coefficient before its variable"),
        })
    }

    /// Reads any number of signs, and returns their product.
    #[inline(always)]
    fn signs(&mut self) -> Result<f64> {
        let mut product = 1.0;
        while let Token::Sign(sign) = self.lexer.token {
            product *= sign;
            self.lexer.advance()?;
        }
        Ok(product)
    }

    /// Reads a number with any signs.
    #[inline(always)]
    pub(super) fn signed_number(&mut self, what: &'static str) -> Result<f64> {
        let sign = self.signs()?;
        let Token::Number(value) = self.lexer.token else {
            return Err(self.expected(what));
        };
        self.lexer.advance()?;
        Ok(sign * value)
    }

    #[inline(always)]
    pub(super) fn finite(&self, value: f64) -> Result<f64> {
        if value.is_finite() {
            Ok(value)
        } else {
            Err(self.lexer.error(Cause::NotFinite))
        }
    }
}
