//! Hashes of a few words, the same on every platform. Sums of them hash a multiset.

/// Arbitrary constants with well-spread bits. Stored signatures depend on them.
const SEED: u64 = 0x243f_6a88_85a3_08d3;
const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd134_2543_de82_ef95];

/// A hash of an ordered pair.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let fold = |x: u64, y: u64| {
        let product = u128::from(x) * u128::from(y);
        product as u64 ^ (product >> 64) as u64
    };
    let first = fold(a ^ SEED, MULTIPLIERS[0]);
    fold(first ^ b, MULTIPLIERS[1])
}

/// A hash of a sequence.
#[inline]
pub(crate) fn mix_all<const N: usize>(words: [u64; N]) -> u64 {
    words[1..].iter().copied().fold(words[0], mix)
}

/// The sum of `hashes`, which ignores their order.
#[inline]
pub(crate) fn sum(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
}

/// `hash` with the sign of `value`. Negating a row then negates the sum of its terms' hashes.
#[inline]
pub(crate) fn signed(hash: u64, value: f64) -> u64 {
    if value < 0.0 {
        hash.wrapping_neg()
    } else {
        hash
    }
}
