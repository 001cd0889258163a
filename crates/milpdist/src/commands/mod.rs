//! One file for each command.

mod cluster;
mod completions;
mod distance;
mod diversity;
mod eval;
mod generate;
mod index;
mod knn;
mod matrix;
mod report;
mod select;
mod show;

use anyhow::Result;
use clap::Subcommand;

use crate::session::Session;

#[derive(Subcommand)]
pub enum Command {
    Show(show::Show),
    Distance(distance::Distance),
    Matrix(matrix::Matrix),
    Knn(knn::Knn),
    Index(index::BuildIndex),
    Eval(eval::Eval),
    Cluster(cluster::Cluster),
    Select(select::Select),
    Diversity(diversity::Diversity),
    Report(report::Report),
    Generate(generate::Generate),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, session: &Session) -> Result<()> {
        match self {
            Self::Show(command) => command.run(session),
            Self::Distance(command) => command.metric.dispatch(command, session),
            Self::Matrix(command) => command.metric.dispatch(command, session),
            Self::Knn(command) => command.metric.dispatch(command, session),
            Self::Index(command) => command.run(session),
            Self::Eval(command) => command.run(session),
            Self::Cluster(command) => command.metric.dispatch(command, session),
            Self::Select(command) => command.metric.dispatch(command, session),
            Self::Diversity(command) => command.metric.dispatch(command, session),
            Self::Report(command) => command.metric.dispatch(command, session),
            Self::Generate(command) => command.run(session),
            Self::Completions(command) => command.run(),
        }
    }
}
