#![doc = include_str!("../README.md")]

mod bound;
mod collection;
mod constraint;
mod explain;
mod extended;
mod form;
mod groups;
#[cfg(feature = "index")]
mod index;
mod instance;
mod kernel;
#[cfg(feature = "load")]
mod load;
mod matrix;
mod metric;
mod neighbors;
mod paper;
mod profile;
mod progress;
mod search;
mod term;
mod transport;

pub use collection::Collection;
pub use emd::Method;
pub use explain::{Explanation, Match, Transport};
pub use form::Form;
#[cfg(feature = "load")]
pub use index::Refresh;
#[cfg(feature = "index")]
pub use index::{Entry, Index, IndexError};
#[cfg(feature = "load")]
pub use load::{Inputs, LoadError, Loaded};
pub use metric::{InvalidWeight, Metric, Weights};
#[cfg(feature = "load")]
pub use milp_io as io;
pub use milp_normal as normal;
pub use neighbors::{Neighbor, Neighbors, Search};
pub use progress::Progress;
