#![doc = include_str!("../README.md")]

// First, so that the other modules see its macro.
#[macro_use]
mod kind;

mod any;
mod atom;
mod bound;
mod calibration;
mod classifier;
mod collection;
mod constraint;
mod explain;
mod extended;
mod form;
mod groups;
#[cfg(feature = "index")]
mod index;
mod instance;
mod invariant;
mod kernel;
#[cfg(feature = "load")]
mod load;
mod matrix;
mod metric;
mod neighbors;
mod outline;
mod paper;
mod part;
mod profile;
#[cfg(feature = "index")]
mod replace;
mod search;
mod searcher;
mod term;
mod transport;
mod tree;

pub use classifier::{Classifier, Example, Verdict};
pub use collection::Collection;
pub use emd::Method;
pub use explain::{Explanation, Match, Transport};
pub use form::Form;
#[cfg(feature = "load")]
pub use index::{AmbiguousTag, Refresh, Refresher};
#[cfg(feature = "index")]
pub use index::{Entry, Index, IndexError, Origin};
pub use kind::{AnyForm, Listed, MetricKind, UnknownMetric, WrongKind};
#[cfg(feature = "load")]
pub use load::{Inputs, LoadError, Loaded, printable};
pub use metric::{InvalidWeight, Metric, Weights};
#[cfg(feature = "index")]
pub use milp_copies as copies;
#[cfg(feature = "load")]
pub use milp_io as io;
pub use milp_normal as normal;
pub use milp_progress::{Cancelled, Progress};
pub use neighbors::{Nearest, Neighbor, Neighbors, Search};
pub use outline::{Line, Outline, Table};
#[cfg(feature = "index")]
pub use replace::replace_file;
pub use searcher::Searcher;
