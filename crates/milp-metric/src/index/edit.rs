//! Adding to an index, merging and removing.

use std::sync::Arc;

use milp_normal::{ExtendedForm, Formulation, NormalForm};

use super::contents::{blobs_of, push_any, push_form};
use super::entry::Entry;
use super::error::IndexError;
use super::query::Index;
use super::section::Blobs;
use super::table::EntryTable;
use crate::AnyForm;

/// An entry with all that is kept of its model.
type Stored = (Entry, Blobs);

impl Index {
    /// Adds `model` under `name`, with a tag that is the caller's to use. A model that one metric
    /// refuses is kept for the others.
    ///
    /// # Errors
    ///
    /// As for [`insert_forms`](Self::insert_forms).
    pub fn insert(
        &mut self,
        name: &str,
        tag: Option<&str>,
        model: &impl Formulation,
    ) -> Result<(), IndexError> {
        let entry = Entry {
            tag: tag.map(str::to_owned),
            ..Entry::of(name, model)
        };
        self.insert_blobs(entry, blobs_of(model, &())?)
    }

    /// Adds an entry with forms for the paper's metric and the extended one only. If the index has
    /// the same model under this name, that entry stays, and takes the new tag, if any, and
    /// whatever it lacked.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if the name is there with another model. To replace an entry,
    /// [`retain`](Self::retain) the others first.
    pub fn insert_forms(
        &mut self,
        entry: Entry,
        paper: &NormalForm,
        extended: &ExtendedForm,
    ) -> Result<(), IndexError> {
        let mut blobs = Blobs::default();
        push_form(&mut blobs, paper);
        push_form(&mut blobs, extended);
        self.insert_blobs(entry, blobs)
    }

    /// As [`insert_forms`](Self::insert_forms), for the metrics of any `forms`.
    pub fn insert_any(&mut self, entry: Entry, forms: &[AnyForm]) -> Result<(), IndexError> {
        let mut blobs = Blobs::default();
        forms.iter().for_each(|form| push_any(&mut blobs, form));
        self.insert_blobs(entry, blobs)
    }

    fn insert_blobs(&mut self, entry: Entry, blobs: Blobs) -> Result<(), IndexError> {
        let tag = entry.tag.clone();
        let name = entry.name.clone();
        if let Some((entry, blobs)) = self.joined((entry, blobs))? {
            self.put(entry, blobs.into())?;
        }
        match self.find(&name)?.filter(|_| tag.is_some()) {
            Some(place) => self.set_tag(place, tag.as_deref()).map(drop),
            None => Ok(()),
        }
    }

    /// Gives entry number `index` a tag, or none, and says whether that changed it.
    pub fn set_tag(&mut self, index: usize, tag: Option<&str>) -> Result<bool, IndexError> {
        self.id(index)?;
        let old = &mut self.table_mut()?.entries[index].tag;
        let is_new = old.as_deref() != tag;
        *old = tag.map(str::to_owned);
        self.is_modified |= is_new;
        Ok(is_new)
    }

    /// Adds the entries of `other`, and returns how many changed this index. An entry that is in
    /// both keeps its tag here, if it has one. No later refresh drops an entry that came this way.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if one name has two models. Nothing is then added.
    pub fn merge(&mut self, other: &Self) -> Result<usize, IndexError> {
        self.merge_some(other, &Vec::from_iter(0..other.len()))
    }

    /// A copy that is wholly in memory, and so holds no file open.
    pub fn to_memory(&self) -> Result<Self, IndexError> {
        let mut copy = Self::new();
        for (entry, blobs) in self.entries()?.iter().zip(self.store.blobs(&self.ids)?) {
            copy.put(entry.clone(), blobs.into())?;
        }
        Ok(copy)
    }

    /// As [`merge`](Self::merge), but an entry that is in both takes its tag in `other`, if it has
    /// one there. An empty index simply becomes `other`.
    pub fn absorb(&mut self, other: Self) -> Result<(), IndexError> {
        if self.is_empty() {
            *self = Self {
                is_modified: true,
                ..other
            };
            return Ok(());
        }
        self.merge(&other)?;
        for entry in other.entries()?.iter().filter(|entry| entry.tag.is_some()) {
            if let Some(place) = self.find(&entry.name)? {
                self.set_tag(place, entry.tag.as_deref())?;
            }
        }
        Ok(())
    }

