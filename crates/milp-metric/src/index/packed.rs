//! An entry's forms as bytes.

use milp_normal::{ExtendedForm, Fingerprint, NormalForm};

use super::IndexError;
use super::store::Store;
use crate::Form;
use crate::bound::{Summaries, summary};
use crate::groups::Groups;
use crate::profile::Profile;
use crate::search::SearchTable;

/// A saved entry is five blobs: for each kind of form a digest and the form itself, and then a card.
pub(super) const BLOBS: usize = 5;
pub(super) const CARD: usize = 4;

/// The fingerprint and the summary, which are all that a search reads of most entries.
fn digest_blob<F: Form>() -> usize {
    2 * F::KIND as usize
}

pub(super) fn form_blob<F: Form>() -> usize {
    2 * F::KIND as usize + 1
}

/// The blobs before the card.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Packed([Box<[u8]>; CARD]);

impl Packed {
    pub(super) fn of(paper: &NormalForm, extended: &ExtendedForm) -> Self {
        let mut packed = Self::default();
        packed.set(paper);
        packed.set(extended);
        packed
    }

    fn set<F: Form>(&mut self, form: &F) {
        let profile = Profile::of(form);
        let shares = summary(&profile).into_iter().flat_map(f32::to_le_bytes);
        self.0[digest_blob::<F>()] = profile
            .fingerprint
            .0
            .to_le_bytes()
            .into_iter()
            .chain(shares)
            .collect();
        self.0[form_blob::<F>()] = postcard::to_stdvec(form)
            .expect("a form is integers in lists of known length")
            .into();
    }

    /// Reads the entries with these ids.
    pub(super) fn read(store: &Store, ids: &[usize]) -> Result<Vec<Self>, IndexError> {
        let mut all: Vec<Self> = ids.iter().map(|_| Self::default()).collect();
        for blob in 0..CARD {
            let mut next = 0;
            store.scan(blob, ids.iter().copied(), |bytes| {
                all[next].0[blob] = bytes.into();
                next += 1;
                Ok(())
            })?;
        }
        Ok(all)
    }

    pub(super) fn blob(&self, blob: usize) -> &[u8] {
        &self.0[blob]
    }
}

pub(super) fn form<F: Form>(store: &Store, bytes: &[u8]) -> Result<F, IndexError> {
    postcard::from_bytes(bytes).map_err(|_| store.damaged("a form is not valid"))
}

/// Reads the digests of the entries with these ids.
pub(super) fn shelf<F: Form>(store: &Store, ids: &[usize]) -> Result<SearchTable, IndexError> {
    let (mut groups, mut summaries) = (
        Groups::builder(ids.len()),
        Summaries::new(F::PARTS, ids.len()),
    );
    store.scan(digest_blob::<F>(), ids.iter().copied(), |digest| {
        let (fingerprint, shares) = (digest.split_first_chunk())
            .filter(|(_, shares)| shares.len() == summaries.width() * size_of::<f32>())
            .ok_or_else(|| store.damaged("a digest has the wrong length"))?;
        if groups.push(Fingerprint(u128::from_le_bytes(*fingerprint))) {
            summaries.push(
                shares
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| f32::from_le_bytes(bytes)),
            );
        }
        Ok(())
    })?;
    Ok(SearchTable {
        groups: groups.finish(),
        summaries,
    })
}
