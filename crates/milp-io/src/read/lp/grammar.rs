//! The keywords and operators of the LP format, in any letter case.

use bstr::ByteSlice;
use milp_model::{RowKind, Sense, SosKind};
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1};
use nom::character::complete::{char, digit1, multispace0, one_of, satisfy, space0, space1};
use nom::combinator::{eof, not, opt, peek, rest, value, verify};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

type Parse<'a, T> = IResult<&'a [u8], T, ()>;

/// The header of a section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Keyword {
    Objective(Sense),
    Rows(RowKind),
    Bounds,
    List(List),
    Sos,
    NotLinear(&'static str),
    Unsupported(&'static str),
    End,
}

/// A section that lists variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum List {
    General,
    Integer,
    Binary,
    Semi,
    SemiInteger,
    PartialInteger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    AtMost,
    AtLeast,
    Equal,
}

impl Relation {
    /// The relation with its two sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Equal => Self::Equal,
        }
    }

    /// Sets the side or sides that this relation speaks of.
    #[inline]
    pub fn set(self, value: f64, lower: &mut f64, upper: &mut f64) {
        if self != Self::AtMost {
            *lower = value;
        }
        if self != Self::AtLeast {
            *upper = value;
        }
    }
}

/// What `parser` makes of the start of `text`, and the length that it used.
#[inline(always)]
fn leading<'a, T>(
    text: &'a [u8],
    mut parser: impl Parser<&'a [u8], Output = T, Error = ()>,
) -> Option<(T, usize)> {
    parser
        .parse(text)
        .ok()
        .map(|(rest, output)| (output, text.len() - rest.len()))
}

fn word_end(text: &[u8]) -> Parse<'_, ()> {
    peek(alt((
        value((), eof),
        value((), one_of(" \t\r\n\x0c\x1a\\:;+-[")),
    )))
    .parse(text)
}

/// One of `spellings` as a whole word. A space in a spelling stands for any blanks on one line.
fn any_of<'a>(spellings: &'static [&'static str]) -> impl Fn(&'a [u8]) -> Parse<'a, ()> {
    move |text| {
        let spelled = |spelling: &&str| match spelling.split_once(' ') {
            Some((first, second)) => value(
                (),
                (tag_no_case(first), space1, tag_no_case(second), word_end),
            )
            .parse(text),
            None => value((), (tag_no_case(*spelling), word_end)).parse(text),
        };
        spellings
            .iter()
            .map(spelled)
            .find(Result::is_ok)
            .unwrap_or(Err(nom::Err::Error(())))
    }
}

fn line_end(text: &[u8]) -> Parse<'_, ()> {
    value((), (space0, peek(one_of("\r\n\\")))).parse(text)
}

fn objective_header(text: &[u8]) -> Parse<'_, Keyword> {
    let sense = alt((
        value(
            Sense::Minimize,
            any_of(&["minimize", "minimise", "minimum", "min"]),
        ),
        value(
            Sense::Maximize,
            any_of(&["maximize", "maximise", "maximum", "max"]),
        ),
    ));
    let several = || any_of(&["multi-objectives", "multi-objective"]);
    // COPT gives the sense among the attributes of each objective.
    let unstated = value(Sense::Minimize, (several(), line_end));
    alt((terminated(sense, opt((space1, several()))), unstated))
        .map(Keyword::Objective)
        .parse(text)
}

