#![doc = include_str!("../README.md")]

mod compression;
mod format;
mod portable;
mod printable;
mod read;
mod write;

pub use compression::decompress;
pub use format::{Format, is_model_path};
pub use milp_model::{
    BStr, INFINITY_FROM, Indicator, Matrix, Model, ModelBuilder, ModelError, Names, Order, Parts,
    RowKind, Sense, Sos, SosKind, VariableKind,
};
pub use printable::printable;
pub use read::{
    Cause, Limits, Parsed, READER_REVISION, ReadError, Reader, Warning, WarningKind, read,
    read_bytes, read_path,
};
pub use write::{WriteError, write_lp, write_mps, write_named, write_path};
