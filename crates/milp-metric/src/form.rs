//! What a kind of form must tell this crate in order to be measured.
//!
//! Every distance here is a multiple of the distance between two objectives, plus one transport for
//! each [`Part`] of the form. Bounds, explanations, matrices, searches and the index are written
//! against that description alone.

use std::fmt::{Debug, Display};

use milp_normal::standard::Removed;
use milp_normal::{Error, Fingerprint, Formulation, Members, Model, TermCounts};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::atom::Atom;
use crate::kind::Listed;
use crate::outline::{Line, Outline, Table};
use crate::part::Part;

/// A kind of form that a [`Metric`](crate::Metric) measures, such as
/// [`NormalForm`](milp_normal::NormalForm). Code that is generic over it serves every metric, and
/// [`with_form!`](crate::with_form) calls such code with a kind that is chosen at run time.
pub trait Form:
    Distributions
    + Listed
    + Serialize
    + DeserializeOwned
    + Clone
    + Debug
    + Display
    + Send
    + Sync
    + 'static
{
    /// The form of `model`.
    ///
    /// # Errors
    ///
    /// If the model has too many templates.
    fn of(model: &impl Formulation) -> Result<Self, Error>;

    /// As [`of`](Self::of), with the rows and columns behind each line of the
    /// [`outline`](Self::outline) and, if the metric standardises, what that removed.
    ///
    /// # Errors
    ///
    /// As for [`of`](Self::of).
    fn with_members(model: &Model) -> Result<(Self, Members, Option<Removed>), Error>;

    /// The hash that all equivalent forms share.
    fn fingerprint(&self) -> Fingerprint;

    /// The form as tables.
    fn outline(&self) -> Outline {
        let table = |(position, part): (usize, &Part)| {
            let (mut lines, atoms) = (self.lines(position), self.atoms(position));
            let mass: f64 = atoms.iter().map(|atom| atom.mass).sum();
            for (line, atom) in lines.iter_mut().zip(atoms) {
                line.share = atom.mass / mass;
            }
            Table {
                member: part.member,
                lines,
            }
        };
        Outline {
            objective: self.objective(),
            tables: Self::PARTS.iter().enumerate().map(table).collect(),
        }
    }
}

/// A form as distributions of atoms. It seals [`Form`].
pub trait Distributions {
    /// The distributions that make up a form.
    const PARTS: &'static [Part];

    /// The version of the rules that make this form. Raise it whenever some model's form changes,
    /// so that an index reads its files again.
    const REVISION: u32;

    /// The terms of the objective.
    fn objective(&self) -> TermCounts;

    /// The atoms of a part in canonical order: strictly ascending by counts, and then by labels.
    /// Equivalent forms must give the same atoms.
    fn atoms(&self, part: usize) -> Vec<Atom>;

    /// Each of those atoms in words.
    fn lines(&self, part: usize) -> Vec<Line>;
}
