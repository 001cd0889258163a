//! The hash of a form.

use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

/// A 128-bit hash that equivalent forms share. It is the same on every platform and in every
/// release, and is shown as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fingerprint(pub u128);

impl Fingerprint {
    /// XXH3 of `kind`, which keeps the kinds of form apart, and then of `words` in little-endian.
    pub(crate) fn of(kind: &str, words: impl IntoIterator<Item = u64>) -> Self {
        let mut bytes = kind.as_bytes().to_vec();
        words
            .into_iter()
            .for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
        Self(xxh3_128(&bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
