//! Named instances in one file.

pub(crate) mod contents;
mod cursor;
mod edit;
pub(crate) mod entry;
pub(crate) mod error;
mod former;
mod layout;
mod lock;
mod moved;
pub(crate) mod query;
mod record;
#[cfg(feature = "load")]
mod refresh;
mod save;
mod section;
mod store;
mod stored_path;
mod table;

pub use entry::{Entry, Origin};
pub use error::IndexError;
pub use query::Index;
#[cfg(feature = "load")]
pub use refresh::{AmbiguousTag, Refresh, Refresher};
