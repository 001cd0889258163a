//! An entry's forms as bytes.

use milp_normal::{ExtendedForm, Fingerprint, NormalForm};

use super::store::{Span, Store};
use super::{IndexError, Record};
use crate::Form;
use crate::bound::{Summaries, summary};
use crate::groups::Groups;
use crate::profile::Profile;
use crate::search::Shelf;

/// An entry has two blobs for each kind of form. The digest is all that a search reads of most
/// entries: the fingerprint and the summary. The other is the form itself.
pub(super) const BLOBS: usize = 4;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Packed([Vec<u8>; BLOBS]);

impl Packed {
    pub(super) fn of(paper: &NormalForm, extended: &ExtendedForm) -> Self {
        let mut packed = Self::default();
        packed.set(paper);
        packed.set(extended);
        packed
    }

    fn set<F: Form>(&mut self, form: &F) {
        let profile = Profile::of(form);
        let digest = &mut self.0[2 * F::SLOT];
        digest.extend(profile.fingerprint.0.to_le_bytes());
        digest.extend(summary(&profile).into_iter().flat_map(f32::to_le_bytes));
        self.0[2 * F::SLOT + 1] =
            postcard::to_stdvec(form).expect("a form is integers in lists of known length");
    }

    pub(super) fn read(store: &Store, spans: &[Span; BLOBS]) -> Result<Self, IndexError> {
        let mut packed = Self::default();
        packed
            .0
            .iter_mut()
            .zip(spans)
            .try_for_each(|(blob, &span)| store.read(span, blob))?;
        Ok(packed)
    }

    pub(super) fn append(&self, store: &mut Store) -> [Span; BLOBS] {
        self.0.each_ref().map(|blob| store.append(blob))
    }
}

pub(super) fn form<F: Form>(store: &Store, spans: &[Span; BLOBS]) -> Result<F, IndexError> {
    let mut bytes = Vec::new();
    store.read(spans[2 * F::SLOT + 1], &mut bytes)?;
    postcard::from_bytes(&bytes).map_err(|_| store.damaged("a form is not valid"))
}

/// Reads every record's digest.
pub(super) fn shelf<F: Form>(store: &Store, records: &[Record]) -> Result<Shelf, IndexError> {
    let (mut groups, mut summaries) = (
        Groups::builder(records.len()),
        Summaries::new(F::PARTS, records.len()),
    );
    let mut digest = Vec::new();
    for record in records {
        store.read(record.blobs[2 * F::SLOT], &mut digest)?;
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
    }
    Ok(Shelf {
        groups: groups.finish(),
        summaries,
    })
}
