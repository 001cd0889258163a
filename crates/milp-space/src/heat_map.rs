//! The matrix in cluster order, at a size that can be drawn.

use rayon::prelude::*;

use crate::{Clustering, Error, Space};

/// The matrix of distances, ordered by cluster and averaged over blocks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeatMap {
    /// The items, in [cluster order](Space::cluster_order).
    pub order: Vec<usize>,
    /// The number of cells on a side. Cell `c` holds the items of `order` from place `c * items / side`, rounded down, to
    /// the next cell's first.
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
        clustering.check(self)?;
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

    /// The heat map of a clustering of this space, with a cell for each item, or `max_side` cells a side if that is fewer.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this space.
    pub fn heat_map(&self, clustering: &Clustering, max_side: usize) -> Result<HeatMap, Error> {
        let order = self.cluster_order(clustering)?;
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
        let means = cells.par_iter().flat_map_iter(|cell| {
            let (mut row, mut mean_row) = (Vec::new(), vec![0.0; self.points()]);
            for &(point, share) in cell {
                self.write_row(point, &mut row);
                mean_row
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(mean, distance)| *mean += share * distance);
            }
            cells.iter().map(move |other| {
                other
                    .iter()
                    .map(|&(point, share)| share * mean_row[point])
                    .sum::<f64>()
            })
        });
        Ok(HeatMap {
            order,
            side,
            means: means.collect(),
        })
    }
}
