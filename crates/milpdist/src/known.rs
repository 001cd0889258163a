//! The instances whose classes a classifier knows: the user's, or the textbook's.

use std::any::Any;
use std::collections::HashMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex};

use milp_eval::{Label, catalogue};
use milp_metric::normal::Formulation;
use milp_metric::{Classifier, Entry, Example, Form, LoadError, Metric, Origin};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::labels::subfolders;
use crate::load::{Detail, Instances, load};
use crate::{Labels, Listener, Note, Source};

/// A model near the textbook is assumed three times as likely to be of a textbook class as not.
/// Calibration cannot measure these odds, so they are fixed.
const TEXTBOOK_ODDS: NonZero<u8> = NonZero::new(3).unwrap();

/// The textbook under the metric that was last used. It takes a hundred times as long to make as
/// to classify a small model, and a program may call for one model at a time. Nothing ever waits
/// for the lock, which a forked process might find taken for good.
static LAST_TEXTBOOK: Mutex<Option<(Metric, Arc<dyn Any + Send + Sync>)>> = Mutex::new(None);

/// A calibrated classifier, and the entry of each of its examples.
pub(crate) struct Known<F> {
    pub entries: Vec<Entry>,
    pub classifier: Classifier<F>,
}

impl<F: Form> Known<F> {
    pub fn textbook(metric: &Metric, listener: &dyn Listener) -> Result<Arc<Self>> {
        let last = LAST_TEXTBOOK.try_lock().ok().and_then(|last| last.clone());
        if let Some(Ok(known)) = last.filter(|it| it.0 == *metric).map(|it| it.1.downcast()) {
            return Ok(known);
        }
        let known = Arc::new(Self::make_textbook(metric, listener)?);
        if let Ok(mut last) = LAST_TEXTBOOK.try_lock() {
            *last = Some((*metric, known.clone()));
        }
        Ok(known)
    }

    fn make_textbook(metric: &Metric, listener: &dyn Listener) -> Result<Self> {
        let models = catalogue().enumerate().par_bridge();
        let described = models.map(|(place, (class, variant, model))| {
            let name = format!("{}: {variant}", class.name());
            let entry = Entry::new(name.trim_end_matches([':', ' ']), model.size());
            let form = F::of(&model).map_err(|cause| LoadError::Form { name, cause })?;
            Ok((place, entry, form, class.name()))
        });
        let mut described: Vec<_> = described.collect::<Result<_>>()?;
        described.sort_unstable_by_key(|it| it.0);

        // All sizes of one formulation share a batch, so that calibration never matches them with
        // each other: a real model is seldom exactly that formulation.
        let mut batches = HashMap::new();
        let examples = described.iter().map(|(place, entry, form, class)| Example {
            form,
            class,
            batch: Some(*batches.entry(&entry.name).or_insert(*place)),
        });
        let classifier = Classifier::new(metric, &Vec::from_iter(examples), listener)?;
        Ok(Self {
            classifier: classifier.expecting(TEXTBOOK_ODDS),
            entries: described.into_iter().map(|it| it.1).collect(),
        })
    }

    /// The instances of `sources` that have a class.
    pub fn load(
        sources: &[Source<'_>],
        labels: Option<&Labels>,
        metric: &Metric,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let Instances {
            entries,
            values: forms,
        } = load::<F>(sources, Detail::Name, listener)?;
        let classes = match labels {
            Some(labels) => labels.classes(sources, &entries, listener)?,
            None => unlabelled_classes(&entries, listener),
        };
        let all = entries.into_iter().zip(&forms).zip(&classes);
        let with_class = all.filter_map(|((entry, form), class)| {
            Some((
                entry,
                Example {
                    form,
                    class: class.as_deref()?,
                    batch: None,
                },
            ))
        });
        let (entries, examples): (Vec<_>, Vec<_>) = with_class.unzip();
        if entries.is_empty() {
            return Err(Error::NoClasses);
        }
        Ok(Self {
            entries,
            classifier: Classifier::new(metric, &examples, listener)?,
        })
    }
}

/// The entries' tags, or else their subfolders.
fn unlabelled_classes(entries: &[Entry], listener: &dyn Listener) -> Vec<Option<String>> {
    // With one subfolder, `subfolders` takes it for the root and finds no class. So the folder that
    // was given is tried too.
    let below_given = |entry: &Entry| match entry.origin() {
        Origin::Folder(folder) | Origin::Archive(folder) => {
            Label::by_subfolder(folder, entry.name.clone().into()).class
        }
        _ => None,
    };
    let choices = [
        entries.iter().map(|entry| entry.tag.clone()).collect(),
        subfolders(entries),
        entries.iter().map(below_given).collect(),
    ];
    let classes = choices
        .into_iter()
        .find(|classes: &Vec<_>| classes.iter().any(Option::is_some))
        .unwrap_or_default();
    if let Some(first) = classes.iter().position(Option::is_none) {
        let count = classes.iter().filter(|class| class.is_none()).count();
        listener.note(&Note::Classless {
            count,
            example: entries[first].name.clone(),
        });
    }
    classes
}
