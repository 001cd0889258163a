#![doc = include_str!("../README.md")]

mod choice;
mod classify;
#[cfg(feature = "cli")]
pub mod cli;
mod cluster;
mod difference;
mod distance;
mod diversity;
mod duplicates;
mod error;
mod eval;
mod evidence;
mod features;
mod generate;
mod glossary;
mod index;
mod knn;
mod labels;
mod layout;
mod likeness;
mod listener;
mod load;
mod matrix;
mod namesakes;
mod patterns;
mod queries;
mod report;
mod select;
mod set;
mod show;
mod source;
mod text;

pub use choice::MetricChoice;
pub use classify::{Classification, ClassifySettings, classify};
pub use cluster::{ClusterSettings, Clusters, Member, Radius, WhyK, cluster};
pub use difference::Difference;
pub use distance::{Distance, Explanation, NamedMatch, Part, distance, explain};
pub use diversity::{Against, Diversity, Nearest, NearestSet, Relation, diversity};
pub use duplicates::{Duplicate, Duplicates, duplicates};
pub use error::Error;
pub use eval::{EvalSettings, Evaluation, MeasureScore, eval};
pub use features::{FeatureTable, FeaturesSettings, features};
pub use generate::{GenerateSettings, Generated, generate};
pub use glossary::{Gloss, Glossary};
pub use index::{IndexSettings, Indexed, index};
pub use knn::{Answer, KnnSettings, Neighbor, knn, knn_each};
pub use labels::LabelsFile;
pub use likeness::{Likeness, SizeComparison};
pub use listener::{Listener, Note};
pub use matrix::{Axes, Matrix, matrix, matrix_each};
pub use milp_eval as evaluation;
pub use milp_metric::copies;
pub use milp_metric::io::{self, Model};
pub use milp_metric::normal::{self, Size};
pub use milp_metric::{
    self as metric, AnyForm, Cancelled, Index, Metric, MetricKind, Progress, Weights,
};
pub use milp_space as space;
pub use report::{Place, Report, ReportSettings, report};
pub use select::{Pick, SelectSettings, Selection, select};
pub use show::{Shown, show};
pub use source::Source;
