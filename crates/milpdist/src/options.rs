//! The options that several commands share.

use anyhow::Result;
use clap::{Args, ValueEnum};
use milp_metric::normal::{ExtendedForm, NormalForm};
use milp_metric::{Form, Metric, Weights};

use crate::session::Session;

/// Which form a model is reduced to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// The paper's metric, on constraint templates
    #[default]
    Paper,
    /// Also sees row lengths, how variables are used, and small families of constraints
    Extended,
}

/// The options that choose a distance.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Distance")]
pub struct MetricOptions {
    /// Which metric
    #[arg(long = "metric", value_name = "METRIC", value_enum, default_value_t)]
    pub kind: Kind,
    /// The price of a different weight class
    #[arg(
        long,
        default_value_t = 1.0,
        value_name = "X",
        allow_negative_numbers = true
    )]
    alpha: f64,
    /// The price of a different variable class
    #[arg(
        long,
        default_value_t = 1.0,
        value_name = "X",
        allow_negative_numbers = true
    )]
    beta: f64,
    /// The price of a different right-hand side class
    #[arg(
        long,
        default_value_t = 1.0,
        value_name = "X",
        allow_negative_numbers = true
    )]
    gamma: f64,
    /// The factor on the objective's part
    #[arg(
        long,
        default_value_t = 1.0,
        value_name = "X",
        allow_negative_numbers = true
    )]
    zeta: f64,
    /// Use the paper's greedy approximation, which is not a metric
    #[arg(long)]
    greedy: bool,
}

/// A command that works on forms of either kind.
pub trait Measuring {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()>;
}

impl MetricOptions {
    /// The weights, checked, and the method.
    pub fn metric(&self) -> Result<Metric> {
        let weights = Weights::new(self.alpha, self.beta, self.gamma, self.zeta)
            .map_err(|error| anyhow::anyhow!("--{error}"))?;
        Ok(if self.greedy {
            Metric::greedy(weights)
        } else {
            Metric::exact(weights)
        })
    }

    /// The choice, in words.
    pub fn description(&self) -> String {
        let name = match self.kind {
            Kind::Paper => "the paper's distance",
            Kind::Extended => "the extended distance",
        };
        let method = if self.greedy { "greedy" } else { "exact" };
        let [alpha, beta, gamma, zeta] = [self.alpha, self.beta, self.gamma, self.zeta];
        format!("{name} ({method}; α = {alpha}, β = {beta}, γ = {gamma}, ζ = {zeta})")
    }

    /// Runs `command` with the metric and the kind of form that were chosen.
    pub fn dispatch(&self, command: &impl Measuring, session: &Session) -> Result<()> {
        let metric = self.metric()?;
        match self.kind {
            Kind::Paper => command.run::<NormalForm>(&metric, session),
            Kind::Extended => command.run::<ExtendedForm>(&metric, session),
        }
    }
}
