//! Answering queries side by side, and in their order.

use std::io;

use milp_metric::{Entry, Index, Origin, Progress};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances};
use crate::{Listener, Note, Source};

/// Queries are answered, and then handed over, this many at a time.
const QUERIES_AT_ONCE: usize = 128;

/// Hands `sink` each query's answer. `answer` also says whether it left the query itself out.
pub(crate) fn answer_each<T: Sync, A: Send>(
    queries: &Instances<T>,
    activity: &'static str,
    listener: &dyn Listener,
    sink: &mut dyn FnMut(Vec<A>) -> io::Result<()>,
    answer: impl Fn(&Entry, &T) -> Result<(A, bool)> + Sync,
) -> Result<()> {
    let progress: &dyn Progress = listener;
    progress.begin(activity, queries.entries.len() as u64);
    let mut own_files = 0;
    for (entries, values) in
        (queries.entries.chunks(QUERIES_AT_ONCE)).zip(queries.values.chunks(QUERIES_AT_ONCE))
    {
        let answers: Vec<_> = (entries.par_iter().zip(values))
            .map(|(query, value)| {
                progress.step(1)?;
                answer(query, value)
            })
            .collect::<Result<_>>()?;
        own_files += answers.iter().filter(|(_, left_out)| *left_out).count();
        sink(answers.into_iter().map(|(answer, _)| answer).collect()).map_err(Error::Sink)?;
    }
    if own_files > 0 {
        listener.note(&Note::OwnFiles(own_files));
    }
    Ok(())
}

/// Whether `entry`, of the searched set, is the query itself.
pub(crate) fn is_own(query: &Entry, entry: &Entry, is_one_set: bool) -> bool {
    let is_by_place = is_one_set || *entry.origin() != Origin::Named;
    is_by_place && (entry == query || entry.is_at_path_of(query))
}

/// What [`is_own`] needs of each query. In an index that has moved, only the hashes tell a query's
/// own file from another of the same name.
pub(crate) fn detail_against(known: &[Source<'_>]) -> Detail {
    let is_index = |source: &Source<'_>| {
        matches!(source, Source::Index(_)) || source.path().is_some_and(Index::is_index_file)
    };
    if known.iter().any(is_index) {
        Detail::Hashes
    } else {
        Detail::Name
    }
}
