//! Many forms, prepared once.

use std::convert::Infallible;
use std::marker::PhantomData;

use rayon::prelude::*;

use crate::bound::{Summaries, summary};
use crate::groups::Groups;
use crate::profile::Profile;
use crate::search::SearchTable;
use crate::{Form, Metric, Neighbors, Search};

/// Instances prepared for comparison under any [`Metric`], numbered in the order given.
///
/// Equivalent forms are kept, and compared, only once.
#[derive(Clone, Debug)]
pub struct Collection<F> {
    pub(crate) table: SearchTable,
    /// One for each group.
    pub(crate) profiles: Vec<Profile>,
    kind: PhantomData<F>,
}

impl<F: Form> Collection<F> {
    /// Prepares `forms`.
    pub fn new<'a>(forms: impl IntoIterator<Item = &'a F>) -> Self {
        let forms: Vec<&F> = forms.into_iter().collect();
        let fingerprints: Vec<_> = forms.par_iter().map(|form| form.fingerprint()).collect();
        let mut groups = Groups::builder(forms.len());
        for fingerprint in fingerprints {
            groups.push(fingerprint);
        }
        let groups = groups.finish();
        let profiles: Vec<_> = groups
            .first
            .par_iter()
            .map(|&first| Profile::of(forms[first]))
            .collect();
        let mut summaries = Summaries::new(F::PARTS, profiles.len());
        profiles
            .iter()
            .for_each(|profile| summaries.push(summary(profile)));
        Self {
            table: SearchTable { groups, summaries },
            profiles,
            kind: PhantomData,
        }
    }

    /// The number of instances.
    pub fn len(&self) -> usize {
        self.groups().len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.groups().is_empty()
    }

    /// For each instance, a number that it shares with those of equivalent form. The numbers count up
    /// from 0 in the order of first appearance.
    pub fn groups(&self) -> &[usize] {
        &self.table.groups.of
    }

    /// The distance between instances `i` and `j`.
    ///
    /// # Panics
    ///
    /// Like a slice, if either is out of range.
    pub fn distance(&self, metric: &Metric, i: usize, j: usize) -> f64 {
        metric.between(self.profile(i), self.profile(j))
    }

    /// The distance from `query` to every instance.
    pub fn distances(&self, metric: &Metric, query: &F) -> Vec<f64> {
        let mut row = vec![0.0; self.len()];
        self.fill_row(metric, &Profile::of(query), &mut row);
        row
    }

    /// The instances nearest to `query`. The answer is that of a full scan, but only the instances
    /// that [`Metric::lower_bound`] cannot rule out are compared.
    pub fn nearest(&self, metric: &Metric, query: &F, search: &Search<'_>) -> Neighbors {
        let profile = |group: usize| Ok::<_, Infallible>(&self.profiles[group]);
        let Ok(found) = self
            .table
            .search(metric, &Profile::of(query), search, profile);
        found
    }

    pub(crate) fn profile(&self, instance: usize) -> &Profile {
        &self.profiles[self.groups()[instance]]
    }
}
