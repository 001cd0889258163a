use std::io::Write;

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use super::output::print;
use super::session::Session;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  source <(milpdist completions bash)")]
pub struct Completions {
    /// Which shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut commands: clap::Command, session: &Session) -> Result<()> {
        // The generator panics on a failed write, so it is given one that cannot fail.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut commands, "milpdist", &mut script);
        print(session, |out| out.write_all(&script))
    }
}
