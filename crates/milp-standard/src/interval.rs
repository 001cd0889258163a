//! Bounds and sides, each with an estimate of its rounding error.

use std::ops::Add;

use milp_model::INFINITY_FROM;

/// Two numbers are equal when they differ by at most this share of the magnitudes of the terms that
/// were summed to give them.
pub const TOLERANCE: f64 = 1e-10;

/// Writing numbers with 12 digits moves a sum by at most half this share of its terms' magnitudes.
const ROUNDING: f64 = 1e-11;

/// Whether `gap` may be rounding, in sums whose terms have these magnitudes. A gap of 1 or more can
/// change which integers are feasible, so it gets no margin beyond what 12 digits explain.
#[inline]
fn is_rounding(gap: f64, magnitude: f64) -> bool {
    gap.is_finite() && gap <= magnitude * if gap < 1.0 { TOLERANCE } else { ROUNDING }
}

/// When a fixed variable moves into a row's sides, it brings its rounding error along. The
/// magnitude that measures that error is capped at this many times the variable's value.
const INHERITED: f64 = 1e3;

/// A scaled end must stay below this, so that adding two magnitudes cannot overflow.
const LARGEST_MAGNITUDE: f64 = 1e300;

/// A sum has lost digits when its terms' magnitudes add up to more than this many times its own.
const CANCELLATION: f64 = 2.0;

/// A sum, and the sum of its terms' magnitudes, which bounds its rounding error. An infinite sum is
/// exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sum {
    sum: f64,
    magnitude: f64,
}

impl Sum {
    #[inline]
    pub fn new(term: f64) -> Self {
        Self {
            sum: term,
            magnitude: term.abs(),
        }
    }

    /// The sum, or zero if its terms cancel.
    #[inline]
    pub fn value(self) -> f64 {
        if is_rounding(self.sum.abs(), self.magnitude) {
            0.0
        } else {
            self.sum
        }
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.sum.is_finite()
    }

    #[inline]
    fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self {
            sum: scale(self.sum),
            magnitude: scale(self.magnitude).abs(),
        }
    }

    #[inline]
    fn equals(self, other: Self) -> bool {
        is_rounding(
            (self.sum - other.sum).abs(),
            self.magnitude + other.magnitude,
        )
    }

    #[inline]
    pub fn exceeds(self, other: Self) -> bool {
        self.sum > other.sum && !self.equals(other)
    }

    /// Of two equal sums, the one with less rounding.
    #[inline]
    fn more_exact(self, other: Self) -> Self {
        if (other.magnitude, other.sum) < (self.magnitude, self.sum) {
            other
        } else {
            self
        }
    }

    /// The whole number that it equals, or else the one that `round` gives.
    #[inline]
    fn whole(self, round: fn(f64) -> f64) -> Self {
        // Most bounds are small whole numbers already, and a cast is quicker than rounding.
        if f64::from(self.sum as i32) == self.sum {
            return Self::new(self.sum + 0.0);
        }
        let nearest = self.sum.round();
        let is_whole = self.equals(Self::new(nearest));
        Self::new(if is_whole { nearest } else { round(self.sum) } + 0.0)
    }
}

impl Add for Sum {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            magnitude: self.magnitude + other.magnitude,
        }
    }
}

/// The bounds of a variable or the sides of a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub lower: Sum,
    pub upper: Sum,
}

impl Interval {
    #[inline]
    pub fn new(lower: f64, upper: f64) -> Self {
        Self {
            lower: Sum::new(lower),
            upper: Sum::new(upper),
        }
    }

    /// Its ends, which are the same number if they are equal.
    #[inline]
    pub fn ends(self) -> (f64, f64) {
        match self.point() {
            Some(point) => (point, point),
            None => (self.lower.value(), self.upper.value()),
        }
    }

    /// Its one value, if its ends are equal.
    #[inline]
    pub fn point(self) -> Option<f64> {
        (self.lower.equals(self.upper)).then(|| self.lower.more_exact(self.upper).value())
    }

