//! The files in an archive.

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;

use crate::index::entry::Stamp;
use crate::load::spelling::printed;
use crate::load::walk::is_model;

/// The most files in one archive.
const MAX_MEMBERS: usize = 10_000_000;
/// The most bytes in a member's path.
const MAX_PATH: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// From the archive's root, without `.` or `..`.
    pub(crate) path: PathBuf,
    pub(crate) stamp: Stamp,
    /// Its number in a zip, or the offset of its data in a tar.
    pub(crate) position: u64,
    /// The bytes of its data, unpacked.
    pub(crate) len: u64,
}

impl Member {
    /// The printed paths that select this member: its own and, if it is a model, those of the
    /// folders above it.
    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        let count = if is_model(&self.path) { usize::MAX } else { 1 };
        self.path.ancestors().take(count).map(printed)
    }
}

/// `path` without a root, `.` or `..`, which is where unpacking would put it. It has `/` between
/// its steps on every platform.
pub(crate) fn plain_steps(path: &Path) -> PathBuf {
    let is_plain = |step: &Component<'_>| matches!(step, Component::Normal(_));
    let steps = path.components().filter(is_plain).map(Component::as_os_str);
    Vec::from_iter(steps).join(OsStr::new("/")).into()
}

/// Refuses an archive that is past the limits, given its next member and how many came before.
pub(super) fn check_limits(member: &Member, before: usize) -> io::Result<()> {
    let limit = if before >= MAX_MEMBERS {
        format!("{MAX_MEMBERS} files")
    } else if member.path.as_os_str().len() > MAX_PATH {
        format!("{MAX_PATH} bytes in a file's name")
    } else {
        return Ok(());
    };
    Err(io::Error::other(format!("more than the limit of {limit}")))
}

#[derive(Debug)]
pub(crate) struct Members {
    /// Sorted by the bytes of their paths, which are distinct.
    all: Vec<Member>,
    by_key: HashMap<String, Vec<usize>>,
}

impl Members {
    /// If two members have the same path, the later one wins, as it does when they are unpacked.
    pub(crate) fn new(mut all: Vec<Member>) -> Self {
        all.reverse();
        all.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        all.dedup_by(|a, b| a.path == b.path);
        let mut by_key: HashMap<_, Vec<_>> = HashMap::default();
        for (place, member) in all.iter().enumerate() {
            (member.keys()).for_each(|key| by_key.entry(key).or_default().push(place));
        }
        Self { all, by_key }
    }

    /// The member at `inner`, or else the models under it.
    pub(crate) fn at(&self, inner: &Path) -> impl ExactSizeIterator<Item = &Member> + use<'_> {
        let places = self.by_key.get(&printed(inner));
        (places.map_or(&[][..], Vec::as_slice).iter()).map(|&place| &self.all[place])
    }

    pub(crate) fn models(&self) -> u64 {
        self.by_key.get("").map_or(0, Vec::len) as u64
    }
}
