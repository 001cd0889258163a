//! Zip and tar archives, read in place.

mod inflate;
pub(crate) mod member;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use milp_progress::Progress;

use self::member::{Member, Members};
use super::error::LoadError;
use super::walk::{location, stamp};
use crate::index::entry::Stamp;

/// This many first bytes of a file tell its compression.
const MAGIC_BYTES: u64 = 8;

const TAR_ENDINGS: [&str; 11] = [
    ".tar",
    ".tar.gz",
    ".tgz",
    ".tar.bz2",
    ".tbz2",
    ".tbz",
    ".tar.xz",
    ".txz",
    ".tar.zst",
    ".tar.zstd",
    ".tzst",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Zip,
    Tar,
    /// Its members can be read only in their order.
    CompressedTar,
}

#[derive(Debug)]
pub(crate) struct Archive {
    /// As it was first given.
    pub(crate) path: PathBuf,
    pub(crate) location: PathBuf,
    pub(crate) stamp: Stamp,
    pub(crate) format: Format,
    /// Set by the first pass, with the cause if it failed.
    members: OnceLock<Result<Members, String>>,
    zip: OnceLock<zip::Directory>,
}

/// If `path` is an archive or goes through one: that archive, and the rest of the path.
pub(crate) fn split(path: &Path) -> Option<(&Path, &Path)> {
    // This drops a separator at the end.
    let path = path.components().as_path();
    let archive = (path.ancestors()).find(|it| format_by_name(it).is_some() && it.is_file())?;
    Some((archive, path.strip_prefix(archive).ok()?))
}

fn format_by_name(path: &Path) -> Option<Format> {
    let name = path.file_name()?.as_encoded_bytes().to_ascii_lowercase();
    let ends_with = |ending: &str| name.ends_with(ending.as_bytes());
    let tar = TAR_ENDINGS
        .into_iter()
        .any(ends_with)
        .then_some(Format::Tar);
    tar.or(ends_with(".zip").then_some(Format::Zip))
}

impl Archive {
    /// The archive at a path that [`split`] gave. Nothing is listed yet.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let (file, mut head) = (File::open(path)?, Vec::new());
        (&file).take(MAGIC_BYTES).read_to_end(&mut head)?;
        Ok(Self {
            path: path.to_owned(),
            location: location(path)?,
            stamp: stamp(&file.metadata()?),
            format: match format_by_name(path) {
                Some(Format::Zip) => Format::Zip,
                _ if inflate::is_compressed(&head) => Format::CompressedTar,
                _ => Format::Tar,
            },
            members: OnceLock::new(),
            zip: OnceLock::new(),
        })
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.members.get().is_some()
    }

    /// Sets the members of a compressed tar that the caller already knows, which saves inflating
    /// it.
    pub(crate) fn assume(&self, members: Members) {
        _ = self.members.set(Ok(members));
    }

    /// Its members. To list a compressed tar for the first time takes a pass over it.
    pub(crate) fn members(&self, progress: &dyn Progress) -> Result<&Members, LoadError> {
        if !self.is_listed() {
            let listed = File::open(&self.path).and_then(|file| match self.format {
                Format::Zip => zip::Directory::read(file).map(|(directory, members)| {
                    _ = self.zip.set(directory);
                    members
                }),
                Format::Tar => tar::list(file, self.stamp, progress),
                Format::CompressedTar => tar::stream(file, self.stamp, progress, &mut |_, _| {}),
            });
            self.keep(listed, progress)?;
        }
        match self.members.get().expect("it has just been listed") {
            Ok(members) => Ok(members),
            Err(cause) => Err(self.error(cause)),
        }
    }

    /// Shows `visit` each member of a compressed tar with its data, and lists the tar on the way.
    /// Each byte of the file is a step of `progress`.
    pub(crate) fn stream(
        &self,
        progress: &dyn Progress,
        visit: &mut tar::Visit<'_>,
    ) -> Result<(), LoadError> {
        let pass = |file| tar::stream(Counted(file, progress), self.stamp, progress, visit);
        self.keep(File::open(&self.path).and_then(pass), progress)
    }

    /// Gives `consume` the data of a member of a zip or a plain tar. Threads may call it at once.
    pub(crate) fn with_data<T, E: From<io::Error>>(
        &self,
        member: &Member,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut file = File::open(&self.path)?;
        if let Some(directory) = self.zip.get() {
            return directory.with_data(file, member, consume);
        }
        file.seek(SeekFrom::Start(member.position))?;
        consume(&mut file.take(member.len))
    }

    pub(crate) fn error(&self, cause: &str) -> LoadError {
        LoadError::Archive {
            path: self.path.clone(),
            cause: cause.to_owned(),
        }
    }

    fn keep(
        &self,
        listed: io::Result<Vec<Member>>,
        progress: &dyn Progress,
    ) -> Result<(), LoadError> {
        progress.check()?;
        let listed = listed.map(Members::new).map_err(|it| it.to_string());
        let error = listed.as_ref().err().map(|cause| self.error(cause));
        _ = self.members.set(listed);
        error.map_or(Ok(()), Err)
    }
}

/// A file that reports each byte that is read as a step of progress.
struct Counted<'a>(File, &'a dyn Progress);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.step(length as u64).map_err(io::Error::other)?;
        Ok(length)
    }
}
