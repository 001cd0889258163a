//! What this release keeps of a model, section by section. A new section is added here.

use milp_copies::Signature;
#[cfg(feature = "load")]
use milp_normal::Model;
use milp_normal::{Error, Fingerprint, Formulation, InvariantForm};
use milp_progress::{Cancelled, Progress};
use milp_standard::{Standardized, standardize};
use serde::Serialize;

use super::section::{Blobs, SectionId};
use crate::bound::{Summaries, summary};
use crate::groups::{Groups, GroupsBuilder};
use crate::profile::Profile;
use crate::search::SearchTable;
use crate::{AnyForm, Form, Listed, MetricKind};

/// The part that holds an entry's form for one metric.
pub(super) const FORM: &str = "form";
/// The part that holds a form's fingerprint and the numbers for its lower bound. For most entries,
/// a search reads nothing else.
pub(super) const SUMMARY: &str = "summary";
/// The part that holds, as text, why a metric refused the model.
pub(super) const REFUSAL: &str = "refusal";

/// The section that holds each model's signature, by which its copies are found.
pub(super) const SIGNATURE: SectionId = SectionId::new("copies", "signature", Signature::REVISION);

/// One part of what is kept for `metric`.
pub(super) fn section(metric: MetricKind, part: &'static str) -> SectionId {
    SectionId::new(metric.name(), part, metric.revision())
}

/// What an up-to-date entry must have: at least one section from each of these lists.
#[cfg(feature = "load")]
pub(super) fn required() -> impl Iterator<Item = Vec<SectionId>> {
    let of_metric = |&metric| vec![section(metric, FORM), section(metric, REFUSAL)];
    MetricKind::ALL
        .iter()
        .map(of_metric)
        .chain([vec![SIGNATURE]])
}

/// Everything that is kept of `model`, which is standardised once for all of it.
pub(super) fn blobs_of(
    model: &impl Formulation,
    progress: &dyn Progress,
) -> Result<Blobs, Cancelled> {
    let mut blobs = Blobs::default();
    let whole = model.to_model().ok();
    let standardized = whole.as_deref().map(standardize);
    for &metric in MetricKind::ALL {
        progress.check()?;
        match form_of(metric, model, standardized.as_ref()) {
            Ok(form) => push_any(&mut blobs, &form),
            Err(cause) => blobs.push(section(metric, REFUSAL), cause.to_string().into_bytes()),
        }
    }
    progress.check()?;
    if let Some((model, standardized)) = whole.zip(standardized) {
        let signature = Signature::of_standardized(&model, &standardized);
        blobs.push(SIGNATURE, encoded(&signature));
    }
    Ok(blobs)
}

/// A form and the signature of `model`, which is standardised once for both.
#[cfg(feature = "load")]
pub(crate) fn form_and_signature<F: Form>(model: &Model) -> Result<(F, Signature), Error> {
    let standardized = standardize(model);
    let form = form_of(F::KIND, model, Some(&standardized))?;
    let form = F::from_any(&form).expect("a form is of its own kind");
    Ok((
        form.clone(),
        Signature::of_standardized(model, &standardized),
    ))
}

fn form_of(
    metric: MetricKind,
    model: &impl Formulation,
    standardized: Option<&Standardized>,
) -> Result<AnyForm, Error> {
    match standardized.filter(|_| metric == MetricKind::Invariant) {
        Some(standardized) => Ok(InvariantForm::of_standardized(standardized).into_any()),
        None => metric.form(model),
    }
}

pub(super) fn push_any(blobs: &mut Blobs, form: &AnyForm) {
    with_form!(form.kind(), F => F::from_any(form).map(|form| push_form(blobs, form)))
        .expect("a form is of its own kind");
}

pub(super) fn push_form<F: Form>(blobs: &mut Blobs, form: &F) {
    let profile = Profile::of(form);
    let shares = summary(&profile).into_iter().flat_map(f32::to_le_bytes);
    let fingerprint = profile.fingerprint.0.to_le_bytes();
    let summary: Vec<_> = fingerprint.into_iter().chain(shares).collect();
    blobs.push(section(F::KIND, SUMMARY), summary);
    blobs.push(section(F::KIND, FORM), encoded(form));
}

pub(super) fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("an index holds text and numbers in lists of known length")
}

/// Makes a search table from the blobs of a [`SUMMARY`] section.
pub(super) struct SearchTableBuilder {
    groups: GroupsBuilder,
    summaries: Summaries,
}

impl SearchTableBuilder {
    pub(super) fn new<F: Form>(capacity: usize) -> Self {
        Self {
            groups: Groups::builder(capacity),
            summaries: Summaries::new(F::PARTS, capacity),
        }
    }

    /// Adds the next entry, or gives `None` if `blob` has the wrong length.
    pub(super) fn push(&mut self, blob: &[u8]) -> Option<()> {
        let (fingerprint, shares) = (blob.split_first_chunk())
            .filter(|(_, shares)| shares.len() == self.summaries.width() * size_of::<f32>())?;
        if (self.groups).push(Fingerprint(u128::from_le_bytes(*fingerprint))) {
            let shares = shares.as_chunks().0.iter();
            (self.summaries).push(shares.map(|&bytes| f32::from_le_bytes(bytes)));
        }
        Some(())
    }

    pub(super) fn finish(self) -> SearchTable {
        SearchTable {
            groups: self.groups.finish(),
            summaries: self.summaries,
        }
    }
}
