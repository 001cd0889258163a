//! The choice of an integer type that is wide enough for a problem.

use bnum::Int;

/// One buffer of amounts for each integer type. A problem uses only one of them.
#[derive(Default)]
pub struct ListsByWidth {
    pub single: Vec<i64>,
    pub double: Vec<i128>,
    pub wide: Vec<Int<{ 768 / 8 }>>,
    /// Wide enough for any problem: floats span 2,098 bits, a sum adds 32, the perturbation 32 and
    /// the sign 1.
    pub widest: Vec<Int<{ 2176 / 8 }>>,
}

/// Evaluates `$body` with `$list` bound to the narrowest buffer of a [`ListsByWidth`] whose
/// integers hold a magnitude of `$bits` bits and a sign.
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
