//! The nearest known instances.

use std::collections::HashSet;
use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use milp_metric::normal::Size;
use milp_metric::{Entry, Form, Index, Neighbors, Search, with_form};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::load::Detail;
use crate::namesakes::Namesakes;
use crate::queries::{answer_each, detail_against, is_own};
use crate::set::{load_set, prepare};
use crate::{Listener, MetricChoice, Source};

const DEFAULT_K: usize = 10;

/// An index is searched in its file for up to this many queries. For more, it pays to read it
/// whole.
const QUERIES_IN_FILE: usize = 256;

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
/// A query is left out of its own answer, with a [`Note`](crate::Note), when the queries are the
/// searched set, or when it lies in a searched folder, archive or index under its own path. A file
/// that two lists share, or that is linked into both sets, is found.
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
    let (k, radius) = settings.limits()?;
    let queries = load_set::<F>(sources, detail_against(known), listener)?;
    let is_one_set = Source::are_same(sources, known);
    let opened;
    let index = match known {
        _ if is_one_set => None,
        [Source::Index(index)] => Some(*index),
        [Source::Path(path)] if Index::is_index_file(path) => {
            opened = Index::open_lazily(path)?;
            Some(&opened)
        }
        _ => None,
    };
    let metric = &settings.metric.metric;

    if let Some(index) = index.filter(|_| queries.entries.len() <= QUERIES_IN_FILE) {
        (index.refusals(F::KIND)?.into_iter()).try_for_each(|it| listener.unreadable(it.into()))?;
        return answer_each(&queries, "searching", listener, sink, |query, form| {
            let left_out = AtomicBool::new(false);
            // An entry that cannot be read is kept, and reported when it is listed.
            let is_other = |place: usize| {
                let is_own = (index.entry(place)).is_ok_and(|entry| is_own(query, &entry, false));
                left_out.fetch_or(is_own, Relaxed);
                !is_own
            };
            let search = Search::nearest(k).within(radius).filter(&is_other);
            let Neighbors {
                mut nearest,
                mut tied,
            } = index.nearest(metric, form, &search)?;
            if settings.ties {
                nearest.append(&mut tied);
            }
            let answer = Answer::new(query, &nearest, tied.len(), |place| Ok(index.entry(place)?))?;
            Ok((answer, left_out.into_inner()))
        });
    }

    let loaded;
    let known = if is_one_set {
        &queries
    } else {
        loaded = load_set::<F>(known, Detail::Name, listener)?;
        &loaded
    };
    // An instance that the sources give twice counts once. Every entry of an index counts.
    let mut seen = HashSet::new();
    let distinct = (known.entries.iter().zip(&known.values)).filter(|(entry, form)| {
        let origin = entry.file().unwrap_or(entry.name.as_ref());
        index.is_some() || seen.insert((origin, entry.size, form.fingerprint()))
    });
    let (entries, forms): (Vec<&Entry>, Vec<&F>) = distinct.unzip();
    drop(seen);
    let collection = prepare(forms, listener)?;
    let searcher = collection.searcher(metric, listener)?;
    let namesakes = Namesakes::new(&entries, listener)?;
    answer_each(&queries, "searching", listener, sink, |query, form| {
        let mut own = namesakes.of(query);
        own.retain(|&place| is_own(query, entries[place], is_one_set));
        let found = searcher.nearest(form, k, radius, &own, settings.ties);
        let entry = |place: usize| Ok(entries[place].clone());
        Ok((
            Answer::new(query, &found.neighbors, found.tied, entry)?,
            !own.is_empty(),
        ))
    })
}

impl KnnSettings {
    /// How many neighbours, and how far away.
    fn limits(&self) -> Result<(usize, f64)> {
        let k = self.k.map(NonZero::get);
        match self.within {
            None => Ok((k.unwrap_or(DEFAULT_K), f64::INFINITY)),
            Some(radius) => Ok((k.unwrap_or(usize::MAX), Error::check_radius(radius)?)),
        }
    }
}

impl Answer {
    fn new(
        query: &Entry,
        found: &[milp_metric::Neighbor],
        tied: usize,
        entry: impl Fn(usize) -> Result<Entry>,
    ) -> Result<Self> {
        let neighbor = |(found, rank): (&milp_metric::Neighbor, usize)| {
            let entry = entry(found.index)?;
            Ok(Neighbor {
                rank,
                neighbor: entry.name,
                distance: found.distance,
                size: entry.size,
                tag: entry.tag,
            })
        };
        Ok(Self {
            query: query.name.clone(),
            neighbors: found.iter().zip(1..).map(neighbor).collect::<Result<_>>()?,
            tied,
        })
    }
}
