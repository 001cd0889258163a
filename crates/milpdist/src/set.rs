//! Instances on their way from forms to `milp-space`, and the memory that they need.

use std::collections::HashSet;

use milp_metric::{Cancelled, Collection, Form, Index, Metric, Progress, Searcher};
use milp_space::{Candidates, Distances};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances, load};
use crate::{Listener, Source};

/// The most distances held in memory: 16 GiB, which is all pairs of 65,536 instances.
const MAX_DISTANCES: u64 = 1 << 31;

/// About how many bytes an instance takes while it is loaded, and in a job's lists and results.
const LOADED_BYTES: u64 = 1100;
const RESULT_BYTES: u64 = 300;

/// The memory for prepared forms is estimated from this many.
const PROBES: usize = 64;

/// Instances under one metric. As [`Distances`], a row is the first instance with its form.
pub(crate) struct Set<F> {
    collection: Collection<F>,
    metric: Metric,
    /// Each instance's row.
    pub rows: Vec<usize>,
}

impl<F: Form> Set<F> {
    pub fn new<'a>(
        forms: impl IntoIterator<Item = &'a F>,
        metric: Metric,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let collection = prepare(forms.into_iter().collect(), progress)?;
        let mut firsts = Vec::new();
        let row = |(instance, &group): (usize, &usize)| {
            if group == firsts.len() {
                firsts.push(instance);
            }
            firsts[group]
        };
        Ok(Self {
            rows: collection.groups().iter().enumerate().map(row).collect(),
            collection,
            metric,
        })
    }
}

impl<F: Form> Distances for Set<F> {
    fn distance(&self, a: usize, b: usize) -> f64 {
        self.collection.distance(&self.metric, a, b)
    }

    /// A weight of zero hides some differences, and a tiny one may round them away.
    fn may_have_twins(&self) -> bool {
        let weights = self.metric.weights;
        [
            weights.alpha(),
            weights.beta(),
            weights.gamma(),
            weights.zeta(),
        ]
        .iter()
        .any(|&weight| weight < 1e-100)
    }

    fn candidates(
        &self,
        rows: &[usize],
        progress: &dyn Progress,
    ) -> Result<Box<dyn Candidates + '_>, Cancelled> {
        let searcher = self
            .collection
            .searcher_among(&self.metric, rows, progress)?;
        Ok(Box::new(Bounds(searcher)))
    }
}

struct Bounds<'a, F>(Searcher<'a, F>);

impl<F: Form> Candidates for Bounds<'_, F> {
    fn visit(&self, from: usize, limit: f64, visit: &mut dyn FnMut(usize, f64) -> f64) {
        self.0.visit(from, limit, visit);
    }
}

/// As [`load`], unless the system lacks the memory for the entries of the indexes among `sources`.
pub(crate) fn load_set<F: Form>(
    sources: &[Source<'_>],
    detail: Detail,
    listener: &dyn Listener,
) -> Result<Instances<F>> {
    check_memory::<F>(sources)?;
    load(sources, detail, listener)
}

/// Checks that the system has the memory to load the indexes among `sources`.
pub(crate) fn check_memory<F: Form>(sources: &[Source<'_>]) -> Result<()> {
    let (mut entries, mut prepared) = (0, 0);
    let paths = sources.iter().filter_map(Source::path);
    // An index that cannot be read is reported by the loader.
    for index in paths
        .filter(|path| Index::is_index_file(path))
        .flat_map(Index::open_lazily)
    {
        entries += index.len() as u64;
        prepared += prepared_bytes(index.len(), |place| index.form::<F>(place).ok());
    }
    require(entries * LOADED_BYTES, entries * RESULT_BYTES + prepared)
}

/// Prepares forms for comparison, unless the system lacks the memory.
pub(crate) fn prepare<F: Form>(forms: Vec<&F>, progress: &dyn Progress) -> Result<Collection<F>> {
    let fingerprint = |form: &&F| progress.check().map(|()| form.fingerprint());
    let distinct = forms
        .par_iter()
        .map(fingerprint)
        .collect::<Result<HashSet<_>, _>>()?
        .len();
    let step = forms.len() / distinct.max(1);
    let prepared = prepared_bytes(distinct, |place| Some(forms[place * step].clone()));
    let count = forms.len() as u64;
    require(count * RESULT_BYTES + prepared, count * LOADED_BYTES)?;
    Ok(Collection::try_new(forms, progress)?)
}

/// About how many bytes `count` forms take once they are prepared.
fn prepared_bytes<F: Form>(count: usize, form: impl Fn(usize) -> Option<F>) -> u64 {
    let step = count.div_ceil(PROBES).max(1);
    let probes = (0..count).step_by(step).filter_map(form);
    probes
        .map(|form| (Collection::bytes_for(&form) * step) as u64)
        .sum()
}

/// Checks that the system gives `bytes` now. If not, the error counts the job's `other` bytes too.
fn require(bytes: u64, other: u64) -> Result<()> {
    let mut room = Vec::<u8>::new();
    let given = usize::try_from(bytes).is_ok_and(|bytes| room.try_reserve_exact(bytes).is_ok());
    // Room that is never used could be optimised away.
    std::hint::black_box(room);
    given.then_some(()).ok_or(Error::OutOfMemory {
        bytes: bytes + other,
    })
}

/// Room for so many distances, if the limit and the system allow it.
pub(crate) fn reserve(distances: u64) -> Result<Vec<f64>> {
    if distances > MAX_DISTANCES {
        return Err(Error::TooLarge {
            distances,
            limit: MAX_DISTANCES,
        });
    }
    let mut room = Vec::new();
    match room.try_reserve_exact(distances as usize) {
        Ok(()) => Ok(room),
        Err(_) => Err(Error::OutOfMemory {
            bytes: distances * size_of::<f64>() as u64,
        }),
    }
}
