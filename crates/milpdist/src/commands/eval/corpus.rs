//! The instances to score on, with their labels.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args};
use milp_eval::{Instance, Label, Protocol, SAMPLED, ScoreError, Suite, read_labels, sample};
use milp_metric::Inputs;
use rayon::prelude::*;

use super::measures::{Needs, Taken};
use crate::session::Session;

#[derive(Args)]
#[command(group(ArgGroup::new("files").args(["folder", "labels"]).multiple(true)))]
pub struct CorpusOptions {
    /// A folder whose subfolders are the classes, or that --labels describes [default: generated
    /// instances of 22 formulations]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A CSV with the columns `file` (relative to DIR), `class` and, optionally, `split` (test or
    /// reference). With no split, each file is a query against all the others
    #[arg(long, value_name = "CSV")]
    labels: Option<PathBuf>,
    /// The column of the labels that holds the class
    #[arg(
        long,
        value_name = "COLUMN",
        default_value = "class",
        requires = "labels"
    )]
    pub class: String,
    /// Draw 10 test and 40 reference instances from each class, as the paper does
    #[arg(long)]
    sample: bool,
    /// The seed of the sample and of the generated instances
    #[arg(long, value_name = "N", default_value_t = Suite::default().seed)]
    seed: u64,
    /// Ignore the labels' split, and query each file against all the others
    #[arg(long, conflicts_with = "sample")]
    leave_one_out: bool,
}

/// The instances that could be read, in the protocol's order.
pub struct Corpus {
    pub protocol: Protocol,
    /// Empty if no measure needs the models.
    pub taken: Vec<Taken>,
    pub folder: PathBuf,
    /// Empty for generated instances.
    pub files: Vec<PathBuf>,
}

impl CorpusOptions {
    pub fn load(&self, needs: Needs, session: &Session) -> Result<Corpus> {
        let beside_labels = self.labels.as_deref().and_then(Path::parent);
        let Some(folder) = self.folder.as_deref().or(beside_labels) else {
            return self.generate(needs, session);
        };
        let folder = plain(folder);
        ensure!(
            !folder.is_file(),
            "{}: this is a file; give the folder of the models, and any CSV after --labels",
            folder.display()
        );
        ensure!(
            folder.is_dir(),
            "{}: there is no such folder",
            folder.display()
        );

        let mut labels = self.split(self.list(&folder, session)?);
        // Labels that leave nothing to score are refused before any model is read.
        self.protocol(&labels)?;
        let taken = if needs == Needs::default() {
            Vec::new()
        } else {
            read(&mut labels, needs, session)?
        };
        let protocol = self.protocol(&labels)?;
        let files = labels.into_iter().map(|label| label.instance).collect();
        Ok(Corpus {
            protocol,
            taken,
            folder,
            files,
        })
    }

    fn generate(&self, needs: Needs, session: &Session) -> Result<Corpus> {
        let per_class = if self.sample {
            SAMPLED
        } else {
            Suite::default().per_class
        };
        session.note(format_args!(
            "note: with no DIR, this scores {per_class} generated instances of each formulation"
        ));
        let suite = Suite {
            per_class,
            seed: self.seed,
            ..Suite::default()
        };
        let labels = self.split(suite.instances().into_iter().map(Instance::label).collect());
        let taken = labels
            .par_iter()
            .map(|label| needs.take(&label.instance.model()));
        Ok(Corpus {
            protocol: self.protocol(&labels)?,
            taken: taken.collect::<Result<_, _>>()?,
            folder: PathBuf::new(),
            files: Vec::new(),
        })
    }

    fn list(&self, folder: &Path, session: &Session) -> Result<Vec<Label>> {
        let found = Inputs::new([folder]);
        let Some(path) = &self.labels else {
            found.errors().for_each(|error| session.error(error));
            return Ok(found
                .files()
                .map(|file| Label::by_subfolder(folder, file.into()))
                .collect());
        };
        let labels = read_labels(path, folder, &self.class)?;
        let listed: HashSet<_> = labels
            .iter()
            .flat_map(|label| label.instance.canonicalize())
            .collect();
        let is_unlisted = |file: &&Path| {
            file.canonicalize()
                .is_ok_and(|file| !listed.contains(&file))
        };
        let mut unlisted = found.files().filter(is_unlisted);
        if let Some(first) = unlisted.next() {
            session.note(format_args!(
                "note: model files left out because the labels do not list them: {}, such as {}",
                1 + unlisted.count(),
                first.display()
            ));
        }
        Ok(labels)
    }

    fn split<T: Ord>(&self, mut labels: Vec<Label<T>>) -> Vec<Label<T>> {
        if self.leave_one_out {
            labels.iter_mut().for_each(|label| label.split = None);
        }
        if self.sample {
            sample(labels, self.seed)
        } else {
            labels
        }
    }

    fn protocol<T>(&self, labels: &[Label<T>]) -> Result<Protocol> {
        Protocol::new(labels).map_err(|error| {
            let advice = if labels.iter().all(|label| label.class.is_none()) {
                return anyhow!(
                    "no file has a class; put each class in a subfolder, or name its column with --labels and --class"
                );
            } else if self.sample || labels.iter().all(|label| label.split.is_none()) {
                "a class needs at least two instances"
            } else if error == ScoreError::NoQuery {
                "mark some as \"test\", or add --leave-one-out"
            } else {
                "mark some as \"reference\", or add --leave-one-out"
            };
            anyhow!("{error}; {advice}")
        })
    }
}

/// Takes what is needed from each labelled file. One that cannot be read is reported, and loses its label.
fn read(labels: &mut Vec<Label>, needs: Needs, session: &Session) -> Result<Vec<Taken>> {
    labels.retain(|Label { instance, .. }| {
        let is_folder = instance.is_dir();
        if is_folder {
            session.error(format_args!(
                "{}: this is a folder; label each of its files",
                instance.display()
            ));
        }
        !is_folder
    });
    // With folders gone, each path has one outcome.
    let inputs = Inputs::new(labels.iter().map(|label| plain(&label.instance)));
    let outcomes = inputs.read(|model| needs.take(model), &session.progress("reading"));
    let mut was_read = outcomes.iter().map(Result::is_ok);
    labels.retain(|_| was_read.next() == Some(true));
    Ok(session.keep(outcomes)?.1)
}

/// `path`, spelled so that the loader takes it neither for a list nor for standard input.
fn plain(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes() {
        [] | [b'-'] | [b'@', ..] => Path::new(".").join(path),
        _ => path.to_owned(),
    }
}
