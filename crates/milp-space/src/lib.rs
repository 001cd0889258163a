#![doc = include_str!("../README.md")]

mod cluster;
mod clustering;
mod compare;
mod distances;
mod diversity;
mod error;
mod farthest_first;
mod heat_map;
mod lanes;
mod map;
mod medoids;
mod minimum;
mod neighbors;
mod panel;
mod population;
mod quota;
mod rows;
mod select;
mod silhouette;
mod space;
mod tabu;

pub use clustering::Clustering;
pub use compare::{Comparison, compare};
pub use distances::{Candidates, Distances};
pub use diversity::{Diversity, Summary};
pub use error::Error;
pub use heat_map::HeatMap;
pub use map::Map;
pub use milp_progress::{Cancelled, Progress};
pub use neighbors::{Neighbor, Neighborhood};
pub use population::{
    Controls, MAX_COMPONENT, Population, Reason, SAMPLE_POINTS, Sample, Selected, TwoSampleTest,
};
pub use select::Selection;
pub use space::Space;
