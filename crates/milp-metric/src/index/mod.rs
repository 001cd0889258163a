//! Named instances in one file.

mod card;
mod catalogue;
mod edit;
mod entry;
mod error;
mod file;
mod packed;
#[cfg(feature = "load")]
mod refresh;
mod store;

use std::sync::OnceLock;

use rayon::prelude::*;

use catalogue::Catalogue;
pub use entry::Entry;
#[cfg(feature = "load")]
pub(crate) use entry::{Source, Stamp};
pub use error::IndexError;
use packed::{CARD, form_blob};
#[cfg(feature = "load")]
pub use refresh::Refresh;
use store::Store;

use crate::profile::Profile;
use crate::search::SearchTable;
use crate::{Form, Metric, Neighbors, Search};

/// Named instances with both of their forms, which can be saved as one file and searched under any
/// [`Metric`].
///
/// An opened index takes from its file only what it is asked for, which for a search is a short
/// digest of each entry and the few forms that have to be compared. That is why every method can
/// fail: with [`IndexError::Io`] or [`IndexError::Damaged`], if the file can no longer be read.
///
/// Entries are numbered from 0: by name in an opened index, with later additions after them.
#[derive(Debug, Default)]
pub struct Index {
    store: Store,
    /// Each entry's id in the store. Until the catalogue has been read, that is its number.
    ids: Vec<usize>,
    catalogue: OnceLock<Catalogue>,
    /// One for each kind of form.
    shelves: [OnceLock<SearchTable>; 2],
}

impl Index {
    /// An index with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The entries nearest to `query`, as [`Collection::nearest`](crate::Collection::nearest) finds
    /// them. [`entry`](Self::entry) tells what each one is.
    pub fn nearest<F: Form>(
        &self,
        metric: &Metric,
        query: &F,
        search: &Search<'_>,
    ) -> Result<Neighbors, IndexError> {
        let shelf = get_or_try(&self.shelves[F::KIND as usize], || {
            packed::shelf::<F>(&self.store, &self.ids)
        })?;
        let profile = |group: usize| Ok(Profile::of(&self.form::<F>(shelf.groups.first[group])?));
        shelf.search(metric, &Profile::of(query), search, profile)
    }

    /// Entry number `index`, or [`IndexError::NoSuchEntry`].
    pub fn entry(&self, index: usize) -> Result<Entry, IndexError> {
        let id = self.id(index)?;
        match self.catalogue.get() {
            Some(catalogue) => Ok(catalogue.entries[index].clone()),
            None => card::read(&self.store, &self.store.read(CARD, id)?),
        }
    }

    /// The form of entry number `index`, or [`IndexError::NoSuchEntry`].
    pub fn form<F: Form>(&self, index: usize) -> Result<F, IndexError> {
        packed::form(
            &self.store,
            &self.store.read(form_blob::<F>(), self.id(index)?)?,
        )
    }

    /// All the entries, in order.
    pub fn entries(&self) -> Result<&[Entry], IndexError> {
        Ok(&self.catalogue()?.entries)
    }

    /// All their forms, in order.
    pub fn forms<F: Form>(&self) -> Result<Vec<F>, IndexError> {
        let mut blobs = Vec::with_capacity(self.len());
        self.store
            .scan(form_blob::<F>(), self.ids.iter().copied(), |bytes| {
                blobs.push(bytes.to_vec());
                Ok(())
            })?;
        blobs
            .par_iter()
            .map(|bytes| packed::form(&self.store, bytes))
            .collect()
    }

    /// The number of the entry called `name`, if there is one.
    pub fn find(&self, name: &str) -> Result<Option<usize>, IndexError> {
        Ok(self.catalogue()?.find(name))
    }

    fn id(&self, index: usize) -> Result<usize, IndexError> {
        self.ids
            .get(index)
            .copied()
            .ok_or(IndexError::NoSuchEntry { index })
    }

    fn catalogue(&self) -> Result<&Catalogue, IndexError> {
        get_or_try(&self.catalogue, || Catalogue::read(&self.store))
    }
}

fn get_or_try<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
