//! Everything that goes to standard output or to a file.

mod destination;
mod npy;
mod records;
mod table;

pub use destination::{Destination, Out, print};
pub use npy::write_npy_header;
pub use records::{Format, Records};

use crate::text::figure;

/// A rounded figure, which says so if it is an estimate.
pub fn estimate(number: f64, estimated: bool) -> String {
    let mark = if estimated { " (estimated)" } else { "" };
    format!("{}{mark}", figure(number))
}
