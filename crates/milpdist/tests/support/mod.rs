//! A scratch folder in which to run the real binary.

#![allow(dead_code, reason = "each test file uses some of this")]

pub mod tagged;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// One row, `R·B ≤ R`, under the objective `1·B`.
pub const KNAPSACK: &str =
    "Minimize\n obj: x + y\nSubject To\n c: 3 x + 5 y <= 7\nBinary\n x y\nEnd\n";
/// Another instance with the structure of [`KNAPSACK`].
pub const LARGER_KNAPSACK: &str =
    "Minimize\n obj: x + y + z\nSubject To\n c: 2 x + 9 y + 4 z <= 11\nBinary\n x y z\nEnd\n";
/// `1·B ≤ 1`: at 2 from [`KNAPSACK`].
pub const PACKING: &str = "Minimize\n obj: x + y\nSubject To\n c: x + y <= 1\nBinary\n x y\nEnd\n";
/// `-1·B ≤ R`: at 1 from [`KNAPSACK`], and at 2 from [`PACKING`].
pub const COVERING: &str = "Minimize\n obj: x + y\nSubject To\n c: x + y >= 1\nBinary\n x y\nEnd\n";

pub struct Scratch(tempfile::TempDir);

/// What one run printed.
#[derive(Debug)]
pub struct Ran {
    pub success: bool,
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the four models above in `set/`.
    pub fn with_set() -> Self {
        let scratch = Self::new();
        for (name, text) in [
            ("covering", COVERING),
            ("knapsack", KNAPSACK),
            ("larger", LARGER_KNAPSACK),
            ("packing", PACKING),
        ] {
            scratch.write(format!("set/{name}.lp"), text);
        }
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The binary in this folder, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_milpdist"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert!(ran.success, "{arguments}: {ran:?}");
        ran.stdout
    }

    /// The standard error of a run that must fail, and not by a panic.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert!(
            !ran.success && !ran.stderr.contains("panicked"),
            "{arguments}: {ran:?}"
        );
        ran.stderr
    }

    /// The objects that a run prints with `--format json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let text = self.ok(&format!("{arguments} --format json"));
        text.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One field of each of those objects.
    #[track_caller]
    pub fn column(&self, arguments: &str, field: &str) -> Vec<Value> {
        self.json(arguments)
            .iter()
            .map(|object| object[field].clone())
            .collect()
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            success: output.status.success(),
            status: output.status.code(),
            stdout,
            stderr,
        }
    }
}
