//! Whether two sets can be told apart, by structure or by size.

use std::fmt;

use milp_metric::Entry;
use milp_metric::normal::Size;
use milp_space::{Population, Summary};
use serde::Serialize;

use crate::error::Result;

/// A p-value up to this tells the sets apart. With four tests, two draws from one source are told
/// apart at most once in fifty.
const LEVEL: f64 = 0.005;

/// A measure of size, and its name.
type Measure = (&'static str, fn(Size) -> f64);

const MEASURES: [Measure; 3] = [
    ("rows", |size| size.rows as f64),
    ("columns", |size| size.columns as f64),
    ("density", |size| {
        size.nonzeros as f64 / (size.rows as f64 * size.columns as f64).max(1.0)
    }),
];

/// Whether two sets could be draws from one source. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Likeness {
    /// What tells them apart, among `structure`, `rows`, `columns` and `density`.
    pub differ_in: Vec<&'static str>,
    /// Whether they are so small that no difference could be told from chance.
    pub too_few: bool,
    /// How many instances of each set the tests took: all, or a random 500.
    pub tested: [usize; 2],
    /// How often a random split of those differs as much in structure, by the energy distance.
    pub structure_p: f64,
    /// Their rows, columns and density. It is empty if the size of some instance is not known.
    pub sizes: Vec<SizeComparison>,
}

/// One measure of size, in two sets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SizeComparison {
    /// `rows`, `columns` or `density`, which is nonzeros / (rows × columns).
    pub measure: &'static str,
    /// Its distribution in the first set.
    pub set: Summary,
    /// Its distribution in the other.
    pub against: Summary,
    /// How often a random split differs as much, by the Kolmogorov–Smirnov statistic.
    pub p: f64,
}

impl Likeness {
    pub(crate) fn of(
        (set, entries): (&Population<'_>, &[Entry]),
        (against, others): (&Population<'_>, &[Entry]),
        have_sizes: bool,
        seed: u64,
    ) -> Result<Self> {
        let measures = if have_sizes { &MEASURES[..] } else { &[] };
        let values = |measure: &Measure| {
            Vec::from_iter(
                entries
                    .iter()
                    .chain(others)
                    .map(|entry| measure.1(entry.size)),
            )
        };
        let values = Vec::from_iter(measures.iter().map(values));
        let test = set.test_against(against, &values, seed)?;
        let compare = |((&(measure, _), values), &p): ((&Measure, Vec<f64>), &f64)| {
            let (set, against) = values.split_at(entries.len());
            let [set, against] = [set, against].map(|values| Summary::new(values.iter().copied()));
            Some(SizeComparison {
                measure,
                set: set?,
                against: against?,
                p,
            })
        };
        let sizes = Vec::from_iter(
            measures
                .iter()
                .zip(values)
                .zip(&test.traits)
                .filter_map(compare),
        );
        let tests = [("structure", test.distances)].into_iter();
        let tests = tests.chain(sizes.iter().map(|size| (size.measure, size.p)));

        // The smallest possible p-value is 1 / splits, or twice that for sets of equal size.
        let [ours, theirs] = test.items.map(|count| count as f64);
        let splits: f64 = (1..=test.items[0])
            .map(|n| (theirs + n as f64) / n as f64)
            .product();
        let too_few = (if ours == theirs { 2.0 } else { 1.0 }) / splits > LEVEL;
        Ok(Self {
            differ_in: tests
                .filter(|test| !too_few && test.1 <= LEVEL)
                .map(|test| test.0)
                .collect(),
            too_few,
            tested: test.items,
            structure_p: test.distances,
            sizes,
        })
    }
}

impl fmt::Display for Likeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.differ_in.as_slice() {
            _ if self.too_few => {
                f.write_str("The two sets are too small for a test to tell them apart.")
            }
            [] => {
                let size = if self.sizes.is_empty() {
                    ""
                } else {
                    " or size"
                };
                write!(
                    f,
                    "The two sets cannot be told apart by structure{size}; feasibility and difficulty are not tested."
                )
            }
            [only] => write!(f, "The two sets can be told apart by their {only}."),
            [first @ .., last] => {
                write!(
                    f,
                    "The two sets can be told apart by their {} and {last}.",
                    first.join(", ")
                )
            }
        }
    }
}
