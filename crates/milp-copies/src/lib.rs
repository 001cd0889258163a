#![doc = include_str!("../README.md")]

mod canonical;
mod colors;
mod compare;
mod confirm;
mod digest;
mod disjoint_sets;
mod find;
mod hash;
mod histogram;
mod instance;
mod key;
mod kinds;
mod minhash;
mod number;
mod order;
mod pattern;
mod propose;
mod refinement;
mod relatives;
mod rounding;
mod scaled;
mod signature;
mod sketch;

pub use find::find;
pub use instance::{Duplicates, Finding, Instance, Relation, Scope};
pub use milp_model as model;
pub use milp_progress::{Cancelled, Progress};
pub use signature::Signature;
