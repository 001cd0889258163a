//! An [`Entry`] as bytes.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use milp_normal::{ContentHash, Size};
use serde::{Deserialize, Serialize};

use super::entry::{Source, Stamp};
use super::store::Store;
use super::{Entry, IndexError};

#[derive(Serialize, Deserialize)]
struct Card<'a> {
    name: &'a str,
    tag: Option<&'a str>,
    size: Size,
    content: Option<[u8; 16]>,
    /// The location, the stamp and whether the entry is owned.
    source: Option<(&'a str, Stamp, bool)>,
}

/// The card of `entry` in an index that is in `folder`.
pub(super) fn write(entry: &Entry, folder: &Path) -> Vec<u8> {
    let source = entry
        .source
        .as_ref()
        .map(|source| (relative(&source.location, folder), source));
    let card = Card {
        name: &entry.name,
        tag: entry.tag.as_deref(),
        size: entry.size,
        content: entry.content.map(|hash| hash.0.to_le_bytes()),
        source: source
            .as_ref()
            .map(|(location, source)| (location.as_str(), source.stamp, source.owned)),
    };
    postcard::to_stdvec(&card).expect("a card is text and integers")
}

pub(super) fn read(store: &Store, bytes: &[u8]) -> Result<Entry, IndexError> {
    let card: Card<'_> =
        postcard::from_bytes(bytes).map_err(|_| store.damaged("an entry is not valid"))?;
    let source = |(location, stamp, owned)| Source {
        location: resolved(location, &store.folder),
        stamp,
        owned,
    };
    Ok(Entry {
        name: card.name.to_owned(),
        size: card.size,
        content: card
            .content
            .map(|bytes| ContentHash(u128::from_le_bytes(bytes))),
        tag: card.tag.map(str::to_owned),
        source: card.source.map(source),
    })
}

/// The way from `folder` to `location`, with `/` between its steps on every platform.
fn relative(location: &Path, folder: &Path) -> String {
    let path = pathdiff::diff_paths(location, folder).unwrap_or_else(|| location.to_owned());
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Undoes [`relative`]. `folder` holds no links, so a step up is its parent.
fn resolved(mut relative: &str, mut folder: &Path) -> PathBuf {
    while let (Some(rest), Some(parent)) = (relative.strip_prefix("../"), folder.parent()) {
        (relative, folder) = (rest, parent);
    }
    let mut location = folder.to_owned();
    location.extend(Path::new(relative).components());
    location
}
