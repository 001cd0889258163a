//! Compares the numbers of two models that are both at hand.

use foldhash::HashMap;
use milp_progress::Progress;

use crate::canonical::Budget;
use crate::colors::Colors;
use crate::number::{TOLERANCE, is_large_integer, level, near};
use crate::ordered::Ordered;
use crate::scaled::{Row, Scaled};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Copy,
    Different,
    Unknown,
}

pub(crate) fn compare(models: [&Scaled; 2], progress: &dyn Progress) -> Verdict {
    let levels = levels(models);
    // Numbers that are within the tolerance of each other may be one number, rounded in two ways.
    // They may also be two, such as neighbouring large integers, which the order must not swap.
    for gap in [TOLERANCE, 0] {
        let classes = classes(&levels, gap);
        let class = |value: f64| classes[&level(value)];
        for (budget, is_last) in [(Budget::SMALL, false), (Budget::large(progress), true)] {
            let [a, b] =
                models.map(|model| Ordered::new(model, &Colors::new(model, class), class, budget));
            let isomorphic = a.labeling.hash == b.labeling.hash;
            if isomorphic && agree(&a, &b) {
                return Verdict::Copy;
            } else if isomorphic {
                break;
            } else if a.refined != b.refined || (a.labeling.canonical && b.labeling.canonical) {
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

/// Whether the two orders pair every variable and every constraint with its equal.
fn agree(a: &Ordered, b: &Ordered) -> bool {
    if a.columns().len() != b.columns().len() || a.rows().len() != b.rows().len() {
        return false;
    }
    let columns = || {
        let pairs = a.columns().iter().zip(b.columns());
        pairs.map(|(&i, &j)| (a.model.column(i as usize), b.model.column(j as usize)))
    };
    let bounds = columns().flat_map(|(x, y)| [1, 2].map(|k| [x.numbers[k], y.numbers[k]]));
    let costs = columns().map(|(x, y)| [x.cost, y.cost]);
    let places = [a.places(), b.places()];
    columns().all(|(x, y)| x.kind == y.kind)
        && are_proportional(bounds.chain([[1.0, 1.0]]).collect(), [1.0, 1.0])
        && are_proportional(
            costs.collect(),
            [a.model.cost_divisor, b.model.cost_divisor],
        )
        && a.rows()
            .zip(b.rows())
            .all(|(x, y)| rows_agree([x, y], &places))
}

fn rows_agree(rows: [Row; 2], places: &[Vec<u32>; 2]) -> bool {
    let [(role, terms), (other_role, other_terms)] = [0, 1].map(|side| {
        let (row, places) = (rows[side], &places[side]);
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
    let sides = [0, 1].map(|k| rows.map(|row| row.sides[k]));
    let numbers = pairs().map(|(x, y)| [x.1, y.1]).chain(sides);
    role == other_role
        && terms.len() == other_terms.len()
        && pairs().all(|(x, y)| x.0 == y.0)
        && are_proportional(numbers.collect(), rows.map(|row| row.divisor))
}

/// Whether the numbers of each pair, as written, are equal once they are divided by `divisors`.
///
/// Large integers that differ by 1 are within the tolerance. So where there is one, the pairs that
/// show no sign of rounding must be in exact proportion.
fn are_proportional(mut pairs: Vec<[f64; 2]>, divisors: [f64; 2]) -> bool {
    if !pairs
        .iter()
        .all(|[a, b]| near(a / divisors[0], b / divisors[1]))
    {
        return false;
    }
    if !pairs.as_flattened().iter().copied().any(is_large_integer) {
        return true;
    }
    let is_exact = |number: f64| number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64;
    pairs.retain(|&[a, b]| a.is_normal() && (a.abs() == b.abs() || (is_exact(a) && is_exact(b))));
    let product = |x: f64, y: f64| (x * y, x.mul_add(y, -(x * y)));
    pairs
        .windows(2)
        .all(|two| product(two[0][0], two[1][1]) == product(two[0][1], two[1][0]))
}
