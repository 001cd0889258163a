//! The form of each instance.

use milp_metric::normal::Size;
use milp_metric::{AnyForm, Listed, MetricKind, Outline, with_form};
use serde::{Serialize, Serializer};

use crate::error::Result;
use crate::load::{Detail, load};
use crate::{Listener, Source};

/// An instance and its form.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// The instance's name.
    pub file: String,
    /// Its rows, columns and nonzeros.
    pub size: Size,
    /// Its tag, if it is from an index and has one.
    pub tag: Option<String>,
    /// Its form. [`AnyForm::outline`] gives it as tables.
    pub form: AnyForm,
}

/// The form of each instance under the metric `kind`.
pub fn show(
    sources: &[Source<'_>],
    kind: MetricKind,
    listener: &dyn Listener,
) -> Result<Vec<Shown>> {
    with_form!(kind, F => {
        let instances = load::<F>(sources, Detail::Name, listener)?;
        let shown = (instances.entries.into_iter().zip(instances.values))
            .map(|(entry, form)| Shown { file: entry.name, size: entry.size, tag: entry.tag, form: form.into_any() });
        Ok(shown.collect())
    })
}

/// With the form's fingerprint and outline in place of the form.
impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            file: &'a str,
            fingerprint: String,
            size: Size,
            #[serde(skip_serializing_if = "Option::is_none")]
            tag: Option<&'a str>,
            #[serde(flatten)]
            outline: Outline,
        }
        let fields = Fields {
            file: &self.file,
            fingerprint: self.form.fingerprint().to_string(),
            size: self.size,
            tag: self.tag.as_deref(),
            outline: self.form.outline(),
        };
        fields.serialize(serializer)
    }
}
