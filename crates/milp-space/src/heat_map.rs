//! The matrix in cluster order, at a size that can be drawn.

use rayon::prelude::*;

use crate::minimum::least;
use crate::{Cancelled, Clustering, Error, Progress, Space};

/// The matrix of distances, ordered by cluster and averaged over blocks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeatMap {
    /// The items, as in [`Space::cluster_order`], but with the clusters rearranged so that similar
    /// ones lie together.
    pub order: Vec<usize>,
    /// The number of cells on a side. Cell `c` holds the items of `order` from place
    /// `c * items / side`, rounded down, to the next cell's first.
    pub side: usize,
    /// The mean distance from the items of one cell to those of another, row by row.
    pub means: Vec<f64>,
}

impl Space {
    /// The items by cluster, and within a cluster by distance from its medoid, with twins together.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this space.
    pub fn cluster_order(&self, clustering: &Clustering) -> Result<Vec<usize>, Error> {
        clustering.check(&self.point_of, &self.first_item)?;
        let mut order = Vec::from_iter(0..self.len());
        order.sort_by_cached_key(|&item| {
            let (cluster, point) = (clustering.labels[item], self.point_of[item]);
            (
                cluster,
                self.between(point, self.point_of[clustering.medoids[cluster]])
                    .to_bits(),
                point,
            )
        });
        Ok(order)
    }

    /// The heat map of a clustering of this space, with a cell for each item, or `max_side` cells a
    /// side if that is fewer.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this space.
    pub fn heat_map(&self, clustering: &Clustering, max_side: usize) -> Result<HeatMap, Error> {
        let order = self.cluster_order(clustering)?;
        Ok(self.heat_map_in(order, clustering, max_side, &())?)
    }

    /// The heat map of a clustering whose items are in `order`.
    pub(crate) fn heat_map_in(
        &self,
        mut order: Vec<usize>,
        clustering: &Clustering,
        max_side: usize,
        progress: &dyn Progress,
    ) -> Result<HeatMap, Cancelled> {
        let ranks = self.seriate(&clustering.medoids, progress)?;
        order.sort_by_key(|&item| ranks[clustering.labels[item]]);
        let side = max_side.min(self.len());
        let points: Vec<usize> = order.iter().map(|&item| self.point_of[item]).collect();
        let cells: Vec<Vec<(usize, f64)>> = (0..side)
            .map(|cell| {
                let points = &points[cell * self.len() / side..(cell + 1) * self.len() / side];
                points
                    .chunk_by(usize::eq)
                    .map(|twins| (twins[0], twins.len() as f64 / points.len() as f64))
                    .collect()
            })
            .collect();
        progress.begin("drawing", side as u64);
        let means = cells.par_iter().map(|cell| {
            progress.step(1)?;
            let (mut row, mut mean_row) = (Vec::new(), vec![0.0; self.points()]);
            for &(point, share) in cell {
                self.write_row(point, &mut row);
                mean_row
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(mean, distance)| *mean += share * distance);
            }
            Ok(Vec::from_iter(cells.iter().map(|other| {
                other
                    .iter()
                    .map(|&(point, share)| share * mean_row[point])
                    .sum::<f64>()
            })))
        });
        Ok(HeatMap {
            order,
            side,
            means: means.collect::<Result<Vec<_>, _>>()?.concat(),
        })
    }

    /// Orders `items` so that similar ones are adjacent, and returns each one's rank. It starts at
    /// the first, and then always takes the item with the least weighted sum of distances to those
    /// already taken. The weights halve with each step back.
    fn seriate(&self, items: &[usize], progress: &dyn Progress) -> Result<Vec<usize>, Cancelled> {
        let mut ranks = vec![0; items.len()];
        let mut left: Vec<(usize, f64)> = (0..items.len()).map(|place| (place, 0.0)).collect();
        for rank in 0..items.len() {
            progress.check()?;
            let (next, _) = left.swap_remove(least(left.iter().map(|&(_, distance)| distance)).0);
            ranks[next] = rank;
            for (place, distance) in &mut left {
                *distance = *distance / 2.0
                    + self.between(self.point_of[items[next]], self.point_of[items[*place]]);
            }
        }
        Ok(ranks)
    }
}
