#![doc = include_str!("../README.md")]

mod amount;
mod costs;
mod error;
mod exact_pricing;
mod greedy;
mod mass;
mod pricing;
mod problem;
mod scan;
mod simplex;
mod solution;
mod solver;
mod start;
mod tree;

pub use error::{Error, Side};
pub use mass::Mass;
pub use solution::{Flow, Potentials, Solution};
pub use solver::{Method, Solver, distance};
