#![doc = include_str!("../README.md")]

mod builder;
mod compression;
mod format;
mod lanes;
mod matrix;
mod model;
mod names;
mod portable;
mod read;
mod write;

pub use bstr::BStr;
pub use builder::{ModelBuilder, ModelError};
pub use format::{Format, is_model_path};
pub use matrix::{Matrix, Order};
pub use model::{Indicator, Model, RowKind, Sense, Sos, SosKind, VariableKind};
pub use read::{
    Cause, Limits, Parsed, ReadError, Reader, Warning, WarningKind, read, read_bytes, read_path,
};
pub use write::{WriteError, write_lp, write_mps, write_path};
