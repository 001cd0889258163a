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

/// `path` with `/` between its steps, so that names and their order are the same on every platform.
/// A Windows path that begins with `\\?\` stays as it is, since `/` is no separator there.
pub(super) fn slashed(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    if !cfg!(windows) {
        return path;
    }
    match path.to_str() {
        Some(text) if !text.starts_with(r"\\?\") => text.replace('\\', "/").into(),
        _ => path,
    }
}

/// The name of the instance at `path`.
pub(super) fn name(path: &Path) -> String {
    text(slashed(path).as_os_str().as_encoded_bytes())
}

/// That name as it is printed.
pub(super) fn printed(path: &Path) -> String {
    printable(&name(path)).into_owned()
}

/// Finds the file that a name with escapes stands for. A backslash may also be part of a file's
/// real name, so escapes are not decoded. Each step is instead compared with the printed names of
/// the files in its folder, and each folder is listed only once.
#[derive(Debug, Default)]
pub(crate) struct Spellings {
    folders: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Spellings {
    /// The path whose name, or printed name, is `name`. A step that matches no file is kept as it
    /// is.
    pub(crate) fn path(&mut self, name: &str) -> PathBuf {
        if !name.contains(['\\', char::REPLACEMENT_CHARACTER]) || Path::new(name).exists() {
            return name.into();
        }
        // `Path` would also split at the backslash of an escape, on Windows.
        let mut path = OsString::new();
        for (place, step) in name.split('/').enumerate() {
            path.push(if place == 0 { "" } else { "/" });
            let folder = PathBuf::from(&path);
            let spelled_otherwise = if step.is_empty() || folder.join(step).exists() {
                None
            } else {
                let files = self.folders.entry(folder);
                (files.or_insert_with_key(|folder| odd_names(folder))).get(&*printable(step))
            };
            path.push(spelled_otherwise.map_or(step.as_ref(), OsString::as_os_str));
        }
        path.into()
    }
}

/// The files in `folder` whose printed names have escapes. Each is keyed by its printed name, and
/// by the lossy name that version 1 of the index stored.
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
