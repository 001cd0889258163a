//! The instances to score on, with their labels.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use milp_eval::{
    Distances, Features, Instance, Label, Protocol, SAMPLED, Score, ScoreError, Suite,
    read_embedding, read_labels, sample,
};
use milp_metric::io::is_model_path;
use milp_metric::{Inputs, Listed, LoadError, Progress, with_form};
use rayon::prelude::*;

use super::measures::{Description, Measure, Needs};
use super::settings::EvalSettings;
use crate::error::{Error, Result};
use crate::load::Instances;
use crate::{Listener, Note};

/// The instances that could be read, in the protocol's order.
pub(super) struct Corpus {
    pub protocol: Protocol,
    /// Empty if no measure needs the models.
    descriptions: Vec<Description>,
    folder: PathBuf,
    /// Empty for generated instances.
    files: Vec<PathBuf>,
}

impl Corpus {
    pub fn load(settings: &EvalSettings, needs: &Needs, listener: &dyn Listener) -> Result<Self> {
        let beside_labels = settings
            .labels
            .as_ref()
            .and_then(|labels| labels.path.parent());
        let Some(folder) = settings.folder.as_deref().or(beside_labels) else {
            return Self::generate(settings, needs, listener);
        };
        let folder = plain(folder);
        if !Inputs::holds_files(&folder) {
            let problem = if folder.exists() {
                "this is a file; give the folder of the models, and any CSV after --labels"
            } else {
                "there is no such folder"
            };
            return Err(Error::Path {
                path: folder,
                problem: problem.to_owned(),
            });
        }

        let mut labels = split(list(settings, &folder, listener)?, settings);
        // Labels that leave nothing to score are refused before any model is read.
        protocol(&labels, settings)?;
        let descriptions = if *needs == Needs::default() {
            Vec::new()
        } else {
            read(&mut labels, needs, listener)?
        };
        Ok(Self {
            protocol: protocol(&labels, settings)?,
            descriptions,
            folder,
            files: labels.into_iter().map(|label| label.instance).collect(),
        })
    }

    fn generate(settings: &EvalSettings, needs: &Needs, listener: &dyn Listener) -> Result<Self> {
        if !settings.embeddings.is_empty() {
            return Err(Error::Setting {
                name: "embedding",
                problem: "needs the folder or the labels of the files that it names".to_owned(),
            });
        }
        let per_class = if settings.sample {
            SAMPLED
        } else {
            Suite::default().per_class
        };
        listener.note(&Note::Generated(per_class));
        let suite = Suite {
            per_class,
            seed: settings.seed,
            ..Suite::default()
        };
        let labels = split(
            suite.instances().into_iter().map(Instance::label).collect(),
            settings,
        );
        let describe = |Label { instance, .. }: &Label<Instance>| {
            needs
                .describe(&instance.model())
                .map_err(|cause| LoadError::Form {
                    name: instance.name(),
                    cause,
                })
        };
        Ok(Self {
            protocol: protocol(&labels, settings)?,
            descriptions: labels.par_iter().map(describe).collect::<Result<_, _>>()?,
            folder: PathBuf::new(),
            files: Vec::new(),
        })
    }

    pub fn score(
        &self,
        measure: &Measure,
        settings: &EvalSettings,
        listener: &dyn Listener,
    ) -> Result<Score> {
        let score = |measure: &dyn milp_eval::Measure| {
            Ok(self.protocol.score_with_progress(measure, listener)?)
        };
        let descriptions = self.descriptions.iter();
        match measure {
            Measure::Distance(kind, metric) => with_form!(kind, F => {
                let forms = descriptions.flat_map(|description| &description.forms);
                score(&Distances::new(forms.flat_map(F::from_any), *metric))
            }),
            Measure::Features => score(&Features::embed(
                descriptions.flat_map(|description| &description.features),
            )),
            Measure::Embedding(path) => {
                let class_column = settings
                    .labels
                    .as_ref()
                    .map_or("class", |labels| &labels.column);
                let embedding = read_embedding(path, &self.folder, class_column, &self.files)?;
                if let Some(columns) = embedding.columns() {
                    listener.note(&Note::Coordinates {
                        file: path.clone(),
                        columns: columns.clone(),
                    });
                }
                score(&embedding)
            }
        }
    }
}

fn list(settings: &EvalSettings, folder: &Path, listener: &dyn Listener) -> Result<Vec<Label>> {
    let found = Inputs::new([folder]);
    let Some(file) = &settings.labels else {
        let labels = found
            .files()
            .map(|file| Label::by_subfolder(folder, file.into()))
            .collect();
        (found.into_errors()).try_for_each(|error| listener.unreadable(error))?;
        return Ok(labels);
    };
    let labels = read_labels(&file.path, folder, &file.column)?;
    let resolved = |file: &Path| file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let listed: HashSet<_> = labels
        .iter()
        .map(|label| resolved(&label.instance))
        .collect();
    let mut unlisted = found
        .files()
        .filter(|file| !listed.contains(&resolved(file)));
    if let Some(first) = unlisted.next() {
        listener.note(&Note::Unlisted {
            count: 1 + unlisted.count(),
            example: first.to_owned(),
        });
    }
    Ok(labels)
}

fn split<T: Ord>(mut labels: Vec<Label<T>>, settings: &EvalSettings) -> Vec<Label<T>> {
    if settings.leave_one_out {
        labels.iter_mut().for_each(|label| label.split = None);
    }
    if settings.sample {
        sample(labels, settings.seed)
    } else {
        labels
    }
}

fn protocol<T>(labels: &[Label<T>], settings: &EvalSettings) -> Result<Protocol> {
    Protocol::new(labels).map_err(|error| {
        Error::NothingToScore(if labels.iter().all(|label| label.class.is_none()) {
            "no file has a class; put each class in a subfolder, or name its column with --labels and --class".to_owned()
        } else if settings.sample || labels.iter().all(|label| label.split.is_none()) {
            format!("{error}; a class needs at least two instances")
        } else if error == ScoreError::NoQuery {
            format!("{error}; mark some as \"test\", or add --leave-one-out")
        } else {
            format!("{error}; mark some as \"reference\", or add --leave-one-out")
        })
    })
}

/// Takes what is needed from each labelled file. One that cannot be read is reported, and loses its
/// label.
fn read(
    labels: &mut Vec<Label>,
    needs: &Needs,
    listener: &dyn Listener,
) -> Result<Vec<Description>> {
    let is_a_set =
        |path: &Path| path.is_dir() || (Inputs::holds_files(path) && !is_model_path(path));
    for folder in labels.extract_if(.., |label| is_a_set(&label.instance)) {
        let cause =
            std::io::Error::other("this is a folder or an archive; label each of its files");
        listener.unreadable(LoadError::Io {
            path: folder.instance,
            cause,
        })?;
    }
    let inputs = Inputs::new(labels.iter().map(|label| plain(&label.instance)));
    let outcomes = inputs.read(|model| needs.describe(model), listener);
    (listener as &dyn Progress).check()?;
    if outcomes.len() != labels.len() {
        let problem = "a label names several models; label each file".to_owned();
        return Err(Error::NothingToScore(problem));
    }
    let mut was_read = outcomes.iter().map(Result::is_ok);
    labels.retain(|_| was_read.next() == Some(true));
    Ok(Instances::keep(outcomes, listener)?.values)
}

/// `path`, spelled so that the loader takes it neither for a list nor for standard input.
fn plain(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes() {
        [] | [b'-'] | [b'@', ..] => Path::new(".").join(path),
        _ => path.to_owned(),
    }
}
