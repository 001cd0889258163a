//! The one loader: from paths to named results, in parallel.

pub(crate) mod archive;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod inputs;
pub(crate) mod item;
mod list;
pub(crate) mod listing;
pub(crate) mod read;
mod reread;
pub(crate) mod spelling;
mod walk;
mod watched;

pub use error::LoadError;
pub use inputs::Inputs;
pub use read::Loaded;
pub use spelling::printable;
