//! Samples of a model's rows, and of what is distinctive in it.
//!
//! Two instances of one formulation can have most rows in common and be unrelated. So the rows only
//! measure how much is shared. To count as edited copies, two models must also have distinctive
//! features in common.

use serde::{Deserialize, Serialize};

use crate::colors::Colors;
use crate::hash::{mix, signed, sum};
use crate::histogram::Histogram;
use crate::kinds::{Kind, Kinds};
use crate::minhash::{self, MinHash};
use crate::number::coarse_class;
use crate::pattern::distinctive_pattern;
use crate::scaled::{Row, Scaled};

/// An edited copy shares more than this part of its rows or of its matrix with its relative.
const LEAST_SHARED: f64 = 0.5;

/// The number of bands: those of the three samples of features, and one for the pattern.
pub(crate) const BANDS: usize = 3 * minhash::BANDS + 1;

/// A weight or side that occurs this often is taken to come from the original model, and not from a
/// few added rows.
const REPEATED: u32 = 3;

/// A row is varied if it has this many different terms.
const VARIED: u32 = 4;

/// The share of slots that may match by chance.
const CHANCE: f64 = 0.4;

/// Two samples are evidence of copying if this many more slots match than chance explains.
const MARGIN: f64 = 4.0;

/// The margin that is needed instead when the unique rows of the two models differ.
const STRONG_MARGIN: f64 = 10.0;

/// Jaccard indices are integers with this many bits after the point.
const JACCARD_BITS: u32 = 10;

/// The weight of the samples of rows in the closeness. They follow an edit more closely than the
/// samples of numbers do, which have a weight of 1.
const ROWS_WEIGHT: u32 = 8;

/// Tags that keep the hashes of the five histograms apart.
const LENGTHS: u64 = 0;
const COSTS: u64 = 1;
const BOUNDS: u64 = 2;
const SIDES: u64 = 3;
const WEIGHTS: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    /// All rows, each with its sides and its variables' costs and bounds.
    pub rows: MinHash,
    /// All rows, by their weights alone.
    matrix: MinHash,
    /// The distinctive costs, bounds, row lengths, repeated weights and repeated sides.
    numbers: MinHash,
    /// The distinctive weights and row lengths.
    weights: MinHash,
    /// The varied rows that occur only once.
    unique: MinHash,
    pattern: Option<u64>,
}

/// What two related models have in common.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    pub shared: f64,
    /// Greater for a closer relative.
    pub closeness: u32,
}

impl Sketch {
    /// `colors` are those of the coarse classes.
    pub fn of(model: &Scaled, colors: &Colors) -> Self {
        let [mut costs, mut bounds, mut sides, mut weights, mut lengths] =
            [(); 5].map(|()| Histogram::default());
        for kind in Kinds::new(colors.columns.iter().copied()).all {
            let [cost, lower, upper] = model.column(kind.first).numbers;
            costs.add([cost], kind.count);
            bounds.add([lower, upper], kind.count);
        }
        let rows = Kinds::new(colors.rows.iter().map(|hashes| hashes[0].max(hashes[1])));
        let (mut unique, mut by_weights) = (Vec::new(), Vec::with_capacity(rows.all.len()));
        for kind in &rows.all {
            let row = model.row(kind.first);
            sides.add(row.scaled_sides(), kind.count);
            weights.add(row.terms().map(|term| term.1), kind.count);
            lengths.add([row.columns.len() as f64], kind.count);
            by_weights.push(hash_weights(model, &row));
            if kind.count == 1 && is_varied(&row, colors) {
                unique.push(kind.hash);
            }
        }
        let mut matrix = Kinds::new(by_weights.iter().copied());
        matrix.all.iter_mut().for_each(|kind| kind.count = 0);
        for (kind, &place) in rows.all.iter().zip(&matrix.of_items) {
            matrix.all[place as usize].count += kind.count;
        }
        let each_row = rows.of_items.iter().map(|&kind| by_weights[kind as usize]);
        let features = lengths.distinctive(LENGTHS, 1);
        let numbers = [
            costs.distinctive(COSTS, 1),
            bounds.distinctive(BOUNDS, 1),
            sides.distinctive(SIDES, REPEATED),
            weights.distinctive(WEIGHTS, REPEATED),
        ];
        Self {
            rows: with_repeats(&rows.all),
            matrix: with_repeats(&matrix.all),
            numbers: MinHash::of(numbers.iter().flatten().chain(&features).copied()),
            weights: MinHash::of(weights.distinctive(WEIGHTS, 1).into_iter().chain(features)),
            unique: MinHash::of(unique),
            pattern: distinctive_pattern(model, each_row, &lengths),
        }
    }

