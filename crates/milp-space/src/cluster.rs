//! k-medoids clustering.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::medoids::Medoids;
use crate::panel::Panel;
use crate::silhouette::silhouettes;
use crate::{Cancelled, Clustering, Error, Progress, Space};

/// The number of values of k that are searched together, and so share the work of gathering panels.
const KS_AT_ONCE: usize = 64;

/// The panel rows in a *band*: 12 MiB, which fit in the processor's shared cache. All searches go
/// through one band before the next is gathered, so a large space gathers each panel once a round,
/// and not once for each search.
const BAND_ROWS: usize = 96 << 10;

/// The rows of a band that are worth gathering on another thread.
const GATHER_TASK_ROWS: usize = BAND_ROWS / 8;

/// The distances that a thread must read to be worth waking.
const MIN_TASK_READS: usize = 200_000;

/// Whether a start is greedy (see [`Medoids::draw`]), repeating over the starts. Greedy starts need
/// fewer swaps, but resemble each other, so one in three is left random.
const GREEDY_STARTS: [bool; 3] = [true, false, true];

/// The number of random starts for a space of this many points. A larger space has more local
/// optima, but in a very large one their losses differ little.
fn starts_for(points: usize) -> usize {
    match points {
        ..=256 => 3,
        257..=4096 => 6,
        _ => 4,
    }
}

impl Space {
    /// Partitions the items into `k` clusters, with a small sum of distances to the clusters'
    /// medoids.
    ///
    /// The result is the best of three to six runs of FasterPAM from random starts, and no exchange
    /// of one medoid for another item improves it. Twins always share a cluster, so there are no
    /// more clusters than [points](Self::points).
    ///
    /// # Errors
    ///
    /// If `k` is zero or more than the number of items.
    pub fn cluster(&self, k: usize, seed: u64) -> Result<Clustering, Error> {
        self.cluster_with_progress(k, seed, &())
    }

    /// As [`cluster`](Self::cluster), but `progress` may cancel it.
    ///
    /// # Errors
    ///
    /// Also if it does.
    pub fn cluster_with_progress(
        &self,
        k: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Clustering, Error> {
        Error::check_count(k, self.len())?;
        progress.begin("clustering", 0);
        Ok(self
            .cluster_each(&[k.min(self.points())], seed, progress)?
            .remove(0))
    }

    /// Finds the [clustering](Self::cluster) for each k from 2 to `max_k`, and returns the one with
    /// the highest [silhouette](Self::silhouette), and of those the smallest k. If all items are
    /// twins there is one cluster.
    ///
    /// # Errors
    ///
    /// If there is no item, or `max_k` is zero.
    pub fn cluster_by_silhouette(&self, max_k: usize, seed: u64) -> Result<Clustering, Error> {
        self.cluster_by_silhouette_with_progress(max_k, seed, &())
    }

    /// As [`cluster_by_silhouette`](Self::cluster_by_silhouette), but `progress` may cancel it.
    ///
    /// # Errors
    ///
    /// Also if it does.
    pub fn cluster_by_silhouette_with_progress(
        &self,
        max_k: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Clustering, Error> {
        let max_k = max_k.min(self.points());
        if max_k <= 2 {
            return self.cluster_with_progress(max_k, seed, progress);
        }
        progress.begin("clustering", 0);
        let mut best: Option<(f64, Clustering)> = None;
        for ks in Vec::from_iter(2..=max_k).chunks(KS_AT_ONCE) {
            let clusterings = self.cluster_each(ks, seed, progress)?;
            let scored = silhouettes(self, &clusterings).into_iter().zip(clusterings);
            best = best
                .into_iter()
                .chain(scored)
                .reduce(|best, next| if next.0 > best.0 { next } else { best });
        }
        best.map(|(_, clustering)| clustering).ok_or(Error::Empty)
    }

    fn cluster_each(
        &self,
        ks: &[usize],
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<Clustering>, Cancelled> {
        let starts = starts_for(self.points());
        let grain = MIN_TASK_READS.div_ceil(self.points().pow(2));
        let mut searches: Vec<Search> = (0..ks.len() * starts)
            .into_par_iter()
            .with_min_len(grain)
            .map(|index| {
                let (k, start) = (ks[index / starts], index % starts);
                let mut rng = Pcg64Mcg::seed_from_u64(
                    seed.wrapping_mul(starts as u64).wrapping_add(start as u64),
                );
                Search {
                    medoids: Medoids::draw(
                        self,
                        k,
                        GREEDY_STARTS[start % GREEDY_STARTS.len()],
                        &mut rng,
                    ),
                    panels_left: self.panel_count(),
                }
            })
            .collect();

        let band = (BAND_ROWS / self.points()).max(2).min(self.panel_count());
        let mut scratch = vec![Vec::new(); band];
        for first in (0..self.panel_count()).step_by(band).cycle() {
            progress.check()?;
            let mut active: Vec<&mut Search> = searches
                .iter_mut()
                .filter(|search| search.panels_left > 0)
                .collect();
            if active.is_empty() {
                break;
            }
            let panels: Vec<Panel> = (first..self.panel_count())
                .into_par_iter()
                .zip(&mut scratch)
                .with_min_len(GATHER_TASK_ROWS / self.points())
                .map(|(index, scratch)| self.panel(index, scratch))
                .collect();
            active
                .par_iter_mut()
                .with_min_len(grain)
                .for_each(|search| search.advance(self, &panels));
        }

        let best = searches.chunks(starts).filter_map(|searches| {
            searches
                .iter()
                .map(|search| &search.medoids)
                .min_by(|a, b| a.loss.total_cmp(&b.loss))
        });
        best.map(|medoids| progress.check().map(|()| self.clustering(medoids)))
            .collect()
    }

    fn clustering(&self, medoids: &Medoids) -> Clustering {
        let (slots, distances): (Vec<_>, Vec<_>) = medoids.nearest().unzip();
        let items = Vec::from_iter(medoids.points.iter().map(|&point| self.first_item[point]));
        Clustering::by_size(
            &items,
            &self.by_item(&slots),
            self.by_item(&distances),
            medoids.loss,
        )
    }
}

/// One run of FasterPAM. It swaps as soon as a panel offers a gain, and ends after a full round of
/// panels without one.
struct Search {
    medoids: Medoids,
    panels_left: usize,
}

impl Search {
    fn advance(&mut self, space: &Space, panels: &[Panel]) {
        for panel in panels {
            if self.panels_left == 0 {
                break;
            }
            while self.medoids.improve(space, panel) {
                self.panels_left = space.panel_count();
            }
            self.panels_left -= 1;
        }
    }
}
