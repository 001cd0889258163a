//! Paths as an index file holds them: as lists of steps, which mean the same on every platform.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::former::{Base, Former, folder_hash};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredPath<'a> {
    /// How many steps lead up from the index's folder, or `None` if the path starts at a root.
    up: Option<usize>,
    /// The folder that those steps lead to. It is `None` in version 1.
    base: Option<Base>,
    #[serde(borrow)]
    steps: Vec<Step<'a>>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Step<'a> {
    Text(&'a str),
    /// A Unix name that is not UTF-8.
    Bytes(&'a [u8]),
    /// A Windows name that is not valid UTF-16.
    Wide(Vec<u16>),
}

impl<'a> StoredPath<'a> {
    /// `path` as seen from `folder`. If the two share nothing, as on two drives, it is kept whole.
    /// `bases` are `folder` and those above it.
    pub(super) fn new(path: &'a Path, folder: &Path, bases: &[Base]) -> Self {
        let pairs = path.components().zip(folder.components());
        let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
        let up = (shared > 0).then(|| folder.components().count() - shared);
        Self {
            up,
            base: up.and_then(|up| bases.get(up).copied()),
            steps: path.components().skip(shared).map(Step::of).collect(),
        }
    }

    /// The path of an unsettled entry, as it was stored before.
    pub(super) fn of_former(former: &'a Former) -> Self {
        Self {
            up: Some(former.up),
            base: former.base,
            steps: former.steps.components().map(Step::of).collect(),
        }
    }

    /// `None` if the index, now in `folder`, still has the base that it was saved under. Otherwise
    /// the index may have moved, and this gives the old relative path.
    pub(super) fn former(&self, folder: &Path) -> Option<Former> {
        let has_moved =
            |&up: &usize| self.base.map(|it| it.path) != Some(folder_hash(above(folder, up)));
        self.up.filter(has_moved).map(|up| Former {
            up,
            base: self.base,
            steps: self.steps.iter().map(Step::name).collect(),
        })
    }

    /// A path of version 1: text, with `/` between its steps.
    pub(super) fn of_text(text: &'a str) -> Self {
        let rest = text.trim_start_matches("../");
        Self {
            up: Some((text.len() - rest.len()) / "../".len()),
            base: None,
            steps: rest.split('/').map(Step::Text).collect(),
        }
    }

    /// Undoes [`new`](Self::new). `folder` holds no links, so a step up is its parent.
    pub(super) fn seen_from(&self, folder: &Path) -> PathBuf {
        let start = self.up.map_or("".as_ref(), |up| above(folder, up));
        let steps = self.steps.iter().map(|step| step.name().len() + 1);
        let mut path = PathBuf::with_capacity(start.as_os_str().len() + steps.sum::<usize>());
        path.push(start);
        path.extend(self.steps.iter().map(Step::name));
        path
    }
}

/// The folder `up` steps above `folder`, or else its root.
fn above(folder: &Path, up: usize) -> &Path {
    let folders = folder.ancestors().take(up.saturating_add(1));
    folders.last().unwrap_or(folder)
}

impl<'a> Step<'a> {
    fn of(component: Component<'a>) -> Self {
        match component {
            Component::RootDir => Self::Text("/"),
            other => Self::new(other.as_os_str()),
        }
    }

    fn new(name: &'a OsStr) -> Self {
        match name.to_str() {
            Some(text) => Self::Text(text),
            #[cfg(windows)]
            None => Self::Wide(std::os::windows::ffi::OsStrExt::encode_wide(name).collect()),
            #[cfg(not(windows))]
            None => Self::Bytes(name.as_encoded_bytes()),
        }
    }

    /// A Unix-only name on Windows, or the reverse, is converted with loss and names no file.
    fn name(&self) -> Cow<'_, OsStr> {
        match self {
            Self::Text(text) => OsStr::new(text).into(),
            Self::Bytes(bytes) => name_of_bytes(bytes).into(),
            #[cfg(windows)]
            Self::Wide(units) => {
                <OsString as std::os::windows::ffi::OsStringExt>::from_wide(units).into()
            }
            #[cfg(not(windows))]
            Self::Wide(units) => OsString::from(String::from_utf16_lossy(units)).into(),
        }
    }
}

fn name_of_bytes(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_on_another_drive_is_kept_whole_wherever_the_index_goes() {
        let path = Path::new("D:/models/a.lp");
        let stored = StoredPath::new(path, Path::new("C:/work"), &[]);
        assert_eq!(stored.seen_from(Path::new("E:/far/away")), path);
    }

    #[test]
    fn a_path_on_the_same_drive_follows_the_index() {
        let stored = StoredPath::new(Path::new("C:/x/models/a.lp"), Path::new("C:/x/work"), &[]);
        assert_eq!(
            stored.seen_from(Path::new("E:/far/away")),
            Path::new("E:/far/models/a.lp")
        );
    }
}
