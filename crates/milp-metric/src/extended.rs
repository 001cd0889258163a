//! The extended metric: two distributions, of row families and of column families.

use milp_normal::{Error, ExtendedForm, Fingerprint, Formulation, TermCounts};

use crate::Form;
use crate::form::{Measured, Part};
use crate::profile::{Atom, Prices};

impl Form for ExtendedForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Self::of(model)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

impl Measured for ExtendedForm {
    const PARTS: &'static [Part] = &[
        Part {
            name: "rows",
            labels: &[3, 3],
            prices: |w| Prices::new(w.alpha(), w.beta(), &[w.gamma(), 1.0]),
        },
        Part {
            name: "columns",
            labels: &[3, 3],
            prices: |w| Prices::new(w.alpha(), w.gamma(), &[w.beta(), w.zeta()]),
        },
    ];
    const SLOT: usize = 1;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, part: usize) -> Vec<Atom> {
        let mass = |size: u64| (size as f64).sqrt();
        if part == 0 {
            self.rows()
                .map(|(row, n)| Atom::new(row.terms, &[row.rhs as u8, row.length - 1], mass(n)))
                .collect()
        } else {
            self.columns()
                .map(|(c, n)| Atom::new(c.entries, &[c.class as u8, c.cost], mass(n)))
                .collect()
        }
    }

    fn descriptions(&self, part: usize) -> Vec<String> {
        if part == 0 {
            self.rows().map(|(row, _)| row.to_string()).collect()
        } else {
            self.columns()
                .map(|(column, _)| column.to_string())
                .collect()
        }
    }
}
