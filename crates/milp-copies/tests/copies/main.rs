//! The crate's behaviour, through its public API.

mod brute_force;
mod designs;
mod differences;
mod edited;
mod findings;
mod regular;
mod support;
