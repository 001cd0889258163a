#![doc = include_str!("../README.md")]

mod class;
mod compressed;
mod content;
mod counters;
mod digest;
mod entries;
mod error;
mod extended;
mod fingerprint;
mod form;
mod formulation;
mod indicators;
mod invariant;
mod members;
mod model;
mod repeats;
mod stream;
mod table;
mod tally;
mod template;
mod variables;
mod view;

pub use class::{RhsClass, VariableClass, WeightClass};
pub use compressed::Compressed;
pub use content::ContentHash;
pub use digest::Digest;
pub use error::Error;
pub use extended::{
    Cells, ColumnKind, CostSign, Costed, ExtendedForm, Family, Length, Magnitude, RowKind, Signs,
};
pub use fingerprint::Fingerprint;
pub use form::{MAX_TEMPLATES, NormalForm};
pub use formulation::{Formulation, Size};
pub use invariant::InvariantForm;
pub use members::Members;
pub use milp_model::{Model, Sense};
pub use milp_standard as standard;
pub use stream::RowStream;
pub use template::{Template, TermCounts};
pub use variables::Variables;
pub use view::ModelView;
