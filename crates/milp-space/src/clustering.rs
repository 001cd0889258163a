//! A partition around medoids.

use std::cmp::Reverse;

use crate::Error;

/// A partition of the items around medoids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clustering {
    /// Each cluster's medoid, an item. Larger clusters come first.
    pub medoids: Vec<usize>,
    /// Each item's cluster, which under k-medoids is that of a nearest medoid. Twins share a
    /// cluster.
    pub labels: Vec<usize>,
    /// Each item's distance from its medoid.
    pub distances: Vec<f64>,
    /// The sum of the items' distances to their medoids.
    pub loss: f64,
}

impl Clustering {
    /// Numbers the clusters by size, and then by medoid. Each item's slot is a place in `medoids`.
    pub(crate) fn by_size(
        medoids: &[usize],
        slots: &[usize],
        distances: Vec<f64>,
        loss: f64,
    ) -> Self {
        let mut sizes = vec![0_usize; medoids.len()];
        slots.iter().for_each(|&slot| sizes[slot] += 1);
        let mut order = Vec::from_iter(0..sizes.len());
        order.sort_unstable_by_key(|&slot| (Reverse(sizes[slot]), medoids[slot]));
        let mut cluster_of = vec![0; order.len()];
        for (cluster, &slot) in order.iter().enumerate() {
            cluster_of[slot] = cluster;
        }
        Self {
            medoids: order.iter().map(|&slot| medoids[slot]).collect(),
            labels: slots.iter().map(|&slot| cluster_of[slot]).collect(),
            distances,
            loss,
        }
    }

    /// Checks that this partitions some points, with each medoid in its own cluster.
    pub(crate) fn check(&self, point_of: &[usize], first_item: &[usize]) -> Result<(), Error> {
        let fits = self.labels.len() == point_of.len()
            && self.distances.len() == point_of.len()
            && self
                .medoids
                .iter()
                .enumerate()
                .all(|(cluster, &medoid)| self.labels.get(medoid) == Some(&cluster))
            && (self.labels.iter().zip(point_of)).all(|(&label, &point)| {
                label < self.medoids.len() && label == self.labels[first_item[point]]
            });
        if fits {
            Ok(())
        } else {
            Err(Error::ForeignClustering)
        }
    }
}
