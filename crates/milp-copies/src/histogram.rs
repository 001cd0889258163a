//! Which of a model's numbers are distinctive.
//!
//! Numbers that a formula generates are evenly spaced, and a generator that draws many small
//! integers yields all of them about equally often. Every instance of a family has such numbers, so
//! sharing them is no evidence of copying.

use foldhash::HashMap;

use crate::hash::mix;
use crate::number::coarse_class;

/// A fraction whose numerator and denominator are at most this is always common.
const SIMPLE_FRACTION: f64 = 12.0;

/// A fraction with denominator `d` is also common if its neighbours are on average within this many
/// steps of `1 / d`.
const NEIGHBOR_STEPS: f64 = 3.0;

/// A count is distinctive if it is larger than the counts of both neighbours by this factor, or
/// smaller than both by it.
const PROMINENCE: f64 = 1.25;

/// One doubling, in the bits of a float. Counts are hashed to within a factor of 2, so that
/// dropping a few rows seldom changes the hash.
const COUNT_STEP: u64 = 1 << 52;

/// Two steps of a progression are equal if they differ by at most this share of their sum.
const PROGRESSION_TOLERANCE: f64 = 1e-3;

/// A number is a fraction if it is this close, relatively, to one with such a denominator.
const FRACTION_TOLERANCE: f64 = 1e-9;
const MAX_DENOMINATOR: f64 = 1e6;

/// How often each size occurs among some numbers.
#[derive(Default)]
pub(crate) struct Histogram {
    bars: HashMap<u64, Bar>,
}

#[derive(Clone, Copy)]
struct Bar {
    value: f64,
    count: f64,
}

impl Histogram {
    /// Counts each of `numbers` as occurring `count` times.
    #[inline]
    pub fn add(&mut self, numbers: impl IntoIterator<Item = f64>, count: usize) {
        let mut run = Bar {
            value: 0.0,
            count: 0.0,
        };
        for value in numbers.into_iter().map(f64::abs).chain([0.0]) {
            if value != run.value {
                if run.value.is_normal() {
                    let bar = self
                        .bars
                        .entry(coarse_class(run.value))
                        .or_insert(Bar { count: 0.0, ..run });
                    bar.count += run.count;
                }
                run = Bar { value, count: 0.0 };
            }
            run.count += count as f64;
        }
    }

    /// How many different counts there are.
    pub fn distinct_counts(&self) -> usize {
        foldhash::HashSet::from_iter(self.bars.values().map(|bar| bar.count as u64)).len()
    }

    /// A hash of each distinctive number among those that occur `least` times or more. `role` keeps
    /// the hashes of different histograms apart.
    pub fn distinctive(&self, role: u64, least: u32) -> Vec<u64> {
        let mut bars = Vec::from_iter(
            self.bars
                .values()
                .copied()
                .filter(|bar| bar.count >= least.into()),
        );
        bars.push(Bar {
            value: 0.0,
            count: 0.0,
        });
        bars.sort_unstable_by_key(|bar| bar.value.to_bits());
        bars.push(Bar {
            value: 2.0 * bars[bars.len() - 1].value + 1.0,
            count: 0.0,
        });
        let feature = |&[below, bar, above]: &[Bar; 3]| {
            let hash = mix(role, coarse_class(bar.value));
            let exceeds = |a: Bar, b: Bar| a.count > PROMINENCE * b.count;
            if bar.value == 1.0 {
                None
            } else if !is_common([below, bar, above].map(|bar| bar.value)) {
                Some(hash)
            } else if (exceeds(bar, below) && exceeds(bar, above))
                || (exceeds(below, bar) && exceeds(above, bar))
            {
                Some(mix(
                    hash,
                    (bar.count.to_bits() + hash % COUNT_STEP) / COUNT_STEP,
                ))
            } else {
                None
            }
        };
        bars.array_windows().filter_map(feature).collect()
    }
}

/// Whether the middle one of three neighbouring numbers is common: the three are in an arithmetic,
/// harmonic or geometric progression, or it is a simple fraction.
fn is_common([below, value, above]: [f64; 3]) -> bool {
    let is_even =
        |[a, b, c]: [f64; 3]| ((c - b) - (b - a)).abs() <= PROGRESSION_TOLERANCE * (c - a).abs();
    let gap = (above - below) / 2.0;
    is_even([below, value, above])
        || is_even([below, value, above].map(f64::recip))
        || is_even([below / value, 1.0, 2.0 - value / above])
        || is_fraction(
            value,
            (NEIGHBOR_STEPS / gap).max(SIMPLE_FRACTION / value.max(1.0)),
        )
}

/// Whether `value` is a fraction with a denominator of at most `largest`, by its continued
/// fraction.
fn is_fraction(value: f64, largest: f64) -> bool {
    let floor = |number: f64| number as i64 as f64;
    let (mut previous, mut denominator, mut rest) = (0.0, 1.0, value);
    while denominator <= largest.min(MAX_DENOMINATOR) {
        let numerator = value * denominator;
        if (numerator - floor(numerator + 0.5)).abs() <= FRACTION_TOLERANCE * numerator {
            return true;
        }
        rest = (rest - floor(rest)).recip();
        (previous, denominator) = (denominator, floor(rest).max(1.0) * denominator + previous);
    }
    false
}
