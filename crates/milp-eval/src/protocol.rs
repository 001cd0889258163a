//! The paper's top-k accuracy, with ties shared.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use milp_metric::{Cancelled, Progress};
use rayon::prelude::*;

use crate::{ClassScore, Label, Measure, Score, Split};

/// Why a measure could not be scored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// No instance has both a class and a place among the queries.
    #[error("there is no query: no test instance has a class")]
    NoQuery,
    /// No query has a reference in its class.
    #[error("no query has a reference in its own class")]
    NoReference,
    /// The measure covers another number of instances than the labels do.
    #[error("there are {labels} labels, but the measure covers {measured} instances")]
    Length {
        /// The number of labels.
        labels: usize,
        /// The number of instances that the measure covers.
        measured: usize,
    },
    /// The measure gave NaN for these two instances.
    #[error("the distance between instances {0} and {1} is not a number")]
    NotANumber(usize, usize),
    /// [`Measure::candidates`] gave fewer than k references for this query.
    #[error("the measure gave too few candidates for instance {0}")]
    TooFewCandidates(usize),
    /// The progress listener asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Which instances are queries, which are references, and the class of each.
///
/// For a query, k is the number of references in its class, and its score is the share of its k
/// nearest references that are in that class. References tied at the k-th place (within
/// [`Measure::tie_tolerance`]) share the places left equally, so the order of the instances decides
/// nothing. A class scores the mean of its queries, and a collection the mean of its classes.
///
/// ```
/// use milp_eval::Protocol;
///
/// let position = [0.0_f64, 1.0, 2.0, 9.0];
/// let protocol = Protocol::leave_one_out(["low", "low", "high", "high"])?;
/// let score = protocol.score(&|a: usize, b: usize| (position[a] - position[b]).abs())?;
/// // The second instance has a neighbour of each class at 1, so it scores a half.
/// assert_eq!(score.classes["low"].accuracy, 75.0);
/// assert_eq!(score.mean, 62.5);
/// # Ok::<(), milp_eval::ScoreError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Protocol {
    /// Sorted.
    classes: Vec<String>,
    /// Each instance's place in `classes`.
    class_of: Vec<Option<usize>>,
    /// Never empty.
    queries: Vec<Query>,
    references: Vec<usize>,
    skipped: usize,
}

#[derive(Clone, Debug)]
struct Query {
    instance: usize,
    class: usize,
    /// At least 1.
    k: usize,
}

/// The share of a query's k places that each class takes.
type Shares = BTreeMap<Option<usize>, f64>;

impl Protocol {
    /// The protocol of these labels. Instances are numbered as the labels are.
    ///
    /// # Errors
    ///
    /// If no query has a reference in its class, so that there is nothing to score.
    pub fn new<T>(labels: &[Label<T>]) -> Result<Self, ScoreError> {
        let classes: BTreeSet<&String> = labels.iter().flat_map(|label| &label.class).collect();
        let classes: Vec<String> = classes.into_iter().cloned().collect();
        let class_of: Vec<Option<usize>> = labels
            .iter()
            .map(|label| classes.binary_search(label.class.as_ref()?).ok())
            .collect();

        let is_reference =
            |&i: &usize| class_of[i].is_none() || labels[i].split != Some(Split::Test);
        let references: Vec<usize> = (0..labels.len()).filter(is_reference).collect();
        let mut sizes = vec![0; classes.len()];
        for class in references
            .iter()
            .filter_map(|&reference| class_of[reference])
        {
            sizes[class] += 1;
        }

        let query = |instance: usize| {
            let class = class_of[instance]?;
            let k = sizes[class] - usize::from(is_reference(&instance));
            (labels[instance].split != Some(Split::Reference)).then_some(Query {
                instance,
                class,
                k,
            })
        };
        let (queries, skipped): (Vec<_>, Vec<_>) = (0..labels.len())
            .filter_map(query)
            .partition(|query| query.k > 0);
        match (queries.len(), skipped.len()) {
            (0, 0) => Err(ScoreError::NoQuery),
            (0, _) => Err(ScoreError::NoReference),
            (_, skipped) => Ok(Self {
                classes,
                class_of,
                queries,
                references,
                skipped,
            }),
        }
    }

    /// The protocol in which every instance, given by its class, is a query against all the others.
    ///
    /// # Errors
    ///
    /// If no class has two instances.
    pub fn leave_one_out(
        classes: impl IntoIterator<Item = impl ToString>,
    ) -> Result<Self, ScoreError> {
        let label = |class| Label {
            instance: (),
            class: Some(ToString::to_string(&class)),
            split: None,
        };
        Self::new(&classes.into_iter().map(label).collect::<Vec<_>>())
    }

