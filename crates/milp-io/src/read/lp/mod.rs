//! The LP parser: this file follows the sections, and the submodules read their statements.

mod ahead;
mod classes;
mod columns;
mod expression;
mod grammar;
mod lexer;
mod names;
mod rows;
mod sets;
mod substitute;
mod words;

use milp_model::{Lanes, Order, Parts, RowKind};

use super::limits::Limits;
use super::memory;
use super::name_table::NameTable;
use super::producer::Producer;
use super::scan::CTRL_Z;
use super::warning::{WarningKind, Warnings};
use super::window::Window;
use super::{Cause, Parsed, ReadError, Result};
use crate::portable;
use columns::Columns;
use grammar::Keyword;
use lexer::{Lexer, Token};

/// The limits are compared after this many terms, rows, columns and members of sets.
const ITEMS_BETWEEN_CHECKS: u32 = 1 << 14;

/// Whether the first line with any text is one that an LP file could start with.
pub(super) fn starts(line: &[u8]) -> bool {
    line.starts_with(b"\\") || grammar::first_keyword(line).is_some() || grammar::is_lp_solve(line)
}

pub(super) fn parse(window: Window, limits: &Limits) -> Result<Parsed> {
    let is_long = !window.is_last();
    let mut parser = Parser {
        lexer: Lexer::new(window),
        limits: *limits,
        until_check: ITEMS_BETWEEN_CHECKS,
        model: Parts::default(),
        warnings: Warnings::default(),
        objectives: 0,
        indents_rows: false,
        capitalizes: false,
        labels: NameTable::default(),
        rows: Lanes::new(Order::Rows),
        columns: Columns::default(),
        sos_members: 0,
        zero: None,
        set_lines: [None; 2],
    };
    if is_long {
        let tables = [&mut parser.labels, &mut parser.columns.names];
        memory::reserve(&mut parser.model, &mut parser.rows, tables);
    }
    parser
        .read()
        .map_err(|error| error.on_line(parser.lexer.line))?;
    parser.finish()
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    limits: Limits,
    until_check: u32,
    /// The model so far. The names and the matrix are moved into it at the end.
    model: Parts,
    warnings: Warnings,
    /// How many objectives have begun.
    objectives: usize,
    /// Whether statements are indented under headers that are not.
    indents_rows: bool,
    /// Whether the header of the rows starts with a capital.
    capitalizes: bool,
    labels: NameTable,
    rows: Lanes,
    columns: Columns,
    /// The number of sets plus the number of their members, for the limit on nonzeros.
    sos_members: usize,
    zero: Option<sets::Zero>,
    /// The first line with a set of each kind that is written as a row.
    set_lines: [Option<u64>; 2],
}

