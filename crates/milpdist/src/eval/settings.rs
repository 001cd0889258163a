use std::path::PathBuf;

use milp_eval::Suite;

use crate::{LabelsFile, MetricChoice};

/// What [`eval`](crate::eval()) scores, and on which instances.
#[derive(Clone, Debug, PartialEq)]
pub struct EvalSettings {
    /// A folder whose subfolders are the classes, or that `labels` describes. With neither, the
    /// instances are generated.
    pub folder: Option<PathBuf>,
    /// Each file's class and, in an optional column `split`, whether it is a test or a reference.
    pub labels: Option<LabelsFile>,
    /// Whether to draw 10 test and 40 reference instances from each class, as the paper does.
    pub sample: bool,
    /// The seed of the sample and of the generated instances.
    pub seed: u64,
    /// Whether to ignore the labels' split, and query each file against all the others.
    pub leave_one_out: bool,
    /// The distance.
    pub metric: MetricChoice,
    /// Whether to score its four ablations, exact, greedy, the other metrics and the baselines.
    pub all: bool,
    /// Whether to score MIPLIB-style features instead of the distance.
    pub features: bool,
    /// CSV files of vectors, to score instead of the distance, or beside it with `all`.
    pub embeddings: Vec<PathBuf>,
}

impl Default for EvalSettings {
    fn default() -> Self {
        Self {
            folder: None,
            labels: None,
            sample: false,
            seed: Suite::default().seed,
            leave_one_out: false,
            metric: MetricChoice::default(),
            all: false,
            features: false,
            embeddings: Vec::new(),
        }
    }
}
