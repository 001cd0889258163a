//! The index, and what can be asked of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use milp_copies::Signature;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::contents::{FORM, REFUSAL, SIGNATURE, SUMMARY, SearchTableBuilder, section};
use super::entry::Entry;
use super::error::IndexError;
use super::layout::MAGIC;
use super::section::SectionId;
use super::store::{Store, get_or_try};
use super::table::EntryTable;
use crate::profile::Profile;
use crate::search::SearchTable;
use crate::{Form, Metric, MetricKind, Neighbors, Search};

/// Opening lazily still checks sections up to this size, which take about 0.1 ms each.
const SMALL_SECTION: u64 = 1 << 20;

/// Named instances with their forms, which can be saved as one file and searched under any
/// [`Metric`].
///
/// An opened index takes from its file only what it is asked for, which for a search is a short
/// summary of each entry and the few forms that have to be compared. That is why every method can
/// fail: with [`IndexError::Io`] or [`IndexError::Damaged`], if the file can no longer be read.
/// Asking for a form that an entry lacks gives [`IndexError::Missing`] or [`IndexError::Refused`].
///
/// Entries are numbered from 0: by name in an opened index, with later additions after them.
#[derive(Debug, Default)]
pub struct Index {
    pub(super) store: Store,
    /// Each entry's id in the store. Until the table has been read, that is its number.
    pub(super) ids: Vec<usize>,
    pub(super) table: OnceLock<EntryTable>,
    /// One for each metric, with the numbers of the entries that are in it.
    pub(super) search_tables: [OnceLock<(SearchTable, Vec<usize>)>; MetricKind::ALL.len()],
    /// Whether it differs from what was opened.
    pub(super) is_modified: bool,
}

impl Index {
    /// An index with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `path` is a regular file that begins as an index does, whatever its name.
    pub fn is_index_file(path: impl AsRef<Path>) -> bool {
        let (path, mut magic) = (path.as_ref(), [0; MAGIC.len()]);
        path.is_file()
            && File::open(path)
                .and_then(|mut file| file.read_exact(&mut magic))
                .is_ok()
            && magic == MAGIC
    }