    /// As [`merge`](Self::merge), for the entries of `other` with these numbers.
    pub(super) fn merge_some(
        &mut self,
        other: &Self,
        numbers: &[usize],
    ) -> Result<usize, IndexError> {
        let mut numbers = numbers.to_vec();
        numbers.sort_unstable();
        numbers.dedup();
        let ids: Vec<_> = numbers.iter().map(|&index| other.ids[index]).collect();
        let (entries, mut incoming) = (other.entries()?, Vec::new());
        for (index, blobs) in numbers.into_iter().zip(other.store.blobs(&ids)?) {
            let mut entry = entries[index].clone();
            entry.source.iter_mut().for_each(|it| it.owned = false);
            incoming.extend(self.joined((entry, blobs))?);
        }
        let changed = incoming.len();
        for (entry, blobs) in incoming {
            self.put(entry, blobs.into())?;
        }
        Ok(changed)
    }

    /// Removes the entries that `keep` rejects. The others are numbered anew.
    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) -> Result<(), IndexError> {
        let kept: Vec<_> = self.entries()?.iter().map(keep).collect();
        self.retain_places(&kept)
    }

    pub(super) fn retain_places(&mut self, kept: &[bool]) -> Result<(), IndexError> {
        if kept.contains(&false) {
            let mut entries = std::mem::take(self.table_mut()?).entries;
            let (mut of_entries, mut of_ids) = (kept.iter(), kept.iter());
            entries.retain(|_| of_entries.next() == Some(&true));
            self.ids.retain(|_| of_ids.next() == Some(&true));
            *self.table_mut()? = EntryTable::new(entries).expect("the names were distinct");
            (self.search_tables, self.is_modified) = (Default::default(), true);
        }
        Ok(())
    }

    /// What must be stored so that the index holds `theirs`, or `None` if it already does.
    fn joined(&self, theirs: Stored) -> Result<Option<Stored>, IndexError> {
        let Some(place) = self.find(&theirs.0.name)? else {
            return Ok(Some(theirs));
        };
        let ours = (self.entries()?[place].clone(), self.blobs(place)?);
        let is_same = is_same_model((&ours.0, &ours.1), (&theirs.0, &theirs.1));
        let sources = ours.0.source.as_ref().zip(theirs.0.source.as_ref());
        // Two revisions of the reader may make two models of one unchanged file.
        let is_reread = sources.is_some_and(|(a, b)| a.stamp == b.stamp && a.reader != b.reader);
        if !is_same && !is_reread {
            let name = theirs.0.name;
            return Err(IndexError::Conflict { name });
        }

        let tag = ours.0.tag.clone().or(theirs.0.tag.clone());
        let is_newer = sources.is_some_and(|(a, b)| a.reader < b.reader);
        let ((mut entry, mut blobs), other) = if is_newer {
            (theirs, ours)
        } else {
            (ours, theirs)
        };
        let mut is_changed = is_newer || entry.tag != tag;
        entry.tag = tag;
        if is_same {
            is_changed |= blobs.fill_from(&other.1);
            is_changed |= entry.digest.is_none() && other.0.digest.is_some();
            entry.content = entry.content.or(other.0.content);
            entry.digest = entry.digest.or(other.0.digest);
        }
        Ok(is_changed.then_some((entry, blobs)))
    }

    /// The blobs of the entry at `place`.
    pub(super) fn blobs(&self, place: usize) -> Result<Blobs, IndexError> {
        Ok(self.store.blobs(&self.ids[place..=place])?.swap_remove(0))
    }

    /// Adds an entry, or replaces the one of its name, and returns its place.
    pub(super) fn put(&mut self, entry: Entry, blobs: Arc<Blobs>) -> Result<usize, IndexError> {
        let place = self.table_mut()?.put(entry);
        self.ids.resize(self.ids.len().max(place + 1), 0);
        self.ids[place] = self.store.add(blobs);
        (self.search_tables, self.is_modified) = (Default::default(), true);
        Ok(place)
    }

    pub(super) fn table_mut(&mut self) -> Result<&mut EntryTable, IndexError> {
        self.table()?;
        Ok(self.table.get_mut().expect("it has just been read"))
    }
}

/// Whether two entries have the same model. It compares their digests, or without those their
/// content hashes, or without those their forms.
pub(super) fn is_same_model(a: (&Entry, &Blobs), b: (&Entry, &Blobs)) -> bool {
    let has_hashes = a.0.content.and(b.0.content).is_some() || a.0.digest.and(b.0.digest).is_some();
    a.0.may_equal(b.0) && (has_hashes || a.1.agree(b.1))
}