/// The headers that cannot be taken for a name.
fn phrase(text: &[u8]) -> Parse<'_, Keyword> {
    let level = opt((space1, digit1, line_end));
    let phrases = alt((
        value(
            Keyword::Rows(RowKind::Ordinary),
            any_of(&["subject to", "such that"]),
        ),
        value(
            Keyword::Rows(RowKind::Lazy),
            (any_of(&["lazy constraints", "delayed rows"]), level),
        ),
        value(
            Keyword::Rows(RowKind::UserCut),
            any_of(&["user cuts", "model cuts"]),
        ),
        value(
            Keyword::List(List::Semi),
            any_of(&["semi-continuous", "semi continuous"]),
        ),
        value(Keyword::List(List::SemiInteger), any_of(&["semi integers"])),
        value(
            Keyword::List(List::PartialInteger),
            any_of(&["partial integers"]),
        ),
        value(
            Keyword::NotLinear("general constraints"),
            any_of(&["general constraints", "general constraint"]),
        ),
    ));
    terminated(phrases, opt((space0, char(':')))).parse(text)
}

/// The headers that could also be names.
fn single_word(text: &[u8]) -> Parse<'_, Keyword> {
    alt((
        objective_header,
        value(
            Keyword::Rows(RowKind::Ordinary),
            any_of(&["st", "s.t.", "st.", "s.t"]),
        ),
        value(Keyword::Bounds, any_of(&["bounds", "bound"])),
        value(
            Keyword::List(List::General),
            any_of(&["generals", "general", "gens", "gen"]),
        ),
        value(
            Keyword::List(List::Integer),
            any_of(&["integers", "integer", "ints", "int"]),
        ),
        value(
            Keyword::List(List::Binary),
            any_of(&["binaries", "binary", "bins", "bin"]),
        ),
        value(
            Keyword::List(List::Semi),
            any_of(&["semis", "semi", "s.c."]),
        ),
        value(Keyword::List(List::SemiInteger), any_of(&["s.i."])),
        value(Keyword::Sos, any_of(&["sos"])),
        value(Keyword::End, any_of(&["end"])),
        value(
            Keyword::NotLinear("general constraints"),
            (any_of(&["gencons", "g.c."]), line_end),
        ),
        value(
            Keyword::NotLinear("a piecewise-linear function"),
            (any_of(&["pwlobj", "pwl"]), line_end),
        ),
        value(
            Keyword::Unsupported("a scenario"),
            (
                any_of(&["scenario"]),
                space1,
                satisfy(char::is_alphanumeric),
            ),
        ),
    ))
    .parse(text)
}

/// The header at the start of a line, and its length. A word that a colon or an operator follows
/// is a name.
pub(super) fn keyword(text: &[u8]) -> Option<(Keyword, usize)> {
    let used_as_name = alt((
        value((), char('[')),
        value((), (space0, one_of(":+-*^<=>"))),
    ));
    leading(
        text,
        alt((phrase, terminated(single_word, not(used_as_name)))),
    )
}

/// The header that opens a file, where no name can stand. A colon after it is lp_solve's format.
pub(super) fn first_keyword(text: &[u8]) -> Option<(Keyword, usize)> {
    let opens = |keyword: &Keyword| matches!(keyword, Keyword::Objective(_) | Keyword::Rows(_));
    let plain = terminated(verify(single_word, opens), not((space0, char(':'))));
    leading(text, alt((verify(phrase, opens), plain)))
}

/// A short header of the constraints with a colon after it, as in `s.t.:`, and its
/// length. This is for where the objective could end.
pub(super) fn punctuated_rows_keyword(text: &[u8]) -> Option<usize> {
    let header = verify(single_word, |keyword| {
        *keyword == Keyword::Rows(RowKind::Ordinary)
    });
    leading(text, (header, space0, char(':'))).map(|(_, length)| length)
}

/// The header that is the next thing in `text`, on any line.
pub(super) fn next_keyword(text: &[u8]) -> Option<Keyword> {
    keyword(text.trim_ascii_start()).map(|(keyword, _)| keyword)
}

/// Whether `text` starts as lp_solve's own LP format does.
pub(super) fn is_lp_solve(text: &[u8]) -> bool {
    let objective = value((), (objective_header, space0, char(':')));
    leading(
        text,
        alt((objective, value((), alt((tag("/*"), tag("//")))))),
    )
    .is_some()
}

