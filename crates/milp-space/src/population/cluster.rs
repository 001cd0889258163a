//! Medoids from a sample, and every item's exact place among them.

use super::base::Population;
use super::sample::Sample;
use crate::space::by_label;
use crate::{Cancelled, Clustering, Error};

/// A medoid may be replaced by one of the points of its cluster that are nearest to it: this many.
const CANDIDATES: usize = 64;

/// The number of items on which the first round compares those candidates.
const FIRST_ITEMS: usize = 24;

/// A silhouette is estimated from this many items.
const SILHOUETTE_ITEMS: usize = 1000;

/// Each of those items is compared with this many other clusters, those with the nearest medoids.
const SILHOUETTE_CLUSTERS: usize = 3;

/// Its mean distance to a cluster is estimated from this many members.
const SILHOUETTE_MEMBERS: usize = 24;

impl Sample<'_> {
    /// As [`Space::cluster`](crate::Space::cluster). The labels, the distances and the loss are
    /// exact for the medoids that it finds. Unless the sample [is whole](Self::is_whole), an
    /// exchange may improve those.
    ///
    /// # Errors
    ///
    /// If `k` is zero or more than the number of items, or it is cancelled.
    pub fn cluster(&self, k: usize) -> Result<Clustering, Error> {
        let progress = self.population.progress;
        self.extend(self.space.cluster_with_progress(k, self.seed, progress)?)
    }

    /// As [`Space::cluster_by_silhouette`](crate::Space::cluster_by_silhouette), with k chosen on
    /// the sample.
    ///
    /// # Errors
    ///
    /// If `max_k` is zero, or it is cancelled.
    pub fn cluster_by_silhouette(&self, max_k: usize) -> Result<Clustering, Error> {
        let (space, progress) = (&self.space, self.population.progress);
        self.extend(space.cluster_by_silhouette_with_progress(max_k, self.seed, progress)?)
    }

    /// Extends a clustering of the sample to the points that were not drawn.
    fn extend(&self, clustering: Clustering) -> Result<Clustering, Error> {
        if self.is_whole() {
            return Ok(clustering);
        }
        let population = self.population;
        let medoids = clustering.medoids.iter().map(|&item| self.stand_in(item));
        let first = population.around(medoids.collect())?;
        let second = population.around(population.centers(&first, self.seed)?)?;
        Ok(if second.loss < first.loss {
            second
        } else {
            first
        })
    }

    /// As [`Space::silhouette`](crate::Space::silhouette). Unless the sample is whole, it is
    /// estimated from the distances between random items.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this population, or it is cancelled.
    pub fn silhouette(&self, clustering: &Clustering) -> Result<f64, Error> {
        if self.is_whole() {
            self.space.silhouette(clustering)
        } else {
            self.population.estimate_silhouette(clustering, self.seed)
        }
    }
}

