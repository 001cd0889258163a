//! Seeded instances of textbook formulations.

mod catalogue;
mod draft;
mod formulation;
mod suite;

// One family of problems each.
mod assignment;
mod cutting;
mod design;
mod flows;
mod graphs;
mod hubs;
mod knapsack;
mod location;
mod logic;
mod lots;
mod machines;
mod mixing;
mod packing;
mod planning;
mod power;
mod projects;
mod rosters;
mod routing;
mod sets;
mod timetables;
mod tours;

pub use catalogue::{Variant, catalogue};
pub use formulation::{Formulation, UnknownFormulation};
pub use suite::{Instance, Suite};
