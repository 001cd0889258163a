//! Everything that goes to standard output or to a file.

mod destination;
mod records;
mod table;

pub use destination::{Destination, Out, print};
pub use records::{Format, Records};
pub use table::rounded;
