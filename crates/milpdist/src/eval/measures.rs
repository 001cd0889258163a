//! The measures to score, and what they need of each model.

use std::collections::BTreeSet;
use std::path::PathBuf;

use milp_eval::{Features, ablations};
use milp_metric::io::Model;
use milp_metric::{AnyForm, Metric, MetricKind, normal};

use super::settings::EvalSettings;
use crate::MetricChoice;
use crate::error::{Error, Result};

pub(super) enum Measure {
    Distance(MetricKind, Metric),
    Features,
    Embedding(PathBuf),
}

impl Measure {
    /// Each measure that `settings` ask for, under its name.
    pub fn chosen(settings: &EvalSettings) -> Result<Vec<(String, Self)>> {
        let MetricChoice { kind, metric } = settings.metric;
        let mut measures = Vec::new();
        let mut add = |name: &str, measure| measures.push((name.to_owned(), measure));
        if settings.all {
            for (name, ablation) in ["no α", "no β", "no γ", "no ζ"]
                .into_iter()
                .zip(ablations(metric))
            {
                add(name, Self::Distance(kind, ablation));
            }
            add("exact", Self::Distance(kind, Metric::exact(metric.weights)));
            add(
                "greedy",
                Self::Distance(kind, Metric::greedy(metric.weights)),
            );
            for &other in MetricKind::ALL.iter().filter(|&&other| other != kind) {
                add(other.name(), Self::Distance(other, metric));
            }
        } else if !settings.features && settings.embeddings.is_empty() {
            add(kind.name(), Self::Distance(kind, metric));
        } else if settings.metric != MetricChoice::default() {
            let name = if settings.features {
                "features"
            } else {
                "embedding"
            };
            return Err(Error::Setting {
                name,
                problem: "takes the place of the distance; add --all to score it too".to_owned(),
            });
        }
        if settings.all || settings.features {
            add("features", Self::Features);
        }
        for path in &settings.embeddings {
            let namesakes = settings
                .embeddings
                .iter()
                .filter(|other| other.file_stem() == path.file_stem());
            let stem = path.file_stem().filter(|_| namesakes.count() == 1);
            add(
                &stem.unwrap_or(path.as_os_str()).to_string_lossy(),
                Self::Embedding(path.clone()),
            );
        }
        Ok(measures)
    }
}

/// What to take from each model, so that one reading serves every measure.
#[derive(Default, PartialEq)]
pub(super) struct Needs {
    forms: BTreeSet<MetricKind>,
    features: bool,
}

/// What the measures need of one model.
pub(super) struct Description {
    pub forms: Vec<AnyForm>,
    pub features: Option<Features>,
}

impl Needs {
    pub fn of(measures: &[(String, Measure)]) -> Self {
        let mut needs = Self::default();
        for (_, measure) in measures {
            match measure {
                Measure::Distance(kind, _) => _ = needs.forms.insert(*kind),
                Measure::Features => needs.features = true,
                Measure::Embedding(_) => {}
            }
        }
        needs
    }

    pub fn describe(&self, model: &Model) -> Result<Description, normal::Error> {
        Ok(Description {
            forms: self
                .forms
                .iter()
                .map(|kind| kind.form(model))
                .collect::<Result<_, _>>()?,
            features: self.features.then(|| Features::of(model)),
        })
    }
}
