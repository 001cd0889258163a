//! Labelled sets of generated instances.

use milp_io::Model;

use super::formulation::{Formulation, SMALLEST};
use crate::Label;
use crate::random::Random;

/// The recipe of one generated instance. It is small, so a collection of any length can be listed
/// first and generated one model at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instance {
    /// What it formulates, which is also its class.
    pub formulation: Formulation,
    /// The size passed to [`Formulation::generate`].
    pub size: usize,
    /// The seed passed to [`Formulation::generate`].
    pub seed: u64,
}

impl Instance {
    /// The formulation, size and seed, as in `bin-packing-20-7`.
    pub fn name(&self) -> String {
        self.formulation.instance_name(self.size, self.seed)
    }

    /// The instance, labelled with its formulation.
    pub fn label(self) -> Label<Self> {
        Label {
            instance: self,
            class: Some(self.formulation.to_string()),
            split: None,
        }
    }

    /// Generates the model.
    pub fn model(&self) -> Model {
        self.formulation.generate(self.size, self.seed)
    }
}

/// A labelled collection with equally many instances of each of [`Formulation::ALL`].
///
/// ```
/// use milp_eval::{Suite, Formulation};
///
/// let instances = Suite { per_class: 3, ..Suite::default() }.instances();
/// assert_eq!(instances.len(), 3 * Formulation::ALL.len());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suite {
    /// How many instances each formulation has; 10 by default.
    pub per_class: usize,
    /// The largest size; sizes are drawn from half of it upwards. 20 by default.
    pub size: usize,
    /// The seed of each formulation's first instance; the others count on from it. 1 by default.
    pub seed: u64,
}

impl Default for Suite {
    fn default() -> Self {
        Self {
            per_class: 10,
            size: 20,
            seed: 1,
        }
    }
}

impl Suite {
    /// The instances, formulation by formulation.
    pub fn instances(&self) -> Vec<Instance> {
        self.instances_of(Formulation::ALL)
    }

    /// As [`instances`](Self::instances), for any formulations, such as [`Formulation::TEXTBOOK`].
    pub fn instances_of(&self, formulations: &[Formulation]) -> Vec<Instance> {
        let of = |&formulation| (0..self.per_class).map(move |n| self.instance(formulation, n));
        formulations.iter().flat_map(of).collect()
    }

    fn instance(&self, formulation: Formulation, n: usize) -> Instance {
        let seed = self.seed.wrapping_add(n as u64);
        let size = Random::new(seed, "size").count(self.size.div_ceil(2)..=self.size);
        Instance {
            formulation,
            size: size.max(SMALLEST),
            seed,
        }
    }
}
