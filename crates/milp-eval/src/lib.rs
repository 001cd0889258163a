//! Scores similarity measures for MILP instances, and generates instances to score them on.

mod generate;

pub use generate::{Collection, Formulation, Instance, UnknownFormulation};
