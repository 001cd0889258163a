//! A form of any kind, prepared for comparison.

use milp_normal::Fingerprint;
use smallvec::SmallVec;

use crate::Form;
use crate::atom::Atom;
use crate::part::Part;

/// Distinct atoms in canonical order.
#[derive(Clone, Debug)]
pub(crate) struct Distribution {
    pub(crate) atoms: Vec<Atom>,
    /// The sum of their masses.
    pub(crate) mass: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) objective: Atom,
    pub(crate) parts: &'static [Part],
    /// One for each part.
    pub(crate) distributions: SmallVec<[Distribution; 2]>,
}

impl Profile {
    pub(crate) fn of<F: Form>(form: &F) -> Self {
        let distribution = |part| {
            let atoms = form.atoms(part);
            Distribution {
                mass: atoms.iter().map(|atom| atom.mass).sum(),
                atoms,
            }
        };
        Self {
            fingerprint: form.fingerprint(),
            objective: Atom::new(form.objective(), &[], 1.0),
            parts: F::PARTS,
            distributions: (0..F::PARTS.len()).map(distribution).collect(),
        }
    }

    /// The order in which two profiles are compared, whichever way round they were given. It makes
    /// the rounding errors of d(a, b) and d(b, a) the same.
    pub(crate) fn goes_before(&self, other: &Self) -> bool {
        self.fingerprint <= other.fingerprint
    }
}
