//! The tokens of an LP file, which may break its lines anywhere and make them any length.

mod operands;

use bstr::ByteSlice;

use super::ahead::Ahead;
use super::classes::Classes;
use super::grammar::{self, Keyword, Relation};
use crate::portable::Notes;
use crate::read::name::Name;
use crate::read::name_table::NameTable;
use crate::read::producer::Producer;
use crate::read::window::Window;
use crate::read::{Cause, ReadError, Result};

/// How many bytes after a token are in the window, for looking ahead. No number is this long.
const MARGIN: usize = 4 << 10;

/// How many bytes before a token are in the window, for telling how its line is indented.
const KEPT: usize = 256;

/// With fewer variables than this, scanning for them twice costs more than batching saves.
const BATCH_FROM: usize = 64 << 10;

/// How many comments are kept from the start of a file, where writers say who they are.
const FIRST_COMMENTS: usize = 16;

/// The blanks that a tab counts as.
const TAB_WIDTH: usize = 8;

/// The ASCII code between those of `+` and `-`. Subtracting either from it gives 1 or -1 with no
/// branch, which would be mispredicted because signs follow no pattern.
const BETWEEN_SIGNS: i32 = b'+' as i32 + 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// `+` or `-`, as 1 or -1.
    Sign(f64),
    /// An unsigned number, perhaps infinite.
    Number(f64),
    /// A name or a keyword.
    Word,
    /// A word that a colon follows. The colon is not part of its text.
    Label,
    Relation(Relation),
    /// `->`
    Implies,
    /// `<->`
    Equivalent,
    /// Any other byte.
    Symbol(u8),
    EndOfText,
}

/// Holds one token at a time.
pub(super) struct Lexer<'a> {
    window: Window<'a>,
    classes: Classes,
    ahead: Ahead,
    /// The window slides before a token starts at or after this place.
    slide_at: usize,
    pub token: Token,
    /// Where the token's text starts and ends, and where to look for the next.
    start: usize,
    end: usize,
    next: usize,
    /// The line of the token, and the line breaks between its text and `next`.
    pub line: u64,
    lines_within: u64,
    /// Whether the token is the first on its line.
    pub starts_line: bool,
    /// The first few comments, which may say something about the file.
    pub first_comments: Vec<Vec<u8>>,
    pub notes: Notes,
    pub producer: Producer,
    /// Whether the section is one of sums, and not `Bounds` or a list.
    pub in_terms: bool,
}

impl<'a> Lexer<'a> {
    /// A lexer that is before its first token.
    pub fn new(window: Window<'a>) -> Self {
        let mut lexer = Self {
            window,
            classes: Classes::default(),
            ahead: Ahead::default(),
            slide_at: 0,
            token: Token::EndOfText,
            start: 0,
            end: 0,
            next: 0,
            line: 0,
            lines_within: 1,
            starts_line: true,
            first_comments: Vec::new(),
            notes: Notes::default(),
            producer: Producer::Unknown,
            in_terms: false,
        };
        lexer.classify();
        lexer
    }

