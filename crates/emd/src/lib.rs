#![doc = include_str!("../README.md")]

mod amount;
mod costs;
mod error;
mod exact_pricing;
mod greedy;
mod mass;
mod pivot;
mod preorder;
mod pricing;
mod problem;
mod scan;
mod scatter;
mod shortlists;
mod simplex;
mod solution;
mod solver;
mod source;
mod start;
mod tally;
mod tree;
mod wide;

pub use error::{Error, Side};
pub use mass::Mass;
pub use solution::{Flow, Potentials, Solution};
pub use solver::{Method, Solver, distance};
