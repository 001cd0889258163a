//! The form of each instance.

use std::marker::PhantomData;

use milp_metric::normal::Size;
use milp_metric::{AnyForm, Listed, MetricKind, with_form};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::error::Result;
use crate::glossary::{Gloss, Glossary, GlossedForms};
use crate::load::{Detail, Extract};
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
    /// The names behind its form, if its model was at hand.
    pub glossary: Option<Glossary>,
}

/// A form's objective, or one of its templates or families, as one row of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShownLine {
    /// The instance's name.
    pub file: String,
    /// The form's fingerprint.
    pub fingerprint: String,
    /// `objective`, `constraint` or `variable`.
    pub part: &'static str,
    /// How many constraints or variables it stands for.
    pub count: u64,
    /// What they have in common, in words.
    pub template: String,
    /// Their names in the model, if that was at hand.
    pub source: Option<String>,
}

impl Shown {
    /// The objective, and then each template or family.
    pub fn lines(&self) -> Vec<ShownLine> {
        let (fingerprint, outline) = (self.form.fingerprint().to_string(), self.form.outline());
        let row = |part, count, template, gloss: Option<&Gloss>| ShownLine {
            file: self.file.clone(),
            fingerprint: fingerprint.clone(),
            part,
            count,
            template,
            source: gloss.map(Gloss::to_string),
        };
        let mut lines = vec![row("objective", 1, outline.objective.to_string(), None)];
        for (number, table) in outline.tables.iter().enumerate() {
            for (place, line) in table.lines.iter().enumerate() {
                let gloss = self.glossary.as_ref().and_then(|it| it.get(number, place));
                lines.push(row(table.member, line.count, line.to_string(), gloss));
            }
        }
        lines
    }
}

/// The form of each instance under the metric `kind`.
pub fn show(
    sources: &[Source<'_>],
    kind: MetricKind,
    listener: &dyn Listener,
) -> Result<Vec<Shown>> {
    with_form!(kind, F => {
        let instances = GlossedForms::<F>(PhantomData).load(sources, Detail::Name, listener)?;
        let shown = (instances.entries.into_iter().zip(instances.values))
            .map(|(entry, (form, glossary))| Shown { file: entry.name, size: entry.size, tag: entry.tag, form: form.into_any(), glossary });
        Ok(shown.collect())
    })
}

/// With the form's fingerprint and outline in place of the form, and the glosses under `sources`.
impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fingerprint = self.form.fingerprint().to_string();
        let mut fields =
            json!({ "file": self.file, "fingerprint": fingerprint, "size": self.size });
        if let Some(tag) = &self.tag {
            fields["tag"] = json!(tag);
        }
        let outline = self.form.outline();
        for (key, value) in json!(outline).as_object_mut().into_iter().flatten() {
            fields[key] = value.take();
        }
        if let Some(glossary) = &self.glossary {
            for (table, glosses) in outline.tables.iter().zip(&glossary.tables) {
                fields["sources"][format!("{}s", table.member)] = json!(glosses);
            }
            match glossary.removed {
                Some(removed) => fields["removed"] = json!(removed),
                None => fields["ignored"] = json!(glossary.ignored),
            }
        }
        fields.serialize(serializer)
    }
}
