use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use milp_eval::{Formulation, Instance, Suite};
use milp_metric::Progress;
use milp_metric::io::{write_lp, write_mps};
use rayon::prelude::*;

use crate::session::Session;

/// Write instances of textbook formulations, to try the other commands on
#[derive(Args)]
#[command(
    after_help = "Each formulation gets a subfolder. A file is named by its formulation, size and \
seed, and one that exists is never overwritten.

Examples:
  milpdist generate instances/
  milpdist generate large/ --class bin-packing,job-shop -n 3 --size 300"
)]
pub struct Generate {
    /// The folder to write to; it is created if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only these formulations [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = formulation())]
    class: Vec<Formulation>,
    /// How many instances of each
    #[arg(short = 'n', value_name = "N", default_value_t = Suite::default().per_class as u32,
          value_parser = value_parser!(u32).range(1..=1_000_000))]
    per_class: u32,
    /// The most items, customers or periods in an instance, up to 1000; each has at least half as
    /// many. Nonzeros grow with its square
    #[arg(long, value_name = "N", default_value_t = Suite::default().size as u16,
          value_parser = value_parser!(u16).range(4..=1000))]
    size: u16,
    /// The seed of each formulation's first instance; the others count on from it
    #[arg(long, value_name = "N", default_value_t = Suite::default().seed)]
    seed: u64,
    /// Write LP files instead of MPS
    #[arg(long)]
    lp: bool,
}

fn formulation() -> impl TypedValueParser<Value = Formulation> {
    PossibleValuesParser::new(
        Formulation::ALL
            .iter()
            .map(|formulation| formulation.name()),
    )
    .try_map(|name| name.parse::<Formulation>())
}

impl Generate {
    pub fn run(&self, session: &Session) -> Result<()> {
        let suite = Suite {
            per_class: self.per_class as usize,
            size: self.size.into(),
            seed: self.seed,
        };
        let mut instances = suite.instances();
        instances
            .retain(|instance| self.class.is_empty() || self.class.contains(&instance.formulation));

        let bar = session.progress("generating");
        bar.start(instances.len() as u64);
        let saved = instances
            .par_iter()
            .with_max_len(1)
            .map(|instance| self.save(instance));
        let saved: Vec<bool> = saved.inspect(|_| bar.advance(1)).collect::<Result<_>>()?;
        drop(bar);

        let new = saved.iter().filter(|&&new| new).count();
        session.note(format_args!(
            "files written to {}: {new}",
            self.folder.display()
        ));
        if new < saved.len() {
            session.note(format_args!(
                "files that were already there, and are unchanged: {}",
                saved.len() - new
            ));
        }
        Ok(())
    }

    /// Says whether the file is new.
    fn save(&self, instance: &Instance) -> Result<bool> {
        let folder = self.folder.join(instance.formulation.name());
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let path = folder
            .join(instance.name())
            .with_extension(if self.lp { "lp" } else { "mps" });
        self.create(instance, &path)
            .with_context(|| path.display().to_string())
    }

    fn create(&self, instance: &Instance, path: &Path) -> Result<bool> {
        if path.symlink_metadata().is_ok() {
            return Ok(false);
        }
        // The file takes its name only when it is whole, so an interrupted run can be repeated.
        let mut draft = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
        let write = if self.lp { write_lp } else { write_mps };
        write(&instance.model(), &mut draft)?;
        match draft.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            outcome => Ok(outcome.map(|_| true)?),
        }
    }
}