    /// The interval that holds only `point`, with this one's rounding error. Along a chain of fixed
    /// variables the estimate could double at each link even when the values are exact, so
    /// [`INHERITED`] caps it.
    #[inline]
    pub fn narrowed_to(self, point: f64) -> Self {
        let magnitude = self.lower.more_exact(self.upper).magnitude;
        let end = Sum {
            sum: point,
            magnitude: magnitude.clamp(point.abs(), INHERITED * point.abs()),
        };
        Self {
            lower: end,
            upper: end,
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.lower.exceeds(self.upper)
            || self.lower.sum == f64::INFINITY
            || self.upper.sum == f64::NEG_INFINITY
    }

    #[inline]
    pub fn is_free(self) -> bool {
        self.lower.sum == f64::NEG_INFINITY && self.upper.sum == f64::INFINITY
    }

    #[inline]
    pub fn contains_zero(self) -> bool {
        self.lower.value() <= 0.0 && self.upper.value() >= 0.0
    }

    /// Applies a multiplication or a division to both ends, unless a finite end would overflow.
    #[inline]
    fn map(self, scale: impl Fn(f64) -> f64 + Copy) -> Option<Self> {
        let (lower, upper) = (self.lower.map(scale), self.upper.map(scale));
        let fits = |old: Sum, new: Sum| !old.is_finite() || new.magnitude.abs() < LARGEST_MAGNITUDE;
        (fits(self.lower, lower) && fits(self.upper, upper)).then(|| match scale(1.0) > 0.0 {
            true => Self { lower, upper },
            false => Self {
                lower: upper,
                upper: lower,
            },
        })
    }

    #[inline]
    pub fn times(self, factor: f64) -> Option<Self> {
        self.map(|end| end * factor)
    }

    #[inline]
    pub fn over(self, divisor: f64) -> Option<Self> {
        self.map(|end| end / divisor)
    }

    /// The values left for the rest of a sum, when one term is `weight` times a number in `bounds`.
    /// It is `None` if a finite end would be too large for a model.
    #[inline]
    pub fn without_term(self, weight: f64, bounds: Self) -> Option<Self> {
        let term = bounds.times(-weight)?;
        Some(self + term).filter(|rest| rest.is_representable())
    }

    /// Whether no finite end is so large that a model would take it as infinite.
    #[inline]
    pub fn is_representable(self) -> bool {
        let fits = |end: Sum| end.sum.is_infinite() || end.sum.abs() < INFINITY_FROM;
        fits(self.lower) && fits(self.upper)
    }

    pub fn intersection(self, other: Self) -> Self {
        let tighter = |a: Sum, b: Sum, is_tighter: bool| match (a.equals(b), is_tighter) {
            (true, _) => a.more_exact(b),
            (false, true) => a,
            (false, false) => b,
        };
        Self {
            lower: tighter(self.lower, other.lower, self.lower.sum > other.lower.sum),
            upper: tighter(self.upper, other.upper, self.upper.sum < other.upper.sum),
        }
    }

    /// Whether an end is what was left when larger terms cancelled, and so has lost digits.
    #[inline]
    pub fn has_cancelled(self) -> bool {
        [self.lower, self.upper]
            .iter()
            .any(|end| end.magnitude > CANCELLATION * end.sum.abs())
    }

    /// Moves each end to the nearest multiple of `unit`, if rounding to 12 digits explains the gap
    /// and the gap is under 1. It does not use [`TOLERANCE`], which would hide a change in the 10th
    /// digit.
    pub fn snapped_to(self, unit: f64) -> Self {
        let snapped = |end: Sum| {
            let sum = (end.sum / unit).round() * unit;
            let gap = (end.sum - sum).abs();
            let is_whole = gap < 1.0 && gap <= ROUNDING * (end.magnitude + sum.abs());
            if is_whole && sum.abs() < INFINITY_FROM {
                Sum { sum, ..end }
            } else {
                end
            }
        };
        Self {
            lower: snapped(self.lower),
            upper: snapped(self.upper),
        }
    }

    /// The smallest interval with the same integers. Its ends are exact, so that two large
    /// neighbours are not taken for one number.
    #[inline]
    pub fn whole(self) -> Self {
        let exact = |end: Sum| Sum {
            magnitude: if end.is_finite() { 0.0 } else { end.magnitude },
            ..end
        };
        Self {
            lower: exact(self.lower.whole(f64::ceil)),
            upper: exact(self.upper.whole(f64::floor)),
        }
    }
}

impl Add for Interval {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            lower: self.lower + other.lower,
            upper: self.upper + other.upper,
        }
    }
}
