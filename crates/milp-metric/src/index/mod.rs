//! Named instances in one file.

mod entry;
mod error;
mod file;
mod packed;
#[cfg(feature = "load")]
mod refresh;
mod store;

use std::sync::OnceLock;

use foldhash::HashMap;
use milp_normal::{ExtendedForm, Formulation, NormalForm};

pub use entry::Entry;
#[cfg(feature = "load")]
pub(crate) use entry::{Source, Stamp};
pub use error::IndexError;
use packed::{BLOBS, Packed};
#[cfg(feature = "load")]
pub use refresh::Refresh;
use store::{Span, Store};

use crate::profile::Profile;
use crate::search::Shelf;
use crate::{Form, Metric, Neighbors, Search};

/// Named instances with both of their forms, which can be saved as one file and searched under any
/// [`Metric`]. An opened index reads from its file only the forms that a search has to compare.
///
/// Entries are numbered from 0: by name in an opened index, with later additions after them.
#[derive(Debug, Default)]
pub struct Index {
    /// No two have the same name.
    records: Vec<Record>,
    store: Store,
    /// The place of each name, made when first needed.
    places: OnceLock<HashMap<String, usize>>,
    /// One for each kind of form, made when first needed.
    shelves: [OnceLock<Shelf>; BLOBS / 2],
}

#[derive(Clone, Debug)]
struct Record {
    entry: Entry,
    blobs: [Span; BLOBS],
}

impl Index {
    /// An index with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The entries in order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.records.iter().map(|record| &record.entry)
    }

    /// The number of the entry called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let places = || {
            self.entries()
                .map(|entry| entry.name.clone())
                .zip(0..)
                .collect()
        };
        self.places.get_or_init(places).get(name).copied()
    }

    /// The form of entry `index`, or `None` if there is no such entry.
    ///
    /// # Errors
    ///
    /// If the index's file can no longer be read.
    pub fn form<F: Form>(&self, index: usize) -> Result<Option<F>, IndexError> {
        self.records
            .get(index)
            .map(|record| self.unpack(record))
            .transpose()
    }

    /// The entries nearest to `query`, as [`Collection::nearest`](crate::Collection::nearest) finds
    /// them. `index[neighbor.index]` is a neighbour's entry.
    ///
    /// # Errors
    ///
    /// If the index's file can no longer be read.
    pub fn nearest<F: Form>(
        &self,
        metric: &Metric,
        query: &F,
        search: &Search<'_>,
    ) -> Result<Neighbors, IndexError> {
        let shelf = self.shelf::<F>()?;
        let profile = |group: usize| {
            Ok(Profile::of(
                &self.unpack::<F>(&self.records[shelf.groups.first[group]])?,
            ))
        };
        shelf.search(metric, &Profile::of(query), search, profile)
    }

    /// Adds `model` under `name`, with a tag that is the caller's to use.
    ///
    /// # Errors
    ///
    /// As for [`insert_forms`](Self::insert_forms), or if the model has too many templates.
    pub fn insert(
        &mut self,
        name: &str,
        tag: Option<&str>,
        model: &impl Formulation,
    ) -> Result<(), IndexError> {
        let mut entry = Entry::new(name, model.size());
        (entry.content, entry.tag) = (model.content_hash(), tag.map(str::to_owned));
        self.insert_forms(entry, &NormalForm::of(model)?, &ExtendedForm::of(model))
    }

    /// Adds an entry whose forms are at hand. If its name is already there with the same content,
    /// only a tag, if it has one, is taken from it.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if the name is there with another content. To replace an entry,
    /// [`retain`](Self::retain) the others first.
    pub fn insert_forms(
        &mut self,
        entry: Entry,
        paper: &NormalForm,
        extended: &ExtendedForm,
    ) -> Result<(), IndexError> {
        let packed = Packed::of(paper, extended);
        match self.find_same(&entry, &packed)? {
            Some(place) => {
                let tag = &mut self.records[place].entry.tag;
                *tag = entry.tag.or(tag.take());
            }
            None => self.put(entry, &packed),
        }
        Ok(())
    }

    /// Adds the entries of `other`, and returns how many changed this index. An entry that is in both
    /// keeps its tag here, if it has one. No later refresh drops an entry that came this way.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if one name has two contents. Nothing is then added.
    pub fn merge(&mut self, other: &Self) -> Result<usize, IndexError> {
        let (mut added, mut tags) = (Vec::new(), Vec::new());
        for record in &other.records {
            let packed = Packed::read(&other.store, &record.blobs)?;
            match self.find_same(&record.entry, &packed)? {
                None => added.push((record.entry.clone().disowned(), packed)),
                Some(place) if self[place].tag.is_none() => {
                    tags.extend(record.entry.tag.clone().map(|tag| (place, tag)))
                }
                Some(_) => {}
            }
        }
        let changed = added.len() + tags.len();
        tags.into_iter()
            .for_each(|(place, tag)| self.records[place].entry.tag = Some(tag));
        added
            .into_iter()
            .for_each(|(entry, packed)| self.put(entry, &packed));
        Ok(changed)
    }

    /// Removes the entries that `keep` rejects. The others are numbered anew.
    pub fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.records.retain(|record| keep(&record.entry));
        (self.places, self.shelves) = Default::default();
    }

    /// The place of `entry`'s name, which must hold the same content.
    fn find_same(&self, entry: &Entry, packed: &Packed) -> Result<Option<usize>, IndexError> {
        let Some(place) = self.find(&entry.name) else {
            return Ok(None);
        };
        if self.holds(place, entry, packed)? {
            Ok(Some(place))
        } else {
            Err(IndexError::Conflict {
                name: entry.name.clone(),
            })
        }
    }

    /// Whether the entry at `place` has this content, as far as can be told.
    fn holds(&self, place: usize, entry: &Entry, packed: &Packed) -> Result<bool, IndexError> {
        let record = &self.records[place];
        Ok(record.entry.size == entry.size
            && record
                .entry
                .content
                .zip(entry.content)
                .is_none_or(|(ours, theirs)| ours == theirs)
            && Packed::read(&self.store, &record.blobs)? == *packed)
    }

    /// Adds an entry, or replaces the one of its name.
    fn put(&mut self, entry: Entry, packed: &Packed) {
        let record = Record {
            blobs: packed.append(&mut self.store),
            entry,
        };
        if let Some(place) = self.find(&record.entry.name) {
            self.records[place] = record;
        } else {
            if let Some(places) = self.places.get_mut() {
                places.insert(record.entry.name.clone(), self.records.len());
            }
            self.records.push(record);
        }
        self.shelves = Default::default();
    }

    fn unpack<F: Form>(&self, record: &Record) -> Result<F, IndexError> {
        packed::form(&self.store, &record.blobs)
    }

    fn shelf<F: Form>(&self) -> Result<&Shelf, IndexError> {
        let cell = &self.shelves[F::SLOT];
        match cell.get() {
            Some(shelf) => Ok(shelf),
            None => packed::shelf::<F>(&self.store, &self.records)
                .map(|shelf| cell.get_or_init(|| shelf)),
        }
    }
}

impl std::ops::Index<usize> for Index {
    type Output = Entry;

    fn index(&self, index: usize) -> &Entry {
        &self.records[index].entry
    }
}
