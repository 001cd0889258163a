//! A set of items and the distances between them.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use crate::Error;
use crate::error::MAX_DISTANCE;
use crate::lanes::Lanes;

/// A set of items, numbered from zero, and the distances between them.
///
/// Items at distance zero are *twins*. By the triangle inequality twins are equally far from
/// everything else, so they are stored and searched as one *point* whose weight is its number of
/// items. Results are given in items. Where a result names a point, such as a medoid, it gives the
/// lowest-numbered item of that point.
#[derive(Clone, Debug)]
pub struct Space {
    /// The upper triangle of the points' matrix, row by row. Every entry is positive.
    condensed: Vec<f64>,
    /// For `p < q`, their distance is at `origins[p].wrapping_add(q)`. See [`origins_of`].
    origins: Vec<usize>,
    /// Each item's point.
    pub(crate) point_of: Vec<usize>,
    /// Each point's first item.
    pub(crate) first_item: Vec<usize>,
    /// Each point's number of items.
    pub(crate) weights: Vec<f64>,
    /// The largest distance.
    diameter: f64,
    /// All the panels of a small space, made on first use.
    pub(crate) panels: OnceLock<Vec<Lanes>>,
}

impl Space {
    /// Takes the distances between `items` items: the upper triangle of their matrix, row by row,
    /// without the diagonal, as SciPy's `pdist` gives it. The vector is kept, not copied.
    ///
    /// # Errors
    ///
    /// If there are not `items * (items - 1) / 2` distances, or one is not a number from 0 to
    /// 1e250.
    pub fn new(items: usize, condensed: Vec<f64>) -> Result<Self, Error> {
        check_triangle(items, &condensed)?;
        Self::with_repeats(&Vec::from_iter(0..items), condensed)
    }

    /// Like [`new`](Self::new), for a caller who knows some twins already: item `i` has row
    /// `row_of[i]` of a smaller matrix, whose last row is the largest in `row_of`.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_repeats(row_of: &[usize], mut condensed: Vec<f64>) -> Result<Self, Error> {
        let rows = extent(row_of);
        check_triangle(rows, &condensed)?;
        let origins = origins_of(rows);
        let mut used = vec![false; rows];
        row_of.iter().for_each(|&row| used[row] = true);

        let mut point_of_row = vec![None; rows];
        let mut kept = Vec::new();
        let mut diameter = 0.0_f64;
        for row in 0..rows {
            let later = &condensed[origins[row].wrapping_add(row + 1)..][..rows - row - 1];
            let (smallest, largest) = checked_range(later)?;
            if used[row] && point_of_row[row].is_none() {
                let point = kept.len();
                kept.push(row);
                point_of_row[row] = Some(point);
                diameter = diameter.max(largest);
                if smallest == 0.0 {
                    for (twin, _) in point_of_row[row + 1..]
                        .iter_mut()
                        .zip(later)
                        .filter(|(_, d)| **d == 0.0)
                    {
                        twin.get_or_insert(point);
                    }
                }
            }
        }
        if kept.len() < rows {
            keep_rows(&mut condensed, &origins, &kept);
            (_, diameter) = checked_range(&condensed)?;
        }

