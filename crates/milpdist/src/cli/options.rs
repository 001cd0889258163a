//! The options that several commands share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use milp_metric::{Metric, MetricKind, Weights};

use crate::{ClusterSettings, LabelsFile, MetricChoice, Radius};

/// What a PATH may be.
pub const PATHS: &str = "Model files, folders, archives, indexes, @LISTs, or - for standard input";

/// The options that choose a distance.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Distance")]
pub struct MetricOptions {
    /// Which metric
    #[arg(id = "metric", long, value_name = "METRIC", value_parser = metric_kind(), default_value_t = MetricKind::Paper)]
    kind: MetricKind,
    /// The price of a different weight class
    #[arg(long, default_value = "1", value_name = "X", allow_negative_numbers = true, value_parser = weight)]
    alpha: f64,
    /// The price of a different variable class
    #[arg(long, default_value = "1", value_name = "X", allow_negative_numbers = true, value_parser = weight)]
    beta: f64,
    /// The price of a different right-hand side class
    #[arg(long, default_value = "1", value_name = "X", allow_negative_numbers = true, value_parser = weight)]
    gamma: f64,
    /// The factor on the objective's part
    #[arg(long, default_value = "1", value_name = "X", allow_negative_numbers = true, value_parser = weight)]
    zeta: f64,
    /// Use the paper's greedy approximation, which is not a metric
    #[arg(long)]
    greedy: bool,
}

impl MetricOptions {
    pub fn choice(&self) -> MetricChoice {
        let weights = Weights::new(self.alpha, self.beta, self.gamma, self.zeta)
            .expect("each weight was checked when it was parsed");
        let metric = if self.greedy {
            Metric::greedy(weights)
        } else {
            Metric::exact(weights)
        };
        MetricChoice {
            kind: self.kind,
            metric,
        }
    }
}

pub fn metric_kind() -> impl TypedValueParser<Value = MetricKind> {
    let value = |kind: &MetricKind| PossibleValue::new(kind.name()).help(kind.summary());
    PossibleValuesParser::new(MetricKind::ALL.iter().map(value))
        .try_map(|name| name.parse::<MetricKind>())
}

fn weight(text: &str) -> Result<f64, &'static str> {
    let is_valid = |&weight: &f64| Weights::new(weight, 1.0, 1.0, 1.0).is_ok();
    text.parse()
        .ok()
        .filter(is_valid)
        .ok_or("a weight must be a number from 0 to 1e100")
}

pub fn radius(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&radius| radius >= 0.0)
        .ok_or("a distance must be a number from 0 up")
}

fn linkage_radius(text: &str) -> Result<Radius, &'static str> {
    match text {
        "auto" => Ok(Radius::Auto),
        _ => (radius(text).map(Radius::Given)).or(Err("give a number from 0 up, or `auto`")),
    }
}

/// The options that name a file of labels. Each command says in its help what they are for.
#[derive(Args)]
pub struct LabelOptions {
    /// A CSV with the columns `file` and `class`
    #[arg(long, value_name = "CSV")]
    pub labels: Option<PathBuf>,
    /// The column of the labels that holds the class
    #[arg(
        long,
        value_name = "COLUMN",
        default_value = "class",
        requires = "labels"
    )]
    class: String,
}

impl LabelOptions {
    pub fn file<T: From<LabelsFile>>(&self) -> Option<T> {
        Some(T::from(LabelsFile {
            path: self.labels.clone()?,
            column: self.class.clone(),
        }))
    }
}

/// The options that choose a clustering.
#[derive(Args)]
pub struct ClusterOptions {
    /// How many clusters [default: the number with the best silhouette]
    #[arg(short, value_name = "N")]
    k: Option<NonZero<usize>>,
    /// Without -k, the most clusters to try
    #[arg(long, value_name = "N", default_value_t = ClusterSettings::default().max_k, conflicts_with = "k")]
    max_k: NonZero<usize>,
    /// In place of -k, merge clusters while their mean distance is below R; `auto` is the metric's
    /// default
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = linkage_radius, conflicts_with_all = ["k", "max_k"])]
    within: Option<Radius>,
    /// The seed of the sample and of the random starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl ClusterOptions {
    pub fn settings(&self, metric: &MetricOptions) -> ClusterSettings {
        ClusterSettings {
            metric: metric.choice(),
            k: self.k,
            max_k: self.max_k,
            within: self.within,
            seed: self.seed,
        }
    }
}