impl Population<'_> {
    /// The items by cluster, and within a cluster by distance from its medoid, with twins together.
    ///
    /// # Errors
    ///
    /// If the clustering is not of this population.
    pub fn cluster_order(&self, clustering: &Clustering) -> Result<Vec<usize>, Error> {
        clustering.check(&self.point_of, &self.first_item)?;
        let mut order = Vec::from_iter(0..self.items());
        order.sort_by_cached_key(|&item| {
            let distance = clustering.distances[item].to_bits();
            (clustering.labels[item], distance, self.point_of[item])
        });
        Ok(order)
    }

    /// Gives every item to the nearest of `medoids`, which are distinct points.
    fn around(&self, mut medoids: Vec<usize>) -> Result<Clustering, Cancelled> {
        medoids.sort_unstable();
        let nearest = self.among(medoids.iter().copied())?.assign()?;
        let slot = |&(medoid, distance): &(usize, f64)| {
            (medoids.partition_point(|&other| other < medoid), distance)
        };
        Ok(self.clustering(&medoids, &Vec::from_iter(nearest.iter().map(slot))))
    }

    /// The clustering in which each point has a place in `medoids`, and a distance from that point.
    pub(super) fn clustering(&self, medoids: &[usize], slots: &[(usize, f64)]) -> Clustering {
        let (slots, distances): (Vec<_>, Vec<_>) = self.by_item(slots).into_iter().unzip();
        let medoids = Vec::from_iter(medoids.iter().map(|&point| self.first_item[point]));
        let loss = distances.iter().sum();
        Clustering::by_size(&medoids, &slots, distances, loss)
    }

    /// Each cluster's items, in a random order.
    fn shuffled_clusters(&self, clustering: &Clustering, seed: u64) -> Vec<Vec<usize>> {
        let mut clusters = vec![Vec::new(); clustering.medoids.len()];
        for item in self.shuffled(seed) {
            clusters[clustering.labels[item]].push(item);
        }
        clusters
    }

    /// For each cluster, a point near its medoid that seems the most central.
    ///
    /// This is correlated sequential halving (Baharav and Tse, 2019): the candidates are all
    /// compared with the same random items, the worse half are dropped, and the rest go on to twice
    /// as many items.
    fn centers(&self, clustering: &Clustering, seed: u64) -> Result<Vec<usize>, Cancelled> {
        let labels = Vec::from_iter(self.first_item.iter().map(|&item| clustering.labels[item]));
        let points = by_label(&labels, clustering.medoids.len());
        let items = self.shuffled_clusters(clustering, seed);
        self.for_each("clustering", points.len(), |cluster| {
            let mut candidates = points[cluster].clone();
            candidates.sort_by_key(|&point| clustering.distances[self.first_item[point]].to_bits());
            let mut candidates = Vec::from_iter(
                candidates
                    .iter()
                    .take(CANDIDATES)
                    .map(|&point| (0.0, point)),
            );
            let (mut rest, mut count) = (&items[cluster][..], FIRST_ITEMS);
            while candidates.len() > 1 && !rest.is_empty() {
                let next;
                (next, rest) = rest.split_at(count.min(rest.len()));
                for (sum, candidate) in &mut candidates {
                    let next = next.iter().take_while(|_| !self.progress.is_cancelled());
                    *sum += next
                        .map(|&item| self.between(*candidate, self.point_of[item]))
                        .sum::<f64>();
                }
                candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
                candidates.truncate(candidates.len().div_ceil(2));
                count *= 2;
            }
            candidates[0].1
        })
    }

    /// The silhouette of a clustering, estimated from the distances between some 100,000 random
    /// pairs.
    fn estimate_silhouette(&self, clustering: &Clustering, seed: u64) -> Result<f64, Error> {
        clustering.check(&self.point_of, &self.first_item)?;
        let clusters = self.shuffled_clusters(clustering, seed);
        let medoids = self.among(clustering.medoids.iter().map(|&item| self.point_of[item]))?;
        let mut items = self.shuffled(!seed);
        items.truncate(SILHOUETTE_ITEMS);
        let silhouettes = self.for_each("scoring", items.len(), |place| {
            let (item, point) = (items[place], self.point_of[items[place]]);
            // Each item uses a different part of the shuffled cluster, so that the sampling errors
            // average out.
            let mean_to = |cluster: usize| {
                let members = &clusters[cluster];
                let (before, after) = members.split_at(place * SILHOUETTE_MEMBERS % members.len());
                let others = after.iter().chain(before).filter(|&&other| other != item);
                let distance = |&other: &usize| self.between(point, self.point_of[other]);
                let distances = Vec::from_iter(others.take(SILHOUETTE_MEMBERS).map(distance));
                (!distances.is_empty())
                    .then(|| distances.iter().sum::<f64>() / distances.len() as f64)
            };
            let own = clustering.labels[item];
            let except = Some(self.point_of[clustering.medoids[own]]);
            let others = medoids.nearest(self.row(point), SILHOUETTE_CLUSTERS, except);
            let mean_around =
                |&(medoid, _): &(usize, f64)| mean_to(clustering.labels[self.first_item[medoid]]);
            match (
                mean_to(own),
                others.iter().filter_map(mean_around).reduce(f64::min),
            ) {
                (Some(a), Some(b)) if a != b => (b - a) / a.max(b),
                _ => 0.0,
            }
        })?;
        Ok(silhouettes.iter().sum::<f64>() / items.len() as f64)
    }
}
