//! Adding to an index, merging and removing.

use milp_normal::{ExtendedForm, Formulation, NormalForm};

use super::catalogue::Catalogue;
use super::packed::Packed;
use super::{Entry, Index, IndexError};

impl Index {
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
        let Some(place) = self.find_same(&entry, &packed)? else {
            return self.put(entry, packed);
        };
        let tag = &mut self.catalogue_mut()?.entries[place].tag;
        *tag = entry.tag.or(tag.take());
        Ok(())
    }

    /// Adds the entries of `other`, and returns how many changed this index. An entry that is in both
    /// keeps its tag here, if it has one. No later refresh drops an entry that came this way.
    ///
    /// # Errors
    ///
    /// [`IndexError::Conflict`] if one name has two contents. Nothing is then added.
    pub fn merge(&mut self, other: &Self) -> Result<usize, IndexError> {
        let mut incoming = Vec::new();
        for (entry, packed) in other
            .entries()?
            .iter()
            .zip(Packed::read(&other.store, &other.ids)?)
        {
            match self.find_same(entry, &packed)? {
                None => incoming.push((entry.clone().disowned(), packed)),
                Some(place) => {
                    let ours = &self.entries()?[place];
                    if ours.tag.is_none() && entry.tag.is_some() {
                        incoming.push((
                            Entry {
                                tag: entry.tag.clone(),
                                ..ours.clone()
                            },
                            packed,
                        ));
                    }
                }
            }
        }
        let changed = incoming.len();
        incoming
            .into_iter()
            .try_for_each(|(entry, packed)| self.put(entry, packed))?;
        Ok(changed)
    }

    /// Removes the entries that `keep` rejects. The others are numbered anew.
    pub fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) -> Result<(), IndexError> {
        let entries = std::mem::take(self.catalogue_mut()?).entries;
        let (mut catalogue, mut ids) = (Catalogue::default(), Vec::new());
        for (entry, &id) in entries
            .into_iter()
            .zip(&self.ids)
            .filter(|(entry, _)| keep(entry))
        {
            catalogue.put(entry);
            ids.push(id);
        }
        (self.catalogue, self.ids, self.shelves) = (catalogue.into(), ids, Default::default());
        Ok(())
    }

    /// The place of `entry`'s name, which must hold the same content.
    fn find_same(&self, entry: &Entry, packed: &Packed) -> Result<Option<usize>, IndexError> {
        match self.find(&entry.name)? {
            Some(place) if !self.holds(place, entry, packed)? => Err(IndexError::Conflict {
                name: entry.name.clone(),
            }),
            found => Ok(found),
        }
    }

    /// Whether the entry at `place` has this content, as far as can be told.
    pub(super) fn holds(
        &self,
        place: usize,
        entry: &Entry,
        packed: &Packed,
    ) -> Result<bool, IndexError> {
        let ours = &self.entries()?[place];
        Ok(ours.size == entry.size
            && match ours.content.zip(entry.content) {
                Some((ours, theirs)) => ours == theirs,
                None => {
                    Packed::read(&self.store, &self.ids[place..=place])?.first() == Some(packed)
                }
            })
    }

    /// Adds an entry, or replaces the one of its name.
    pub(super) fn put(&mut self, entry: Entry, packed: Packed) -> Result<(), IndexError> {
        let place = self.catalogue_mut()?.put(entry);
        self.ids.resize(self.ids.len().max(place + 1), 0);
        self.ids[place] = self.store.add(packed);
        self.shelves = Default::default();
        Ok(())
    }

    pub(super) fn catalogue_mut(&mut self) -> Result<&mut Catalogue, IndexError> {
        self.catalogue()?;
        Ok(self.catalogue.get_mut().expect("it has just been read"))
    }
}
