#![doc = include_str!("../README.md")]

mod bounds;
mod constants;
mod interval;
mod objective;
mod parallel;
mod reduction;
mod removed;
mod rules;
mod slacks;
mod standardized;

pub use interval::TOLERANCE;
pub use milp_model as model;
pub use removed::Removed;
pub use standardized::{Standardized, standardize};
