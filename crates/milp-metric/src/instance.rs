//! The distance between two instances (equation 5 of the paper).

use crate::atom::GroundCost;
use crate::part::{Part, objective_factor};
use crate::profile::Profile;
use crate::{Form, Metric, transport};

/// Distances that differ by this share of the diameter, or less, tie.
const TIE: f64 = 2e-11;

impl Metric {
    /// Equation 5: the cheapest way to turn one form's distribution of templates into the other's,
    /// at [`constraint_distance`](Self::constraint_distance) for each unit moved, plus ζ times
    /// [`objective_distance`](Self::objective_distance). Extended and invariant forms add a
    /// second transport, between their families of variables.
    ///
    /// Equivalent forms give exactly `0.0`, and swapping the arguments changes no bit. A model with
    /// no constraints is at 0 from another such, and at α + β + γ from any other, before the
    /// objective term.
    ///
    /// To compare a form more than once, a [`Collection`](crate::Collection) prepares it only once.
    pub fn distance<F: Form>(&self, a: &F, b: &F) -> f64 {
        self.between(&Profile::of(a), &Profile::of(b))
    }

    /// The largest distance that two forms of this kind can have: 5 for the paper's form under the
    /// default weights.
    pub fn diameter<F: Form>(&self) -> f64 {
        self.diameter_of(F::PARTS)
    }

    /// Two distances tie when they differ by no more than this, which covers their rounding. It is
    /// 2e-11 of the [`diameter`](Self::diameter).
    pub fn tie_tolerance<F: Form>(&self) -> f64 {
        self.tie_tolerance_of(F::PARTS)
    }

    pub(crate) fn tie_tolerance_of(&self, parts: &[Part]) -> f64 {
        TIE * self.diameter_of(parts)
    }

    pub(crate) fn diameter_of(&self, parts: &[Part]) -> f64 {
        let objective =
            objective_factor(parts, &self.weights) * GroundCost::of_terms(&self.weights).largest();
        objective
            + parts
                .iter()
                .map(|part| part.ground_cost(&self.weights).largest())
                .sum::<f64>()
    }

    pub(crate) fn objective_term(&self, a: &Profile, b: &Profile) -> f64 {
        objective_factor(a.parts, &self.weights) * self.terms_distance(&a.objective, &b.objective)
    }

    pub(crate) fn between(&self, a: &Profile, b: &Profile) -> f64 {
        if a.fingerprint == b.fingerprint {
            return 0.0;
        }
        let (a, b) = if a.goes_before(b) { (a, b) } else { (b, a) };
        let mut distance = self.objective_term(a, b);
        for (part, (from, to)) in a
            .parts
            .iter()
            .zip(a.distributions.iter().zip(&b.distributions))
        {
            distance += transport::cost(
                self.method,
                &part.ground_cost(&self.weights),
                from,
                to,
                None,
            );
        }
        distance
    }
}
