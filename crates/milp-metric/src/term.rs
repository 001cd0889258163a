//! The distance between two terms (equation 3 of the paper).

use milp_normal::{VariableClass, WeightClass};

use crate::Metric;

impl Metric {
    /// Equation 3: α if the weight classes differ, plus β if the variable classes do.
    pub fn term_distance(
        &self,
        a: (WeightClass, VariableClass),
        b: (WeightClass, VariableClass),
    ) -> f64 {
        self.weights.alpha() * f64::from(a.0 != b.0) + self.weights.beta() * f64::from(a.1 != b.1)
    }
}
