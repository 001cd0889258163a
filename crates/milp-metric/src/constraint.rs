//! The distance between two constraints (equation 4 of the paper).

use milp_normal::{Template, TermCounts};

use crate::atom::{Atom, GroundCost};
use crate::{Metric, kernel};

impl Metric {
    /// Equation 4: the cheapest way to turn one template's distribution of terms into the other's,
    /// at [`term_distance`](Self::term_distance) for each unit moved, plus γ if their right-hand
    /// side classes differ.
    pub fn constraint_distance(&self, a: &Template, b: &Template) -> f64 {
        let atom = |template: &Template| Atom::new(template.terms, &[], 1.0);
        self.terms_distance(&atom(a), &atom(b)) + self.weights.gamma() * f64::from(a.rhs != b.rhs)
    }

    /// Equation 4 without a right-hand side, and before ζ. An empty objective is at 0 from another
    /// empty one, and at α + β from any other.
    pub fn objective_distance(&self, a: TermCounts, b: TermCounts) -> f64 {
        self.terms_distance(&Atom::new(a, &[], 1.0), &Atom::new(b, &[], 1.0))
    }

    pub(crate) fn terms_distance(&self, a: &Atom, b: &Atom) -> f64 {
        let ground = GroundCost::of_terms(&self.weights);
        if a.counts == b.counts {
            0.0
        } else if a.total == 0.0 || b.total == 0.0 {
            ground.largest()
        } else {
            kernel::cost(self.method, &ground, a, b)
        }
    }
}
