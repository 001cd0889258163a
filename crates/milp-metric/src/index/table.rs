//! An index's entries in memory, by place and by name.

use foldhash::HashMap;

use super::entry::Entry;

/// No two entries have the same name.
#[derive(Debug, Default)]
pub(super) struct EntryTable {
    /// An entry's name must not be changed in place.
    pub(super) entries: Vec<Entry>,
    places: HashMap<String, usize>,
}

impl EntryTable {
    /// `None` if a name is repeated.
    pub(super) fn new(entries: Vec<Entry>) -> Option<Self> {
        let names = entries.iter().map(|entry| entry.name.clone());
        let places: HashMap<_, _> = names.zip(0..).collect();
        (places.len() == entries.len()).then_some(Self { entries, places })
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

    /// Renames an entry, unless the name is taken.
    #[cfg(feature = "load")]
    pub(super) fn rename(&mut self, place: usize, name: &str) {
        if !self.places.contains_key(name) {
            let old = std::mem::replace(&mut self.entries[place].name, name.to_owned());
            self.places.remove(&old);
            self.places.insert(name.to_owned(), place);
        }
    }
}
