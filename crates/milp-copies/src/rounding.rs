//! How much rounding the sides and bounds that standardising computed may hold.
//!
//! Taking a fixed variable out of `x + f ≤ 1000.5` may leave `x ≤ 0.5`, which has lost three of the
//! 12 digits that its file gave. So the error of such a number is relative to the side that it came
//! from, and not to the number itself.

use milp_model::Model;
use milp_standard::Standardized;

use crate::number::{is_large_integer, near};

/// The largest error, relative to a side, from writing it and the terms that were subtracted from
/// it with 12 digits.
const RELATIVE_ERROR: f64 = 1.5e-11;

/// The error allowed on top of the tolerance: for each column's bounds, and for each scaled row's
/// sides. It is zero for a number that the file states.
#[derive(Default)]
pub(crate) struct Rounding {
    bounds: Vec<[f64; 2]>,
    sides: Vec<[f64; 2]>,
}

impl Rounding {
    pub fn of(original: &Model, standardized: &Standardized) -> Self {
        let model = standardized.model();
        if model.num_nonzeros() == 0 || model.num_columns() == original.num_columns() {
            return Self::default();
        }
        let bounds_of =
            |model: &Model, j: usize| [model.column_lower()[j], model.column_upper()[j]];
        let sides_of = |model: &Model, i: usize| [model.row_lower()[i], model.row_upper()[i]];
        let mut bounds = vec![[f64::INFINITY; 2]; model.num_columns()];
        let mut sides = vec![[f64::INFINITY; 2]; model.num_rows()];

        let mut column_of = vec![None; original.num_columns()];
        for (j, &origin) in standardized.column_origins().iter().enumerate() {
            column_of[origin] = Some(j);
            narrow(
                &mut bounds[j],
                bounds_of(model, j),
                bounds_of(original, origin),
                false,
            );
        }
        let mut row_of = vec![None; original.num_rows()];
        for i in 0..model.num_rows() {
            standardized
                .row_origins(i)
                .iter()
                .for_each(|&origin| row_of[origin] = Some(i));
        }
        let matrix = model.matrix().by_rows();
        for (origin, (columns, weights)) in original.matrix().by_rows().lanes().enumerate() {
            let terms = columns.iter().zip(weights);
            let kept = Vec::from_iter(
                terms.filter_map(|(&j, &weight)| Some((column_of[j as usize]?, weight))),
            );
            let source = scaled(sides_of(original, origin), kept.iter().map(|term| term.1));
            // A side that is a large integer is taken as exact, so it allows no extra error.
            let lost_terms = kept.len() < columns.len()
                && !sides_of(original, origin).into_iter().any(is_large_integer);
            match (row_of[origin], &kept[..]) {
                (_, []) => {}
                (Some(i), _) => {
                    let result = scaled(sides_of(model, i), matrix.lane(i).1.iter().copied());
                    narrow(&mut sides[i], result, source, lost_terms);
                }
                (None, &[(j, _)]) => {
                    narrow(&mut bounds[j], bounds_of(model, j), source, lost_terms)
                }
                (None, _) => {}
            }
        }
        let errors = bounds
            .as_flattened_mut()
            .iter_mut()
            .chain(sides.as_flattened_mut());

        errors.for_each(|error| {
            *error = if error.is_finite() {
                RELATIVE_ERROR * *error
            } else {
                0.0
            }
        });
        Self { bounds, sides }
    }

    pub fn is_zero(&self) -> bool {
        self.bounds
            .iter()
            .chain(&self.sides)
            .all(|&errors| errors == [0.0; 2])
    }

    pub fn of_bounds(&self, column: usize) -> [f64; 2] {
        self.bounds.get(column).copied().unwrap_or_default()
    }

    pub fn of_sides(&self, row: usize) -> [f64; 2] {
        self.sides.get(row).copied().unwrap_or_default()
    }
}

fn scaled(sides: [f64; 2], weights: impl Iterator<Item = f64>) -> [f64; 2] {
    let largest = weights.fold(0.0, |largest, weight| weight.abs().max(largest));
    sides.map(|side| side / largest)
}

/// Updates the `magnitudes` that the errors of `result` are relative to, given one pair of sides or
/// bounds that it may have come from. The smallest source counts, so that a large, redundant side
/// cannot widen the tolerance.
fn narrow(magnitudes: &mut [f64; 2], result: [f64; 2], source: [f64; 2], lost_terms: bool) {
    let sizes = || {
        source
            .into_iter()
            .map(f64::abs)
            .filter(|size| size.is_finite())
    };
    for (magnitude, number) in magnitudes.iter_mut().zip(result) {
        if lost_terms {
            *magnitude = sizes()
                .reduce(f64::max)
                .map_or(*magnitude, |size| size.min(*magnitude));
        } else if sizes().any(|size| near(size, number.abs())) {
            *magnitude = 0.0;
        }
    }
}
