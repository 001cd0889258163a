//! Constraints, with their indicators, and special ordered sets.

use milp_model::{Indicator, Repeat, RowKind, Sos, bound};

use super::Parser;
use super::expression::{Sum, Target};
use super::grammar::{self, Relation};
use super::lexer::Token;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

/// A relation between a sum and one or two numbers.
struct Comparison {
    sum: Sum,
    lower: f64,
    upper: f64,
}

impl Parser<'_> {
    pub(super) fn rows(&mut self, kind: RowKind) -> Result<()> {
        while !self.at_section_end() {
            self.row(kind)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn row(&mut self, kind: RowKind) -> Result<()> {
        let (row, line) = (self.model.num_rows(), self.lexer.line);
        self.find_loose_label();
        if self.lexer.token == Token::Label {
            self.labels.push(self.lexer.text(), line);
            self.lexer.advance()?;
        } else {
            self.labels.push(b"", line);
        }

        let mut comparison = self.comparison()?;
        if self.lexer.token == Token::Implies {
            self.indicator(row, &comparison)?;
            comparison = self.comparison()?;
        }
        // Anything else on the line would be lost, or taken for a new row.
        if !self.lexer.starts_line && !self.accept(b';')? {
            self.find_loose_label();
            if !matches!(self.lexer.token, Token::Label | Token::EndOfText) {
                return Err(self.expected("only a number on the right-hand side"));
            }
        }

        let Comparison {
            sum,
            mut lower,
            mut upper,
        } = comparison;
        let error = |text| Cause::NotFinite.about(text).on_line(line);
        if let Some(constant) = sum.constant.filter(|&constant| constant != 0.0) {
            if !constant.is_finite() {
                return Err(error(self.labels.name(row)));
            }
            self.warnings
                .add(WarningKind::ConstantAmongTerms, line, self.labels.name(row));
            (lower, upper) = (bound(lower - constant), bound(upper - constant));
        }
        if let Repeat::Overflowed(column) = self.rows.close() {
            return Err(error(self.columns.names.name(column as usize)));
        }
        self.model.push_row(kind, lower, upper);
        self.count_item()
    }

    /// Reads `sum <= 5`, `5 >= sum` or `1 <= sum <= 5`, with the terms going to the open row.
    fn comparison(&mut self) -> Result<Comparison> {
        let (mut lower, mut upper) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut sum = self.sum(Target::Row)?;
        let relation = self.relation("an operator")?;
        match sum {
            Sum {
                variables: 0,
                constant: Some(side),
                ..
            } if !side.is_nan() => {
                let right = self.mirrored_sum()?;
                let second = matches!(self.lexer.token, Token::Relation(_));
                match right {
                    // Two numbers, as in `0 >= -1`: an empty row.
                    Sum {
                        variables: 0,
                        constant: Some(value),
                        ..
                    } if !second && !value.is_nan() => {
                        relation.set(bound(value), &mut lower, &mut upper);
                    }
                    Sum {
                        variables: 0,
                        constant: None,
                        ..
                    } => return Err(self.expected("a term")),
                    _ => {
                        sum = right;
                        relation.mirrored().set(bound(side), &mut lower, &mut upper);
                        if second {
                            self.second_side(relation, &mut lower, &mut upper)?;
                        }
                    }
                }
            }
            _ => {
                let side = self.signed_number("only a number on the right-hand side")?;
                relation.set(bound(side), &mut lower, &mut upper);
            }
        }
        Ok(Comparison { sum, lower, upper })
    }

    #[cold]
    fn mirrored_sum(&mut self) -> Result<Sum> {
        self.sum(Target::MirroredRow)
    }

    #[inline(always)]
    pub(super) fn relation(&mut self, what: &'static str) -> Result<Relation> {
        let Token::Relation(relation) = self.lexer.token else {
            return Err(self.expected(what));
        };
        self.lexer.advance()?;
        Ok(relation)
    }

    /// Reads the `<= 5` of `1 <= x <= 5`, given the first relation.
    #[inline]
    pub(super) fn second_side(
        &mut self,
        first: Relation,
        lower: &mut f64,
        upper: &mut f64,
    ) -> Result<()> {
        if self.lexer.token != Token::Relation(first) || first == Relation::Equal {
            return Err(self.expected("two inequalities that point the same way"));
        }
        self.lexer.advance()?;
        first.set(bound(self.signed_number("a number")?), lower, upper);
        Ok(())
    }

    /// At a `->`, turns what was read as the row into its condition.
    #[cold]
    fn indicator(&mut self, row: usize, condition: &Comparison) -> Result<()> {
        let Sum {
            variables: 1,
            last: (column, 1.0),
            constant: None,
        } = condition.sum
        else {
            return Err(self.expected("one variable, `=` and 0 or 1 before the arrow"));
        };
        let active = match (condition.lower, condition.upper) {
            (0.0, 0.0) => false,
            (1.0, 1.0) => true,
            _ => return Err(self.expected("`= 0` or `= 1` before the arrow")),
        };
        self.rows.discard();
        self.model.indicators.push(Indicator {
            row,
            column,
            active,
        });
        self.lexer.advance()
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
                let member = (
                    self.columns.intern(&name, &mut self.model).0,
                    self.finite(weight)?,
                );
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
