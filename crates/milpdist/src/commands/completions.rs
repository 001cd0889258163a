use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::Destination;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  source <(milpdist completions bash)")]
pub struct Completions {
    /// Which shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<()> {
        // The generator panics on a failed write, so it is given one that cannot fail.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "milpdist", &mut script);
        Destination::STANDARD_OUTPUT.write(|out| Ok(out.write_all(&script)?))
    }
}
