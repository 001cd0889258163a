//! The nearest known instances.

use std::collections::HashSet;
use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use milp_metric::normal::Size;
use milp_metric::{
    Collection, Entry, Form, Index, Metric, Neighbors, Origin, Progress, Search, with_form,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::{Detail, Instances, load};
use crate::{Listener, MetricChoice, Note, Source};

const DEFAULT_K: usize = 10;

/// Queries are answered, and then handed over, this many at a time.
const QUERIES_AT_ONCE: usize = 128;

/// What [`knn`] looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KnnSettings {
    /// The distance.
    pub metric: MetricChoice,
    /// How many neighbours: by default 10, or all that are `within`.
    pub k: Option<NonZero<usize>>,
    /// Only neighbours at this distance or less.
    pub within: Option<f64>,
    /// Whether to list every instance that ties for the last place too.
    pub ties: bool,
}

/// The neighbours of one query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The query's name.
    pub query: String,
    /// By distance, and then in the order of the searched set.
    pub neighbors: Vec<Neighbor>,
    /// How many more instances tie for the last place, and are not listed.
    pub tied: usize,
}

/// An instance near a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbor {
    /// Its place in the answer, from 1.
    pub rank: usize,
    /// Its name.
    pub neighbor: String,
    /// Its distance from the query.
    pub distance: f64,
    /// Its rows, columns and nonzeros.
    #[serde(flatten)]
    pub size: Size,
    /// Its tag, if it is from an index and has one.
    pub tag: Option<String>,
}

