//! A collection made ready for many searches under one metric.

use std::convert::Infallible;
use std::fmt;
use std::sync::OnceLock;

use crate::bound::summary;
use crate::profile::Profile;
use crate::search::{members, nearest_groups};
use crate::tree::Tree;
use crate::{Cancelled, Collection, Form, Metric, Nearest, Progress, Search};

/// Answers many queries among the instances of a [`Collection`], from a tree over their lower
/// bounds.
///
/// Building it costs about as much as fifty calls of [`Collection::nearest`]. A query then looks at
/// a small part of the collection, and its time does not grow with the number of equivalent
/// instances.
pub struct Searcher<'a, F> {
    collection: &'a Collection<F>,
    metric: Metric,
    /// Its keys are groups.
    tree: Tree,
    /// The number of instances in each group.
    sizes: OnceLock<Vec<usize>>,
}

impl<F: Form> Collection<F> {
    /// Prepares for many searches under `metric`.
    ///
    /// # Errors
    ///
    /// If `progress` cancels it.
    pub fn searcher(
        &self,
        metric: &Metric,
        progress: &dyn Progress,
    ) -> Result<Searcher<'_, F>, Cancelled> {
        self.searcher_among(metric, &self.table.groups.first, progress)
    }

    /// As [`searcher`](Self::searcher), for `instances` and their equivalents alone.
    ///
    /// # Errors
    ///
    /// If `progress` cancels it.
    ///
    /// # Panics
    ///
    /// Like a slice, if an instance is out of range.
    pub fn searcher_among(
        &self,
        metric: &Metric,
        instances: &[usize],
        progress: &dyn Progress,
    ) -> Result<Searcher<'_, F>, Cancelled> {
        let mut groups = Vec::from_iter(instances.iter().map(|&instance| self.groups()[instance]));
        groups.sort_unstable();
        groups.dedup();
        let summary = |group| self.table.summaries.get(group).collect();
        Ok(Searcher {
            collection: self,
            metric: *metric,
            tree: Tree::new(metric, F::PARTS, groups, summary, progress)?,
            sizes: OnceLock::new(),
        })
    }
}

impl<F: Form> Searcher<'_, F> {
    /// The `k` instances nearest to `query` within `radius`, as [`Collection::nearest`] finds them,
    /// leaving out the distinct instances `except`. Those that tie for the last place are listed if
    /// `list_ties`, and otherwise only counted.
    pub fn nearest(
        &self,
        query: &F,
        k: usize,
        radius: f64,
        except: &[usize],
        list_ties: bool,
    ) -> Nearest {
        let Collection {
            table, profiles, ..
        } = self.collection;
        let keep = |instance| !except.contains(&instance);
        let search = Search::nearest(k).within(radius).filter(&keep);
        let query = Profile::of(query);
        let mut walk = self.tree.walk(summary(&query));
        let Ok(found) = nearest_groups(
            &table.groups,
            &self.metric,
            &query,
            &search,
            |limit| walk.next(limit).map(|(group, _)| group),
            |group| Ok::<_, Infallible>(&profiles[group]),
        );
        let listed = if list_ties { usize::MAX } else { k };
        let mut neighbors = members(&table.groups, &found, &search, listed);
        neighbors.truncate(listed);
        let size = |&(group, _): &(usize, f64)| {
            let is_member = |&&instance: &&usize| table.groups.of.get(instance) == Some(&group);
            self.sizes()[group].saturating_sub(except.iter().filter(is_member).count())
        };
        let tied = found.iter().map(size).sum::<usize>();
        Nearest {
            tied: tied.saturating_sub(neighbors.len()),
            neighbors,
        }
    }

    /// Calls `visit` with the first instance of each distinct form that may lie within `limit` of
    /// the collection's own instance `from`, and with a lower bound on its distance, in the order
    /// of those bounds. `visit` returns the limit from then on.
    ///
    /// # Panics
    ///
    /// Like a slice, if `from` is out of range.
    pub fn visit(&self, from: usize, mut limit: f64, mut visit: impl FnMut(usize, f64) -> f64) {
        let table = &self.collection.table;
        let query = table.summaries.get(table.groups.of[from]);
        let mut walk = self.tree.walk(query.collect());
        while let Some((group, bound)) = walk.next(limit) {
            limit = limit.min(visit(table.groups.first[group], bound));
        }
    }

    fn sizes(&self) -> &[usize] {
        self.sizes.get_or_init(|| {
            let mut sizes = vec![0; self.collection.profiles.len()];
            (self.collection.groups().iter()).for_each(|&group| sizes[group] += 1);
            sizes
        })
    }
}

impl<F> fmt::Debug for Searcher<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("metric", &self.metric)
            .finish_non_exhaustive()
    }
}
