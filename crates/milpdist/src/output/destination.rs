//! Standard output, or a file that is replaced whole and is never a user's input.

use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use milp_metric::{Index, io as milp_io};

/// A checked place for results.
pub struct Destination(Option<PathBuf>);

impl Destination {
    pub const STANDARD_OUTPUT: Self = Self(None);

    /// The file at `path`, or standard output for `None` and `-`. Make it before the work starts, so
    /// that a bad path costs nothing. `inputs` are the command's other path arguments.
    ///
    /// # Errors
    ///
    /// If the file is an input, a model or an index, or is named like a model, or has no folder.
    pub fn new<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self(None));
        };
        Self::check_name(path)?;
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_target = |input: &PathBuf| {
            let list = input
                .to_str()
                .and_then(|text| text.strip_prefix('@'))
                .map(Path::new);
            list.unwrap_or(input)
                .canonicalize()
                .is_ok_and(|input| input == target)
        };
        let refusal = if path.is_dir() {
            "a folder"
        } else if !path.is_file() {
            return Ok(Self(Some(path.to_owned())));
        } else if Index::is_index_file(path) {
            "an index"
        } else if milp_io::is_model_path(&target) || milp_io::read_path(path).is_ok() {
            "a model file"
        } else if inputs.into_iter().any(is_target) {
            "one of the inputs"
        } else {
            return Ok(Self(Some(target)));
        };
        bail!(
            "{}: this is {refusal}, which is never overwritten; give the output another name",
            path.display()
        )
    }

    /// Refuses a path that a later run would take for a model, or whose folder is missing.
    pub fn check_name(path: &Path) -> Result<()> {
        if milp_io::is_model_path(path) {
            bail!(
                "{}: a model file is never overwritten, nor its ending used; give the output another name",
                path.display()
            );
        }
        if let Some(folder) = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            bail!(
                "{}: there is no folder {}; create it first",
                path.display(),
                folder.display()
            );
        }
        Ok(())
    }

    /// Runs `write`. A file takes its new contents only if that succeeds.
    pub fn write(
        &self,
        write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> Result<()>,
    ) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out as &mut dyn Write);
            write(&mut out)?;
            anyhow::Ok(out.flush()?)
        };
        let Some(path) = &self.0 else {
            return buffered(&mut io::stdout());
        };
        let to_file = || {
            if path.exists() && !path.is_file() {
                // A pipe or a device cannot be replaced.
                return buffered(&mut OpenOptions::new().write(true).open(path)?);
            }
            let mut file = AtomicWriteFile::open(path)?;
            buffered(&mut file)?;
            Ok(file.commit()?)
        };
        to_file().with_context(|| path.display().to_string())
    }
}
