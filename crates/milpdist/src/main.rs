//! The `milpdist` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    milpdist::cli::run(std::env::args_os()).into()
}
