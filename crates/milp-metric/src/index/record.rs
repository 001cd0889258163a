//! An [`Entry`] as bytes.

use std::path::{Path, PathBuf};

use milp_normal::{ContentHash, Digest, Size};
use serde::{Deserialize, Serialize};

use super::contents::encoded;
use super::entry::{Entry, InArchive, Source, Stamp};
use super::former::Base;
use super::stored_path::StoredPath;

#[derive(Serialize, Deserialize)]
struct Record<'a> {
    name: &'a str,
    tag: Option<&'a str>,
    size: Size,
    content: Option<[u8; 16]>,
    digest: Option<[u8; 16]>,
    source: Option<SourceRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SourceRecord<'a> {
    #[serde(borrow)]
    path: StoredPath<'a>,
    stamp: Stamp,
    member: Option<InArchive>,
    reader: u32,
    owned: bool,
}

#[derive(Deserialize)]
struct RecordV1<'a> {
    name: &'a str,
    tag: Option<&'a str>,
    size: Size,
    content: Option<[u8; 16]>,
    /// The path, the stamp and whether the entry is owned.
    source: Option<(&'a str, Stamp, bool)>,
}

impl<'a> From<RecordV1<'a>> for Record<'a> {
    fn from(old: RecordV1<'a>) -> Self {
        Self {
            name: old.name,
            tag: old.tag,
            size: old.size,
            content: old.content,
            digest: None,
            source: old.source.map(|(path, stamp, owned)| SourceRecord {
                path: StoredPath::of_text(path),
                stamp,
                member: None,
                reader: 1,
                owned,
            }),
        }
    }
}

/// The record of `entry` in an index that is in `folder`, whose ancestors are `bases`.
pub(super) fn write(entry: &Entry, folder: &Path, bases: &[Base]) -> Vec<u8> {
    encoded(&Record {
        name: &entry.name,
        tag: entry.tag.as_deref(),
        size: entry.size,
        content: entry.content.map(|hash| hash.0.to_le_bytes()),
        digest: entry.digest.map(|digest| digest.0.to_le_bytes()),
        source: entry.source.as_ref().map(|source| SourceRecord {
            path: match &source.former {
                Some(former) => StoredPath::of_former(former),
                None => StoredPath::new(&source.location, folder, bases),
            },
            stamp: source.stamp,
            member: source.member,
            reader: source.reader,
            owned: source.owned,
        }),
    })
}

/// What the records of one file have in common.
#[derive(Debug, Default)]
pub(super) struct Context {
    pub(super) version: u32,
    /// The file's folder, with all links resolved.
    pub(super) folder: PathBuf,
}

pub(super) fn read(bytes: &[u8], context: &Context) -> Option<Entry> {
    let record: Record<'_> = match context.version {
        1 => postcard::from_bytes::<RecordV1<'_>>(bytes).ok()?.into(),
        _ => postcard::from_bytes(bytes).ok()?,
    };
    let source = |record: SourceRecord<'_>| Source {
        location: record.path.seen_from(&context.folder),
        former: record.path.former(&context.folder).map(Box::new),
        stamp: record.stamp,
        member: record.member,
        reader: record.reader,
        owned: record.owned,
    };
    Some(Entry {
        content: record.content.map(u128::from_le_bytes).map(ContentHash),
        digest: record.digest.map(u128::from_le_bytes).map(Digest),
        tag: record.tag.map(str::to_owned),
        source: record.source.map(source),
        ..Entry::new(record.name, record.size)
    })
}
