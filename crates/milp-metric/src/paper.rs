//! The paper's metric: one distribution, of constraint templates.

use milp_normal::standard::Removed;
use milp_normal::{
    Error, Fingerprint, Formulation, Members, Model, NormalForm, Template, TermCounts,
};

use crate::Form;
use crate::atom::Atom;
use crate::form::Distributions;
use crate::outline::{Line, terms};
use crate::part::{ALPHA, BETA, GAMMA, Labelled, Part, labels};

labels!(Template {
    rhs: 3, GAMMA;
});

impl Form for NormalForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Self::of(model)
    }

    fn with_members(model: &Model) -> Result<(Self, Members, Option<Removed>), Error> {
        Self::with_members(model).map(|(form, members)| (form, members, None))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

impl Distributions for NormalForm {
    const PARTS: &'static [Part] = &[Part {
        name: "constraints",
        member: "constraint",
        objective: 1.0,
        grid: [ALPHA, BETA],
        labels: Template::LABELS,
        grades: &[],
    }];
    const REVISION: u32 = 1;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, _: usize) -> Vec<Atom> {
        (self.proportions())
            .map(|(template, repeats)| {
                Atom::new(template.terms, template.codes().as_ref(), repeats as f64)
            })
            .collect()
    }

    fn lines(&self, _: usize) -> Vec<Line> {
        (self.constraints().iter())
            .map(|(template, count)| {
                Line::new(template, ("terms", terms(template.terms)), *count, None)
            })
            .collect()
    }
}
