//! A 128-bit hash of all of a model's numbers, in a given order of its columns.
//!
//! Models that share it are copies whether or not the order is canonical. A canonical order is
//! what makes copies share it.

use xxhash_rust::xxh3::xxh3_128;

use crate::number::{fine_class, is_large_integer, level};
use crate::scaled::{Column, Scaled};

/// The bits of a [`fine_class`].
const FINE_BITS: u32 = 45;

/// How many of a large integer's last bits are hashed.
const EXACT_BITS: u32 = 50;

/// The bits below a column's place, which hold the code of a kind or a role.
const CODE_BITS: u32 = 8;

pub(crate) fn digest(model: &Scaled, places: &[u32]) -> u128 {
    let column = |(column, &place): (Column, &u32)| {
        let [cost, lower, upper] = column.numbers;
        let identity = u128::from(place) << CODE_BITS | u128::from(column.kind);
        hash([
            identity,
            number(cost, column.cost),
            number(lower, lower),
            number(upper, upper),
        ])
    };
    let columns = Vec::from_iter(model.columns().zip(places).map(column));
    let mut total = columns
        .iter()
        .fold(0u128, |total, &hash| total.wrapping_add(hash));
    for row in model.rows() {
        // The terms are hashed as the sum of weight × column hash, which does not depend on their
        // order.
        let mut terms = 0u128;
        for ((column, weight), &written) in row.terms().zip(row.weights) {
            terms = terms.wrapping_add(columns[column].wrapping_mul(number(weight, written)));
        }
        let [lower, upper] = row.sides.map(|side| number(side / row.divisor, side));
        let switch = row.role.switch().map_or(0, |column| places[column]);
        // The top bit keeps rows apart from columns.
        let role = 1 << 127 | u128::from(switch) << CODE_BITS | u128::from(row.role.code());
        // Of the row and its negation, the greater is hashed.
        let negated = [terms, upper, lower].map(u128::wrapping_neg);
        let [terms, lower, upper] = negated.max([terms, lower, upper]);
        total = total.wrapping_add(hash([role, terms, lower, upper]));
    }
    total
}

/// A scaled number to about 11 digits, in the low bits. If the number as written is a large
/// integer, its last bits are put above those, so that it differs from the next integer.
#[inline]
fn number(scaled: f64, written: f64) -> u128 {
    let exact = if is_large_integer(written) {
        level(written) % (1 << EXACT_BITS) + 1
    } else {
        0
    };
    signed(
        u128::from(exact) << FINE_BITS | u128::from(fine_class(scaled)),
        scaled,
    )
}

#[inline]
fn signed(hash: u128, value: f64) -> u128 {
    if value < 0.0 {
        hash.wrapping_neg()
    } else {
        hash
    }
}

#[inline]
fn hash(words: [u128; 4]) -> u128 {
    xxh3_128(words.map(u128::to_le_bytes).as_flattened())
}
