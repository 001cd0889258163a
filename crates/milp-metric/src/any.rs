//! Forms and distances whose metric is chosen at run time.

use milp_normal::{Error, Formulation};

use crate::form::Distributions;
use crate::{AnyForm, Form, Listed, Metric, MetricKind, Outline, WrongKind};

impl MetricKind {
    /// A number that rises whenever a change of rule gives some model another form. A program that
    /// stores forms can keep it beside them, to know when to make them again.
    pub fn revision(self) -> u32 {
        with_form!(self, F => F::REVISION)
    }

    /// The form of `model` for this metric.
    ///
    /// # Errors
    ///
    /// As for [`Form::of`].
    pub fn form(self, model: &impl Formulation) -> Result<AnyForm, Error> {
        with_form!(self, F => <F as Form>::of(model).map(F::into_any))
    }
}

impl AnyForm {
    /// The form as tables.
    pub fn outline(&self) -> Outline {
        with_form!(self.kind(), F => F::from_any(self).map(F::outline))
            .expect("a form is of its own kind")
    }

    /// How many templates or families it has, which is what the cost of a distance grows with.
    pub fn num_templates(&self) -> usize {
        fn count<F: Form>(form: &F) -> usize {
            (0..F::PARTS.len()).map(|part| form.atoms(part).len()).sum()
        }
        with_form!(self.kind(), F => F::from_any(self).map(count::<F>))
            .expect("a form is of its own kind")
    }

    /// Its [distance](Metric::distance) from `other`.
    ///
    /// # Errors
    ///
    /// If the two are of different kinds.
    pub fn distance(&self, metric: &Metric, other: &Self) -> Result<f64, WrongKind> {
        with_form!(self.kind(), F => Ok(metric.distance(F::from_any(self)?, F::from_any(other)?)))
    }
}
