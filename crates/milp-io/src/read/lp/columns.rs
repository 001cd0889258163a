//! Variables: their names, their bounds and the lists that give their kinds.

use bstr::ByteSlice;
use milp_model::{Parts, VariableKind, bound};

use super::Parser;
use super::grammar::{self, Keyword, List};
use super::lexer::Token;
use crate::read::name_table::NameTable;
use crate::read::warning::{WarningKind, Warnings};
use crate::read::{Cause, Result};

#[derive(Default)]
pub(super) struct Columns {
    pub names: NameTable,
    /// What has been said of each column. It grows when needed.
    marks: Vec<Marks>,
    /// Warnings that a later statement may make needless, with their columns and lines.
    doubts: Vec<(WarningKind, usize, u64)>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    binary: bool,
    /// Whether each doubt has been noted.
    crossed: bool,
    integer: bool,
    semi: bool,
}

impl Columns {
    /// The column of a name, and whether this call added it.
    #[inline(always)]
    pub fn intern(&mut self, name: &[u8], model: &mut Parts) -> (usize, bool) {
        let (column, is_new) = self.names.intern(name);
        if is_new {
            model.push_column(VariableKind::Continuous, 0.0, f64::INFINITY, 0.0);
        }
        (column, is_new)
    }

    fn marks(&mut self, column: usize) -> &mut Marks {
        self.marks.resize(self.names.len(), Marks::default());
        &mut self.marks[column]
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

/// Whether a character is one that word processors and web pages put for a blank or an operator.
fn is_typographic(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
        || matches!(
            c,
            '\u{200b}' | '\u{feff}' | '\u{2010}'..='\u{2015}' | '−' | '×' | '≤' | '≥' | '∞'
        )
}

/// Whether a name's only byte beyond ASCII is a dash or a no-break space of Windows-1252.
fn has_typographic_byte(name: &[u8]) -> bool {
    let mut high = name.iter().filter(|byte| !byte.is_ascii());
    matches!((high.next(), high.next()), (Some(0x96 | 0x97 | 0xa0), None))
}

impl Parser<'_> {
    /// The column of the token, which must be a word. The lexer stays on it.
    #[inline(always)]
    pub(super) fn variable(&mut self) -> Result<usize> {
        if !matches!(self.lexer.token, Token::Word) {
            return Err(self.expected("a variable"));
        }
        if let Some(column) = self.lexer.look_up(&self.columns.names) {
            return Ok(column as usize);
        }
        let (column, is_new) = self.columns.intern(self.lexer.text(), &mut self.model);
        if is_new {
            self.vet_new_name()?;
        }
        Ok(column)
    }

    /// Any word makes a new variable, so this is where a slip would go unseen.
    fn vet_new_name(&mut self) -> Result<()> {
        let name = self.lexer.text();
        if !name.is_ascii() && (name.chars().any(is_typographic) || has_typographic_byte(name)) {
            return Err(Cause::Expected("plain ASCII blanks and operators").about(name));
        }
        if name
            .strip_suffix("²".as_bytes())
            .is_some_and(|base| self.columns.names.find(base).is_some())
        {
            return Err(Cause::NotLinear("quadratic terms").about(name));
        }
        if let [stem @ .., b','] = name
            && self.columns.names.find(stem).is_some()
        {
            return Err(Cause::Expected("no comma after a variable").about(name));
        }
        let depth = |byte: &u8| i32::from(*byte == b'(') - i32::from(*byte == b')');
        if name.iter().map(depth).sum::<i32>() != 0 {
            self.warn(WarningKind::UnbalancedBrackets);
        }
        self.count_item()
    }

    fn is_variable(&self) -> bool {
        self.columns.names.find(self.lexer.text()).is_some()
    }

    pub(super) fn bounds(&mut self) -> Result<()> {
        let frees_variable = |this: &Self| {
            this.is_variable()
                && grammar::free_follows(&this.lexer.rest()[this.lexer.text().len()..])
        };
        while !self.at_section_end() || frees_variable(self) {
            self.bound()?;
            self.accept(b';')?;
        }
        Ok(())
    }

    /// Reads `x free`, `x <= 5`, `5 >= x` or `1 <= x <= 5`.
    #[inline(always)]
    fn bound(&mut self) -> Result<()> {
        let line = self.lexer.line;
        let before = match self.lexer.token {
            Token::Word => None,
            _ => Some((
                self.signed_number("a bound")?,
                self.relation("a bound with no coefficient")?,
            )),
        };
        let column = self.variable()?;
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
            (lower, upper) = (f64::NEG_INFINITY, f64::INFINITY);
            self.lexer.advance()?;
        } else {
            let relation = self.relation("a relation or `free` after the variable")?;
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
        Ok(())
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
                self.vet_listed_name()?;
            }
            match list {
                List::General => {}
                List::Integer => self
                    .columns
                    .doubt(WarningKind::UnboundedInteger, column, line),
                List::Binary => self.columns.marks(column).binary = true,
                List::Semi => self
                    .columns
                    .doubt(WarningKind::SemiWithoutBound, column, line),
            }
            let kind = &mut self.model.kinds[column];
            if list == List::Semi {
                kind.make_semi()
            } else {
                kind.make_integer()
            }
            self.lexer.advance()?;
            self.accept(b';')?;
        }
        Ok(())
    }

    /// A word that is new in a list may be a slip: a misspelt header, or names joined by commas.
    #[cold]
    fn vet_listed_name(&mut self) -> Result<()> {
        let name = self.lexer.text();
        if name.contains(&b',')
            && name
                .split_str(",")
                .all(|part| self.columns.names.find(part).is_some())
        {
            return Err(Cause::Expected("no comma after a variable").about(name));
        }
        self.warn(WarningKind::VariableOnlyInList);
        Ok(())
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
    /// No operator tells a variable named `bin` from the header here. A word that names a variable
    /// is that variable, unless it steps out of an indented list or ends the file.
    #[inline(always)]
    fn list_goes_on(&mut self, indented: bool) -> bool {
        let Some((keyword, length)) = self.lexer.keyword() else {
            return self.lexer.token != Token::EndOfText;
        };
        let is_variable = (length == self.lexer.text().len()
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
