//! From a path to a name, to that name as it is printed, and back.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
pub use milp_io::printable;

/// `bytes` as text. Those that are not UTF-8 become `\xNN`, so that names stay distinct.
pub(super) fn text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// The name of the instance at `path`.
pub(super) fn name(path: &Path) -> String {
    text(path.as_os_str().as_encoded_bytes())
}

/// That name as it is printed.
pub(super) fn printed(path: &Path) -> String {
    printable(&name(path)).into_owned()
}

/// Finds the files that names stand for. A backslash may also be itself, so names are not
/// unescaped: they are compared with those in their folders, each of which is listed once.
#[derive(Debug, Default)]
pub(crate) struct Spellings {
    folders: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Spellings {
    /// The path that has this name, or is printed so. Steps that lead nowhere stay as they are.
    pub(crate) fn path(&mut self, name: &str) -> PathBuf {
        if !name.contains(['\\', char::REPLACEMENT_CHARACTER]) || Path::new(name).exists() {
            return name.into();
        }
        let mut path = PathBuf::new();
        for step in Path::new(name) {
            let spelled_otherwise = if path.join(step).exists() {
                None
            } else {
                let files = self.folders.entry(path.clone());
                (files.or_insert_with(|| odd_names(&path))).get(&printed(step.as_ref()))
            };
            path.push(spelled_otherwise.map_or(step, OsString::as_os_str));
        }
        path
    }
}

/// The files in `folder` that are not printed as they are: under that spelling, and under the lossy
/// one that version 1 of the index has.
fn odd_names(folder: &Path) -> HashMap<String, OsString> {
    let files = Path::new(".").join(folder).read_dir();
    let mut names = HashMap::default();
    for file in files.into_iter().flatten().flatten() {
        let file = file.file_name();
        let spelling = printed(file.as_ref());
        if *spelling != *file {
            names.insert(printable(&file.to_string_lossy()).into(), file.clone());
            names.insert(spelling, file);
        }
    }
    names
}