        let point_of: Vec<usize> = row_of.iter().filter_map(|&row| point_of_row[row]).collect();
        let mut first_item = vec![0; kept.len()];
        let mut weights = vec![0.0; kept.len()];
        for (item, &point) in point_of.iter().enumerate().rev() {
            first_item[point] = item;
            weights[point] += 1.0;
        }
        Ok(Self {
            condensed,
            origins: origins_of(kept.len()),
            point_of,
            first_item,
            weights,
            diameter,
            panels: OnceLock::new(),
        })
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.point_of.len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.point_of.is_empty()
    }

    /// The number of points, which is the number of items when twins count as one.
    pub fn points(&self) -> usize {
        self.weights.len()
    }

    /// The largest distance.
    pub fn diameter(&self) -> f64 {
        self.diameter
    }

    /// The distance between two items, or `None` if one of them does not exist.
    pub fn distance(&self, a: usize, b: usize) -> Option<f64> {
        Some(self.between(*self.point_of.get(a)?, *self.point_of.get(b)?))
    }

    /// The distance between two points.
    #[inline(always)]
    pub(crate) fn between(&self, p: usize, q: usize) -> f64 {
        let (low, high) = (p.min(q), p.max(q));
        if p == q {
            0.0
        } else {
            self.condensed[self.origins[low].wrapping_add(high)]
        }
    }

    /// The distances from a point to some others.
    #[inline(always)]
    pub(crate) fn to_others(&self, point: usize, others: &[usize]) -> impl Iterator<Item = f64> {
        let (condensed, origins) = (&self.condensed[..], &self.origins[..]);
        let origin = origins[point];
        others.iter().map(move |&other| {
            condensed[select_unpredictable(
                other < point,
                origins[other].wrapping_add(point),
                origin.wrapping_add(other),
            )]
        })
    }

    /// The distances from a point to those after it, which lie together in memory.
    #[inline(always)]
    pub(crate) fn later(&self, point: usize) -> &[f64] {
        &self.condensed[self.origins[point].wrapping_add(point + 1)..][..self.points() - point - 1]
    }

    /// Fills `row` with the distances from a point to every point.
    pub(crate) fn write_row(&self, point: usize, row: &mut Vec<f64>) {
        row.clear();
        row.reserve(self.points());
        let (condensed, origins) = (&self.condensed[..], &self.origins[..point]);
        row.extend(
            origins
                .iter()
                .map(|origin| condensed[origin.wrapping_add(point)]),
        );
        row.push(0.0);
        row.extend_from_slice(self.later(point));
    }

    /// Each point's items, in order.
    pub(crate) fn members(&self) -> Vec<Vec<usize>> {
        by_label(&self.point_of, self.points())
    }

    /// Turns a value for each point into a value for each item.
    pub(crate) fn by_item<T: Clone>(&self, by_point: &[T]) -> Vec<T> {
        self.point_of
            .iter()
            .map(|&point| by_point[point].clone())
            .collect()
    }
}

/// One more than the largest of `places`, or 0 if there is none.
pub(crate) fn extent(places: &[usize]) -> usize {
    places.iter().max().map_or(0, |last| last.saturating_add(1))
}

/// The places that have each of `count` labels, in order.
pub(crate) fn by_label(labels: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); count];
    for (place, &label) in labels.iter().enumerate() {
        places[label].push(place);
    }
    places
}

fn check_triangle(rows: usize, condensed: &[f64]) -> Result<(), Error> {
    Error::check_length(
        "distances",
        rows.saturating_mul(rows.saturating_sub(1)) / 2,
        condensed.len(),
    )
}

/// The offset of each row of a condensed matrix: for `p < q`, their entry is at
/// `origins[p].wrapping_add(q)`. The first row's offset is -1, stored wrapped.
pub(crate) fn origins_of(rows: usize) -> Vec<usize> {
    (0..rows)
        .map(|row| (row * (2 * rows - row - 1) / 2).wrapping_sub(row + 1))
        .collect()
}

/// The smallest and the largest of some distances, all of which must be valid.
pub(crate) fn checked_range(distances: &[f64]) -> Result<(f64, f64), Error> {
    // As integers, valid distances keep their order, and negative numbers and NaN lie above them
    // all. Adding zero turns -0.0 into 0.0.
    let (smallest, largest) = dispatch!(Level::new(), _ => {
        let (mut smallest, mut largest) = (f64::INFINITY.to_bits(), 0);
        for distance in distances {
            let bits = (distance + 0.0).to_bits();
            (smallest, largest) = (smallest.min(bits), largest.max(bits));
        }
        (smallest, largest)
    });
    if largest > MAX_DISTANCE.to_bits() {
        return Err(Error::Distance(f64::from_bits(largest)));
    }
    Ok((f64::from_bits(smallest), f64::from_bits(largest)))
}

/// Shrinks a condensed matrix to the rows and columns `kept`, in place: every entry moves towards
/// the front.
fn keep_rows(condensed: &mut Vec<f64>, origins: &[usize], kept: &[usize]) {
    let mut written = 0;
    for (place, &row) in kept.iter().enumerate() {
        for &column in &kept[place + 1..] {
            condensed[written] = condensed[origins[row].wrapping_add(column)];
            written += 1;
        }
    }
    condensed.truncate(written);
}
