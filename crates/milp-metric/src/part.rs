//! One distribution of a form, and the price of each way in which its atoms can differ.

use crate::Weights;
use crate::atom::GroundCost;

/// What one distribution of a kind of form is made of.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its name in an explanation.
    pub(crate) name: &'static str,
    /// What its atoms stand for, in the singular.
    pub(crate) member: &'static str,
    /// The multiple of ζ that it adds to the factor on the distance between two objectives.
    pub(crate) objective: f64,
    /// For moving a unit to another row of the grid, and to another column.
    pub(crate) grid: [Price; 2],
    pub(crate) labels: &'static [Label],
    /// For each grade of its atoms, the price of a difference of 1.
    pub(crate) grades: &'static [Price],
}

impl Part {
    #[inline]
    pub(crate) fn ground_cost(&self, weights: &Weights) -> GroundCost {
        GroundCost::new(
            self.grid.map(|price| price.under(weights)),
            self.labels.iter().map(|label| label.price.under(weights)),
            self.grades.iter().map(|price| price.under(weights)),
        )
    }
}

/// The factor on the distance between the objectives of two forms with these parts.
#[inline]
pub(crate) fn objective_factor(parts: &[Part], weights: &Weights) -> f64 {
    weights.zeta() * parts.iter().map(|part| part.objective).sum::<f64>()
}

/// A categorical trait of an atom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    /// Its key in JSON.
    pub(crate) name: &'static str,
    /// The number of values that it can take.
    pub(crate) values: usize,
    /// For two atoms that differ in it.
    pub(crate) price: Price,
}

/// Multiples of α, β, γ and ζ, which are added up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price(pub(crate) [f64; 4]);

pub(crate) const ALPHA: Price = Price([1.0, 0.0, 0.0, 0.0]);
pub(crate) const BETA: Price = Price([0.0, 1.0, 0.0, 0.0]);
pub(crate) const GAMMA: Price = Price([0.0, 0.0, 1.0, 0.0]);
pub(crate) const ZETA: Price = Price([0.0, 0.0, 0.0, 1.0]);

impl Price {
    pub(crate) const fn times(self, factor: f64) -> Self {
        let [alpha, beta, gamma, zeta] = self.0;
        Self([factor * alpha, factor * beta, factor * gamma, factor * zeta])
    }

    #[inline]
    fn under(self, weights: &Weights) -> f64 {
        let [alpha, beta, gamma, zeta] = self.0;
        (alpha * weights.alpha() + beta * weights.beta())
            + (gamma * weights.gamma() + zeta * weights.zeta())
    }
}

/// A type with labels. [`labels!`] implements it.
pub(crate) trait Labelled {
    const LABELS: &'static [Label];

    /// The value of each label, as its place among its values.
    fn codes(&self) -> impl AsRef<[u8]>;

    /// The value of each label, for people and for JSON.
    fn values(&self) -> impl Iterator<Item = serde_json::Value>;
}

/// Declares which fields of a type are labels: `name: number of values, price;`.
macro_rules! labels {
    ($kind:ty { $($name:ident: $values:literal, $price:expr;)* }) => {
        impl $crate::part::Labelled for $kind {
            const LABELS: &'static [$crate::part::Label] = &[$($crate::part::Label {
                name: stringify!($name),
                values: $values,
                price: $price,
            }),*];

            fn codes(&self) -> impl AsRef<[u8]> {
                [$(self.$name as u8),*]
            }

            fn values(&self) -> impl Iterator<Item = serde_json::Value> {
                [$($crate::part::label_value(&self.$name)),*].into_iter()
            }
        }
    };
}
pub(crate) use labels;

/// A flag as itself, and any other value in its words.
pub(crate) fn label_value(value: &(impl std::any::Any + ToString)) -> serde_json::Value {
    match (value as &dyn std::any::Any).downcast_ref::<bool>() {
        Some(&flag) => flag.into(),
        None => value.to_string().into(),
    }
}
