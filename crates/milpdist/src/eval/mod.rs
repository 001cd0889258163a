//! How well a measure keeps classes together: which instances, under which measures.

mod corpus;
mod measures;
mod settings;

use milp_eval::Score;
use serde::{Serialize, Serializer};
use serde_json::Map;

use self::corpus::Corpus;
use self::measures::{Measure, Needs};
pub use self::settings::EvalSettings;
use crate::error::Result;
use crate::{Listener, Note};

/// The scores of some measures on one labelled set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// At least one. They all have the same classes.
    pub scores: Vec<MeasureScore>,
    /// The number of queries that were scored.
    pub queries: usize,
    /// The number of references.
    pub references: usize,
    /// The number of queries that were not scored, because their class has no reference.
    pub skipped: usize,
}

/// One measure's top-k accuracy. It serialises with each class's accuracy alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeasureScore {
    /// The measure's name.
    pub measure: String,
    /// Its accuracy, overall and by class.
    pub score: Score,
}

impl Serialize for MeasureScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let classes = self
            .score
            .classes
            .iter()
            .map(|(class, of)| (class.clone(), of.accuracy.into()));
        let classes: Map<_, _> = classes.collect();
        serde_json::json!({ "measure": self.measure, "mean": self.score.mean, "classes": classes })
            .serialize(serializer)
    }
}

/// Scores measures by the paper's top-k accuracy.
pub fn eval(settings: &EvalSettings, listener: &dyn Listener) -> Result<Evaluation> {
    let measures = Measure::chosen(settings)?;
    let corpus = Corpus::load(settings, &Needs::of(&measures), listener)?;
    let protocol = &corpus.protocol;
    if protocol.skipped() > 0 {
        listener.note(&Note::Skipped(protocol.skipped()));
    }
    let score = |(measure, how): (String, Measure)| {
        Ok(MeasureScore {
            measure,
            score: corpus.score(&how, settings, listener)?,
        })
    };
    Ok(Evaluation {
        scores: measures.into_iter().map(score).collect::<Result<_>>()?,
        queries: protocol.queries(),
        references: protocol.references(),
        skipped: protocol.skipped(),
    })
}