    /// The number of queries that are scored.
    pub fn queries(&self) -> usize {
        self.queries.len()
    }

    /// The number of references.
    pub fn references(&self) -> usize {
        self.references.len()
    }

    /// The number of queries that are skipped, because their class has no reference.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Scores `measure`, with the queries in parallel. Only the time depends on the threads.
    ///
    /// # Errors
    ///
    /// If the measure covers other instances than the labels, or gives NaN.
    pub fn score(&self, measure: &(impl Measure + ?Sized)) -> Result<Score, ScoreError> {
        self.score_with_progress(measure, &())
    }

    /// As [`score`](Self::score), telling `progress` of each query.
    ///
    /// # Errors
    ///
    /// As for [`score`](Self::score), or if `progress` cancels it.
    pub fn score_with_progress(
        &self,
        measure: &(impl Measure + ?Sized),
        progress: &dyn Progress,
    ) -> Result<Score, ScoreError> {
        let labels = self.class_of.len();
        if let Some(measured) = measure.instances().filter(|&measured| measured != labels) {
            return Err(ScoreError::Length { labels, measured });
        }
        progress.begin("scoring", self.queries.len() as u64);
        let start = Instant::now();
        let answer = |query| progress.step(1).map(|()| self.shares(query, measure));
        let answers: Vec<_> = self
            .queries
            .par_iter()
            .map(answer)
            .collect::<Result<_, _>>()?;
        let time_per_query = start.elapsed().div_f64(self.queries.len() as f64);

        let mut totals = BTreeMap::<usize, (usize, Shares)>::new();
        for (query, shares) in self.queries.iter().zip(answers) {
            let (queries, total) = totals.entry(query.class).or_default();
            *queries += 1;
            for (class, share) in shares? {
                *total.entry(class).or_default() += share;
            }
        }
        let class_score = |(class, (queries, total)): (usize, (usize, Shares))| {
            (
                self.classes[class].clone(),
                self.class_score(class, queries, total),
            )
        };
        let classes: BTreeMap<_, _> = totals.into_iter().map(class_score).collect();
        let mean = classes.values().map(|class| class.accuracy).sum::<f64>() / classes.len() as f64;
        Ok(Score {
            mean,
            classes,
            time_per_query,
        })
    }

    fn shares(
        &self,
        query: &Query,
        measure: &(impl Measure + ?Sized),
    ) -> Result<Shares, ScoreError> {
        let mut references = self.references.clone();
        references.retain(|&other| other != query.instance);
        let mut neighbors = Vec::new();
        for (reference, distance) in measure.candidates(query.instance, &references, query.k) {
            if distance.is_nan() {
                return Err(ScoreError::NotANumber(query.instance, reference));
            }
            neighbors.extend(self.class_of.get(reference).map(|&class| (distance, class)));
        }
        if neighbors.len() < query.k {
            return Err(ScoreError::TooFewCandidates(query.instance));
        }
        let (_, &mut (kth, _), _) =
            neighbors.select_nth_unstable_by(query.k - 1, |a, b| a.0.total_cmp(&b.0));
        let tolerance = measure.tie_tolerance(kth);
        neighbors.retain(|&(distance, _)| distance <= kth + tolerance);

        // Counting first keeps the sums independent of the neighbours' order.
        let mut counts = BTreeMap::<_, [f64; 2]>::new();
        for (distance, class) in neighbors {
            counts.entry(class).or_default()[usize::from(distance >= kth - tolerance)] += 1.0;
        }
        let [closer, tied] = [0, 1].map(|i| counts.values().map(|count| count[i]).sum::<f64>());
        let k = query.k as f64;
        let share =
            |[own_closer, own_tied]: [f64; 2]| (own_closer + own_tied * (k - closer) / tied) / k;
        Ok(counts
            .into_iter()
            .map(|(class, count)| (class, share(count)))
            .collect())
    }

    fn class_score(&self, class: usize, queries: usize, mut total: Shares) -> ClassScore {
        let percent = |share: f64| 100.0 * share / queries as f64;
        let accuracy = total.remove(&Some(class)).map_or(0.0, percent);
        let name = |other: Option<usize>| other.map(|other| self.classes[other].clone());
        let mut confused_with: Vec<_> = total
            .into_iter()
            .map(|(other, share)| (name(other), percent(share)))
            .collect();
        confused_with.sort_by(|a, b| b.1.total_cmp(&a.1));
        ClassScore {
            accuracy,
            queries,
            confused_with,
        }
    }
}
