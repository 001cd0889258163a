//! The parameters of a distance.

use emd::Method;

/// Far above any sensible weight, and low enough that no product of weights and counts overflows.
const MAX_WEIGHT: f64 = 1e100;

/// The paper's α, β, γ and ζ. All are 1 by default.
///
/// With positive weights the exact distance is a metric. A zero makes it a pseudometric, which
/// cannot see one kind of difference.
///
/// Multiplying all four by one factor does not just multiply the distance by it. The objective's
/// term is ζ times a cost in α and β, so that term grows with the factor's square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    alpha: f64,
    beta: f64,
    gamma: f64,
    zeta: f64,
}

/// A weight that is negative, NaN or above 1e100.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be a number from 0 to {MAX_WEIGHT:e}, not {value:?}")]
pub struct InvalidWeight {
    /// `alpha`, `beta`, `gamma` or `zeta`.
    pub name: &'static str,
    /// What it was.
    pub value: f64,
}

impl Weights {
    /// Checks the four weights.
    ///
    /// # Errors
    ///
    /// If one is negative, NaN or above 1e100.
    pub fn new(alpha: f64, beta: f64, gamma: f64, zeta: f64) -> Result<Self, InvalidWeight> {
        let checked = |name, value: f64| {
            // `abs` turns -0 into 0.
            (0.0..=MAX_WEIGHT)
                .contains(&value)
                .then_some(value.abs())
                .ok_or(InvalidWeight { name, value })
        };
        Ok(Self {
            alpha: checked("alpha", alpha)?,
            beta: checked("beta", beta)?,
            gamma: checked("gamma", gamma)?,
            zeta: checked("zeta", zeta)?,
        })
    }

    /// α, β, γ and ζ.
    pub fn to_array(self) -> [f64; 4] {
        [self.alpha, self.beta, self.gamma, self.zeta]
    }

    /// α, the price of a term's changing its weight class.
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// β, the price of a term's changing its variable class.
    pub fn beta(&self) -> f64 {
        self.beta
    }

    /// γ, the price of a constraint's changing its right-hand side class.
    pub fn gamma(&self) -> f64 {
        self.gamma
    }

    /// ζ, the factor on the distance between the objectives.
    pub fn zeta(&self) -> f64 {
        self.zeta
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            alpha: 1.0,
            beta: 1.0,
            gamma: 1.0,
            zeta: 1.0,
        }
    }
}

/// A way to measure distances: by default exactly, with every weight 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Metric {
    /// The prices of the differences between two models.
    pub weights: Weights,
    /// How the transports are solved, at both levels.
    ///
    /// [`Method::Greedy`] is symmetric, zero only for equivalent forms and never below exact, up to
    /// rounding. It is **not a metric**: it can break the triangle inequality.
    pub method: Method,
}

impl Metric {
    /// The exact distance under `weights`.
    pub fn exact(weights: Weights) -> Self {
        Self {
            weights,
            method: Method::Exact,
        }
    }

    /// The greedy approximation under `weights` (section 3.5 of the paper).
    pub fn greedy(weights: Weights) -> Self {
        Self {
            weights,
            method: Method::Greedy,
        }
    }
}
