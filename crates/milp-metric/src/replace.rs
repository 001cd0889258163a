//! Replacing a file in one step.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Gives `path` the contents that `write` writes, and keeps its permissions. Until `write` has
/// succeeded they go to a hidden file beside it, which any failure removes, so `path` is always
/// whole. A link at `path` is replaced, not followed.
///
/// # Errors
///
/// The system's error, or else the result of `write`.
pub fn replace_file<T, E>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> io::Result<Result<T, E>> {
    let path = std::path::absolute(path)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".milpdist-")
        .make_in(path.parent().unwrap_or(&path), |name| {
            File::create_new(name)
        })?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let outcome = write(draft.as_file_mut());
    if outcome.is_ok() {
        draft.as_file().sync_all()?;
        // On Windows, `persist` cannot replace a file that is open, as an index is. `rename` can.
        fs::rename(draft.path(), &path)?;
        draft.disable_cleanup(true);
    }
    Ok(outcome)
}
