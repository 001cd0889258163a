//! The exact identity of a model.

use std::fmt;

use milp_model::{Model, Order};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::content::bits;

/// A 128-bit hash of a model exactly as it stands: every number, kind and condition, with the rows
/// and columns in their order. Only names, and whether the matrix is stored by rows or by columns,
/// play no part. It is the same on every platform and in every release.
///
/// Equal digests mean the same model. Reordering a model changes its digest, and keeps its
/// [`ContentHash`](crate::ContentHash).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Digest(pub u128);

impl Digest {
    /// The digest of `model`.
    pub fn of(model: &Model) -> Self {
        let mut hasher = Xxh3Default::new();
        let entries = sum_of_entries(model);
        let head = [
            model.sense() as u64,
            bits(model.offset()),
            entries as u64,
            (entries >> 64) as u64,
        ];
        write(&mut hasher, head);
        for numbers in [
            model.costs(),
            model.column_lower(),
            model.column_upper(),
            model.row_lower(),
            model.row_upper(),
        ] {
            write(&mut hasher, numbers.iter().map(|&number| bits(number)));
        }
        write(&mut hasher, model.kinds().iter().map(|&kind| kind as u64));
        write(
            &mut hasher,
            model.row_kinds().iter().map(|&kind| kind as u64),
        );
        let indicators = model.indicators().iter();
        write(
            &mut hasher,
            indicators.flat_map(|it| [it.row as u64, it.column as u64, it.active.into()]),
        );
        for set in model.sos() {
            let members = set
                .members
                .iter()
                .flat_map(|&(column, weight)| [column as u64, bits(weight)]);
            write(&mut hasher, members.chain([set.kind as u64]));
        }
        Self(hasher.digest128())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Hashes a list, and then its length, which keeps one list from running into the next.
fn write(hasher: &mut Xxh3Default, words: impl IntoIterator<Item = u64>) {
    let words: Vec<_> = words.into_iter().map(u64::to_le_bytes).collect();
    hasher.update(words.as_flattened());
    hasher.update(&(words.len() as u64).to_le_bytes());
}

/// The sum of a hash of each entry with its place, which no order of storage changes.
fn sum_of_entries(model: &Model) -> u128 {
    let (lane_shift, index_shift) = match model.matrix().order() {
        Order::Rows => (32, 0),
        Order::Columns => (0, 32),
    };
    let mut sum = 0_u128;
    for (lane, (indices, values)) in model.matrix().lanes().enumerate() {
        for (&index, value) in indices.iter().zip(values) {
            let place = (lane as u64) << lane_shift | u64::from(index) << index_shift;
            let entry = u128::from(place) << 64 | u128::from(value.to_bits());
            sum = sum.wrapping_add(xxh3_128(&entry.to_le_bytes()));
        }
    }
    sum
}
