//! Deciding what doubtful words are, by what the rest of the file shows.
//!
//! `north-east` is one name if it stands whole in `Bounds` or a list, but those come last. So each
//! compound word first gets two columns: its own, which takes its coefficient, and the next, which
//! counts how often it stood. At the end, either the second is dropped or both become the sum.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::Parser;
use super::substitute::Substitution;
use super::words::{self, Shape};
use crate::portable::condition_columns;
use crate::read::producer::Producer;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

const PLAIN_ASCII: &str = "plain ASCII blanks and operators";

/// A new variable whose name might be arithmetic.
pub(super) struct Doubtful {
    column: usize,
    line: u64,
    shape: Shape,
    /// Whether it first stood among terms, and not in `Bounds` or a list.
    in_terms: bool,
}

impl Parser<'_> {
    /// Checks the name of the newest column, which is the token. Any unknown word makes a variable,
    /// so a typing mistake would otherwise go unnoticed.
    pub(super) fn vet_new_name(&mut self) -> Result<()> {
        let mut shape = Shape::of(self.lexer.text());
        shape.operator |= self.lexer.text().ends_with(b"!") && self.lexer.byte_after() == b'=';
        if shape != Shape::default() || !self.lexer.text().is_ascii() {
            self.doubt_name(shape)?;
        }
        self.count_item()
    }

    #[inline(never)]
    fn doubt_name(&mut self, mut shape: Shape) -> Result<()> {
        let (producer, in_terms) = (self.lexer.producer, self.lexer.in_terms);
        if shape.unbalanced && !producer.needs_blanks() {
            self.warn(WarningKind::UnbalancedBrackets);
        }
        let name = self.lexer.text();
        if !producer.is_known() && !name.is_ascii() {
            if words::is_pasted(name) {
                return Err(Cause::Expected(PLAIN_ASCII).about(name));
            }
            shape.operator |= name.chars().any(words::is_dash);
        }
        // In the objective, a comma inside a name is not suspicious: nobody types a list there,
        // and our writer puts every variable there.
        shape.comma &= !in_terms || self.labels.len() > 0 || name.ends_with(b",");
        if producer.needs_blanks() {
            shape.operator |= std::mem::take(&mut shape.compound);
        }
        let column = self.model.num_columns() - 1;
        if shape.compound {
            self.columns
                .intern([b" ", name].concat()[..].into(), &mut self.model);
            self.columns.marks(column).compound = true;
            self.columns.has_compounds = true;
        }
        if shape.compound || shape.comma || shape.operator {
            let line = self.lexer.line;
            self.columns.doubtful.push(Doubtful {
                column,
                line,
                shape,
                in_terms,
            });
        }
        Ok(())
    }

    /// Refuses names that are typing mistakes, and returns the substitutions for the columns of
    /// compound words.
    pub(super) fn settle_names(&mut self) -> Result<Vec<Substitution>> {
        let doubtful = std::mem::take(&mut self.columns.doubtful);
        let mut compounds = doubtful.iter().filter(|word| word.shape.compound);
        // SCIP writes any name as it is, and never an operator without a blank.
        let has_such_names = self.lexer.producer == Producer::Scip
            || compounds.any(|word| self.columns.marks(word.column).whole);
        let mut substitutions = Vec::new();
        for word in &doubtful {
            let whole = self.columns.marks(word.column).whole;
            if word.shape.comma || word.shape.operator {
                self.check_slip(word, whole)?;
            }
            if word.shape.compound {
                self.settle_compound(word, whole, has_such_names, &mut substitutions)?;
            }
        }
        Ok(substitutions)
    }

    /// Looks for a name that is made of other variables, such as `x/2` or `x,y`.
    fn check_slip(&mut self, word: &Doubtful, whole: bool) -> Result<()> {
        let (names, producer) = (&self.columns.names, self.lexer.producer);
        let name = names.name(word.column);
        if whole && word.in_terms && (producer.is_known() || !word.shape.comma) {
            return Ok(());
        }
        let operands = words::operands(name);
        let is_other_variable =
            |operand: &&[u8]| *operand != name && names.find(*operand).is_some();
        let is_slip = operands.iter().all(is_other_variable)
            && (!operands.is_empty() || producer == Producer::Gurobi);
        // A program may well write a name with a dash, so a dash alone is suspicious only in a
        // typed file or between known variables.
        let has_dash = name.chars().any(words::is_dash);
        let is_pasted = words::is_pasted(name) || (has_dash && (is_slip || !producer.is_known()));
        let cause = if is_pasted && !producer.needs_blanks() {
            Cause::Expected(PLAIN_ASCII)
        } else if producer.is_known() {
            if is_slip || is_pasted {
                self.warnings.add(WarningKind::SumAsName, word.line, name);
            }
            return Ok(());
        } else if !is_slip || operands.is_empty() {
            return Ok(());
        } else if word.shape.comma {
            Cause::Expected("no comma after a variable")
        } else if name.ends_with(b"!") {
            Cause::Unsupported("the relation `!=`")
        } else if name.contains_str("²") {
            Cause::NotLinear("quadratic terms")
        } else if name.contains_str("³") || (operands.len() > 1 && !word.shape.compound) {
            Cause::NotLinear("a product or a quotient of variables")
        } else {
            Cause::Expected("a coefficient before its variable, as in `0.5 x`")
        };
        Err(cause.about(name).on_line(word.line))
    }

    fn settle_compound(
        &mut self,
        word: &Doubtful,
        whole: bool,
        has_such_names: bool,
        substitutions: &mut Vec<Substitution>,
    ) -> Result<()> {
        let names = &self.columns.names;
        let name = names.name(word.column);
        let variables = || {
            words::terms(name)
                .map(|term| term.1)
                .filter(|name| !name.is_empty())
        };
        let stands_alone = |variable| names.find(variable).is_some();
        let is_sum = variables().all(stands_alone);
        let mut warn = |kind| self.warnings.add(kind, word.line, name);
        if is_sum && !word.in_terms {
            let cause = Cause::Expected("one variable, with no coefficient");
            return Err(cause.about(name).on_line(word.line));
        }
        let mut terms = Vec::new();
        let is_like_others = has_such_names && !variables().any(stands_alone);
        if (whole && is_sum) || (!whole && is_like_others) {
            warn(WarningKind::SumAsName);
        } else if !whole {
            if variables().any(|variable| Shape::of(variable).unbalanced) {
                warn(WarningKind::UnbalancedBrackets);
            } else if !is_sum {
                warn(WarningKind::NameAsSum);
            }
            terms.extend(words::terms(name).map(|(factor, name)| (factor, name.to_vec())));
            let rest = terms.split_off(1);
            substitutions.push(Substitution {
                column: word.column,
                line: word.line,
                terms: std::mem::replace(&mut terms, rest),
            });
        }
        substitutions.push(Substitution {
            column: word.column + 1,
            line: word.line,
            terms,
        });
        Ok(())
    }

    /// Gurobi writes an objective's constant as the cost of a variable that is fixed at 1, and
    /// reads it back as a constant. The variables of several objectives are numbered.
    pub(super) fn gurobi_constants(&self) -> Vec<Substitution> {
        let (model, names) = (&self.model, &self.columns.names);
        let numbered = (0..self.objectives).map(|number| format!("Constant{number}"));
        let found = (["Constant".into()].into_iter().chain(numbered))
            .filter_map(|name| names.find(name.as_bytes()))
            .filter(|&column| {
                (model.column_lower[column], model.column_upper[column]) == (1.0, 1.0)
            });
        let mut unused: BTreeSet<_> = found.collect();
        if !unused.is_empty() {
            let entries = model.matrix.indices().iter().map(|&column| column as usize);
            for column in entries.chain(condition_columns(model)) {
                if model.column_lower[column] == 1.0 {
                    unused.remove(&column);
                }
            }
        }
        let constant = |column| Substitution {
            column,
            line: 0,
            terms: vec![(1.0, Vec::new())],
        };
        unused.into_iter().map(constant).collect()
    }
}