    /// The value of a band, or `None` if it is empty or its sample is too small to be evidence.
    /// Sketches with an equal value become candidates for each other.
    pub fn band(&self, band: usize) -> Option<u32> {
        match [&self.numbers, &self.weights, &self.unique].get(band / minhash::BANDS) {
            Some(sample) if (1.0 - CHANCE) * sample.len as f64 >= MARGIN => {
                sample.band(band % minhash::BANDS)
            }
            Some(_) => None,
            None => self.pattern.map(|hash| hash as u32),
        }
    }

    /// What the two have in common, if it makes them edited copies.
    pub fn overlap(&self, other: &Self) -> Option<Overlap> {
        let least = if self.unique.differs(&other.unique) {
            STRONG_MARGIN
        } else {
            MARGIN
        };
        let samples = |it: &Self| [it.numbers, it.weights, it.unique, it.rows, it.matrix];
        let (ours, theirs) = (samples(self), samples(other));
        let matches = std::array::from_fn(|k| ours[k].matches(&theirs[k]));
        let [numbers, weights, unique, _, _] =
            matches.map(|(equal, filled)| f64::from(equal) - CHANCE * f64::from(filled) >= least);
        let same_matrix = weights || (self.pattern.is_some() && self.pattern == other.pattern);
        let most = |shared: &f64| *shared > LEAST_SHARED;
        let of_rows = (same_matrix || numbers || unique).then(|| self.rows.shared(&other.rows));
        let of_matrix = same_matrix.then(|| self.matrix.shared(&other.matrix));
        let [numbers, weights, unique, rows, matrix] =
            matches.map(|(equal, filled)| (equal << JACCARD_BITS) / filled.max(1));
        Some(Overlap {
            shared: of_rows.filter(most).or(of_matrix.filter(most))?,
            closeness: numbers + weights + ROWS_WEIGHT * (unique + rows + matrix),
        })
    }
}

/// The sample of a multiset, in which each repeat is a member of its own.
fn with_repeats(kinds: &[Kind]) -> MinHash {
    MinHash::of(
        kinds
            .iter()
            .flat_map(|kind| (0..kind.count as u64).map(|repeat| mix(kind.hash, repeat))),
    )
}

/// A hash of a row's weights and its variables' kinds, which its negation shares.
fn hash_weights(model: &Scaled, row: &Row) -> u64 {
    let term = |(j, weight): (usize, f64)| signed(mix(model.kind(j), coarse_class(weight)), weight);
    let terms = sum(row.terms().map(term));
    mix(terms.max(terms.wrapping_neg()), row.role.code())
}

/// Whether a row has [`VARIED`] different terms. Each term sets one of 64 bits, chosen by its hash;
/// collisions are rare among so few.
fn is_varied(row: &Row, colors: &Colors) -> bool {
    let bit = |(j, weight): (usize, f64)| {
        1u64 << minhash::slot(mix(colors.columns[j], coarse_class(weight)))
    };
    let mut seen = 0;
    row.terms().any(|term| {
        seen |= bit(term);
        seen.count_ones() >= VARIED
    })
}
