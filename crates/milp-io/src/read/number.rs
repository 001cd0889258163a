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
    one_digit(field).map_or_else(|| longer_number(field), Ok)
}

/// The value of a whole field, which must be finite.
#[inline(always)]
pub(super) fn coefficient(field: &[u8]) -> Result<f64> {
    let finite = |value: f64| match value.is_finite() {
        true => Ok(value),
        false => Err(Cause::NotFinite.about(field)),
    };
    one_digit(field).map_or_else(|| longer_number(field).and_then(finite), Ok)
}

/// Most numbers in real files are one digit. Their signs follow no pattern, so the sign is applied
/// without a branch.
#[inline(always)]
fn one_digit(field: &[u8]) -> Option<f64> {
    let negative = *field.first()? == b'-';
    let digit = i32::from(field.last()?.wrapping_sub(b'0'));
    (field.len() == 1 + usize::from(negative) && digit < 10)
        .then(|| f64::from(std::hint::select_unpredictable(negative, -digit, digit)))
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
