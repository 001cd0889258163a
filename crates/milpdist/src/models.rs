//! Whole models, from a PATH and to a file.

use std::path::Path;

use milp_metric::io::{Model, WriteError, write_named};
use milp_metric::{Inputs, LoadError, Progress, replace_file};

use crate::error::{Error, Result};
use crate::load::only_one;
use crate::{Listener, Source};

/// The model of a source that must be one instance, and neither a form nor an index.
pub fn read(source: &Source<'_>, listener: &dyn Listener) -> Result<Model> {
    let path = match source {
        Source::Path(path) => path,
        Source::Model(_, model) => return Ok(Model::clone(model)),
        _ => {
            return Err(LoadError::ModelsNeeded {
                path: source.name().into(),
            }
            .into());
        }
    };
    let inputs = Inputs::new([path]);
    // A folder's models are counted first, so that they are never all in memory.
    let files = Vec::from_iter(inputs.files());
    if !files.is_empty() {
        only_one(files, source)?;
    }
    let loaded = only_one(inputs.read(|model| Ok(model.clone()), listener), source)??;
    (loaded.warnings.iter()).for_each(|warning| listener.warning(&loaded.entry.name, warning));
    Ok(loaded.value)
}

/// Saves `model` in the format and the compression that the path's ending names. A file that is
/// there is replaced only once the new one is whole, and not at all if the job is cancelled.
pub fn write(model: &Model, path: &Path, progress: &dyn Progress) -> Result<()> {
    let failed = |cause| Error::Write {
        path: path.to_owned(),
        cause,
    };
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let outcome = replace_file(&target, |file| match write_named(model, file, path) {
        Ok(()) => Ok(progress.check()?),
        Err(WriteError::Io(_, cause)) => Err(failed(cause)),
        Err(error) => Err(Error::Unwritable(error)),
    });
    outcome.map_err(failed)?
}
