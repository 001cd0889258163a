//! Standard output, or a file that is replaced whole and is never a user's input.

use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix, absolute};

use anyhow::{Context, Result, bail};
use milp_metric::{Index, Inputs, io as milp_io, replace_file};

use crate::cli::session::Session;

/// Output is written in pieces of this many bytes.
const BUFFER: usize = 1 << 16;

/// Where a command writes.
pub type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Writes a finished result to standard output.
pub fn print(session: &Session, write: impl FnOnce(&mut Out<'_>) -> io::Result<()>) -> Result<()> {
    session.bar.clear();
    Destination::STANDARD_OUTPUT.write(session, |out| Ok(write(out)?))
}

/// Where results go: standard output, or a file that is safe to write. Two spellings of one file
/// are equal.
#[derive(PartialEq)]
pub struct Destination(Option<PathBuf>);

impl Destination {
    pub const STANDARD_OUTPUT: Self = Self(None);

    /// The file at `path`, or standard output for `None` and `-`. Make it before the work starts,
    /// so that a bad path costs nothing. `inputs` are the command's other path arguments.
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
        if is_stream(path) {
            return Ok(Self(Some(path.to_owned())));
        }
        let target = resolved(path).with_context(|| path.display().to_string())?;
        let is_input = || {
            Inputs::new(inputs)
                .opened()
                .any(|input| input.canonicalize().is_ok_and(|input| input == target))
        };
        let refusal = if path.is_dir() {
            "a folder"
        } else if !path.exists() {
            return Ok(Self(Some(target)));
        } else if Index::is_index_file(path) {
            "an index"
        } else if milp_io::is_model_path(&target) || milp_io::read_path(path).is_ok() {
            "a model file"
        } else if is_input() {
            "one of the inputs"
        } else {
            return Ok(Self(Some(target)));
        };
        bail!(
            "{}: this is {refusal}, which is never overwritten; give the output another name",
            path.display()
        )
    }

    /// Refuses a path that a later run would take for a model, or that leads nowhere.
    pub fn check_name(path: &Path) -> Result<()> {
        if milp_io::is_model_path(path) {
            bail!(
                "{}: a model file is never overwritten, nor its ending used; give the output another name",
                path.display()
            );
        }
        if path.is_symlink() && !path.exists() {
            bail!(
                "{}: this is a link to nothing; remove it, or name its target",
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

    /// Runs `write`. A file takes its new contents only if that succeeds, and a signal leaves no
    /// part of them behind.
    pub fn write(
        &self,
        session: &Session,
        write: impl FnOnce(&mut Out<'_>) -> Result<()>,
    ) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER, out as &mut dyn Write);
            write(&mut out)?;
            anyhow::Ok(out.flush()?)
        };
        let Some(path) = &self.0 else {
            return buffered(&mut io::stdout());
        };
        let outcome = if is_stream(path) {
            OpenOptions::new()
                .append(true)
                .open(path)
                .map(|mut file| buffered(&mut file))
        } else {
            session
                .signals
                .hold(|| replace_file(path, |file| buffered(file)))
                .flatten()
        };
        // Name the output file in an error only if writing to it was what failed.
        outcome
            .unwrap_or_else(|cause| Err(cause.into()))
            .map_err(|error| match error.downcast_ref() {
                None | Some(crate::Error::Sink(_)) => error.context(path.display().to_string()),
                Some(_) => error,
            })
    }
}

/// A pipe, a device or an open descriptor, which is written to and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    let descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|start| path.starts_with(start));
    // Windows makes a device's name, such as `NUL`, into `\\.\NUL`.
    let windows_device = absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    });
    descriptor
        || windows_device
        || path
            .metadata()
            .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Where the file at `path` is, or will be, with all links resolved.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = absolute(path)?;
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !path.exists() => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}
