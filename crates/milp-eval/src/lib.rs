#![doc = include_str!("../README.md")]

mod distances;
mod embedding;
mod features;
mod generate;
mod label;
mod measure;
mod protocol;
mod random;
mod score;
mod sheet;

pub use distances::{Distances, ablations};
pub use embedding::{Columns, Embedding, EmbeddingError, LeftOut};
pub use features::{Features, RowClass};
pub use generate::{Formulation, Instance, Suite, UnknownFormulation, Variant, catalogue};
pub use label::{Label, SAMPLED, Split, sample};
pub use measure::Measure;
pub use milp_io as io;
pub use milp_metric as metric;
pub use protocol::{Protocol, ScoreError};
pub use score::{ClassScore, Score};
pub use sheet::{SheetError, SheetProblem, read_embedding, read_labels};
