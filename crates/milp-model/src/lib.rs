#![doc = include_str!("../README.md")]

mod builder;
mod error;
mod kind;
mod lanes;
mod matrix;
mod model;
mod names;
mod parts;

pub use bstr::BStr;
pub use builder::ModelBuilder;
pub use error::ModelError;
pub use kind::{Indicator, RowKind, Sense, Sos, SosKind, VariableKind};
pub use lanes::{Lanes, Repeat};
pub use matrix::{Matrix, Order};
pub use model::Model;
pub use names::Names;
pub use parts::{INFINITY_FROM, Parts, bound};