impl Parser<'_> {
    fn read(&mut self) -> Result<()> {
        self.lexer.advance()?;
        let mut header = grammar::first_keyword(self.lexer.rest());
        if header.is_none() {
            return Err(self
                .lexer
                .error(if grammar::is_lp_solve(self.lexer.rest()) {
                    Cause::Unsupported("lp_solve's LP format, which differs from CPLEX's,")
                } else {
                    Cause::NotAModel
                }));
        }
        while let Some((keyword, length)) = header {
            let header_is_indented = self.lexer.is_indented();
            let header_has_capital = self
                .lexer
                .text()
                .first()
                .is_some_and(u8::is_ascii_uppercase);
            match keyword {
                Keyword::NotLinear(what) => return Err(self.lexer.error(Cause::NotLinear(what))),
                Keyword::Unsupported(what) => {
                    return Err(self.lexer.error(Cause::Unsupported(what)));
                }
                Keyword::End => return self.end(length),
                _ => {}
            }
            self.lexer.in_terms = matches!(keyword, Keyword::Objective(_) | Keyword::Rows(_));
            self.lexer.skip(length)?;
            match keyword {
                Keyword::Objective(sense) => self.objectives(sense)?,
                Keyword::Rows(kind) => {
                    self.indents_rows = self.lexer.is_indented() && !header_is_indented;
                    self.capitalizes = header_has_capital;
                    self.rows(kind)?;
                }
                Keyword::Bounds => self.bounds()?,
                Keyword::List(list) => self.list(list)?,
                _ => self.sets()?,
            }
            header = self.lexer.keyword().or_else(|| self.punctuated_header());
        }
        Err(self.expected("an operator or a section's header"))
    }

    fn punctuated_header(&self) -> Option<(Keyword, usize)> {
        let length = grammar::punctuated_rows_keyword(self.lexer.rest())?;
        self.lexer
            .starts_line
            .then_some((Keyword::Rows(RowKind::Ordinary), length))
    }

    fn end(&mut self, length: usize) -> Result<()> {
        self.check_limits()?;
        if self.is_start_of_a_name() {
            return Err(Cause::CutShort("End").into());
        }
        let rest = self.lexer.rest()[length..].split_inclusive(|&byte| byte == b'\n');
        let mut lines = (self.lexer.line..).zip(rest.map(<[u8]>::trim_ascii));
        let text = lines.find(|(_, text)| !matches!(text, [] | [b'\\' | b';' | CTRL_Z, ..]));
        if let Some((line, text)) = text {
            self.warnings.add(WarningKind::TextAfterEnd, line, text);
        }
        self.lexer.drain()
    }

    /// Whether a final `end` is probably a name such as `end_time` that was cut short. It is if no
    /// line break follows it, and either it is indented like a row, or the other headers have
    /// capitals and some known name starts with `end`.
    fn is_start_of_a_name(&self) -> bool {
        let has_such_a_name = |names: &NameTable| {
            (0..names.len()).any(|index| matches!(names.name(index), [b'e', b'n', b'd', _, ..]))
        };
        self.lexer.is_cut_here()
            && self.lexer.rest_of_line() == b"end"
            && ((self.indents_rows && self.lexer.is_indented())
                || (self.capitalizes
                    && [&self.columns.names, &self.labels]
                        .into_iter()
                        .any(has_such_a_name)))
    }

    /// Whether the token is a header, or the text is over.
    #[inline(always)]
    fn at_section_end(&self) -> bool {
        self.lexer.token == Token::EndOfText || self.lexer.keyword().is_some()
    }

    /// Moves past the token if it is this symbol.
    #[inline(always)]
    fn accept(&mut self, symbol: u8) -> Result<bool> {
        let found = matches!(self.lexer.token, Token::Symbol(byte) if byte == symbol);
        if found {
            self.lexer.advance()?;
        }
        Ok(found)
    }

    /// The error for a token that the grammar has no place for.
    #[cold]
    fn expected(&self, what: &'static str) -> ReadError {
        let whole = self
            .lexer
            .rest_of_line()
            .trim_ascii_end()
            .to_ascii_lowercase()
            .ends_with(b"end");
        let cause = match self.lexer.token {
            _ if self.lexer.is_cut_here() && !whole => return Cause::CutShort("End").into(),
            Token::Symbol(b'[' | b'^') => Cause::NotLinear("quadratic terms"),
            _ if grammar::sos_type(self.lexer.rest()).is_some() => {
                Cause::Expected("the header SOS before a set")
            }
            Token::Equivalent => Cause::Unsupported("an equivalence (`<->`)"),
            _ if self.lexer.rest().starts_with(b"<- ") => {
                Cause::Unsupported("a reversed indicator (`<-`)")
            }
            _ => match self.name_with_relation() {
                Some(name) => {
                    let what = "blanks around each operator, as in the rest of this solver's file";
                    return Cause::Expected(what).about(name);
                }
                None => Cause::Expected(what),
            },
        };
        self.lexer.error(cause)
    }

    /// The newest name, if it looks like `x<=4`. That is read as one word in a file whose writer
    /// ends names only with blanks.
    fn name_with_relation(&self) -> Option<&[u8]> {
        let names = &self.columns.names;
        let name = names.name(names.len().checked_sub(1)?);
        (self.lexer.producer.needs_blanks() && grammar::first_relation(name).is_some())
            .then_some(name)
    }

    fn warn(&mut self, kind: WarningKind) {
        self.warnings.add(kind, self.lexer.line, self.lexer.text());
    }

    /// Counts a term, a row, a column or a member of a set, and checks the limits now and then.
    #[inline(always)]
    fn count_item(&mut self) -> Result<()> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check_limits()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<()> {
        self.until_check = ITEMS_BETWEEN_CHECKS;
        self.rows.compact(self.model.num_columns());
        let entries = self.rows.num_entries() + self.sos_members;
        self.limits
            .check(self.model.num_rows(), self.model.num_columns(), entries)
    }

    fn finish(mut self) -> Result<Parsed> {
        let rows = std::mem::replace(&mut self.rows, Lanes::new(Order::Rows));
        self.model.matrix = rows.finish(self.model.num_columns());
        self.check_sets_from_rows()?;
        let mut substitutions = self.settle_names()?;
        if self.lexer.producer == Producer::Gurobi {
            substitutions.extend(self.gurobi_constants());
        }
        let Self {
            lexer,
            mut model,
            mut warnings,
            mut labels,
            columns,
            ..
        } = self;
        let name = lexer
            .first_comments
            .iter()
            .find_map(|comment| grammar::name_comment(comment));
        model.name = name.unwrap_or_default().to_vec();
        for row in labels.index() {
            warnings.add(WarningKind::RepeatedLabel, row.line, labels.name(row.index));
        }
        model.row_names = labels.into_names();
        columns.finish(&mut model, &mut warnings);
        if !substitutions.is_empty() {
            substitute::substitute(&mut model, substitutions, &mut warnings)?;
        }
        let mut comments = lexer.first_comments.iter();
        if let Some(escape) = comments.find_map(|comment| grammar::escape_comment(comment)) {
            portable::rename(&mut model, |name| words::unescaped(name, escape));
        }
        lexer.notes.restore(&mut model);
        Parsed::new(model, warnings.finish())
    }
}
