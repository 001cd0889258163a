//! The feature baseline's vectors.

use milp_eval::Features;
use milp_metric::normal::Formulation;
use milp_metric::{Entry, Inputs, LoadError, Loaded, Progress};
use serde::Serialize;

use crate::error::Result;
use crate::load::{Instances, read_sources};
use crate::{Listener, Source};

/// How to take [`features`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeaturesSettings {
    /// Whether to map each feature onto [0, 1] over these instances, as the baseline does before it
    /// is scored. A vector then depends on the rest of the set.
    pub scaled: bool,
}

/// A vector of features for each instance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FeatureTable {
    /// The instances' names.
    pub files: Vec<String>,
    /// The features' names.
    pub columns: Vec<String>,
    /// Each instance's features, one instance after another.
    pub values: Vec<f64>,
}

/// The MIPLIB-style [features](Features) of each instance. They need models, so an index or a form
/// is an input that cannot be read.
pub fn features(
    sources: &[Source<'_>],
    settings: &FeaturesSettings,
    listener: &dyn Listener,
) -> Result<FeatureTable> {
    let progress: &dyn Progress = listener;
    let of_files = |inputs: Inputs| {
        let outcomes = inputs.read(|model| Ok(Features::of(model)), progress);
        progress.check()?;
        Ok(outcomes)
    };
    let outcomes = read_sources(sources, progress, of_files, |source| {
        Ok(vec![from_memory(source)])
    })?;
    let instances = Instances::keep(outcomes, listener)?;
    let values = if settings.scaled {
        let embedding = Features::embed(&instances.values);
        embedding.vectors().concat()
    } else {
        instances
            .values
            .iter()
            .flat_map(Features::values)
            .copied()
            .collect()
    };
    Ok(FeatureTable {
        files: instances.names(),
        columns: Features::names(),
        values,
    })
}

fn from_memory(source: &Source<'_>) -> Result<Loaded<Features>, LoadError> {
    let Source::Model(name, model) = source else {
        return Err(LoadError::ModelsNeeded {
            path: source.name().into(),
        });
    };
    Ok(Loaded {
        entry: Entry::new(name, model.size()),
        value: Features::of(model),
        warnings: Vec::new(),
    })
}
