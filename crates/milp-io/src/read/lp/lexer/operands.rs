//! Where a number or a word ends.

use bstr::ByteSlice;

use super::{Lexer, MARGIN, Token};
use crate::read::lp::{grammar, words};
use crate::read::number::leading_number;
use crate::read::{Cause, Result, limits};

/// The most bytes that hyphens join to a word. It must be less than [`MARGIN`].
const HYPHENATED: usize = 1 << 10;

impl Lexer<'_> {
    /// Takes `byte` as a symbol, or as the start of a name such as `.a` if a blank precedes it.
    #[inline(never)]
    pub(super) fn symbol(&mut self, byte: u8) -> Result<()> {
        let next = self.rest_from_start().get(1).copied().unwrap_or(b' ');
        let starts_name = match byte {
            b'*' | b',' | b'.' | b'/' if self.producer.needs_blanks() => next > b' ',
            b',' | b'.' | b'/' => next.is_ascii_alphabetic(),
            _ => false,
        };
        if starts_name && (self.starts_line || self.is_indented()) {
            return self.word();
        }
        self.set(Token::Symbol(byte), self.start + 1);
        Ok(())
    }

    /// Takes the longest number, so that `2e1x` is 20 times `x`.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<()> {
        match leading_number(self.rest_from_start()) {
            Some((value, length)) if length < MARGIN => {
                self.set(Token::Number(value), self.start + length);
                if self.producer.is_known() && self.byte_after() > b' ' {
                    return self.number_with_more();
                }
                Ok(())
            }
            _ => Err(Cause::BadNumber.about(self.rest_from_start())),
        }
    }

    /// Programs put a blank after a coefficient, so in their files `7up` is a word.
    #[cold]
    fn number_with_more(&mut self) -> Result<()> {
        let is_word = match self.byte_after() {
            b';' => false,
            _ if self.producer.needs_blanks() => self.classes.next_delimiter(self.start) > self.end,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.text().find_byteset(b"+-").is_none(),
            _ => false,
        };
        if is_word { self.word() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> Result<()> {
        let mut end = match self.classes.word_end(self.window.text(), self.start) {
            Ok(end) if end < self.slide_at => end,
            _ => self.long_word_end()?,
        };
        if self.window.text().get(end) == Some(&b'-') {
            end = self.spaced_hyphenated_end(end);
        }
        let (text, end) = (self.window.text(), self.before_semicolons(end));
        let (after, lines) = self.next_solid(end);
        if text.get(after) == Some(&b':') {
            (self.token, self.end, self.next, self.lines_within) =
                (Token::Label, end, after + 1, lines);
        } else if grammar::is_infinity(&text[self.start..end]) {
            self.set(Token::Number(f64::INFINITY), end);
        } else {
            self.set(Token::Word, end);
        }
        Ok(())
    }

    /// As [`Self::hyphenated_end`], but not among terms that touch each other, as in `2x-y+z`.
    #[inline(never)]
    fn spaced_hyphenated_end(&self, first: usize) -> usize {
        if self.in_terms && !self.starts_line && !self.is_indented() {
            return first;
        }
        let end = self.hyphenated_end(first);
        let touches = self.window.text().get(end).is_some_and(|&byte| byte > b' ');
        if self.in_terms && touches { first } else { end }
    }

    /// Extends the token, a word, over what hyphens join to it, even among terms that touch.
    pub(in crate::read::lp) fn join_hyphens(&mut self) {
        let end = self.hyphenated_end(self.end);
        self.set(Token::Word, self.before_semicolons(end));
    }

    /// A semicolon may stand inside a name, but at its end it closes the statement.
    #[inline(always)]
    fn before_semicolons(&self, mut end: usize) -> usize {
        while self.window.text()[end - 1] == b';' {
            end -= 1;
        }
        end
    }

    /// Where the word that ends at `first` would end with all that hyphens join to it. Whether that
    /// is one name or a sum is decided at the end of the file.
    #[cold]
    fn hyphenated_end(&self, first: usize) -> usize {
        let text = self.window.text();
        let text = &text[..text.len().min(first + MARGIN)];
        let mut end = first;
        while text.get(end) == Some(&b'-') {
            let name = text.len() - words::split_factor(&text[end + 1..]).1.len();
            let next = match self.classes.word_end(text, name) {
                Ok(next) if next > end + 1 && next < first + HYPHENATED => next,
                _ => break,
            };
            // In `x-2 y`, the number belongs to the next term.
            if self.in_terms && next == name && grammar::starts_with_operand(&text[next..]) {
                break;
            }
            end = next;
        }
        end
    }

    /// The end of a word that runs into the margin.
    #[cold]
    fn long_word_end(&mut self) -> Result<usize> {
        loop {
            let text = self.window.text();
            let unclosed =
                |end| Cause::Expected("a `]` to end the name").about(&text[self.start..end]);
            let end = self.classes.word_end(text, self.start).map_err(unclosed)?;
            if end - self.start > limits::LINE {
                let cause = Cause::TooLarge {
                    what: "bytes in a name",
                    limit: limits::LINE as u64,
                };
                return Err(cause.about(self.rest_from_start()));
            }
            if end < self.slide_at {
                return Ok(end);
            }
            self.slide()?;
        }
    }
}
