//! Compares the numbers of two loaded models.

use foldhash::HashMap;
use milp_progress::Progress;

use crate::canonical::Budget;
use crate::colors::Colors;
use crate::number::{TOLERANCE, is_large_integer, level, near};
use crate::order::Order;
use crate::rounding::Rounding;
use crate::scaled::{Column, Row, Scaled};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Copy,
    Different,
    Unknown,
}

/// The widest difference that can be put down to rounding: about a change in the seventh digit.
const WIDEST: u64 = TOLERANCE << 12;

pub(crate) fn compare(pair: [(&Scaled, &Rounding); 2], progress: &dyn Progress) -> Verdict {
    let models = pair.map(|(model, _)| model);
    let is_plain = pair.iter().all(|(_, rounding)| rounding.is_zero());
    let levels = levels(models);
    // Two close numbers may be one number rounded in two ways, or really differ, as neighbouring
    // large integers do. So the models are ordered with close numbers merged first, and if they
    // then disagree, again with finer classes.
    for gap in [WIDEST, TOLERANCE, 0]
        .into_iter()
        .skip(usize::from(is_plain))
    {
        let classes = classes(&levels, gap);
        let class = |value: f64| classes[&level(value)];
        for (budget, is_last) in Budget::at_hand(progress).into_iter().zip([false, true]) {
            let [a, b] =
                models.map(|model| Order::new(model, Colors::new(model, class), class, budget));
            if a.shape == b.shape {
                let ordered = [(pair[0], &a), (pair[1], &b)];
                match agree(ordered.map(|(model, order)| Ordered::new(model, &order.places, class)))
                {
                    true => return Verdict::Copy,
                    false => break,
                }
            } else if a.refined != b.refined || (a.canonical && b.canonical) {
                return Verdict::Different;
            } else if is_last {
                return Verdict::Unknown;
            }
        }
    }
    Verdict::Different
}

/// The distinct sizes of the numbers in both models, ascending.
fn levels(models: [&Scaled; 2]) -> Vec<u64> {
    let mut levels = foldhash::HashSet::default();
    for model in models {
        levels.extend(model.columns().flat_map(|column| column.numbers).map(level));
        for row in model.rows() {
            levels.extend(row.terms().map(|(_, weight)| level(weight)));
            levels.extend(row.scaled_sides().map(level));
        }
    }
    let mut levels = Vec::from_iter(levels);
    levels.sort_unstable();
    levels
}

/// A class for each level, which changes only at a step wider than `gap`. Unlike a fixed grid, this
/// never parts two numbers that are near each other.
fn classes(levels: &[u64], gap: u64) -> HashMap<u64, u64> {
    let runs = levels.chunk_by(|a, b| b - a <= gap);
    runs.flat_map(|run| run.iter().map(|&level| (level, run[0])))
        .collect()
}

/// A model whose rows have the order and the signs that follow from the places of its columns.
struct Ordered<'a> {
    places: &'a [u32],
    /// Each with the rounding in its bounds or its sides.
    columns: Vec<(Column, [f64; 2])>,
    rows: Vec<(Row<'a>, [f64; 2])>,
    cost_divisor: f64,
}

impl<'a> Ordered<'a> {
    fn new(
        (model, rounding): (&'a Scaled, &Rounding),
        places: &'a [u32],
        class: impl Fn(f64) -> u64 + Copy,
    ) -> Self {
        let colors = Vec::from_iter(places.iter().map(|&place| u64::from(place)));
        let mut columns = Vec::from_iter(
            (0..places.len()).map(|j| (places[j], (model.column(j), rounding.of_bounds(j)))),
        );
        columns.sort_unstable_by_key(|column| column.0);
        let mut rows = Vec::from_iter(model.rows().enumerate().map(|(i, row)| {
            let [lower, upper] = rounding.of_sides(i);
            match row.hashes(&colors, class) {
                [own, negated] if own < negated => (negated, (row.negated(), [upper, lower])),
                [own, _] => (own, (row, [lower, upper])),
            }
        }));
        rows.sort_by_cached_key(|row| row.0);
        Self {
            places,
            columns: columns.into_iter().map(|column| column.1).collect(),
            rows: rows.into_iter().map(|row| row.1).collect(),
            cost_divisor: model.cost_divisor,
        }
    }
}

/// Whether every variable and every constraint of one model equals the one in its place in the
/// other.
fn agree([a, b]: [Ordered; 2]) -> bool {
    let columns = || a.columns.iter().zip(&b.columns);
    let bounds = columns().flat_map(|(x, y)| {
        [0, 1].map(|k| [x.0.numbers[k + 1], y.0.numbers[k + 1], x.1[k] + y.1[k]])
    });
    let costs = columns().map(|(x, y)| [x.0.cost, y.0.cost, 0.0]);
    (a.columns.len(), a.rows.len()) == (b.columns.len(), b.rows.len())
        && columns().all(|(x, y)| x.0.kind == y.0.kind)
        && are_proportional(bounds.chain([[1.0, 1.0, 0.0]]).collect(), [1.0, 1.0])
        && are_proportional(costs.collect(), [a.cost_divisor, b.cost_divisor])
        && (a.rows.iter().zip(&b.rows)).all(|(&x, &y)| rows_agree([x, y], [a.places, b.places]))
}

fn rows_agree([x, y]: [(Row, [f64; 2]); 2], places: [&[u32]; 2]) -> bool {
    let rows = [x.0, y.0];
    let [(role, terms), (other_role, other_terms)] = [0, 1].map(|side| {
        let (row, places) = (rows[side], places[side]);
        let terms = row.columns.iter().zip(row.weights);
        let mut terms: Vec<_> = terms
            .map(|(&j, &weight)| (places[j as usize], weight))
            .collect();
        terms.sort_by_key(|term| term.0);
        (
            (row.role.code(), row.role.switch().map(|j| places[j])),
            terms,
        )
    });
    let pairs = || terms.iter().zip(&other_terms);
    let sides = [0, 1].map(|k| [x.0.sides[k], y.0.sides[k], x.1[k] + y.1[k]]);
    let numbers = pairs().map(|(x, y)| [x.1, y.1, 0.0]).chain(sides);
    role == other_role
        && terms.len() == other_terms.len()
        && pairs().all(|(x, y)| x.0 == y.0)
        && are_proportional(numbers.collect(), rows.map(|row| row.divisor))
}

/// Whether the numbers of each pair, as written, are equal once they are divided by `divisors`.
/// Each pair is followed by the rounding that is allowed for beyond the tolerance.
///
/// Large integers that differ by 1 are within the tolerance. So where there is one, the pairs that
/// show no sign of rounding must be in exact proportion.
fn are_proportional(mut pairs: Vec<[f64; 3]>, divisors: [f64; 2]) -> bool {
    let is_equal = |&[a, b, rounding]: &[f64; 3]| {
        let (a, b) = (a / divisors[0], b / divisors[1]);
        near(a, b) || (a - b).abs() <= rounding
    };
    if !pairs.iter().all(is_equal) {
        return false;
    }
    if !pairs.as_flattened().iter().copied().any(is_large_integer) {
        return true;
    }
    let is_exact = |number: f64| {
        number.fract() == 0.0 && number.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64
    };
    pairs
        .retain(|&[a, b, _]| a.is_normal() && (a.abs() == b.abs() || (is_exact(a) && is_exact(b))));
    let product = |x: f64, y: f64| (x * y, x.mul_add(y, -(x * y)));
    pairs
        .windows(2)
        .all(|two| product(two[0][0], two[1][1]) == product(two[0][1], two[1][0]))
}
