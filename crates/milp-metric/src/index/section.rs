//! Sections: the named blobs that an entry may have.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Names a section. The subject is a metric or the like, such as `paper`, and the part is one thing
/// kept for it, such as `form`. All parts of a subject are made together, under one revision of its
/// rules.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct SectionId {
    pub(super) subject: Cow<'static, str>,
    pub(super) part: Cow<'static, str>,
    pub(super) revision: u32,
}

impl SectionId {
    pub(super) const fn new(subject: &'static str, part: &'static str, revision: u32) -> Self {
        Self {
            subject: Cow::Borrowed(subject),
            part: Cow::Borrowed(part),
            revision,
        }
    }

    /// The section with the entries themselves, in a file of this version.
    pub(super) const fn records(version: u32) -> Self {
        Self::new("entry", "record", version)
    }

    pub(super) fn is_records(&self) -> bool {
        *self == Self::records(self.revision)
    }
}

/// One entry's blobs, none of which is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Blobs(Vec<(SectionId, Box<[u8]>)>);

impl Blobs {
    /// The blob in `section`, which is empty if there is none.
    pub(super) fn get(&self, section: &SectionId) -> &[u8] {
        let found = self.0.iter().find(|(id, _)| id == section);
        found.map_or(&[], |(_, bytes)| bytes)
    }

    pub(super) fn push(&mut self, section: SectionId, bytes: impl Into<Box<[u8]>>) {
        self.0.push((section, bytes.into()));
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = &SectionId> {
        self.0.iter().map(|(id, _)| id)
    }

    /// Whether the two are equal in every section that both have.
    pub(super) fn agree(&self, other: &Self) -> bool {
        let agrees = |(id, bytes): &(_, Box<[u8]>)| [&[], &bytes[..]].contains(&other.get(id));
        self.0.iter().all(agrees)
    }

    /// Copies from `other`, which is of the same model, each subject that is missing here or has an
    /// older revision here. Returns whether it copied any.
    pub(super) fn fill_from(&mut self, other: &Self) -> bool {
        let is_superseded = |id: &SectionId| {
            let mut ours = self.sections();
            ours.any(|ours| ours.subject == id.subject && ours.revision >= id.revision)
        };
        let taken = other.0.iter().filter(|(id, _)| !is_superseded(id));
        let taken: Vec<_> = taken.cloned().collect();
        let is_filled = !taken.is_empty();
        self.0.extend(taken);
        is_filled
    }
}
