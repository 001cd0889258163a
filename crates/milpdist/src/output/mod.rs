//! Everything that goes to standard output or to a file.

mod destination;
mod records;
mod table;
mod text;

pub use destination::Destination;
pub use records::{Format, Records};
pub use table::rounded;
pub use text::{csv_text, printable};
