//! Scores similarity measures for MILP instances, and generates instances to score them on.

mod embedding;
mod features;
mod generate;
mod label;
mod measure;
mod protocol;
mod random;
mod score;
mod sheet;

pub use embedding::{Embedding, EmbeddingError};
pub use features::{Features, RowClass};
pub use generate::{Collection, Formulation, Instance, UnknownFormulation};
pub use label::{Label, Split, sample};
pub use measure::Measure;
pub use protocol::{Protocol, ScoreError};
pub use score::{ClassScore, Score};
pub use sheet::{SheetError, SheetProblem, read_embedding, read_labels};
