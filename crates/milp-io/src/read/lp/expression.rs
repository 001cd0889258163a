//! Sums of terms, and the objective, which is one.

use milp_model::{RowKind, Sense};

use super::Parser;
use super::grammar::{self, Keyword};
use super::lexer::Token;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

/// Where the terms of a sum go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Objective,
    /// An objective after the first.
    Nowhere,
    Row,
    /// A row that began with its side, and so may end with a term.
    MirroredRow,
}

/// What is left to know of a sum when its terms have gone to their target.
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
            let first = !std::mem::replace(&mut self.has_objective, true);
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
                while let Some(length) = grammar::objective_attribute(self.lexer.rest()) {
                    self.lexer.skip(length)?;
                }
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
            let labelled = self.lexer.token == Token::Label && self.lexer.starts_line;
            if !labelled || self.punctuated_header().is_some() {
                return Ok(());
            }
        }
    }

    /// Takes the token for a label, where one may stand, if a colon follows with no blank between.
    /// So `1:` and `ship-1:` are labels.
    #[inline(always)]
    pub(super) fn find_loose_label(&mut self) {
        if matches!(self.lexer.token, Token::Word | Token::Number(_))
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
            let has_variable = match self.lexer.token {
                Token::Number(value) => {
                    coefficient *= value;
                    self.lexer.advance()?;
                    self.accept(b'*')? || self.variable_follows_number(target, &sum)
                }
                _ => true,
            };
            if has_variable {
                let column = self.term(coefficient, target)?;
                (sum.variables, sum.last) = (sum.variables + 1, (column, coefficient));
            } else {
                sum.constant = Some(sum.constant.unwrap_or(0.0) + coefficient);
            }
            match self.lexer.token {
                // In `0 >= -1`, the row is over at the end of the line.
                _ if target == Target::MirroredRow
                    && sum.variables == 0
                    && self.lexer.starts_line =>
                {
                    return Ok(sum);
                }
                Token::Sign(_) => {}
                Token::Symbol(b'*') if has_variable => return Err(self.product()?),
                _ => return Ok(sum),
            }
        }
    }

    /// Whether the token after a number is its variable, and not the start of something else.
    #[inline(always)]
    fn variable_follows_number(&self, target: Target, sum: &Sum) -> bool {
        if !matches!(self.lexer.token, Token::Word) {
            return false;
        }
        if !self.lexer.starts_line || target == Target::Row {
            return true;
        }
        (target != Target::MirroredRow || sum.variables > 0)
            && (self.lexer.keyword().is_none() || self.is_last_variable_of_objective())
    }

    /// A last variable that is named like a header is known by the real header after it.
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
    fn term(&mut self, coefficient: f64, target: Target) -> Result<usize> {
        let column = self.variable()?;
        self.finite(coefficient)?;
        match target {
            Target::Objective => {
                self.model.costs[column] = self.finite(self.model.costs[column] + coefficient)?;
            }
            Target::Nowhere => {}
            Target::Row | Target::MirroredRow => self.rows.push(column as u32, coefficient),
        }
        self.count_item()?;
        self.lexer.advance()?;
        Ok(column)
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
