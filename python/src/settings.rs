//! Python arguments as the library's settings.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::PathBuf;

use milpdist::{
    ClusterSettings, Labels, LabelsFile, Metric, MetricChoice, MetricKind, Radius, Weights,
};
use pyo3::prelude::*;

use crate::error::{SettingError, text, wrong_setting};

/// `(metric, alpha, beta, gamma, zeta, greedy)`
pub fn choice(arguments: &Bound<'_, PyAny>) -> PyResult<MetricChoice> {
    let (name, alpha, beta, gamma, zeta, greedy): (Bound<'_, PyAny>, _, _, _, _, bool) =
        arguments.extract()?;
    let weights = Weights::new(alpha, beta, gamma, zeta)
        .map_err(|error| SettingError::new_err(text(error)))?;
    let metric = if greedy {
        Metric::greedy
    } else {
        Metric::exact
    };
    Ok(MetricChoice {
        kind: kind(&name)?,
        metric: metric(weights),
    })
}

pub fn kind(name: &Bound<'_, PyAny>) -> PyResult<MetricKind> {
    (name.extract::<&str>()?.parse()).map_err(|error| SettingError::new_err(text(error)))
}

/// `(k, max_k, within, seed)`
pub fn clusters(arguments: &Bound<'_, PyAny>, metric: MetricChoice) -> PyResult<ClusterSettings> {
    let [k, max_k, within, number]: [Bound<'_, PyAny>; 4] = arguments.extract()?;
    let within = match (within.extract(), within.extract()) {
        (Ok("auto"), _) => Some(Radius::Auto),
        (_, Ok(radius)) => Option::map(radius, Radius::Given),
        _ => return Err(wrong_setting("within", r#"must be a number or "auto""#)),
    };
    Ok(ClusterSettings {
        metric,
        k: optional_count("k", &k)?,
        max_k: count("max_k", &max_k)?,
        within,
        seed: seed(&number)?,
    })
}

pub fn count(name: &str, value: &Bound<'_, PyAny>) -> PyResult<NonZero<usize>> {
    (value.extract()).map_err(|_| {
        wrong_setting(
            name,
            format_args!("must be an integer from 1 up, not {value:?}"),
        )
    })
}

pub fn optional_count(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Option<NonZero<usize>>> {
    (!value.is_none()).then(|| count(name, value)).transpose()
}

pub fn seed(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    (value.extract()).map_err(|_| {
        wrong_setting(
            "seed",
            format_args!("must be an integer from 0 up, not {value:?}"),
        )
    })
}

/// Classes by name, or a CSV and its column.
#[derive(FromPyObject)]
pub enum GivenLabels {
    Named(HashMap<String, Option<String>>),
    File(PathBuf, String),
}

impl From<GivenLabels> for Labels {
    fn from(given: GivenLabels) -> Self {
        match given {
            GivenLabels::Named(classes) => Self::Named(classes),
            GivenLabels::File(path, column) => Self::File(LabelsFile { path, column }),
        }
    }
}
