//! Rows that are multiples of each other.
//!
//! Only rows with the same support (set of columns) can be parallel, and a hash of the support
//! shows that most rows have no such partner. The first few rows of a support are compared with
//! each other. Any more are sorted by a key that scaling does not change and rounding changes only
//! a little, and are compared only with rows whose keys are close.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::TOLERANCE;
use crate::reduction::{Reduction, scatter};

/// The most that rounding moves the bits of a ratio, read as an integer.
const ROUNDING_IN_BITS: u128 = (4.0 * TOLERANCE * (1u64 << f64::MANTISSA_DIGITS) as f64) as u128;

/// The size of the random factor that each column has in a [`Key`].
const FACTOR_BITS: u32 = 16;

/// How many rows with one support are compared with every later one.
const LISTED: usize = 4;

/// The rows that have been compared. An entry for a row that has since lost a term does no harm:
/// every row with the same columns has lost it too, and is compared again.
#[derive(Default)]
pub(crate) struct ParallelRows {
    /// For each support, the first row that had it.
    first: HashTable<u32>,
    /// For each listed row, the next with its support, or itself.
    next: Vec<u32>,
    /// The other rows: a hash of the support and the signs, the position, and the row.
    sorted: BTreeSet<(u64, u128, u32)>,
    /// Changed rows, shortest first, so that a long row is not read again for each link of a chain.
    waiting: BinaryHeap<Reverse<(usize, u32)>>,
    has_started: bool,
    /// One row's weights by column, and zero elsewhere.
    dense: Vec<f64>,
}

/// Where a row is sorted.
struct Key {
    hash: u64,
    position: u128,
    /// How far from it a multiple of the row may be.
    reach: u128,
}

impl Key {
    /// The bits of a float grow with its logarithm, so the position is a weighted sum of the
    /// logarithms of the ratios between the weights and that of the first column.
    fn of(reduction: &Reduction, row: usize) -> Self {
        let first = reduction.terms(row).min_by_key(|&(j, _)| j);
        let first = first.map_or(1.0, |(_, weight)| weight);
        let mut key = Self {
            hash: reduction.rows[row].support,
            position: 0,
            reach: 0,
        };
        for (j, weight) in reduction.terms(row) {
            let (ratio, random) = (weight / first, scatter(j as u64));
            if ratio < 0.0 {
                key.hash = key.hash.wrapping_add(random.rotate_left(32));
            }
            let factor = u128::from(random >> (u64::BITS - FACTOR_BITS)) + 1;
            key.position += factor * u128::from(ratio.abs().to_bits());
            key.reach += factor * ROUNDING_IN_BITS;
        }
        key
    }
}

impl ParallelRows {
    /// Merges parallel rows, and says whether there were any. The first call goes through all rows.
    /// A later one goes through the changed rows, shortest first, and stops at the first merge.
    pub fn merge(&mut self, reduction: &mut Reduction) -> bool {
        if !std::mem::replace(&mut self.has_started, true) {
            self.next = vec![0; reduction.rows.len()];
            self.first = HashTable::with_capacity(reduction.rows.len());
            return (0..reduction.rows.len())
                .fold(false, |any, row| any | self.place(reduction, row));
        }
        for row in std::mem::take(&mut reduction.pending.changed_rows) {
            self.waiting
                .push(Reverse((reduction.original_len(row as usize), row)));
        }
        while let Some(Reverse((_, row))) = self.waiting.pop() {
            if self.place(reduction, row as usize) {
                return true;
            }
        }
        false
    }

    /// Merges a row into an earlier multiple and returns true, or else records it.
    #[inline]
    fn place(&mut self, reduction: &mut Reduction, i: usize) -> bool {
        let row = &mut reduction.rows[i];
        (row.is_changed, row.is_first, self.next[i]) = (false, false, i as u32);
        if !row.is_live || row.sides.is_free() || (row.len < 2 && !row.is_conditional) {
            return false;
        }
        let (support, rows) = (row.support, &reduction.rows);
        let has_support = |&other: &u32| {
            let row = &rows[other as usize];
            row.support == support && row.is_first && row.is_live && !row.is_changed
        };
        let hash = |&row: &u32| rows[row as usize].support;
        let mut listed = match self.first.entry(support, has_support, hash) {
            Entry::Vacant(entry) => {
                entry.insert(i as u32);
                reduction.rows[i].is_first = true;
                return false;
            }
            Entry::Occupied(entry) => *entry.get() as usize,
        };
        for place in 1..=LISTED {
            if merge_into(reduction, listed, i, &mut self.dense).is_some() {
                return true;
            } else if place < LISTED && self.next[listed] as usize == listed {
                self.next[listed] = i as u32;
                return false;
            }
            listed = self.next[listed] as usize;
        }
        let Key {
            hash,
            position,
            reach,
        } = Key::of(reduction, i);
        let near = (hash, position.saturating_sub(reach), 0)..=(hash, position + reach, u32::MAX);
        for &(_, _, kept) in self.sorted.range(near) {
            if merge_into(reduction, kept as usize, i, &mut self.dense).is_some() {
                return true;
            }
        }
        self.sorted.insert((hash, position, i as u32));
        false
    }
}

fn merge_into(
    reduction: &mut Reduction,
    kept: usize,
    row: usize,
    dense: &mut Vec<f64>,
) -> Option<()> {
    let condition = |row| (reduction.model.indicator(row)).map(|it| (it.column, it.active));
    let (a, b) = (&reduction.rows[kept], &reduction.rows[row]);
    if kept == row || !a.is_live || a.len != b.len || condition(kept) != condition(row) {
        return None;
    }
    dense.resize(reduction.columns.len(), 0.0);
    reduction
        .terms(kept)
        .for_each(|(j, weight)| dense[j] = weight);
    let ratios = || reduction.terms(row).map(|(j, weight)| weight / dense[j]);
    let ratio = ratios().next().unwrap_or(1.0);
    let is_parallel = ratio.is_normal()
        && ratios().all(|other| (other - ratio).abs() <= 2.0 * TOLERANCE * ratio.abs());
    reduction.terms(kept).for_each(|(j, _)| dense[j] = 0.0);

    let sides = a
        .sides
        .intersection(b.sides.over(ratio).filter(|_| is_parallel)?);
    reduction.rows[kept].sides = Some(sides).filter(|sides| sides.is_representable())?;
    reduction.remove_row(row);
    reduction.merged.push((kept as u32, row as u32));
    reduction.removed.parallel_rows += 1;
    Some(())
}