    /// Opens a saved index, after checking every byte of it against a checksum.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no index, is damaged or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, IndexError> {
        Store::open(path.as_ref(), u64::MAX).map(Self::of_store)
    }

    /// As [`open`](Self::open), but a large section is checked only when it is first used. A search
    /// under one metric then costs nothing for the others.
    pub fn open_lazily(path: impl AsRef<Path>) -> Result<Self, IndexError> {
        Store::open(path.as_ref(), SMALL_SECTION).map(Self::of_store)
    }

    fn of_store(store: Store) -> Self {
        Self {
            ids: (0..store.saved()).collect(),
            store,
            ..Self::default()
        }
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
    /// them. [`entry`](Self::entry) tells what each one is. Every entry must have a form of its
    /// kind, but for the [`refusals`](Self::refusals), which are left out.
    pub fn nearest<F: Form>(
        &self,
        metric: &Metric,
        query: &F,
        search: &Search<'_>,
    ) -> Result<Neighbors, IndexError> {
        let (table, numbers) = get_or_try(&self.search_tables[F::KIND as usize], || {
            self.search_table::<F>()
        })?;
        let form = |group: usize| self.form::<F>(numbers[table.groups.first[group]]);
        let profile = |group: usize| form(group).map(|form| Profile::of(&form));
        let keep = |place: usize| (search.keep)(numbers[place]);
        let search = Search {
            keep: &keep,
            ..*search
        };
        let mut found = table.search(metric, &Profile::of(query), &search, profile)?;
        for neighbor in found.nearest.iter_mut().chain(&mut found.tied) {
            neighbor.index = numbers[neighbor.index];
        }
        Ok(found)
    }

    /// An [`IndexError::Refused`] for each entry whose model `metric` cannot take.
    pub fn refusals(&self, metric: MetricKind) -> Result<Vec<IndexError>, IndexError> {
        let is_refused = self.store.has(section(metric, REFUSAL))?;
        let refused = (0..self.len()).filter(|&index| is_refused(self.ids[index]));
        refused.map(|index| self.lack(metric, index)).collect()
    }

    /// Entry number `index`, or [`IndexError::NoSuchEntry`].
    pub fn entry(&self, index: usize) -> Result<Entry, IndexError> {
        let id = self.id(index)?;
        match self.table.get() {
            Some(table) => Ok(table.entries[index].clone()),
            None => Ok(self.store.entries([id].into_iter())?.swap_remove(0)),
        }
    }

    /// The form of entry number `index`, or [`IndexError::NoSuchEntry`].
    pub fn form<F: Form>(&self, index: usize) -> Result<F, IndexError> {
        match &self.store.read(&section(F::KIND, FORM), self.id(index)?)?[..] {
            [] => Err(self.lack(F::KIND, index)?),
            bytes => self.decode(bytes),
        }
    }

    /// All the entries, in order.
    pub fn entries(&self) -> Result<&[Entry], IndexError> {
        Ok(&self.table()?.entries)
    }

    /// All their forms, in order.
    pub fn forms<F: Form>(&self) -> Result<Vec<F>, IndexError> {
        let all: Vec<_> = (0..self.len()).collect();
        self.forms_of(&all)?.into_iter().collect()
    }

    /// As [`forms`](Self::forms), but an entry that the metric refused is an error of its own.
    pub fn forms_or_refusals<F: Form>(&self) -> Result<Vec<Result<F, IndexError>>, IndexError> {
        self.forms_of(&Vec::from_iter(0..self.len()))
    }

    /// All their signatures, in order. An entry has none if it came without its matrix, or is older
    /// than the present signatures and has not been refreshed.
    pub fn signatures(&self) -> Result<Vec<Option<Signature>>, IndexError> {
        self.signatures_of(&Vec::from_iter(0..self.len()))
    }

    /// The number of the entry called `name`, if there is one.
    pub fn find(&self, name: &str) -> Result<Option<usize>, IndexError> {
        Ok(self.table()?.find(name))
    }

    /// Checks that every entry has a form for `metric`. The error names the first entry that needs
    /// a refresh or, if none does, the first that the metric refused.
    pub fn check_forms(&self, metric: MetricKind) -> Result<(), IndexError> {
        let has_form = self.store.has(section(metric, FORM))?;
        let is_refused = self.store.has(section(metric, REFUSAL))?;
        let lacking = (0..self.len()).filter(|&index| !has_form(self.ids[index]));
        match lacking.min_by_key(|&index| is_refused(self.ids[index])) {
            Some(index) => Err(self.lack(metric, index)?),
            None => Ok(()),
        }
    }

    /// The forms of the entries with these numbers, or for each why the metric refused it.
    pub(crate) fn forms_of<F: Form>(
        &self,
        numbers: &[usize],
    ) -> Result<Vec<Result<F, IndexError>>, IndexError> {
        let forms = self.decode_all(&section(F::KIND, FORM), numbers)?;
        let outcome = |(form, &index)| match form {
            Some(form) => Ok(Ok(form)),
            None => match self.lack(F::KIND, index)? {
                refused @ IndexError::Refused { .. } => Ok(Err(refused)),
                missing => Err(missing),
            },
        };
        forms.into_iter().zip(numbers).map(outcome).collect()
    }

    pub(crate) fn signatures_of(
        &self,
        numbers: &[usize],
    ) -> Result<Vec<Option<Signature>>, IndexError> {
        self.decode_all(&SIGNATURE, numbers)
    }

    fn decode_all<T: DeserializeOwned + Send>(
        &self,
        section: &SectionId,
        numbers: &[usize],
    ) -> Result<Vec<Option<T>>, IndexError> {
        let mut blobs = Vec::with_capacity(numbers.len());
        let ids = numbers.iter().map(|&index| self.ids[index]);
        self.store.scan(section, ids, |bytes| {
            blobs.push(bytes.to_vec());
            Ok(())
        })?;
        let decode = |bytes: Vec<u8>| (!bytes.is_empty()).then(|| self.decode(&bytes)).transpose();
        blobs.into_par_iter().map(decode).collect()
    }

    fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, IndexError> {
        postcard::from_bytes(bytes).map_err(|_| self.store.damaged("a section is not valid"))
    }

    /// Why entry number `index` has no form for `metric`.
    pub(super) fn lack(&self, metric: MetricKind, index: usize) -> Result<IndexError, IndexError> {
        let name = self.entry(index)?.name;
        let cause = self
            .store
            .read(&section(metric, REFUSAL), self.id(index)?)?;
        Ok(match String::from_utf8_lossy(&cause).into_owned() {
            cause if cause.is_empty() => IndexError::Missing { name, metric },
            cause => IndexError::Refused {
                name,
                metric,
                cause,
            },
        })
    }

    fn search_table<F: Form>(&self) -> Result<(SearchTable, Vec<usize>), IndexError> {
        match self.check_forms(F::KIND) {
            Ok(()) | Err(IndexError::Refused { .. }) => {}
            Err(error) => return Err(error),
        }
        let has_form = self.store.has(section(F::KIND, FORM))?;
        let numbers: Vec<_> = (0..self.len())
            .filter(|&it| has_form(self.ids[it]))
            .collect();
        let mut builder = SearchTableBuilder::new::<F>(numbers.len());
        let ids = numbers.iter().map(|&index| self.ids[index]);
        self.store.scan(&section(F::KIND, SUMMARY), ids, |blob| {
            (builder.push(blob)).ok_or_else(|| self.store.damaged("a summary has the wrong length"))
        })?;
        Ok((builder.finish(), numbers))
    }

    pub(super) fn id(&self, index: usize) -> Result<usize, IndexError> {
        self.ids
            .get(index)
            .copied()
            .ok_or(IndexError::NoSuchEntry { index })
    }

    pub(super) fn table(&self) -> Result<&EntryTable, IndexError> {
        get_or_try(&self.table, || {
            let entries = self.store.entries(0..self.store.saved())?;
            EntryTable::new(entries).ok_or_else(|| self.store.damaged("a name is repeated"))
        })
    }
}
