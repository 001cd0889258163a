//! The paper's metric: one distribution, of constraint templates.

use milp_normal::{Error, Fingerprint, Formulation, NormalForm, TermCounts};

use crate::Form;
use crate::form::{Measured, Part};
use crate::profile::{Atom, Prices};

impl Form for NormalForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Self::of(model)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

impl Measured for NormalForm {
    const PARTS: &'static [Part] = &[Part {
        name: "constraints",
        labels: &[3],
        prices: |weights| Prices::new(weights.alpha(), weights.beta(), &[weights.gamma()]),
    }];
    const SLOT: usize = 0;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, _: usize) -> Vec<Atom> {
        (self.proportions())
            .map(|(template, repeats)| {
                Atom::new(template.terms, &[template.rhs as u8], repeats as f64)
            })
            .collect()
    }

    fn descriptions(&self, _: usize) -> Vec<String> {
        self.constraints()
            .iter()
            .map(|(template, _)| template.to_string())
            .collect()
    }
}
