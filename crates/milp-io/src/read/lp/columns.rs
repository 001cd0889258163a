//! Variables: their names, their bounds and the lists that give their kinds.

use bstr::ByteSlice;
use milp_model::{Parts, VariableKind, bound};

use super::Parser;
use super::grammar::{self, Keyword, List, Relation};
use super::lexer::Token;
use super::names::Doubtful;
use crate::read::Result;
use crate::read::name::Name;
use crate::read::name_table::NameTable;
use crate::read::number::number;
use crate::read::producer::Producer;
use crate::read::warning::{WarningKind, Warnings};

#[derive(Default)]
pub(super) struct Columns {
    pub names: NameTable,
    /// The marks of each column. It grows when needed.
    marks: Vec<Marks>,
    /// Warnings that a later statement may make needless, with their columns and lines.
    doubts: Vec<(WarningKind, usize, u64)>,
    /// The names that might be arithmetic, and whether any is a compound word.
    pub doubtful: Vec<Doubtful>,
    pub has_compounds: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// Whether the name is a compound word, such as `north-east`.
    pub compound: bool,
    /// Whether a doubtful name has stood where only one variable can.
    pub whole: bool,
    binary: bool,
    /// Whether the warning of each of these three kinds is among the doubts already.
    crossed: bool,
    integer: bool,
    semi: bool,
}

impl Columns {
    /// The column of a name, and whether this call added it.
    #[inline(always)]
    pub fn intern(&mut self, name: Name, model: &mut Parts) -> (usize, bool) {
        let (column, is_new) = self.names.intern(name);
        if is_new {
            model.push_column(VariableKind::Continuous, 0.0, f64::INFINITY, 0.0);
        }
        (column, is_new)
    }

    #[inline]
    pub fn marks(&mut self, column: usize) -> &mut Marks {
        if self.marks.len() <= column {
            self.marks.resize(self.names.len(), Marks::default());
        }
        &mut self.marks[column]
    }

    /// Notes that a column's name stood where only one variable can.
    #[inline(always)]
    pub fn note_whole(&mut self, column: usize) {
        if !self.doubtful.is_empty() {
            self.marks(column).whole = true;
        }
    }

    /// Whether a column is the extra one that counts the uses of a compound word.
    pub fn counts_a_compound(&mut self, column: usize) -> bool {
        column > 0 && self.marks(column - 1).compound
    }

    fn doubt(&mut self, kind: WarningKind, column: usize, line: u64) {
        let marks = self.marks(column);
        let noted = match kind {
            WarningKind::CrossedBounds => &mut marks.crossed,
            WarningKind::UnboundedInteger => &mut marks.integer,
            _ => &mut marks.semi,
        };
        if !std::mem::replace(noted, true) {
            self.doubts.push((kind, column, line));
        }
    }

    pub fn finish(self, model: &mut Parts, warnings: &mut Warnings) {
        let (lower, upper) = (&mut model.column_lower, &mut model.column_upper);
        for (column, _) in self
            .marks
            .iter()
            .enumerate()
            .filter(|(_, marks)| marks.binary)
        {
            (lower[column], upper[column]) = (lower[column].max(0.0), upper[column].min(1.0));
        }
        for (kind, column, line) in self.doubts {
            let stands = match kind {
                WarningKind::CrossedBounds => lower[column] > upper[column],
                _ => upper[column] == f64::INFINITY,
            };
            if stands {
                warnings.add(kind, line, self.names.name(column));
            }
        }
        model.column_names = self.names.into_names();
    }
}

