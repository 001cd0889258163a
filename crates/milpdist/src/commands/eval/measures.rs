//! The measures to score, and what they need of each model.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_eval::{Distances, Features, Score, ablations, read_embedding};
use milp_metric::io::Model;
use milp_metric::normal::{self, ExtendedForm, NormalForm};
use milp_metric::{Metric, Progress};

use super::corpus::Corpus;
use crate::options::{Kind, MetricOptions};

#[derive(Args)]
pub struct MeasureOptions {
    /// Print a table like the paper's Table 2: four ablations, exact, greedy, the other metric and the
    /// baselines, with the time a query takes
    #[arg(long)]
    pub all: bool,
    /// Score MIPLIB-style features instead of the distance
    #[arg(long)]
    features: bool,
    /// Score the vectors in this CSV (a `file` column and numbers) instead of the distance, or beside
    /// it with --all; may be repeated
    #[arg(long, value_name = "CSV", requires = "files")]
    embedding: Vec<PathBuf>,
}

pub enum Measure {
    Distance(Kind, Metric),
    Features,
    Embedding(PathBuf),
}

/// Each measure with the heading of its column.
pub type Measures = Vec<(String, Measure)>;

impl MeasureOptions {
    pub fn chosen(&self, options: &MetricOptions) -> Result<Measures> {
        let (kind, metric) = (options.kind, options.metric()?);
        let mut measures = Measures::new();
        let mut add = |name: &str, measure| measures.push((name.to_owned(), measure));
        if self.all {
            for (name, ablation) in ["no α", "no β", "no γ", "no ζ"]
                .into_iter()
                .zip(ablations(metric))
            {
                add(name, Measure::Distance(kind, ablation));
            }
            add(
                "exact",
                Measure::Distance(kind, Metric::exact(metric.weights)),
            );
            add(
                "greedy",
                Measure::Distance(kind, Metric::greedy(metric.weights)),
            );
            let other = if kind == Kind::Paper {
                Kind::Extended
            } else {
                Kind::Paper
            };
            add(name(other), Measure::Distance(other, metric));
        } else if self.features || !self.embedding.is_empty() {
            ensure!(
                (kind, metric) == Default::default(),
                "--features and --embedding take the place of the distance; add --all to score it too"
            );
        } else {
            add(name(kind), Measure::Distance(kind, metric));
        }
        if self.all || self.features {
            add("features", Measure::Features);
        }
        for path in &self.embedding {
            let namesakes = self
                .embedding
                .iter()
                .filter(|other| other.file_stem() == path.file_stem());
            let stem = path.file_stem().filter(|_| namesakes.count() == 1);
            add(
                &stem.unwrap_or(path.as_os_str()).to_string_lossy(),
                Measure::Embedding(path.clone()),
            );
        }
        Ok(measures)
    }
}

fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Paper => "paper",
        Kind::Extended => "extended",
    }
}

/// What to take from each model, so that one reading serves every measure.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    paper: bool,
    extended: bool,
    features: bool,
}

/// What was taken from one model.
pub struct Taken {
    paper: Option<NormalForm>,
    extended: Option<ExtendedForm>,
    features: Option<Features>,
}

impl Needs {
    pub fn of(measures: &Measures) -> Self {
        let mut needs = Self::default();
        for (_, measure) in measures {
            match measure {
                Measure::Distance(Kind::Paper, _) => needs.paper = true,
                Measure::Distance(Kind::Extended, _) => needs.extended = true,
                Measure::Features => needs.features = true,
                Measure::Embedding(_) => {}
            }
        }
        needs
    }

    pub fn take(self, model: &Model) -> Result<Taken, normal::Error> {
        Ok(Taken {
            paper: self.paper.then(|| NormalForm::of(model)).transpose()?,
            extended: self.extended.then(|| ExtendedForm::of(model)),
            features: self.features.then(|| Features::of(model)),
        })
    }
}

/// The score of each measure, under its heading.
pub fn score(
    measures: Measures,
    corpus: &Corpus,
    class_column: &str,
    progress: &dyn Progress,
) -> Result<Vec<(String, Score)>> {
    let Corpus {
        protocol,
        taken,
        folder,
        files,
    } = corpus;
    let paper = taken.iter().flat_map(|taken| &taken.paper);
    let extended = taken.iter().flat_map(|taken| &taken.extended);
    let features = taken.iter().flat_map(|taken| &taken.features);

    let mut scores = Vec::new();
    for (name, measure) in measures {
        let measure: &dyn milp_eval::Measure = match measure {
            Measure::Distance(Kind::Paper, metric) => &Distances::new(paper.clone(), metric),
            Measure::Distance(Kind::Extended, metric) => &Distances::new(extended.clone(), metric),
            Measure::Features => &Features::embed(features.clone()),
            Measure::Embedding(path) => &read_embedding(&path, folder, class_column, files)?,
        };
        scores.push((name, protocol.score_with_progress(measure, progress)?));
    }
    Ok(scores)
}
