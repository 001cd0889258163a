//! Gonzalez's farthest-first traversal.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::rows::Rows;
use crate::{Cancelled, Progress};

/// Some chosen points, and every point's *gap*: its distance from the nearest point that is chosen
/// or in use.
pub(crate) struct Traversal {
    pub chosen: Vec<usize>,
    /// The smallest gap that a point had when it was chosen. This is what a selection maximises.
    pub separation: f64,
    /// The largest gap.
    pub radius: f64,
    /// The first point with the largest gap.
    farthest: usize,
    gaps: Vec<f64>,
}

impl Traversal {
    /// Chooses `points`, given each point's distance from the set in use.
    pub fn new(rows: &Rows, clearances: &[f64], points: &[usize]) -> Self {
        let mut traversal = Self {
            chosen: Vec::new(),
            separation: f64::INFINITY,
            radius: f64::INFINITY,
            farthest: 0,
            gaps: clearances.to_vec(),
        };
        points
            .iter()
            .for_each(|&point| traversal.choose(point, &rows.get(point, false)));
        traversal
    }

    /// The traversal of `count` points with the largest separation, then the smallest radius, from
    /// any of the `starts`.
    pub fn best(
        rows: &Rows,
        clearances: &[f64],
        count: usize,
        starts: &[usize],
        progress: &dyn Progress,
    ) -> Result<Option<Self>, Cancelled> {
        // A traversal stops once it is worse than a finished one. The best one never stops, so the
        // result does not depend on timing. The bits of a distance have the same order as the
        // distance.
        let best_separation = AtomicU64::new(0);
        let finished = starts.par_iter().filter_map(|&start| {
            progress.check().ok()?;
            let mut traversal = Self::new(rows, clearances, &[start]);
            while traversal.chosen.len() < count {
                if traversal.separation.min(traversal.radius).to_bits()
                    < best_separation.load(Ordering::Relaxed)
                {
                    return None;
                }
                traversal.choose_farthest(rows);
            }
            best_separation.fetch_max(traversal.separation.to_bits(), Ordering::Relaxed);
            Some(traversal)
        });
        let best = finished.min_by_key(|found| {
            (
                Reverse(found.separation.to_bits()),
                found.radius.to_bits(),
                found.chosen[0],
            )
        });
        progress.check().map(|()| best)
    }

    pub fn choose_farthest(&mut self, rows: &Rows) {
        self.choose(self.farthest, &rows.get(self.farthest, true));
    }

    fn choose(&mut self, point: usize, row: &[f64]) {
        self.chosen.push(point);
        self.separation = self.separation.min(self.gaps[point]);
        (self.farthest, self.radius) =
            dispatch!(Level::new(), _ => lower_gaps(&mut self.gaps, row));
    }
}

/// Lowers the gaps to a row's distances, and finds the first largest.
#[inline(always)]
fn lower_gaps(gaps: &mut [f64], row: &[f64]) -> (usize, f64) {
    const BLOCK: usize = 128;
    let (mut first, mut largest) = (0, 0);
    for (block, (gaps, row)) in gaps.chunks_mut(BLOCK).zip(row.chunks(BLOCK)).enumerate() {
        // A maximum of integers vectorises, and one of floats does not.
        let mut widest = 0;
        for (gap, distance) in gaps.iter_mut().zip(row) {
            let bits = gap.to_bits().min(distance.to_bits());
            *gap = f64::from_bits(bits);
            widest = widest.max(bits);
        }
        if widest > largest {
            (first, largest) = (block * BLOCK, widest);
        }
    }
    let before = gaps[first..]
        .iter()
        .take_while(|gap| gap.to_bits() < largest)
        .count();
    (first + before, f64::from_bits(largest))
}