    /// The token's text.
    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.window.text()[self.start..self.end]
    }

    /// The token's text, as a name to look up.
    #[inline(always)]
    pub fn name(&self) -> Name<'_> {
        Name::within(self.window.text(), self.start..self.end)
    }

    /// The token's text and some of what follows.
    #[inline(always)]
    pub fn rest(&self) -> &[u8] {
        let text = self.window.text();
        &text[self.start..text.len().min(self.end + MARGIN)]
    }

    /// The token's text and what follows it on its line.
    pub fn rest_of_line(&self) -> &[u8] {
        let rest = self.rest();
        &rest[..rest.find_byteset(b"\r\n").unwrap_or(rest.len())]
    }

    /// Whether the token's line is indented.
    pub fn is_indented(&self) -> bool {
        matches!(self.window.text()[..self.start].last(), Some(b' ' | b'\t'))
    }

    /// The number of blanks before the token, where a tab counts as [`TAB_WIDTH`].
    #[inline(always)]
    pub fn indentation(&self) -> usize {
        let before = self.window.text()[..self.start].iter().rev().take(KEPT);
        let widths = before.map_while(|byte| match byte {
            b' ' => Some(1),
            b'\t' => Some(TAB_WIDTH),
            _ => None,
        });
        widths.sum()
    }

    /// The byte straight after the token.
    #[inline(always)]
    pub fn byte_after(&self) -> u8 {
        self.window.text().get(self.end).copied().unwrap_or(b' ')
    }

    /// Whether the token is a number that could be a variable's name: `inf` if a program wrote the
    /// file, and any number if Gurobi did.
    pub fn may_be_name(&self) -> bool {
        matches!(self.token, Token::Number(_))
            && (self.producer == Producer::Gurobi
                || (self.producer.is_known() && grammar::is_infinity(self.text())))
    }

    /// Whether what follows the token could be a variable of the same term.
    #[inline(always)]
    pub fn operand_follows(&self) -> bool {
        match &self.window.text()[self.end..] {
            [b' ', b'a'..=b'z' | b'A'..=b'Z', ..] => true,
            _ => grammar::starts_with_operand(&self.rest()[self.end - self.start..]),
        }
    }

    /// Whether only blanks and comments follow the token.
    pub fn is_last_token(&self) -> bool {
        let mut lines = self.window.text()[self.end..]
            .lines()
            .map(<[u8]>::trim_ascii);
        self.window.is_last() && lines.all(|line| matches!(line, [] | [b'\\', ..]))
    }

    /// Whether the text ends in the middle of the token's line, or before the token.
    pub fn is_cut_here(&self) -> bool {
        let to_the_end = self.start + self.rest_of_line().len() + 1 == self.window.text().len();
        self.token == Token::EndOfText || (self.window.ends_mid_line() && to_the_end)
    }

    /// The header that the token starts, and its length.
    #[inline(always)]
    pub fn keyword(&self) -> Option<(Keyword, usize)> {
        let could_be = || {
            self.text()
                .iter()
                .all(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'.' | b'-'))
        };
        if self.starts_line && self.token == Token::Word && could_be() {
            grammar::keyword(self.rest())
        } else {
            None
        }
    }

    /// The number that `table` has for the token's text, if a batched look-up finds it. This must
    /// always be given the same table.
    #[inline(always)]
    pub fn look_up(&mut self, table: &NameTable) -> Option<u32> {
        if table.len() < BATCH_FROM {
            return None;
        }
        self.ahead.find(
            table,
            &self.classes,
            self.window.text(),
            [self.start as u32, self.end as u32],
        )
    }

    /// An error about the token.
    #[cold]
    pub fn error(&self, cause: Cause) -> ReadError {
        cause.about(self.rest_of_line())
    }

    /// Makes a label of the first `length` bytes of [`Self::rest`], which a colon follows.
    pub fn widen_to_label(&mut self, length: usize) {
        (self.token, self.end, self.next) =
            (Token::Label, self.start + length, self.start + length + 1);
    }

    /// Moves to the first token after `length` bytes of [`Self::rest`].
    pub fn skip(&mut self, length: usize) -> Result<()> {
        self.lines_within = self.rest()[..length].find_iter("\n").count() as u64;
        self.next = self.start + length;
        self.advance()
    }

    /// Reads and ignores all that is left.
    pub fn drain(&mut self) -> Result<()> {
        self.window.drain()
    }

    /// Moves to the next token.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<()> {
        let (start, lines) = self.next_solid(self.next);
        let lines = lines + std::mem::take(&mut self.lines_within);
        self.line += lines;
        (self.start, self.starts_line) = (start, lines > 0);
        if start >= self.slide_at || self.window.text()[start] == b'\\' {
            self.pass_comments_and_slide()?;
        }
        let (token, length) = match self.window.text()[self.start..] {
            [b'-', b'>', ..] => (Token::Implies, 2),
            [sign @ (b'+' | b'-'), ..] => {
                (Token::Sign(f64::from(BETWEEN_SIGNS - i32::from(sign))), 1)
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return self.number(),
            [b'<', b'-', b'>', ..] => (Token::Equivalent, 3),
            [b'<', b'=', ..] | [b'=', b'<', ..] => (Token::Relation(Relation::AtMost), 2),
            [b'>', b'=', ..] | [b'=', b'>', ..] => (Token::Relation(Relation::AtLeast), 2),
            [b'=', b'=', ..] => (Token::Relation(Relation::Equal), 2),
            [b'<', ..] => (Token::Relation(Relation::AtMost), 1),
            [b'>', ..] => (Token::Relation(Relation::AtLeast), 1),
            [b'=', ..] => (Token::Relation(Relation::Equal), 1),
            [
                byte @ (..=b' ' | b'*' | b',' | b'.' | b'/' | b':' | b';' | b'['..=b'^'),
                ..,
            ] => return self.symbol(byte),
            [_, ..] => return self.word(),
            [] => (Token::EndOfText, 0),
        };
        self.set(token, self.start + length);
        Ok(())
    }

    /// As [`Classes::next_solid`]. Most gaps are one space, and a predicted branch for them lets
    /// the processor run ahead.
    #[inline(always)]
    fn next_solid(&self, from: usize) -> (usize, u64) {
        match self.window.text().get(from..from + 2) {
            Some([b' ', b'!'..=0xff]) => (from + 1, 0),
            _ => self.classes.next_solid(from),
        }
    }

    #[inline(always)]
    fn rest_from_start(&self) -> &[u8] {
        &self.window.text()[self.start..]
    }

    #[inline(always)]
    fn set(&mut self, token: Token, end: usize) {
        (self.token, self.end, self.next) = (token, end, end);
    }

    /// Moves `start` past comments to a token, or to the end of the text. It slides the window so
    /// that the token has [`MARGIN`] bytes after it.
    #[inline(never)]
    fn pass_comments_and_slide(&mut self) -> Result<()> {
        self.window.note_content();
        let mut in_comment = false;
        loop {
            let text = self.window.text();
            self.start = self.start.min(text.len());
            if self.start >= self.slide_at && !self.window.is_last() {
                // The CR of a CR LF that the window cuts in two has been counted already.
                let after_cr = self.start == text.len() && text.last() == Some(&b'\r');
                self.slide()?;
                self.start += usize::from(after_cr && self.rest_from_start().starts_with(b"\n"));
            } else if in_comment || text.get(self.start) == Some(&b'\\') {
                let rest = &text[self.start..];
                let length = rest.find_byteset(b"\r\n");
                let comment = &rest[..length.unwrap_or(rest.len())];
                self.start += comment.len();
                if !in_comment {
                    self.notes.note(comment);
                    if self.first_comments.len() < FIRST_COMMENTS {
                        self.note_comment(comment.to_vec());
                    }
                }
                in_comment = length.is_none() && !self.window.is_last();
            } else {
                return Ok(());
            }
            if !in_comment {
                let (start, lines) = self.classes.next_solid(self.start);
                self.line += lines;
                (self.start, self.starts_line) = (start, self.starts_line || lines > 0);
            }
        }
    }

    fn note_comment(&mut self, comment: Vec<u8>) {
        if self.token == Token::EndOfText {
            let before = self.producer;
            self.producer.note(&comment);
            if self.producer.needs_blanks() != before.needs_blanks() {
                self.classify();
            }
        }
        self.first_comments.push(comment);
    }

    /// Moves the window on, until `start` is near its beginning.
    fn slide(&mut self) -> Result<()> {
        let used = self.start.saturating_sub(KEPT);
        self.start -= used;
        self.end = self.start;
        self.window.slide(used)?;
        self.classify();
        Ok(())
    }

    fn classify(&mut self) {
        let text = self.window.text();
        self.classes.scan(text, self.producer);
        self.ahead.forget();
        self.slide_at = text.len() - if self.window.is_last() { 0 } else { MARGIN };
    }
}
