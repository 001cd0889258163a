//! The square matrix, a few columns at a time.
//!
//! A *panel* holds the distances from every point to [`LANES`] consecutive points. A loop down a
//! panel does the same work for each of those, in vector lanes, with no sum across lanes; so its
//! result is the same for every vector width.

use std::ops::Range;

use rayon::prelude::*;

use crate::Space;
use crate::lanes::{LANES, Lanes};

/// A space of up to this many points caches its panels, in 128 MiB at most. A larger one gathers
/// each panel when it is needed, so that it holds little more than the condensed matrix.
const KEPT_POINTS: usize = 4096;

/// The fewest panels that are worth handing to another thread.
const MIN_TASK_PANELS: usize = 8;

/// The distances from every point to those in `columns`.
pub(crate) struct Panel<'a> {
    /// The point of each lane. In the last panel, the lanes past its end hold zeros.
    pub columns: Range<usize>,
    /// A row for each point.
    pub rows: &'a [Lanes],
}

impl Space {
    pub(crate) fn panel_count(&self) -> usize {
        self.points().div_ceil(LANES)
    }

    /// Panel number `index`, which may be written to `scratch`.
    pub(crate) fn panel<'a>(&'a self, index: usize, scratch: &'a mut Vec<Lanes>) -> Panel<'a> {
        let points = self.points();
        let rows = if points <= KEPT_POINTS {
            let kept = self.panels.get_or_init(|| {
                let mut kept = Vec::with_capacity(self.panel_count() * points);
                (0..self.panel_count()).for_each(|index| self.gather(index, &mut kept));
                kept
            });
            &kept[index * points..][..points]
        } else {
            scratch.clear();
            self.gather(index, scratch);
            scratch
        };
        Panel {
            columns: self.columns(index),
            rows,
        }
    }

    /// Gives every panel to `work`, in parallel, and collects the results in order.
    pub(crate) fn map_panels<T: Send>(&self, work: impl Fn(&Panel) -> T + Sync) -> Vec<T> {
        (0..self.panel_count())
            .into_par_iter()
            .with_min_len(MIN_TASK_PANELS)
            .map_init(Vec::new, |scratch, index| work(&self.panel(index, scratch)))
            .collect()
    }

    fn columns(&self, index: usize) -> Range<usize> {
        index * LANES..self.points().min((index + 1) * LANES)
    }

    /// Appends a panel's rows.
    fn gather(&self, index: usize, rows: &mut Vec<Lanes>) {
        let Range { start, end } = self.columns(index);
        // The condensed matrix holds only the upper triangle. Above the diagonal a panel's row is
        // contiguous in it, and below the diagonal a panel's column is.
        let whole = if end - start == LANES { start } else { 0 };
        rows.extend((0..whole).map(|point| {
            let piece = &self.later(point)[start - point - 1..][..LANES];
            Lanes(std::array::from_fn(|lane| piece[lane]))
        }));
        rows.extend((whole..end).map(|point| {
            Lanes(std::array::from_fn(|lane| {
                if start + lane < end {
                    self.between(point, start + lane)
                } else {
                    0.0
                }
            }))
        }));
        let below = self.points() - end;
        if below > 0 {
            let pieces: [&[f64]; LANES] =
                std::array::from_fn(|lane| &self.later(start + lane)[LANES - lane - 1..][..below]);
            rows.extend(
                (0..below).map(|point| Lanes(std::array::from_fn(|lane| pieces[lane][point]))),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_hold_the_square_matrix_whether_kept_or_not() {
        for points in [1, 2, LANES, LANES + 1, 3 * LANES - 1, KEPT_POINTS + 3] {
            let condensed = (1..=points * (points - 1) / 2)
                .map(|entry| entry as f64)
                .collect();
            let space = Space::new(points, condensed).unwrap();
            let last = space.panel_count() - 1;
            for index in [0, last / 2, last] {
                let mut scratch = vec![Lanes([7.0; LANES])];
                let panel = space.panel(index, &mut scratch);
                assert_eq!(panel.rows.len(), points);
                for (point, Lanes(row)) in panel.rows.iter().enumerate() {
                    let expected = std::array::from_fn(|lane| {
                        space.distance(point, index * LANES + lane).unwrap_or(0.0)
                    });
                    assert_eq!(*row, expected);
                }
            }
        }
    }
}
