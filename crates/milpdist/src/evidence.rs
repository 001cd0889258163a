//! Loads signatures and finds copies, in the same way for every job.

use std::marker::PhantomData;

use milp_metric::copies::{self, Instance, Scope, Signature};
use milp_metric::io::Model;
use milp_metric::{AnyForm, Entry, Form, Index, Inputs, Progress, WrongKind, normal};

use crate::error::Result;
use crate::load::{Detail, Extract, Instances, Outcome, Stored, map_values};
use crate::{Listener, Note, Source};

/// An instance's signature, and its model if that is in memory.
#[derive(Default)]
pub(crate) struct Evidence<'a> {
    signature: Option<Signature>,
    model: Option<&'a Model>,
}

impl From<Option<Signature>> for Evidence<'_> {
    fn from(signature: Option<Signature>) -> Self {
        Self {
            signature,
            model: None,
        }
    }
}

/// Takes the evidence.
pub(crate) struct Signatures;

impl<'a> Extract<'a> for Signatures {
    type Value = Evidence<'a>;

    fn inputs(&self, inputs: Inputs, progress: &dyn Progress) -> Vec<Outcome<Evidence<'a>>> {
        map_values(inputs.signatures(progress), Evidence::from)
    }

    fn model(&self, model: &'a Model) -> Result<Evidence<'a>, normal::Error> {
        Ok(Evidence {
            signature: Some(Signature::of(model)),
            model: Some(model),
        })
    }

    fn form(&self, _: &AnyForm) -> Result<Evidence<'a>, WrongKind> {
        Ok(Evidence::default())
    }

    fn index(&self, index: &Index) -> Stored<Evidence<'a>> {
        let signatures = index.signatures()?.into_iter();
        Ok(signatures.map(|signature| Ok(signature.into())).collect())
    }
}

/// Takes the form and the evidence.
struct FormsAndSignatures<F>(PhantomData<F>);

impl<'a, F: Form> Extract<'a> for FormsAndSignatures<F> {
    type Value = (F, Evidence<'a>);

    fn inputs(&self, inputs: Inputs, progress: &dyn Progress) -> Vec<Outcome<Self::Value>> {
        map_values(
            inputs.forms_with_signatures(progress),
            |(form, signature)| (form, signature.into()),
        )
    }

    fn model(&self, model: &'a Model) -> Result<Self::Value, normal::Error> {
        Ok((F::of(model)?, Signatures.model(model)?))
    }

    fn form(&self, form: &AnyForm) -> Result<Self::Value, WrongKind> {
        Ok((F::from_any(form)?.clone(), Evidence::default()))
    }

    fn index(&self, index: &Index) -> Stored<Self::Value> {
        let both = (index.forms_or_refusals()?.into_iter()).zip(Signatures.index(index)?);
        Ok(both
            .map(|(form, evidence)| Ok((form?, evidence?)))
            .collect())
    }
}

/// The forms of the instances that can be read, and the evidence of each.
pub(crate) fn load_with_evidence<'a, F: Form>(
    sources: &[Source<'a>],
    listener: &dyn Listener,
) -> Result<(Instances<F>, Vec<Evidence<'a>>)> {
    Ok(FormsAndSignatures(PhantomData)
        .load(sources, Detail::Hashes, listener)?
        .unzip())
}

/// A set's entries, and the evidence of each.
pub(crate) type Examined<'a> = (&'a [Entry], &'a [Evidence<'a>]);

/// Tells `listener` if some of these instances have no signature. A job says so once.
pub(crate) fn note_unsigned(sets: &[Examined<'_>], listener: &dyn Listener) {
    let all = sets
        .iter()
        .flat_map(|(entries, evidence)| entries.iter().zip(*evidence));
    let mut unsigned = all.filter(|(_, evidence)| evidence.signature.is_none());
    if let Some((first, _)) = unsigned.next() {
        listener.note(&Note::Unsigned {
            count: 1 + unsigned.count(),
            example: first.name.clone(),
        });
    }
}

/// The findings of each instance of `set`: among the others, or in `against`, whose instances are
/// numbered after those of `set`.
pub(crate) fn find(
    set: Examined<'_>,
    against: Option<Examined<'_>>,
    progress: &dyn Progress,
) -> Result<copies::Duplicates> {
    let sets = [set].into_iter().chain(against);
    let all: Vec<_> = sets
        .flat_map(|(entries, evidence)| entries.iter().zip(evidence))
        .collect();
    let instances = all.iter().map(|(entry, evidence)| Instance {
        signature: evidence.signature.as_ref(),
        exact: entry.digest.map(|digest| digest.0),
        content_hash: entry.content.map(|hash| hash.0),
    });
    let scope = against.map_or(Scope::Within, |_| Scope::Against(set.0.len()));
    let model = |place: usize| {
        let (entry, evidence) = all[place];
        evidence.model.cloned().or_else(|| entry.read_model())
    };
    Ok(copies::find(
        &Vec::from_iter(instances),
        scope,
        model,
        progress,
    )?)
}
