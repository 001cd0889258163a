//! A small sample of a set of hashes, from which the overlap of two sets is estimated.
//!
//! It is one-permutation MinHash (Li, Owen and Zhang, 2012): a hash's top bits choose a slot, and
//! each slot keeps 16 other bits of the least hash that chose it.

use serde::{Deserialize, Serialize};

/// A band is a pair of slots. Sets that agree on a whole band become candidates for each other.
pub(crate) const BANDS: usize = SLOTS / 2;
const SLOTS: usize = 64;

/// Two samples are judged to differ only if this many slots would match were one set within the
/// other, and less than `MIN_MATCHED_SHARE` of those do.
const MIN_EXPECTED_MATCHES: f64 = 6.0;
const MIN_MATCHED_SHARE: f64 = 0.5;

/// Which of the 64 slots a hash chooses, by its top bits.
#[inline]
pub(crate) fn slot(hash: u64) -> usize {
    (hash >> (u64::BITS - SLOTS.ilog2())) as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MinHash {
    /// The size of the set.
    pub len: u64,
    /// Each band's two slots. An empty slot is zero.
    bands: [[[u8; 2]; 2]; BANDS],
}

impl MinHash {
    /// The sample of `hashes`, which are distinct.
    pub fn of(hashes: impl IntoIterator<Item = u64>) -> Self {
        let (mut least, mut len) = ([u64::MAX; SLOTS], 0);
        hashes.into_iter().for_each(|hash| {
            let slot = &mut least[slot(hash)];
            if hash < *slot {
                *slot = hash;
            }
            len += 1;
        });
        let bits = |slot: usize| match least[slot] {
            u64::MAX => [0; 2],
            hash => (hash as u16).max(1).to_le_bytes(),
        };
        Self {
            len,
            bands: std::array::from_fn(|band| [bits(2 * band), bits(2 * band + 1)]),
        }
    }

    /// The contents of a band, or `None` if it is empty.
    pub fn band(&self, band: usize) -> Option<u32> {
        let [[a, b], [c, d]] = self.bands[band];
        Some(u32::from_le_bytes([a, b, c, d])).filter(|&bits| bits != 0)
    }

    /// The number of slots that are filled alike in both, and of those that are filled in either.
    pub fn matches(&self, other: &Self) -> (u32, u32) {
        let slots = self
            .bands
            .as_flattened()
            .iter()
            .zip(other.bands.as_flattened());
        slots.fold((0, 0), |(equal, filled), (&a, &b)| {
            let [a, b] = [a, b].map(u16::from_le_bytes);
            (
                equal + u32::from(a == b && a != 0),
                filled + u32::from(a | b != 0),
            )
        })
    }

    /// Whether the smaller set is clearly not within the larger.
    pub fn differs(&self, other: &Self) -> bool {
        let (equal, filled) = self.matches(other);
        let ratio = self.len.min(other.len) as f64 / self.len.max(other.len).max(1) as f64;
        let expected = ratio * f64::from(filled);
        expected >= MIN_EXPECTED_MATCHES && f64::from(equal) < MIN_MATCHED_SHARE * expected
    }

    /// An estimate of the share of the larger set that is also in the smaller.
    pub fn shared(&self, other: &Self) -> f64 {
        let (equal, filled) = self.matches(other);
        let [a, b] = [self.len, other.len].map(|len| len as f64);
        // The Jaccard index is equal / filled, and the common part J / (1 + J) of both sizes.
        let common = (a + b) * f64::from(equal) / f64::from((equal + filled).max(1));
        common.min(a).min(b) / a.max(b).max(1.0)
    }
}
