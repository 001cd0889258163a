//! A set of any size, whose distances are computed when they are needed.

mod base;
mod cluster;
mod compare;
mod describe;
mod linkage;
mod map;
mod sample;
mod select;
mod two_sample;

pub use base::Population;
pub use linkage::MAX_COMPONENT;
pub use sample::{SAMPLE_POINTS, Sample};
pub use select::{Controls, Reason, Selected};
pub use two_sample::TwoSampleTest;
