//! Brings an index up to date with files, folders, archives and other indexes.

mod gone;
mod intake;
mod moves;
mod readings;
mod refresher;
mod report;
mod tags;

pub use refresher::Refresher;
pub use report::{AmbiguousTag, Refresh};
