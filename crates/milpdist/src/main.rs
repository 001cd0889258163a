//! The `milpdist` command line. It holds no mathematics: each command turns its flags into checked
//! settings, calls the libraries and prints what they return.

mod commands;
mod options;
mod output;
mod session;
mod set;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::session::Session;

/// Measures how alike mixed-integer linear programs are, from their formulations alone.
#[derive(Parser)]
#[command(
    name = "milpdist",
    version,
    max_term_width = 110,
    after_help = "\
A PATH is an MPS or LP file (plain or compressed), a folder of them, an index, @FILE for a list of paths, \
or - for standard input.

Examples:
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

fn main() -> ExitCode {
    let cli = Cli::parse();
    let session = Session::new(cli.all_warnings);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    let outcome = match pool.use_current_thread().build_global() {
        Ok(()) => cli.command.run(&session),
        Err(error) => Err(anyhow::anyhow!(
            "cannot start the threads: {error}; ask for fewer with --threads"
        )),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => session.error(format_args!("{error:#}")),
        _ => {}
    }
    session.finish()
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
