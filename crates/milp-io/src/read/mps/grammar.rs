//! The words of MPS: headers, codes and markers, in any letter case.

use milp_model::{RowKind, Sense, SosKind};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, eof, opt, peek, rest, value};
use nom::sequence::{delimited, preceded, terminated};

/// What the data lines under a header are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    /// Before the first header.
    Start,
    Name,
    Sense,
    ObjectiveName,
    /// The row that holds the weights of marked sets.
    ReferenceRow,
    Rows(RowKind),
    Columns,
    Rhs,
    Ranges,
    Bounds,
    Sos,
    Indicators,
    /// A section for this non-linear feature. It is refused only if it has a record.
    NotLinear(&'static str),
    End,
}

/// The relation of a row to its right-hand side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowCode {
    Free,
    AtMost,
    AtLeast,
    Equal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoundCode {
    Upper,
    Lower,
    Fixed,
    Free,
    MinusInfinity,
    PlusInfinity,
    Binary,
    LowerInteger,
    UpperInteger,
    SemiContinuous,
    SemiInteger,
    PartialInteger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    IntegersStart,
    IntegersEnd,
    SosStart,
    SosEnd,
}

/// What `parser` makes of `text`, if it uses all of it.
#[inline]
fn whole<'a, T>(
    text: &'a [u8],
    parser: impl Parser<&'a [u8], Output = T, Error = ()>,
) -> Option<T> {
    all_consuming(parser)
        .parse(text)
        .ok()
        .map(|(_, output)| output)
}

fn word<'a>(word: &'static str) -> impl Parser<&'a [u8], Output = &'a [u8], Error = ()> {
    terminated(tag_no_case(word), peek(alt((space1, eof))))
}

/// The section that an unindented line opens, and what follows the keyword. A line that has more
/// than its keyword allows is no header: it may be data that starts with a name such as `RHS`.
pub(super) fn header(line: &[u8]) -> Option<(Section, &[u8])> {
    let bare = alt((
        value(Section::Rows(RowKind::Ordinary), word("ROWS")),
        value(
            Section::Rows(RowKind::UserCut),
            alt((word("USERCUTS"), word("MODELCUTS"))),
        ),
        value(Section::Rows(RowKind::Lazy), word("DELAYEDROWS")),
        value(
            Section::Rows(RowKind::Lazy),
            (word("LAZYCONS"), opt((space1, digit1))),
        ),
        value(Section::Columns, word("COLUMNS")),
        value(Section::Rhs, word("RHS")),
        value(Section::Ranges, word("RANGES")),
        value(Section::Bounds, word("BOUNDS")),
        value(Section::Sos, alt((word("SOS"), word("SETS")))),
        value(Section::Indicators, word("INDICATORS")),
        // DOS ended its files with Ctrl-Z.
        value(Section::End, (tag_no_case("ENDATA"), opt(char('\x1a')))),
    ));
    let quadratic = alt((word("QUADOBJ"), word("QMATRIX"), word("QSECTION")));
    let with_argument = alt((
        value(Section::Name, word("NAME")),
        value(
            Section::Sense,
            alt((word("OBJSENSE"), word("OBJSENS"), word("OBJSEN"))),
        ),
        value(Section::ObjectiveName, word("OBJNAME")),
        value(Section::ReferenceRow, word("REFROW")),
        value(Section::NotLinear("quadratic terms"), quadratic),
        value(
            Section::NotLinear("a quadratic constraint (QCMATRIX)"),
            word("QCMATRIX"),
        ),
        value(Section::NotLinear("a cone (CSECTION)"), word("CSECTION")),
        value(
            Section::NotLinear("general constraints (GENCONS)"),
            word("GENCONS"),
        ),
        value(
            Section::NotLinear("a piecewise-linear objective (PWLOBJ)"),
            word("PWLOBJ"),
        ),
        value(
            Section::NotLinear("a piecewise-linear constraint (PWLCON)"),
            alt((word("PWLNAM"), word("PWLCON"))),
        ),
    ));
    let comment = opt((space1, one_of("$*"), rest));
    whole(
        line,
        alt((
            (terminated(bare, comment), eof),
            (with_argument, preceded(space0, rest)),
        )),
    )
}

pub(super) fn sense(text: &[u8]) -> Option<Sense> {
    let stem = alt((
        value(Sense::Maximize, tag_no_case("MAX")),
        value(Sense::Minimize, tag_no_case("MIN")),
    ));
    let ending = alt((
        tag_no_case("IMIZE"),
        tag_no_case("IMISE"),
        tag_no_case("IMUM"),
    ));
    whole(text, terminated(stem, opt(ending)))
}

/// The sense in PuLP's comment, `*SENSE:Maximize`.
pub(super) fn sense_comment(line: &[u8]) -> Option<Sense> {
    sense(whole(
        line,
        preceded((tag("*"), space0, tag_no_case("SENSE:"), space0), rest),
    )?)
}

#[inline]
pub(super) fn row_code(field: &[u8]) -> Option<RowCode> {
    let [letter] = field else { return None };
    match letter.to_ascii_uppercase() {
        b'N' => Some(RowCode::Free),
        b'L' => Some(RowCode::AtMost),
        b'G' => Some(RowCode::AtLeast),
        b'E' => Some(RowCode::Equal),
        _ => None,
    }
}

#[inline]
pub(super) fn bound_code(field: &[u8]) -> Option<BoundCode> {
    match &<[u8; 2]>::try_from(field)
        .ok()?
        .map(|letter| letter.to_ascii_uppercase())
    {
        b"UP" => Some(BoundCode::Upper),
        b"LO" => Some(BoundCode::Lower),
        b"FX" => Some(BoundCode::Fixed),
        b"FR" => Some(BoundCode::Free),
        b"MI" => Some(BoundCode::MinusInfinity),
        b"PL" => Some(BoundCode::PlusInfinity),
        b"BV" => Some(BoundCode::Binary),
        b"LI" => Some(BoundCode::LowerInteger),
        b"UI" => Some(BoundCode::UpperInteger),
        b"SC" => Some(BoundCode::SemiContinuous),
        b"SI" => Some(BoundCode::SemiInteger),
        b"PI" => Some(BoundCode::PartialInteger),
        _ => None,
    }
}

pub(super) fn sos_code(field: &[u8]) -> Option<SosKind> {
    let order = alt((
        value(SosKind::One, char('1')),
        value(SosKind::Two, char('2')),
    ));
    whole(field, preceded(one_of("Ss"), order))
}

/// A field without the quotes that it may have.
fn unquoted(field: &[u8]) -> &[u8] {
    let inner = || take_till1(|byte| matches!(byte, b'\'' | b'"'));
    whole(field, delimited(one_of("'\""), inner(), one_of("'\""))).unwrap_or(field)
}

pub(super) fn is_marker(field: &[u8]) -> bool {
    unquoted(field).eq_ignore_ascii_case(b"MARKER")
}

pub(super) fn marker(field: &[u8]) -> Option<Marker> {
    let markers = alt((
        value(Marker::IntegersStart, word("INTORG")),
        value(Marker::IntegersEnd, word("INTEND")),
        value(Marker::SosStart, word("SOSORG")),
        value(Marker::SosEnd, word("SOSEND")),
    ));
    whole(unquoted(field), markers)
}
