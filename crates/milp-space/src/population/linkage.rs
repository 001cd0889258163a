//! Average linkage, cut at a radius.
//!
//! If the mean distance between two clusters is under the radius, so is the distance of some pair
//! of their points. So no cluster spans two components of the graph of such pairs, and each
//! component is clustered alone.

use rayon::prelude::*;

use super::base::{CHUNK, Population};
use crate::space::{by_label, origins_of};
use crate::{Clustering, Error, Progress};

/// The most points in one component for [`Population::cluster_within`]. Their pairs take 1.5 GiB.
pub const MAX_COMPONENT: usize = 20_000;

/// A component grows from this many points at a time.
const FRONTIER: usize = 8;

impl Population<'_> {
    /// Merges the two clusters with the least mean distance between their items, again and again,
    /// while that is below `radius`. This is exact. Twins always share a cluster.
    ///
    /// An item's medoid is the most central item of its cluster, and may not be its nearest medoid.
    ///
    /// # Errors
    ///
    /// If steps shorter than `radius` connect more than [`MAX_COMPONENT`] points, the system has no
    /// memory for their pairs, or it is cancelled.
    pub fn cluster_within(&self, radius: f64) -> Result<Clustering, Error> {
        let mut weights = vec![0.0; self.points()];
        self.point_of
            .iter()
            .for_each(|&point| weights[point] += 1.0);
        let components = self.components(radius)?;
        let pairs = components
            .iter()
            .map(|points| points.len() * (points.len() - 1) / 2);
        self.progress
            .begin("clustering", pairs.sum::<usize>() as u64);
        let mut clusters = Vec::new();
        for points in components {
            let sizes = points.iter().map(|&point| weights[point]).collect();
            let labels = link(self.condensed(&points)?, sizes, radius, self.progress)?;
            let found = by_label(&labels, points.len()).into_iter();
            let as_points =
                |places: Vec<usize>| Vec::from_iter(places.iter().map(|&at| points[at]));
            clusters.extend(found.filter(|places| !places.is_empty()).map(as_points));
        }

        // The linkage has overwritten the distances, and a copy would double its memory.
        let pairs = clusters
            .iter()
            .map(|points| points.len() * (points.len() - 1) / 2);
        self.progress
            .begin("finding medoids", pairs.sum::<usize>() as u64);
        let (mut medoids, mut slots) = (Vec::new(), vec![(0, 0.0); self.points()]);
        for points in clusters {
            let (distances, origins) = (self.condensed(&points)?, origins_of(points.len()));
            let mut sums = vec![0.0; points.len()];
            for (a, origin) in origins.iter().enumerate() {
                self.progress.check()?;
                for b in a + 1..points.len() {
                    sums[a] += weights[points[b]] * distances[origin.wrapping_add(b)];
                    sums[b] += weights[points[a]] * distances[origin.wrapping_add(b)];
                }
            }
            let (medoid, _) = crate::minimum::least(sums.into_iter());
            for (place, &point) in points.iter().enumerate() {
                let distance = (place != medoid).then(|| distances[cell(&origins, place, medoid)]);
                slots[point] = (medoids.len(), distance.unwrap_or(0.0));
            }
            medoids.push(points[medoid]);
        }
        Ok(self.clustering(&medoids, &slots))
    }

    /// The sets of points that steps shorter than `radius` connect, each in order.
    fn components(&self, radius: f64) -> Result<Vec<Vec<usize>>, Error> {
        let all = self.among(0..self.points())?;
        self.progress.begin("searching", self.points() as u64);
        let (mut reached, mut components) = (vec![false; self.points()], Vec::new());
        for start in 0..self.points() {
            if std::mem::replace(&mut reached[start], true) {
                continue;
            }
            let (mut points, mut done) = (vec![start], 0);
            while done < points.len() {
                let frontier = &points[done..points.len().min(done + FRONTIER)];
                let near = |&from: &usize| {
                    let (mut near, mut visited) = (Vec::new(), 0_usize);
                    all.visit(self.row(from), radius, |point, _| {
                        if !reached[point] && self.between(from, point) < radius {
                            near.push(point);
                        }
                        visited += 1;
                        let stop = visited.is_multiple_of(CHUNK) && self.progress.is_cancelled();
                        if stop { f64::NEG_INFINITY } else { radius }
                    });
                    near
                };
                let near: Vec<usize> = frontier.par_iter().flat_map_iter(near).collect();
                self.progress.step(frontier.len() as u64)?;
                done += frontier.len();
                let is_new = |&point: &usize| !std::mem::replace(&mut reached[point], true);
                points.extend(near.into_iter().filter(is_new));
                if points.len() > MAX_COMPONENT {
                    return Err(Error::Component {
                        radius,
                        limit: MAX_COMPONENT,
                    });
                }
            }
            points.sort_unstable();
            components.push(points);
        }
        Ok(components)
    }
}

fn cell(origins: &[usize], a: usize, b: usize) -> usize {
    origins[a.min(b)].wrapping_add(a.max(b))
}

/// A label for each of some weighted points, from their condensed matrix.
///
/// This is the nearest-neighbour chain algorithm: it follows nearest neighbours until two clusters
/// are each other's nearest, and merges those. A merge never brings a cluster nearer to a third, so
/// a cluster with no neighbour under the radius is final.
fn link(
    mut distances: Vec<f64>,
    mut sizes: Vec<f64>,
    radius: f64,
    progress: &dyn Progress,
) -> Result<Vec<usize>, Error> {
    let origins = origins_of(sizes.len());
    let mut open = Vec::from_iter(0..sizes.len());
    let (mut labels, mut chain) = (open.clone(), Vec::new());
    while let Some(&first) = open.first() {
        progress.check()?;
        let (last, before) = (chain.pop().unwrap_or(first), chain.last().copied());
        // The previous cluster of the chain wins a tie, so the chain cannot cycle.
        let others = before.iter().chain(&open).filter(|&&other| other != last);
        let nearest = others
            .map(|&other| (other, distances[cell(&origins, last, other)]))
            .reduce(|best, next| if next.1 < best.1 { next } else { best })
            .filter(|&(_, distance)| distance < radius);
        match nearest {
            None => open.retain(|&cluster| cluster != last),
            Some((next, _)) if Some(next) != before => chain.extend([last, next]),
            Some((other, _)) => {
                chain.pop();
                let (gone, kept) = (last.min(other), last.max(other));
                open.retain(|&cluster| cluster != gone);
                let size = sizes[gone] + sizes[kept];
                for &third in open.iter().filter(|&&third| third != kept) {
                    let [from_gone, from_kept] = [gone, kept].map(|one| cell(&origins, one, third));
                    distances[from_kept] = (sizes[gone] * distances[from_gone]
                        + sizes[kept] * distances[from_kept])
                        / size;
                }
                (sizes[kept], labels[gone]) = (size, kept);
            }
        }
    }
    // Each label is its own point or a later one, so one backward pass resolves every chain of
    // merges.
    for point in (0..labels.len()).rev() {
        labels[point] = labels[labels[point]];
    }
    Ok(labels)
}
