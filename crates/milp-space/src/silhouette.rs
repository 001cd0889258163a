//! Rousseeuw's silhouette.

use fearless_simd::{Level, dispatch};

use crate::lanes::{LANES, Lanes};
use crate::panel::Panel;
use crate::{Clustering, Error, Space};

impl Space {
    /// How well a clustering of this space separates its items, from -1 to 1.
    ///
    /// It is the mean over the items of `(b - a) / max(a, b)`, where `a` is an item's mean distance
    /// to the others of its cluster, and `b` its least mean distance to another cluster. An item
    /// alone in its cluster counts as 0, and so does every item when there is one cluster.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this space.
    pub fn silhouette(&self, clustering: &Clustering) -> Result<f64, Error> {
        clustering.check(&self.point_of, &self.first_item)?;
        Ok(silhouettes(self, std::slice::from_ref(clustering))[0])
    }
}

/// The silhouettes of several clusterings, from one pass over the panels.
pub(crate) fn silhouettes(space: &Space, clusterings: &[Clustering]) -> Vec<f64> {
    let partitions: Vec<Partition> = clusterings
        .iter()
        .map(|clustering| Partition::new(space, clustering))
        .collect();
    let sums = space.map_panels(|panel| {
        Vec::from_iter(
            partitions
                .iter()
                .map(|partition| partition.sum(space, panel)),
        )
    });
    (0..partitions.len())
        .map(|index| sums.iter().map(|sums| sums[index]).sum::<f64>() / space.len() as f64)
        .collect()
}

/// A clustering in terms of points.
struct Partition {
    labels: Vec<usize>,
    /// Each cluster's number of items.
    sizes: Vec<f64>,
}

impl Partition {
    fn new(space: &Space, clustering: &Clustering) -> Self {
        let labels: Vec<usize> = space
            .first_item
            .iter()
            .map(|&item| clustering.labels[item])
            .collect();
        let mut sizes = vec![0.0; clustering.medoids.len()];
        labels
            .iter()
            .zip(&space.weights)
            .for_each(|(&label, weight)| sizes[label] += weight);
        Self { labels, sizes }
    }

    /// The sum of the silhouettes of a panel's items.
    fn sum(&self, space: &Space, panel: &Panel) -> f64 {
        let mut totals = vec![Lanes::default(); self.sizes.len()];
        let rows = panel.rows.iter().zip(&space.weights).zip(&self.labels);
        dispatch!(Level::new(), _ => {
            for ((&Lanes(row), &weight), &label) in rows {
                let Lanes(total) = &mut totals[label];
                for lane in 0..LANES {
                    total[lane] += weight * row[lane];
                }
            }
        });
        let silhouettes = panel.columns.clone().enumerate().map(|(lane, point)| {
            let own = self.labels[point];
            let others = (0..totals.len()).filter(|&cluster| cluster != own);
            match others
                .map(|cluster| totals[cluster].0[lane] / self.sizes[cluster])
                .reduce(f64::min)
            {
                Some(b) if self.sizes[own] > 1.0 => {
                    let a = totals[own].0[lane] / (self.sizes[own] - 1.0);
                    space.weights[point] * (b - a) / a.max(b)
                }
                _ => 0.0,
            }
        });
        silhouettes.sum()
    }
}
