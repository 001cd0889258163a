//! Many forms, prepared once.

use std::convert::Infallible;
use std::marker::PhantomData;

use rayon::prelude::*;

use crate::bound::{Summaries, summary};
use crate::groups::Groups;
use crate::profile::Profile;
use crate::search::SearchTable;
use crate::{Cancelled, Form, Metric, Neighbors, Progress, Search};

/// Forms are prepared this many at a time.
const FORMS_AT_ONCE: usize = 4096;

/// A form's summary is held by the collection and by a searcher's tree. The third copy allows for
/// the tree's pivots and unused lanes.
const SUMMARY_COPIES: usize = 3;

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
        Self::try_new(forms, &()).expect("nothing cancels it")
    }

    /// As [`new`](Self::new), but `progress` may cancel it.
    ///
    /// # Errors
    ///
    /// If it does.
    pub fn try_new<'a>(
        forms: impl IntoIterator<Item = &'a F>,
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let forms: Vec<&F> = forms.into_iter().collect();
        progress.begin("preparing", forms.len() as u64);
        let mut groups = Groups::builder(forms.len());
        let mut profiles = Vec::with_capacity(forms.len());
        let mut summaries = Summaries::new(F::PARTS, forms.len());
        for forms in forms.chunks(FORMS_AT_ONCE) {
            let fingerprints: Vec<_> = forms.par_iter().map(|form| form.fingerprint()).collect();
            let firsts: Vec<_> = (forms.iter().zip(fingerprints))
                .filter_map(|(&form, fingerprint)| groups.push(fingerprint).then_some(form))
                .collect();
            let start = profiles.len();
            profiles.par_extend(firsts.into_par_iter().map(Profile::of));
            let added: Vec<_> = profiles[start..].par_iter().map(summary).collect();
            added.into_iter().for_each(|added| summaries.push(added));
            progress.step(forms.len() as u64)?;
        }
        let groups = groups.finish();
        Ok(Self {
            table: SearchTable { groups, summaries },
            profiles,
            kind: PhantomData,
        })
    }

    /// About how many bytes `form` takes in a collection and in a [`Searcher`](crate::Searcher).
    pub fn bytes_for(form: &F) -> usize {
        let profile = Profile::of(form);
        let atoms = profile.distributions.iter();
        size_of::<Profile>()
            + atoms
                .map(|part| size_of_val(&part.atoms[..]))
                .sum::<usize>()
            + SUMMARY_COPIES * size_of_val(&summary(&profile)[..])
    }

    /// The number of instances.
    pub fn len(&self) -> usize {
        self.groups().len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.groups().is_empty()
    }

    /// For each instance, a number that it shares with those of equivalent form. The numbers count
    /// up from 0 in the order of first appearance.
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