/// The instances of `known` that are nearest to each query, exactly.
///
/// A query is left out of its own answer, with a [`Note`], when the queries are the searched set, or
/// when it lies in a searched folder, archive or index under its own path. A file that two lists
/// share, or that is linked into both sets, is found.
pub fn knn(
    queries: &[Source<'_>],
    known: &[Source<'_>],
    settings: &KnnSettings,
    listener: &dyn Listener,
) -> Result<Vec<Answer>> {
    let mut all = Vec::new();
    knn_each(queries, known, settings, listener, |answers| {
        all.extend(answers);
        Ok(())
    })?;
    Ok(all)
}

/// As [`knn`], handing the answers to `sink` in order, a few at a time.
pub fn knn_each(
    queries: &[Source<'_>],
    known: &[Source<'_>],
    settings: &KnnSettings,
    listener: &dyn Listener,
    mut sink: impl FnMut(Vec<Answer>) -> io::Result<()>,
) -> Result<()> {
    with_form!(settings.metric.kind, F => run::<F>(queries, known, settings, listener, &mut sink))
}

fn run<F: Form>(
    sources: &[Source<'_>],
    known: &[Source<'_>],
    settings: &KnnSettings,
    listener: &dyn Listener,
    sink: &mut dyn FnMut(Vec<Answer>) -> io::Result<()>,
) -> Result<()> {
    let search = settings.search()?;
    let is_index = |source: &Source<'_>| {
        matches!(source, Source::Index(_)) || source.path().is_some_and(Index::is_index_file)
    };
    // Content tells a query's own file from a namesake, in an index that has moved.
    let detail = if known.iter().any(is_index) {
        Detail::Hashes
    } else {
        Detail::Name
    };
    let queries = load::<F>(sources, detail, listener)?;
    let is_one_set = Source::are_same(sources, known);
    let opened;
    let known = match known {
        _ if is_one_set => Known::of(queries.entries.clone(), &queries.values),
        [Source::Index(index)] => Known::Indexed(index),
        [Source::Path(path)] if Index::is_index_file(path) => {
            opened = Index::open_lazily(path)?;
            Known::Indexed(&opened)
        }
        _ => {
            let Instances { entries, values } = load::<F>(known, Detail::Name, listener)?;
            Known::of(entries, &values)
        }
    };
    if let Known::Indexed(index) = &known {
        (index.refusals(F::KIND)?.into_iter()).try_for_each(|it| listener.unreadable(it.into()))?;
    }

    let progress: &dyn Progress = listener;
    progress.begin("searching", queries.entries.len() as u64);
    let answer = |(query, form): (&Entry, &F)| {
        progress.step(1)?;
        let left_out = AtomicBool::new(false);
        // An entry that cannot be read is kept, and reported when it is listed.
        let is_other = |place: usize| {
            let is_own = known
                .entry(place)
                .is_ok_and(|entry| is_own(query, &entry, is_one_set));
            left_out.fetch_or(is_own, Relaxed);
            !is_own
        };
        let found = known.nearest(&settings.metric.metric, form, &search.filter(&is_other))?;
        Ok((
            known.answer(query, found, settings.ties)?,
            left_out.into_inner(),
        ))
    };
    let mut own_files = 0;
    for (entries, forms) in
        (queries.entries.chunks(QUERIES_AT_ONCE)).zip(queries.values.chunks(QUERIES_AT_ONCE))
    {
        let answers: Vec<_> = entries
            .par_iter()
            .zip(forms)
            .map(answer)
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
fn is_own(query: &Entry, entry: &Entry, is_one_set: bool) -> bool {
    let is_by_place = is_one_set || *entry.origin() != Origin::Named;
    is_by_place && (entry == query || entry.is_at_path_of(query))
}

impl KnnSettings {
    fn search(&self) -> Result<Search<'static>> {
        let k = self.k.map(NonZero::get);
        match self.within {
            None => Ok(Search::nearest(k.unwrap_or(DEFAULT_K))),
            Some(radius @ 0.0..) => Ok(Search::nearest(k.unwrap_or(usize::MAX)).within(radius)),
            Some(radius) => Err(Error::Setting {
                name: "within",
                problem: format!("must be a number from 0 up, not {radius}"),
            }),
        }
    }
}

/// The instances to search.
enum Known<'a, F> {
    Indexed(&'a Index),
    Read(Vec<Entry>, Box<Collection<F>>),
}

impl<F: Form> Known<'_, F> {
    /// An instance that the sources give twice counts once.
    fn of(entries: Vec<Entry>, forms: &[F]) -> Self {
        let mut seen = HashSet::new();
        let distinct = entries.into_iter().zip(forms).filter(|(entry, form)| {
            let origin = entry.file().unwrap_or(entry.name.as_ref());
            seen.insert((origin.to_owned(), entry.size, form.fingerprint()))
        });
        let (entries, forms): (Vec<_>, Vec<_>) = distinct.unzip();
        Self::Read(entries, Box::new(Collection::new(forms)))
    }

    fn entry(&self, place: usize) -> Result<Entry> {
        Ok(match self {
            Self::Indexed(index) => index.entry(place)?,
            Self::Read(entries, _) => entries[place].clone(),
        })
    }

    fn nearest(&self, metric: &Metric, form: &F, search: &Search<'_>) -> Result<Neighbors> {
        Ok(match self {
            Self::Indexed(index) => index.nearest(metric, form, search)?,
            Self::Read(_, collection) => collection.nearest(metric, form, search),
        })
    }

    fn answer(&self, query: &Entry, found: Neighbors, ties: bool) -> Result<Answer> {
        let Neighbors {
            mut nearest,
            mut tied,
        } = found;
        if ties {
            nearest.append(&mut tied);
        }
        let neighbor = |(found, rank): (milp_metric::Neighbor, usize)| {
            let entry = self.entry(found.index)?;
            Ok(Neighbor {
                rank,
                neighbor: entry.name,
                distance: found.distance,
                size: entry.size,
                tag: entry.tag,
            })
        };
        Ok(Answer {
            query: query.name.clone(),
            neighbors: nearest
                .into_iter()
                .zip(1..)
                .map(neighbor)
                .collect::<Result<_>>()?,
            tied: tied.len(),
        })
    }
}
