//! Numbers, correctly rounded.

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::char;
use nom::combinator::rest;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::{Cause, Result};

/// The value of a whole field, which may be infinite but not NaN.
#[inline(always)]
pub(super) fn number(field: &[u8]) -> Result<f64> {
    // Most numbers in real files are one digit. Their signs follow no pattern, so the sign is
    // applied without a branch.
    if let ([first @ .., digit @ b'0'..=b'9'], 1..=2) = (field, field.len()) {
        let negative = first.len() as u8 & u8::from(field[0] == b'-');
        if first.len() == usize::from(negative) {
            return Ok(f64::from(
                i32::from(digit - b'0') * (1 - 2 * i32::from(negative)),
            ));
        }
    }
    longer_number(field)
}

/// The value of a whole field, which must be finite.
#[inline(always)]
pub(super) fn coefficient(field: &[u8]) -> Result<f64> {
    let value = number(field)?;
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Cause::NotFinite.about(field))
    }
}

/// The value and the length of the longest unsigned number that `text` starts with.
#[inline(always)]
pub(super) fn leading_number(text: &[u8]) -> Option<(f64, usize)> {
    match text {
        [digit @ b'0'..=b'9', b' ' | b'\n', ..] => Some((f64::from(digit - b'0'), 1)),
        _ => fast_float2::parse_partial(text).ok(),
    }
}

fn longer_number(field: &[u8]) -> Result<f64> {
    let value = fast_float2::parse::<f64, _>(field)
        .ok()
        .or_else(|| fortran_number(field));
    value
        .filter(|value| !value.is_nan())
        .ok_or_else(|| Cause::BadNumber.about(field))
}

/// A number such as `2.5D+01`.
#[cold]
fn fortran_number(field: &[u8]) -> Option<f64> {
    let mantissa = take_till1(|byte: u8| byte.eq_ignore_ascii_case(&b'd'));
    let parts: IResult<_, _, ()> =
        separated_pair(mantissa, alt((char('d'), char('D'))), rest).parse(field);
    let (_, (mantissa, exponent)) = parts.ok()?;
    fast_float2::parse([mantissa, b"e", exponent].concat()).ok()
}
