//! An index's entries in memory, by place and by name.

use foldhash::HashMap;

use super::packed::CARD;
use super::store::Store;
use super::{Entry, IndexError, card};

/// No two entries have the same name.
#[derive(Debug, Default)]
pub(super) struct Catalogue {
    /// An entry's name must not be changed in place.
    pub(super) entries: Vec<Entry>,
    places: HashMap<String, usize>,
}

impl Catalogue {
    /// The entries in the store's file.
    pub(super) fn read(store: &Store) -> Result<Self, IndexError> {
        let mut catalogue = Self::default();
        catalogue.entries.reserve(store.saved());
        catalogue.places.reserve(store.saved());
        store.scan(CARD, 0..store.saved(), |bytes| {
            card::read(store, bytes).map(|entry| _ = catalogue.put(entry))
        })?;
        if catalogue.entries.len() == store.saved() {
            Ok(catalogue)
        } else {
            Err(store.damaged("a name is repeated"))
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// Adds an entry, or replaces the one of its name, and returns its place.
    pub(super) fn put(&mut self, entry: Entry) -> usize {
        let place = *self
            .places
            .entry(entry.name.clone())
            .or_insert(self.entries.len());
        match self.entries.get_mut(place) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        place
    }
}
