//! How far one set is from another.

use rayon::prelude::*;

use crate::minimum::least;
use crate::space::{checked_range, extent};
use crate::{Error, Neighbor, Summary};

/// How far a set is from another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The earth mover's distance between the sets, each of mass 1 shared equally among its items.
    /// It is zero when they hold the same points in the same proportions.
    pub transport: f64,
    /// For each item of the first set, the nearest of the second.
    pub nearest: Vec<Neighbor>,
    /// The distribution of the distances in `nearest`.
    pub nearest_summary: Summary,
    /// The mean transport between two random halves of the second set, which gives `transport` a
    /// scale. Only [`Population::compare`](crate::Population::compare) has it, and only for two
    /// items or more.
    pub halves: Option<f64>,
    /// Whether the transports are estimates.
    pub estimated: bool,
}

/// Compares two sets, given a matrix of distances from the first to the second, row by row.
///
/// Item `i` of the first set has row `row_of[i]`, and item `j` of the second has column
/// `column_of[j]`, so twins can share a row or a column. The last row and the last column are the
/// largest that these name.
///
/// ```
/// // Items at 0, 0 and 3 on a line, against items at 0 and 4.
/// let comparison = milp_space::compare(&[0, 0, 1], &[0, 1], &[0.0, 4.0, 3.0, 1.0])?;
/// assert_eq!(comparison.transport, 1.0);
/// assert_eq!(comparison.nearest[2].item, 1);
/// # Ok::<(), milp_space::Error>(())
/// ```
///
/// # Errors
///
/// If a set is empty, the matrix has another size, or a distance is not a number from 0 to 1e250.
pub fn compare(
    row_of: &[usize],
    column_of: &[usize],
    distances: &[f64],
) -> Result<Comparison, Error> {
    let (rows, columns) = (extent(row_of), extent(column_of));
    if rows == 0 || columns == 0 {
        return Err(Error::Empty);
    }
    Error::check_length("distances", rows.saturating_mul(columns), distances.len())?;
    checked_range(distances)?;

    let mut first_items: Vec<(usize, usize)> = column_of.iter().copied().zip(0..).collect();
    first_items.sort_unstable();
    first_items.dedup_by_key(|&mut (column, _)| column);
    let by_row: Vec<Neighbor> = (distances.par_chunks(columns))
        .map(|row| {
            let (place, distance) = least(first_items.iter().map(|&(column, _)| row[column].abs()));
            Neighbor {
                item: first_items[place].1,
                distance,
            }
        })
        .collect();
    let nearest: Vec<Neighbor> = row_of.iter().map(|&row| by_row[row]).collect();

    // Each item's mass is the size of the other set, so that the masses are whole numbers and the
    // totals are equal.
    let masses = |place_of: &[usize], places: usize, weight: usize| {
        let mut masses = vec![0.0; places];
        place_of
            .iter()
            .for_each(|&place| masses[place] += weight as f64);
        masses
    };
    let cost = emd::distance(
        &masses(row_of, rows, column_of.len()),
        &masses(column_of, columns, row_of.len()),
        distances,
    )?;
    let transport = cost / (row_of.len() as f64 * column_of.len() as f64);
    Ok(Comparison {
        transport,
        nearest_summary: Summary::of(&nearest),
        nearest,
        halves: None,
        estimated: false,
    })
}
