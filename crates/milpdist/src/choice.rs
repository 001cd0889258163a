//! Which distance a job measures.

use std::fmt;

use milp_metric::{Method, Metric, MetricKind};

/// A metric with its weights and method. By default it is the paper's, exact, with every weight 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetricChoice {
    /// Which metric.
    pub kind: MetricKind,
    /// Its weights, and how its transports are solved.
    pub metric: Metric,
}

impl Default for MetricChoice {
    fn default() -> Self {
        MetricKind::Paper.into()
    }
}

/// Exact, with every weight 1.
impl From<MetricKind> for MetricChoice {
    fn from(kind: MetricKind) -> Self {
        Self {
            kind,
            metric: Metric::default(),
        }
    }
}

/// As in `the paper's distance (exact; α = 1, β = 1, γ = 1, ζ = 1)`.
impl fmt::Display for MetricChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metric { weights, method } = self.metric;
        let method = if method == Method::Greedy {
            "greedy"
        } else {
            "exact"
        };
        let [alpha, beta, gamma, zeta] = weights.to_array();
        write!(
            f,
            "{} ({method}; α = {alpha}, β = {beta}, γ = {gamma}, ζ = {zeta})",
            self.kind.title()
        )
    }
}
