//! The extended metric: two distributions, of families of constraints and of variables.

use milp_normal::{Cells, Error, ExtendedForm, Family, Fingerprint, Formulation, TermCounts};

use crate::form::{Measured, Part};
use crate::profile::{Atom, Prices};
use crate::{Form, Weights};

const ROWS: usize = 0;

impl Form for ExtendedForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Ok(Self::of(model))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

/// The paper has no weight for length, so a constraint that changes its length class pays the mean
/// of what a term pays for changing a class. Scaling all four weights then scales the distance.
fn length_price(weights: &Weights) -> f64 {
    (weights.alpha() + weights.beta()) / 2.0
}

/// A family's grade is 1 / √length. It tells 3 from 10, and barely tells 300 from 1000, which is how
/// the instances of one model differ.
fn atom<K>(family: &Family<K>, cells: Cells, labels: &[u8]) -> Atom {
    Atom::new(cells.into(), labels, family.mass()).graded(family.mean_length().sqrt().recip())
}

impl Measured for ExtendedForm {
    const PARTS: &'static [Part] = &[
        Part {
            name: "rows",
            labels: &[3, 3, 3, 2, 3],
            prices: |w| {
                Prices::new(
                    w.alpha(),
                    w.beta(),
                    &[w.gamma(), length_price(w), w.alpha(), w.alpha(), w.zeta()],
                )
                .graded(2.0 * length_price(w))
            },
        },
        Part {
            name: "columns",
            labels: &[3, 3],
            prices: |w| {
                Prices::new(w.alpha(), w.gamma(), &[w.beta(), w.zeta()])
                    .graded(2.0 * length_price(w))
            },
        },
    ];
    const SLOT: usize = 1;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, part: usize) -> Vec<Atom> {
        // Roots are taken in lowest terms, so that equivalent forms round alike.
        let form = self.reduced();
        if part == ROWS {
            form.rows()
                .iter()
                .map(|row| atom(row, row.kind.terms, &row.kind.labels()))
                .collect()
        } else {
            form.columns()
                .iter()
                .map(|column| atom(column, column.kind.uses, &column.kind.labels()))
                .collect()
        }
    }

    fn descriptions(&self, part: usize) -> Vec<String> {
        if part == ROWS {
            self.rows().iter().map(Family::to_string).collect()
        } else {
            self.columns().iter().map(Family::to_string).collect()
        }
    }
}
