//! What the tests of the loader and the index share.

#![allow(dead_code, reason = "each test file uses some of this")]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use milp_metric::Progress;

/// A knapsack model. Each capacity gives another.
pub fn model(capacity: usize) -> String {
    format!("max\n x + y\nst\n 3 x + 5 y <= {capacity}\nbinary\n x y\nend\n")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// An instance's name from this folder on, with `/` between its steps.
    pub fn short(&self, name: impl AsRef<Path>) -> String {
        let inner = name.as_ref().strip_prefix(self.0.path()).unwrap();
        Vec::from_iter(inner.iter().map(|step| step.to_str().unwrap())).join("/")
    }
}

/// Cancels a job once it has been asked so many times, and counts the steps that were done.
pub struct Impatient {
    patience: u64,
    pub asked: AtomicU64,
    pub steps: AtomicU64,
}

impl Impatient {
    pub fn new(patience: u64) -> Self {
        Self {
            patience,
            asked: 0.into(),
            steps: 0.into(),
        }
    }
}

impl Progress for Impatient {
    fn start(&self, _: u64) {}

    fn advance(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.asked.fetch_add(1, Relaxed) >= self.patience
    }
}
