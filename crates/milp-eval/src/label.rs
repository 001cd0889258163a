//! What is known of each instance: its class, and its side of the split.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::random::Random;

/// An instance's side of a test/reference split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// It is a query, and never a neighbour.
    Test,
    /// It may be a neighbour, and is not a query.
    Reference,
}

/// An instance with its class. The instance is a file unless the type says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label<T = PathBuf> {
    /// What is labelled.
    pub instance: T,
    /// Its class. An instance with none is a reference only.
    pub class: Option<String>,
    /// Its side of the split. With none it is on both: a query against all the others.
    pub split: Option<Split>,
}

impl Label {
    /// Labels `file` with the subfolder of `folder` that holds it, however deep. A file that is in
    /// no subfolder has no class.
    ///
    /// ```
    /// let file = "corpus/bpp/small/a.mps".into();
    /// let label = milp_eval::Label::by_subfolder("corpus".as_ref(), file);
    /// assert_eq!(label.class.as_deref(), Some("bpp"));
    /// ```
    pub fn by_subfolder(folder: &Path, file: PathBuf) -> Self {
        let subfolders = file.strip_prefix(folder).ok().and_then(Path::parent);
        let class = subfolders.and_then(|path| path.iter().next());
        Self {
            class: class.map(|name| name.to_string_lossy().into_owned()),
            instance: file,
            split: None,
        }
    }
}

/// How many instances of a class the paper's [`sample`] takes.
pub const SAMPLED: usize = 50;
/// How many of those are test instances.
const TESTS: usize = 10;

/// The paper's sample: 10 test and 40 reference instances of each class, drawn by `seed`.
///
/// A class with fewer than 50 is split in the same proportion, with at least one test instance.
/// Instances with no class all stay, as references. An earlier split is forgotten.
///
/// The result is sorted by class and then by instance. A class's sample depends neither on the
/// order of the labels nor on the other classes, and is the same on every platform.
pub fn sample<T: Ord>(labels: impl IntoIterator<Item = Label<T>>, seed: u64) -> Vec<Label<T>> {
    let mut classes = BTreeMap::<_, Vec<T>>::new();
    for label in labels {
        classes.entry(label.class).or_default().push(label.instance);
    }
    let mut sampled = Vec::new();
    for (class, mut instances) in classes {
        instances.sort();
        let (ranks, tests, kept) = match &class {
            Some(name) => {
                let kept = instances.len().min(SAMPLED);
                let ranks = Random::new(seed, name).permutation(instances.len());
                (ranks, (kept * TESTS / SAMPLED).max(1), kept)
            }
            None => (vec![0; instances.len()], 0, 1),
        };
        for (instance, rank) in instances
            .into_iter()
            .zip(ranks)
            .filter(|&(_, rank)| rank < kept)
        {
            let split = if rank < tests {
                Split::Test
            } else {
                Split::Reference
            };
            sampled.push(Label {
                instance,
                class: class.clone(),
                split: Some(split),
            });
        }
    }
    sampled
}
