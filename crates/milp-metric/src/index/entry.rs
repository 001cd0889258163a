//! What is known of an instance, beside its forms.

use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

use milp_normal::{ContentHash, Digest, Formulation, Size};
use serde::{Deserialize, Serialize};

use super::former::Former;

/// An instance's name, size, hashes and tag. Two entries may be equal whatever their
/// [origins](Self::origin).
#[derive(Clone, Debug, Eq)]
pub struct Entry {
    /// For a file, its path as it was given, with `\xNN` for each byte that is not UTF-8. On
    /// Windows, too, it has `/` between its steps.
    pub name: String,
    /// Rows, columns and nonzeros.
    pub size: Size,
    /// Shared by copies of the instance, whatever their names and order. It is `None` if it was not
    /// computed.
    pub content: Option<ContentHash>,
    /// The exact identity of the model as it was read. It is taken whenever `content` is, but an
    /// entry from version 1 of the index has none until it is refreshed.
    pub digest: Option<Digest>,
    /// The caller's own text, such as a class or the solver settings that worked.
    pub tag: Option<String>,
    pub(crate) source: Option<Source>,
    pub(crate) origin: Origin,
}

/// How an instance was reached. Paths are as they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It was named itself, as a path or on a line of a list, or it came from memory.
    #[default]
    Named,
    /// It was found in this folder.
    Folder(Arc<Path>),
    /// It was found in this archive, or this folder of an archive.
    Archive(Arc<Path>),
    /// It is one of all the entries of this index.
    Index(Arc<Path>),
}

/// The file or archive member that an entry was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// Absolute. An index file holds it relative to its own folder.
    pub(crate) location: PathBuf,
    /// Set while the entry is unsettled: the index may have moved, and it is not known whether the
    /// file came along. `location` is then only where it would be if it did.
    pub(crate) former: Option<Box<Former>>,
    pub(crate) stamp: Stamp,
    pub(crate) member: Option<InArchive>,
    /// The revision of the reader that read it.
    pub(crate) reader: u32,
    /// Whether this index read the file itself, and so may drop the entry once the file is gone.
    pub(crate) owned: bool,
}

/// Where a member is in its archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InArchive {
    /// How many of the location's last steps are inside the archive.
    pub(crate) depth: usize,
    /// Its number in a zip, or the offset of its data in a tar.
    pub(crate) position: u64,
    /// How many models the archive has. If an index holds that many of an unchanged tar, it need
    /// not list the tar again.
    pub(crate) models: u64,
}

/// The numbers by which a refresh sees that a file has changed. Times are nanoseconds since 1970,
/// modulo 2⁶⁴. A member of a tar has the tar's stamp. A member of a zip has its length, no time,
/// and its CRC as `changed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) len: u64,
    pub(crate) modified: u64,
    /// Unix's `ctime`, which a program cannot set back as it can `modified`. It is 0 on Windows.
    pub(crate) changed: u64,
}

impl Source {
    /// The file on disk for `location`, a place where this source may be. For a member of an
    /// archive that is the archive, and otherwise it is `location` itself.
    pub(crate) fn on_disk<'a>(&self, location: &'a Path) -> &'a Path {
        let depth = self.member.map_or(0, |member| member.depth);
        location.ancestors().nth(depth).unwrap_or(location)
    }

    /// Whether this source could be at `place`: a file of its length is there or, for a member, any
    /// archive.
    pub(super) fn fits(&self, place: &Path) -> bool {
        let file = self.on_disk(place).metadata();
        file.is_ok_and(|file| self.member.is_some() || file.len() == self.stamp.len)
    }

    /// Whether the index moved, and left this file behind where `other` is.
    fn stayed_at(&self, other: &Self) -> bool {
        let former = self
            .former
            .as_ref()
            .and_then(|it| it.location(&other.location));
        former.as_ref() == Some(&other.location) && !self.is_in_place()
    }

    fn is_in_place(&self) -> bool {
        self.on_disk(&self.location).exists()
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        let fields = |entry: &Self| (entry.size, entry.content, entry.digest);
        fields(self) == fields(other)
            && (&self.name, &self.tag, &self.source) == (&other.name, &other.tag, &other.source)
    }
}

impl Entry {
    /// An entry with no hashes and no tag.
    pub fn new(name: impl Into<String>, size: Size) -> Self {
        Self {
            name: name.into(),
            size,
            content: None,
            digest: None,
            tag: None,
            source: None,
            origin: Origin::Named,
        }
    }

    /// The entry of `model`, with its hashes.
    pub fn of(name: impl Into<String>, model: &impl Formulation) -> Self {
        Self {
            content: model.content_hash(),
            digest: model.digest(),
            ..Self::new(name, model.size())
        }
    }

    /// The absolute path of the file that the instance was read from, which may no longer exist.
    /// For an entry of a saved index it is where the file was, seen from the index's folder. A
    /// member's path goes through its archive.
    pub fn file(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.location.as_path())
    }

    /// How it was reached.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Whether the two entries were read from one file, through whatever links and spellings.
    ///
    /// An index may have moved without its files. So an entry whose file is not where it was counts
    /// as the file that its name now leads to, unless the content is known to differ.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let resolved = |entry: &Self, source: &Source| {
            [&*source.location, entry.name.as_ref()]
                .into_iter()
                .find_map(|place| {
                    let file = source.on_disk(place);
                    Some(
                        file.canonicalize()
                            .ok()?
                            .join(place.strip_prefix(file).ok()?),
                    )
                })
        };
        self.has_source_of(other, |ours, theirs| {
            resolved(self, ours).is_some_and(|file| Some(file) == resolved(other, theirs))
        })
    }

    /// Whether the two entries lie at one path, however it is spelled. Unlike
    /// [`is_same_file`](Self::is_same_file), it takes a link to a file for another path. It asks
    /// the file system only about two entries of one size and content.
    pub fn is_at_path_of(&self, other: &Self) -> bool {
        self.has_source_of(other, |ours, theirs| {
            Path::new(&self.name).file_name() == Path::new(&other.name).file_name()
                && absolute(&self.name).ok() == absolute(&other.name).ok()
                && (ours.stamp == theirs.stamp || !ours.is_in_place() || !theirs.is_in_place())
        })
    }

    /// Whether the two entries have one location, or are alike in size and content and `is_same`
    /// holds of their sources.
    fn has_source_of(&self, other: &Self, is_same: impl FnOnce(&Source, &Source) -> bool) -> bool {
        let Some((ours, theirs)) = self.source.as_ref().zip(other.source.as_ref()) else {
            return false;
        };
        ours.location == theirs.location
            || ours.stayed_at(theirs)
            || theirs.stayed_at(ours)
            || (self.may_equal(other)
                && ours.stamp.len == theirs.stamp.len
                && is_same(ours, theirs))
    }

    /// Whether the index may have moved, and it is not known where that left the file.
    pub(super) fn is_unsettled(&self) -> bool {
        self.source.as_ref().is_some_and(|it| it.former.is_some())
    }

    /// If the index may have moved, how the path of its [`file`](Self::file) ended before that.
    pub fn former_ending(&self) -> Option<&Path> {
        Some(&self.source.as_ref()?.former.as_ref()?.steps)
    }

    /// Whether the two models can be equal: their sizes agree, and so do the hashes that both have.
    pub(crate) fn may_equal(&self, other: &Self) -> bool {
        self.size == other.size
            && self.digest.zip(other.digest).is_none_or(|(a, b)| a == b)
            && self.content.zip(other.content).is_none_or(|(a, b)| a == b)
    }
}
