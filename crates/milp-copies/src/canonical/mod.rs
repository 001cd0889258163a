//! Canonical labelling of a coloured graph, within a budget. It knows nothing of models.

mod budget;
mod components;
mod graph;
mod orbits;
mod partition;
mod search;
mod trace;

pub(crate) use budget::Budget;
pub(crate) use components::label;
pub(crate) use graph::{Edge, Graph};
