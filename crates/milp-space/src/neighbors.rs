//! Each point's nearest other points.

use crate::Space;
use crate::lanes::LANES;
use crate::panel::Panel;

/// An item, and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    /// The item.
    pub item: usize,
    /// Its distance.
    pub distance: f64,
}

/// A point, and the points around it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighborhood {
    /// The point's items, in increasing order.
    pub twins: Vec<usize>,
    /// The first items of the nearest other points, nearest first.
    pub nearest: Vec<Neighbor>,
}

impl Space {
    /// Every point, with its `k` nearest others, or all the others if there are fewer. Of tied
    /// points the earlier is taken.
    pub fn neighborhoods(&self, k: usize) -> Vec<Neighborhood> {
        let nearest = self
            .map_panels(|panel| self.nearest(panel, k))
            .into_iter()
            .flatten();
        self.members()
            .into_iter()
            .zip(nearest)
            .map(|(twins, nearest)| Neighborhood { twins, nearest })
            .collect()
    }

    fn nearest(&self, panel: &Panel, k: usize) -> [Vec<Neighbor>; LANES] {
        let mut lists = [const { Vec::<Neighbor>::new() }; LANES];
        let mut limits = [if k == 0 { 0.0 } else { f64::INFINITY }; LANES];
        for (row, &item) in panel.rows.iter().zip(&self.first_item) {
            for ((&distance, limit), list) in row.0.iter().zip(&mut limits).zip(&mut lists) {
                if distance < *limit && distance > 0.0 {
                    list.insert(
                        list.partition_point(|near| near.distance <= distance),
                        Neighbor { item, distance },
                    );
                    list.truncate(k);
                    *limit = list.get(k - 1).map_or(f64::INFINITY, |last| last.distance);
                }
            }
        }
        lists
    }
}