impl Parser<'_> {
    /// The column of the token, which must be a word. The lexer stays on it.
    #[inline(always)]
    pub(super) fn variable(&mut self) -> Result<usize> {
        if !matches!(self.lexer.token, Token::Word) && !self.lexer.may_be_name() {
            return Err(self.expected("a variable"));
        }
        if let Some(column) = self.lexer.look_up(&self.columns.names) {
            return Ok(column as usize);
        }
        // In `2x-y+z`, the hyphen is surely a minus if `x` is a variable.
        if self.lexer.byte_after() == b'-' && !self.is_variable() {
            self.lexer.join_hyphens();
        }
        let (column, is_new) = self.columns.intern(self.lexer.name(), &mut self.model);
        if is_new {
            self.vet_new_name()?;
        }
        Ok(column)
    }

    pub(super) fn is_variable(&self) -> bool {
        self.columns.names.find(self.lexer.text()).is_some()
    }

    pub(super) fn bounds(&mut self) -> Result<()> {
        let frees_variable = |this: &Self| {
            this.is_variable()
                && grammar::free_follows(&this.lexer.rest()[this.lexer.text().len()..])
        };
        let mut last = None;
        while !self.at_section_end() || frees_variable(self) {
            last = Some(self.bound(last)?);
            self.accept(b';')?;
        }
        Ok(())
    }

    /// Whether the token is the variable of a bound such as `7 <= 5` or `7 free`.
    #[inline(never)]
    pub(super) fn is_bounded_number(&self) -> bool {
        let fields = || self.lexer.rest_of_line().fields_with(|c| c == ' ').skip(1);
        let is_number = |field: &[u8]| number(field).is_ok();
        self.lexer.may_be_name()
            && self.is_variable()
            && match fields().count() {
                1 => true,
                2 => fields().last().is_some_and(is_number),
                _ => false,
            }
    }

    /// Reads `x free`, `x <= 5`, `5 >= x` or `1 <= x <= 5`. It is given the column of the bound
    /// before, and returns its own.
    #[inline(always)]
    fn bound(&mut self, last: Option<usize>) -> Result<usize> {
        let line = self.lexer.line;
        let before = match self.lexer.token {
            Token::Word => None,
            Token::Number(_) if self.lexer.producer.is_known() && self.is_bounded_number() => None,
            _ => Some((
                self.signed_number("a bound")?,
                self.relation("a bound with no coefficient")?,
            )),
        };
        let column = self.variable()?;
        self.columns.note_whole(column);
        self.lexer.advance()?;
        let (mut lower, mut upper) = (
            self.model.column_lower[column],
            self.model.column_upper[column],
        );
        if let Some((value, relation)) = before {
            relation
                .mirrored()
                .set(bound(value), &mut lower, &mut upper);
            if matches!(self.lexer.token, Token::Relation(_)) {
                self.second_side(relation, &mut lower, &mut upper)?;
            }
        } else if self.lexer.token == Token::Word && self.lexer.text().eq_ignore_ascii_case(b"free")
        {
            // Cbc writes `x <= 5` and then `x Free` for a variable that has only an upper bound.
            if (Some(column), lower) == (last, 0.0)
                && upper.is_finite()
                && self.lexer.text() == b"Free"
            {
                let name = self.columns.names.name(column);
                self.warnings
                    .add(WarningKind::FreeAfterUpperBound, line, name);
            } else {
                upper = f64::INFINITY;
            }
            lower = f64::NEG_INFINITY;
            self.lexer.advance()?;
        } else {
            let relation = self.relation("a relation or `free` after the variable")?;
            // OR-Tools writes every finite lower bound, so a missing one is minus infinity.
            if self.lexer.producer == Producer::OrTools && relation == Relation::AtMost {
                lower = f64::NEG_INFINITY;
            }
            relation.set(
                bound(self.signed_number("a number")?),
                &mut lower,
                &mut upper,
            );
        }
        (
            self.model.column_lower[column],
            self.model.column_upper[column],
        ) = (lower, upper);
        if lower > upper {
            self.columns.doubt(WarningKind::CrossedBounds, column, line);
        }
        Ok(column)
    }

    pub(super) fn list(&mut self, list: List) -> Result<()> {
        let mut indented = self.indents_rows && self.follows_an_empty_list();
        while self.list_goes_on(indented) {
            if self.lexer.starts_line {
                indented = self.lexer.is_indented();
            }
            let known = self.columns.names.len();
            let (column, line) = (self.variable()?, self.lexer.line);
            if column == known {
                // It may be a mistake, such as a misspelt header.
                self.warn(WarningKind::VariableOnlyInList);
            }
            self.columns.note_whole(column);
            self.lexer.advance()?;
            match list {
                List::General => {}
                List::Integer => self
                    .columns
                    .doubt(WarningKind::UnboundedInteger, column, line),
                List::Binary => self.columns.marks(column).binary = true,
                List::Semi | List::SemiInteger => {
                    self.model.kinds[column].make_semi();
                    match self.threshold()? {
                        Some(threshold) => self.model.column_lower[column] = threshold,
                        None => self
                            .columns
                            .doubt(WarningKind::SemiWithoutBound, column, line),
                    }
                }
                List::PartialInteger => {
                    self.threshold()?;
                    let name = self.columns.names.name(column);
                    self.warnings.add(WarningKind::PartialInteger, line, name);
                }
            }
            if list != List::Semi {
                self.model.kinds[column].make_integer();
            }
            self.accept(b';')?;
        }
        Ok(())
    }

    /// Reads the `> 2` that Xpress puts after a variable in some lists.
    fn threshold(&mut self) -> Result<Option<f64>> {
        if self.lexer.token != Token::Relation(Relation::AtLeast) {
            return Ok(None);
        }
        self.lexer.advance()?;
        self.signed_number("a number").map(bound).map(Some)
    }

    /// Whether the first token of a list looks like the next header, as when HiGHS leaves a list
    /// empty: another header or an indented line comes after it.
    fn follows_an_empty_list(&self) -> bool {
        self.lexer.keyword().is_some_and(|(keyword, length)| {
            let after = &self.lexer.rest()[length..];
            let next_is_indented = after
                .lines()
                .nth(1)
                .is_some_and(|line| matches!(line, [b' ' | b'\t', ..]));
            keyword != Keyword::End && (next_is_indented || grammar::next_keyword(after).is_some())
        })
    }

    /// Whether the token belongs to a list, whose last line was `indented` or not.
    ///
    /// A list has no operators that would tell a variable named `bin` from the header. So a word
    /// that names a variable is taken as that variable, unless it is unindented after an indented
    /// line or is the `end` of the file.
    #[inline(always)]
    fn list_goes_on(&mut self, indented: bool) -> bool {
        let Some((keyword, length)) = self.lexer.keyword() else {
            return self.lexer.token != Token::EndOfText;
        };
        // A header of two words, such as `model cuts`, may be two variables.
        let is_known = |word| self.columns.names.find(word).is_some();
        let is_variable = (self.lexer.rest()[..length]
            .fields_with(|c| c == ' ')
            .all(is_known)
            || matches!(keyword, Keyword::Unsupported(_)))
            && self.is_variable()
            && (self.lexer.is_indented() || !indented)
            && !(keyword == Keyword::End && self.lexer.is_last_token());
        if is_variable {
            self.warn(WarningKind::KeywordAsVariable);
        }
        is_variable
    }
}