/// Whether a word is `inf` or `infinity`.
#[inline(always)]
pub(super) fn is_infinity(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"inf") || word.eq_ignore_ascii_case(b"infinity")
}

/// Whether the next thing on the line is the word `free`.
pub(super) fn free_follows(text: &[u8]) -> bool {
    leading(text, (space1, any_of(&["free"]))).is_some()
}

/// The length of a label that operators would split, such as `ship-1`, if a colon follows it.
pub(super) fn loose_label(text: &[u8]) -> Option<usize> {
    let label = take_till1(|byte: u8| byte <= b' ' || b":<=>\\".contains(&byte));
    leading(text, terminated(label, peek(char(':')))).map(|(_, length)| length)
}

/// The length of a label that only a blank ends, if it has a colon.
pub(super) fn spaced_label(text: &[u8]) -> Option<usize> {
    let word = text.split(|&byte| byte <= b' ').next()?;
    let name = word.strip_suffix(b"::").unwrap_or(word);
    name.rfind_byte(b':').filter(|&length| length > 0)
}

/// What may open one of several objectives, such as `Priority=2` or `Sense=MAX`: the sense that it
/// gives, if any, and its length.
pub(super) fn objective_attribute(text: &[u8]) -> Option<(Option<Sense>, usize)> {
    let name = alt(["priority", "weight", "abstol", "reltol"].map(tag_no_case));
    let number = take_till1(|byte: u8| byte <= b' ');
    let attribute = alt((
        value(None, (name, space0, char('='), space0, number)),
        value(Some(Sense::Minimize), any_of(&["sense=min"])),
        value(Some(Sense::Maximize), any_of(&["sense=max"])),
    ));
    leading(text, attribute)
}

/// Whether the next thing in `text`, past blanks and comments, could be the variable of a number
/// that came before.
pub(super) fn starts_with_operand(text: &[u8]) -> bool {
    let mut rest = text.trim_ascii_start();
    while rest.starts_with(b"\\") {
        rest = rest[rest.find_byteset(b"\r\n").unwrap_or(rest.len())..].trim_ascii_start();
    }
    let starts_line = text[..text.len() - rest.len()]
        .find_byteset(b"\r\n")
        .is_some();
    match rest {
        [] | [b'+' | b'-' | b'<' | b'=' | b'>' | b':' | b';', ..] => false,
        _ => !starts_line || (keyword(rest).is_none() && loose_label(rest).is_none()),
    }
}

/// The first relation in a line, unless a comment comes before it.
pub(super) fn first_relation(line: &[u8]) -> Option<Relation> {
    match &line[line.find_byteset(b"<=>\\")?..] {
        [b'<', ..] | [b'=', b'<', ..] => Some(Relation::AtMost),
        [b'>', ..] | [b'=', b'>', ..] => Some(Relation::AtLeast),
        [b'=', ..] => Some(Relation::Equal),
        _ => None,
    }
}

/// The character in Xpress's comment, `\Names escaped using: @`.
pub(super) fn escape_comment(comment: &[u8]) -> Option<u8> {
    comment
        .strip_prefix(b"\\Names escaped using: ")?
        .first()
        .copied()
}

/// The type of a special ordered set, `S1::` or `S2::`, and its length.
pub(super) fn sos_type(text: &[u8]) -> Option<(SosKind, usize)> {
    let order = alt((
        value(SosKind::One, char('1')),
        value(SosKind::Two, char('2')),
    ));
    let colons = (multispace0, char(':'), space0, char(':'));
    leading(text, terminated(preceded(one_of("Ss"), order), colons))
}

/// The name in CPLEX's comment, `\Problem name: ...`.
pub(super) fn name_comment(comment: &[u8]) -> Option<&[u8]> {
    let opening = (char('\\'), space0, tag_no_case("Problem name:"));
    leading(comment, preceded(opening, rest)).map(|(name, _)| name.trim_ascii())
}
