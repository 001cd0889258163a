//! Constraints, with their indicators.

use milp_model::{Indicator, Repeat, RowKind, bound};

use super::Parser;
use super::expression::{Sum, Target};
use super::grammar::{self, Relation};
use super::lexer::Token;
use crate::read::name::Name;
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
        let indentation = self.lexer.indentation() as u16;
        self.find_loose_label();
        if self.lexer.token == Token::Label {
            self.labels.push(self.lexer.name(), line);
            self.lexer.advance()?;
        } else {
            self.labels.push(Name::default(), line);
        }

        let Some(mut comparison) = self.comparison(indentation, true)? else {
            return Ok(());
        };
        if self.lexer.token == Token::Implies {
            self.indicator(row, &comparison)?;
            comparison = self.comparison(indentation, false)?.unwrap_or(comparison);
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
    /// Returns `None` if `may_be_set` holds and the row turns out to be a special ordered set.
    fn comparison(&mut self, indentation: u16, may_be_set: bool) -> Result<Option<Comparison>> {
        let (mut lower, mut upper) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut sum = self.sum(Target::Row)?;
        let relation = self.relation("an operator")?;
        match sum {
            Sum {
                variables: 0,
                constant: Some(side),
                ..
            } if !side.is_nan() => {
                let right = self.mirrored_sum(relation, indentation)?;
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
                if matches!(self.lexer.token, Token::Word)
                    && (may_be_set && relation == Relation::Equal)
                    && self.set_from_row(&sum)?
                {
                    return Ok(None);
                }
                let side = self.signed_number("only a number on the right-hand side")?;
                relation.set(bound(side), &mut lower, &mut upper);
            }
        }
        Ok(Some(Comparison { sum, lower, upper }))
    }

    #[cold]
    fn mirrored_sum(&mut self, relation: Relation, indentation: u16) -> Result<Sum> {
        self.sum(Target::MirroredRow(relation, indentation))
    }

    /// Whether the token's line starts a new row, when `5 >= x + y` is a whole one already.
    ///
    /// Only a line with the same relation, such as `- x + z >= 0`, is ambiguous: it could be a new
    /// row or the rest of a two-sided one. If it is indented further, it is taken as the rest.
    #[cold]
    pub(super) fn ends_mirrored_row(&mut self, first: Relation, indentation: u16) -> Result<bool> {
        let line = self.lexer.rest_of_line();
        let second = grammar::first_relation(line);
        if second != Some(first) || first == Relation::Equal {
            return Ok(second.is_some());
        }
        let is_deeper = self.lexer.indentation() > usize::from(indentation);
        let is_labelled = !self.labels.name(self.model.num_rows()).is_empty();
        let kind = match (is_deeper, is_labelled, line[0] == b'+') {
            (true, _, true) => return Ok(false),
            (true, ..) | (_, true, true) => WarningKind::LineAsSameRow,
            (_, false, _) => WarningKind::LineAsNewRow,
            _ => {
                let what = "a label if this line is a new row, or a deeper indent if it is not";
                return Err(self.lexer.error(Cause::Expected(what)));
            }
        };
        self.warnings.add(kind, self.lexer.line, line);
        Ok(kind == WarningKind::LineAsNewRow)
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
}
