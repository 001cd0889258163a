//! The command line. Each command turns its flags into settings, makes one call to the library and
//! prints the result.

mod bar;
mod classify;
mod cluster;
mod completions;
mod distance;
mod diversity;
mod diversity_table;
mod duplicates;
mod eval;
mod features;
mod generate;
mod index;
mod knn;
mod matrix;
mod options;
mod output;
mod report;
mod scores;
mod select;
mod session;
mod show;
mod signals;

use std::ffi::OsString;
use std::io;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::session::Session;
use crate::Error;

/// Measures how alike mixed-integer linear programs are, from their formulations alone.
#[derive(Parser)]
#[command(
    name = "milpdist",
    version,
    max_term_width = 110,
    after_help = "\
A PATH is an MPS or LP file (plain or compressed), a folder or an archive of them, an index, @FILE for a list of \
paths, or - for standard input.

Examples:
  milpdist classify model.lp
  milpdist distance a.mps b.lp
  milpdist knn query.mps --in instances/
  milpdist help knn"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 900)]
    threads: Option<u16>,

    /// Print the warnings of every file, not just the first few
    #[arg(long, global = true, display_order = 901)]
    all_warnings: bool,
}

#[derive(Subcommand)]
enum Command {
    Classify(classify::Classify),
    Show(show::Show),
    Distance(distance::Distance),
    Matrix(matrix::Matrix),
    Knn(knn::Knn),
    Duplicates(duplicates::Duplicates),
    Index(index::BuildIndex),
    Eval(eval::Eval),
    Cluster(cluster::Cluster),
    Select(select::Select),
    Diversity(diversity::Diversity),
    Report(report::Report),
    Features(features::Features),
    Generate(generate::Generate),
    Completions(completions::Completions),
}

impl Command {
    fn run(&self, session: &Session) -> Result<()> {
        match self {
            Self::Classify(command) => command.run(session),
            Self::Show(command) => command.run(session),
            Self::Distance(command) => command.run(session),
            Self::Matrix(command) => command.run(session),
            Self::Knn(command) => command.run(session),
            Self::Duplicates(command) => command.run(session),
            Self::Index(command) => command.run(session),
            Self::Eval(command) => command.run(session),
            Self::Cluster(command) => command.run(session),
            Self::Select(command) => command.run(session),
            Self::Diversity(command) => command.run(session),
            Self::Report(command) => command.run(session),
            Self::Features(command) => command.run(session),
            Self::Generate(command) => command.run(session),
            Self::Completions(command) => command.run(Cli::command(), session),
        }
    }
}

/// Runs the command that `arguments` give, the first of which is the program's name, and returns
/// its exit status. It prints, sets up the global thread pool and may handle signals, so it is for
/// a process that does nothing else.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments);
    let session = Session::new(cli.all_warnings);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    let outcome = match pool.use_current_thread().build_global() {
        Ok(()) => cli.command.run(&session),
        Err(error) => Err(anyhow::anyhow!(
            "cannot start the threads: {error}; ask for fewer with --threads"
        )),
    };
    if let Err(error) = outcome {
        match error.downcast_ref() {
            Some(Error::Setting { name, problem }) => {
                let dashes = if name.len() == 1 { "-" } else { "--" };
                session.error(format_args!("{dashes}{} {problem}", name.replace('_', "-")));
            }
            _ if is_closed_pipe(&error) => {}
            _ => session.error(format_args!("{error:#}")),
        }
    }
    session.finish()
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Sink(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
