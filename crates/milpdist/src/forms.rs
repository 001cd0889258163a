//! Forms, to keep and to give to later jobs.

use std::marker::PhantomData;
use std::slice;

use milp_metric::normal::Size;
use milp_metric::{AnyForm, Form, MetricKind, with_form};

use crate::error::Result;
use crate::load::{Detail, Extract, Forms, Instances, load, only_one};
use crate::{Listener, Source};

/// An instance, reduced to what its distances under one metric need.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedForm {
    /// The instance's name.
    pub file: String,
    /// Its rows, columns and nonzeros.
    pub size: Size,
    /// Its form.
    pub form: AnyForm,
}

/// The form of each instance under the metric `kind`.
pub fn forms(
    sources: &[Source<'_>],
    kind: MetricKind,
    listener: &dyn Listener,
) -> Result<Vec<NamedForm>> {
    with_form!(kind, F => load::<F>(sources, Detail::Name, listener).map(named))
}

/// The form of a source that must be one instance.
pub fn form(source: &Source<'_>, kind: MetricKind, listener: &dyn Listener) -> Result<NamedForm> {
    with_form!(kind, F => {
        let extract = Forms::<F>(PhantomData);
        let outcomes = extract.outcomes(slice::from_ref(source), Detail::Name, listener)?;
        let loaded = only_one(outcomes, source)??;
        only_one(named(Instances::keep(vec![Ok(loaded)], listener)?), source)
    })
}

fn named<F: Form>(instances: Instances<F>) -> Vec<NamedForm> {
    let both = instances.entries.into_iter().zip(instances.values);
    both.map(|(entry, form)| NamedForm {
        file: entry.name,
        size: entry.size,
        form: form.into_any(),
    })
    .collect()
}
