//! MPS and LP files, to and from a sparse [`Model`].

mod builder;
mod matrix;
mod model;
mod names;

pub use bstr::BStr;
pub use builder::{ModelBuilder, ModelError};
pub use matrix::{Matrix, Order};
pub use model::{Indicator, Model, RowKind, Sense, Sos, SosKind, VariableKind};
