//! The unit in which distances go through vector registers.

/// The number of columns in a panel.
pub(crate) const LANES: usize = 16;

/// One row of a panel.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; LANES]);
