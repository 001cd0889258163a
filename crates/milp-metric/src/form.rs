//! What a kind of form must tell this crate in order to be measured.
//!
//! Every distance here is ζ times the distance between two objectives, plus one transport for each
//! [`Part`] of the form. Bounds, explanations, matrices, searches and the index are written against
//! that description alone.

use std::fmt::Display;

use milp_normal::{Error, Fingerprint, Formulation, TermCounts};

use crate::Weights;
use crate::profile::{Atom, Prices};

/// A kind of form that a [`Metric`](crate::Metric) measures: [`NormalForm`](milp_normal::NormalForm)
/// or [`ExtendedForm`](milp_normal::ExtendedForm). Code that is generic over it serves both metrics.
pub trait Form: Measured + Stored + Clone + Display + Send + Sync + 'static {
    /// The form of `model`.
    ///
    /// # Errors
    ///
    /// If the model has too many templates.
    fn of(model: &impl Formulation) -> Result<Self, Error>;

    /// The hash that all equivalent forms share.
    fn fingerprint(&self) -> Fingerprint;
}

/// Seals [`Form`].
pub trait Measured {
    /// The distributions that make up a form.
    const PARTS: &'static [Part];

    /// The form's place among those of an index entry.
    const SLOT: usize;

    /// The terms of the objective.
    fn objective(&self) -> TermCounts;

    /// The atoms of a part in canonical order: strictly ascending by counts, and then by labels.
    /// Equivalent forms must give the same atoms.
    fn atoms(&self, part: usize) -> Vec<Atom>;

    /// Each of those atoms in words.
    fn descriptions(&self, part: usize) -> Vec<String>;
}

/// One distribution of a form.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// What its atoms are, in the plural.
    pub(crate) name: &'static str,
    /// For each label of an atom, the number of values that it can take.
    pub(crate) labels: &'static [usize],
    pub(crate) prices: fn(&Weights) -> Prices,
}

/// What the index needs of a form.
#[cfg(feature = "index")]
pub trait Stored: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "index")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Stored for T {}

/// Without the index, nothing.
#[cfg(not(feature = "index"))]
pub trait Stored {}
#[cfg(not(feature = "index"))]
impl<T> Stored for T {}
