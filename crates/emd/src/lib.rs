#![doc = include_str!("../README.md")]

mod candidate_lists;
mod cost_matrix;
mod cost_window;
mod error;
mod exact_pricing;
mod fixed_point;
mod forbidden;
mod greedy;
mod initial_basis;
mod mass;
mod method;
mod pivot;
mod plan_totals;
mod preorder;
mod pricing;
mod problem;
mod scan;
mod scatter;
mod simplex;
mod solution;
mod solver;
mod tree;
mod widths;
mod workspace;

pub use error::{Error, Side};
pub use mass::Mass;
pub use method::Method;
pub use solution::{Flow, Potentials, Solution};
pub use solver::{Solver, distance};
