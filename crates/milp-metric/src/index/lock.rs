//! The lock under which an index file is replaced.
//!
//! The lock is on a separate file, since the index may not exist yet, and since on Windows a lock
//! on it would keep readers out. The holder removes the lock file before it unlocks. So after
//! taking the lock, a program checks that its file is still the one at that path.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use milp_progress::Progress;
use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::error::IndexError;

/// The time between two tries.
const PAUSE: Duration = Duration::from_millis(5);
/// Windows denies access to a file while it is being removed, so there a denial is tried again.
/// This many tries take a second.
const RETRIES_IF_DENIED: usize = if cfg!(windows) { 200 } else { 0 };

pub(super) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Waits for the lock of the index at `target`, which must not be a symbolic link.
    pub(super) fn acquire(target: &Path, progress: &dyn Progress) -> Result<Self, IndexError> {
        // A hash keeps the name short, however long the index's is.
        let name = xxh3_64(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = target.with_file_name(format!(".milpdist-{name:016x}.lock"));
        let mut retries = RETRIES_IF_DENIED;
        loop {
            progress.check()?;
            match try_lock(&path) {
                Ok(Some(_file)) => return Ok(Self { path, _file }),
                Ok(None) => retries = RETRIES_IF_DENIED,
                Err(cause) if cause.kind() == ErrorKind::PermissionDenied && retries > 0 => {
                    retries -= 1;
                }
                Err(cause) => return Err(IndexError::io(target)(cause)),
            }
            thread::sleep(PAUSE);
        }
    }
}

fn try_lock(path: &Path) -> io::Result<Option<Handle>> {
    let mut options = File::options();
    let file = (options.create(true).append(true).read(true).open(path))
        // Another user's lock file can be locked without the right to write it.
        .or_else(|cause| File::open(path).map_err(|_| cause))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(cause)) => {
            _ = fs::remove_file(path);
            return Err(cause);
        }
    }
    let file = Handle::from_file(file)?;
    let is_there = Handle::from_path(path).is_ok_and(|there| there == file);
    Ok(is_there.then_some(file))
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If this fails, the next holder reuses the file and removes it.
        _ = fs::remove_file(&self.path);
    }
}
