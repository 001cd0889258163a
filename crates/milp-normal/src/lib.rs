#![doc = include_str!("../README.md")]

mod class;
mod compressed;
mod content;
mod counters;
mod entries;
mod error;
mod extended;
mod fingerprint;
mod form;
mod formulation;
mod indicators;
#[cfg(feature = "milp-io")]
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
pub use error::Error;
pub use extended::{
    Cells, ColumnKind, CostSign, Costed, ExtendedForm, Family, Length, Magnitude, RowKind, Signs,
};
pub use fingerprint::Fingerprint;
pub use form::{MAX_TEMPLATES, NormalForm};
pub use formulation::{Formulation, Size};
pub use stream::RowStream;
pub use template::{Template, TermCounts};
pub use variables::{Sense, Variables};
pub use view::ModelView;
