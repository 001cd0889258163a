//! Refusing a job for which the system lacks the memory.

use milp_metric::{Collection, Form, Index};

use crate::Source;
use crate::error::{Error, Result};

/// The most distances held in memory: 16 GiB, which is all pairs of 65,536 instances.
const MAX_DISTANCES: u64 = 1 << 31;

/// About how many bytes an instance takes while it is loaded, and in a job's lists and results.
const LOADED_BYTES: u64 = 1100;
const RESULT_BYTES: u64 = 300;

/// The memory for prepared forms is estimated from this many.
const PROBES: usize = 64;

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

/// Checks that the system has the memory to prepare `forms`, of which so many are `distinct`.
pub(crate) fn check_preparing<F: Form>(forms: &[&F], distinct: usize) -> Result<()> {
    let step = forms.len() / distinct.max(1);
    let prepared = prepared_bytes(distinct, |place| Some(forms[place * step].clone()));
    let count = forms.len() as u64;
    require(count * RESULT_BYTES + prepared, count * LOADED_BYTES)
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
