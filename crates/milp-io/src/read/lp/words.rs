//! Words that could be either a name or arithmetic, such as `north-east`, `7up` and `x/2`.

use bstr::ByteSlice;

use crate::read::number::leading_number;

/// What is unusual about a word, outside its brackets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shape {
    /// It has a hyphen or starts with a digit, so most solvers would read it as a sum.
    pub compound: bool,
    pub comma: bool,
    /// It has some other sign that a person might mean as an operator.
    pub operator: bool,
    pub unbalanced: bool,
}

impl Shape {
    #[inline]
    pub fn of(word: &[u8]) -> Self {
        let mut shape = Self {
            compound: starts_with_number(word),
            ..Self::default()
        };
        let (mut round, mut square) = (0, 0);
        for &byte in word.iter().filter(|&&byte| NOTABLE[usize::from(byte)]) {
            match byte {
                b'[' => square += 1,
                b']' => square -= 1,
                b'(' => round += 1,
                b')' => round -= 1,
                _ if square > 0 => {}
                b'-' => shape.compound = true,
                _ if round > 0 => {}
                b',' => shape.comma = true,
                _ => shape.operator = true,
            }
        }
        shape.unbalanced = round != 0;
        shape
    }
}

/// For each byte, whether it is a bracket, a comma, an operator or beyond ASCII.
const NOTABLE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'('..=b'-' | b'/' | b'[' | b']' | b'^' | 0x80..);
        byte += 1;
    }
    table
};

/// A term of a compound word: its factor, and its variable, which is empty for a constant.
pub(super) type Term<'a> = (f64, &'a [u8]);

#[inline]
fn starts_with_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// The number that `text` starts with, or else 1, and the rest.
pub(super) fn split_factor(text: &[u8]) -> Term<'_> {
    let number = starts_with_number(text).then(|| leading_number(text));
    let (factor, length) = number.flatten().unwrap_or((1.0, 0));
    (factor, &text[length..])
}

/// A compound word as a sum: `x-2y-1` gives x, -2 y and -1.
pub(super) fn terms(word: &[u8]) -> impl Iterator<Item = Term<'_>> {
    let (mut left, mut sign) = (Some(word), 1.0);
    std::iter::from_fn(move || {
        let (factor, rest) = split_factor(left?);
        let mut depth = 0;
        let hyphen = rest.iter().position(|&byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            byte == b'-' && depth == 0
        });
        left = hyphen.map(|at| &rest[at + 1..]);
        let name = &rest[..hyphen.unwrap_or(rest.len())];
        Some((std::mem::replace(&mut sign, -1.0) * factor, name))
    })
}

/// The names that a word would hold if every sign in it were an operator.
pub(super) fn operands(word: &[u8]) -> Vec<&[u8]> {
    let (mut operands, mut from, mut depth) = (Vec::new(), 0, 0);
    for (start, end, c) in word.char_indices().chain([(word.len(), 0, '\0')]) {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        let separates = "+-*/^,!²³·÷\u{fffd}".contains(c) || is_typographic(c);
        if c == '\0' || (depth == 0 && separates) {
            operands.push(split_factor(&word[from..start]).1);
            from = end;
        }
    }
    operands.retain(|name| !name.is_empty());
    operands
}

/// Whether a character is a dash that word processors and web pages put for a minus.
pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}')
}

/// Whether a character is one that word processors and web pages put for a blank or an operator.
fn is_typographic(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
        || is_dash(c)
        || matches!(c, '\u{200b}' | '\u{feff}' | '−' | '×' | '≤' | '≥' | '∞')
}

/// Whether a name has a typographic blank or operator, other than a dash.
pub(super) fn is_pasted(name: &[u8]) -> bool {
    name.chars().any(|c| is_typographic(c) && !is_dash(c)) || has_typographic_byte(name)
}

/// Whether a name's only byte beyond ASCII is a dash or a no-break space of Windows-1252.
fn has_typographic_byte(name: &[u8]) -> bool {
    const EN_DASH: u8 = 0x96;
    const EM_DASH: u8 = 0x97;
    const NO_BREAK_SPACE: u8 = 0xa0;
    let mut high = name.iter().filter(|byte| !byte.is_ascii());
    matches!(
        (high.next(), high.next()),
        (Some(&(EN_DASH | EM_DASH | NO_BREAK_SPACE)), None)
    )
}

/// A name without Xpress's escapes: `@_` before it, and `@` with two hexadecimal digits.
pub(super) fn unescaped(name: &[u8], escape: u8) -> Vec<u8> {
    let name = name.strip_prefix(&[escape, b'_']).unwrap_or(name);
    let encoded = name.replace("%", "%25").replace([escape], "%");
    percent_encoding::percent_decode(&encoded).collect()
}
