//! The choice of an integer type that is wide enough for a problem.

use bnum::Int;

/// Room for a list of amounts in each type.
#[derive(Default)]
pub struct ListsByWidth {
    pub single: Vec<i64>,
    pub double: Vec<i128>,
    pub wide: Vec<Int<{ 768 / 8 }>>,
    /// Floats span 2,098 binary places; a sum adds 32, the perturbation 32 and the sign 1.
    pub widest: Vec<Int<{ 2176 / 8 }>>,
}

/// Evaluates an expression on the narrowest list of [`ListsByWidth`] that holds magnitudes of some
/// bits.
macro_rules! with_width {
    ($bits:expr, $amounts:expr, $list:ident => $body:expr) => {
        match ($bits, $amounts) {
            (..63, ListsByWidth { single: $list, .. }) => $body,
            (..127, ListsByWidth { double: $list, .. }) => $body,
            (..767, ListsByWidth { wide: $list, .. }) => $body,
            (_, ListsByWidth { widest: $list, .. }) => $body,
        }
    };
}
pub(crate) use with_width;
