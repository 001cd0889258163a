//! Instances of textbook formulations, as files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::Path;

use milp_eval::{Formulation, Instance, Suite};
use milp_metric::Progress;
use milp_metric::io::{Format, write_lp, write_mps};
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};

/// What to [`generate`].
#[derive(Clone, Debug)]
pub struct GenerateSettings {
    /// How many instances of each formulation, of what size, from which seed.
    pub suite: Suite,
    /// Which formulations. With none, they are those of [`Formulation::ALL`].
    pub classes: Vec<Formulation>,
    /// The files' format, MPS by default.
    pub format: Format,
}

impl GenerateSettings {
    /// How many instances of each formulation may be asked for.
    pub const COUNTS: RangeInclusive<usize> = 1..=1_000_000;
    /// The sizes that may be asked for.
    pub const SIZES: RangeInclusive<usize> = 4..=1000;

    fn check(&self) -> Result<()> {
        let limits = [
            ("n", self.suite.per_class, Self::COUNTS),
            ("size", self.suite.size, Self::SIZES),
        ];
        let wrong = limits
            .into_iter()
            .find(|(_, value, range)| !range.contains(value));
        wrong.map_or(Ok(()), |(name, value, range)| {
            let problem = format!(
                "must be from {} to {}, not {value}",
                range.start(),
                range.end()
            );
            Err(Error::Setting { name, problem })
        })
    }
}

impl Default for GenerateSettings {
    fn default() -> Self {
        Self {
            suite: Suite::default(),
            classes: Vec::new(),
            format: Format::Mps,
        }
    }
}

/// What [`generate`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// Files that it wrote.
    pub written: usize,
    /// Files that were already there, and are unchanged.
    pub kept: usize,
}

/// Writes instances into a subfolder of `folder` for each formulation. A file that exists is never
/// overwritten.
pub fn generate(
    folder: &Path,
    settings: &GenerateSettings,
    progress: &dyn Progress,
) -> Result<Generated> {
    settings.check()?;
    let GenerateSettings {
        suite,
        classes,
        format,
    } = settings;
    let mut chosen = Formulation::TEXTBOOK.to_vec();
    chosen.retain(|class| classes.contains(class));
    let instances = if chosen.is_empty() {
        suite.instances()
    } else {
        suite.instances_of(&chosen)
    };
    progress.begin("generating", instances.len() as u64);
    let save = |instance: &Instance| {
        progress.step(1)?;
        let folder = folder.join(instance.formulation.name());
        fs::create_dir_all(&folder).map_err(|cause| Error::Write {
            path: folder.clone(),
            cause,
        })?;
        let ending = if *format == Format::Lp { "lp" } else { "mps" };
        let path = folder.join(instance.name()).with_extension(ending);
        create(instance, &path, *format).map_err(|cause| Error::Write { path, cause })
    };
    let saved: Vec<bool> = instances
        .par_iter()
        .with_max_len(1)
        .map(save)
        .collect::<Result<_>>()?;
    let written = saved.iter().filter(|&&new| new).count();
    Ok(Generated {
        written,
        kept: saved.len() - written,
    })
}

/// Says whether the file is new.
fn create(instance: &Instance, path: &Path, format: Format) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    // The file takes its name only when it is whole, so an interrupted run can be repeated.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    let write = if format == Format::Lp {
        write_lp
    } else {
        write_mps
    };
    write(&instance.model(), &mut draft)?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        outcome => Ok(outcome.map(|_| true)?),
    }
}
