//! Every way in which the generators can write each class.

use milp_io::Model;

use super::draft::Draft;
use super::formulation::Formulation;

/// The smallest size of a variant, at which a grid of variables is three by two.
const SMALLEST: usize = 3;
const CATALOGUE_SEED: u64 = 1;

/// The textbook: a model of every [`Variant`] of every class, at each of its
/// [`sizes`](Variant::sizes), as (class, the variant's name, model).
///
/// The models are small, are built one at a time, and are the same on every platform.
///
/// ```
/// use milp_eval::{Formulation, catalogue};
///
/// let mut tours = catalogue().filter(|(class, ..)| *class == Formulation::TravelingSalesman);
/// assert!(tours.any(|(_, name, model)| name == "mtz integer" && model.num_rows() == 14));
/// ```
pub fn catalogue() -> impl Iterator<Item = (Formulation, String, Model)> {
    let variants = Formulation::TEXTBOOK
        .iter()
        .flat_map(|class| class.variants());
    variants.flat_map(|variant| {
        variant.sizes().iter().map(move |&size| {
            (
                variant.class,
                variant.name(),
                variant.generate(size, CATALOGUE_SEED),
            )
        })
    })
}

/// One way to write a class: a version of its problem, and a formulation of that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    class: Formulation,
    problem: Vec<&'static str>,
    formulation: Vec<&'static str>,
    sizes: &'static [usize],
}

impl Formulation {
    /// The ways in which textbooks and tutorials write this class.
    pub fn variants(self) -> Vec<Variant> {
        let mut variants = Vec::new();
        for &(sizes, problems, formulations) in self.generator().variants {
            for problem in combinations(problems) {
                variants.extend(combinations(formulations).into_iter().map(|formulation| {
                    Variant {
                        class: self,
                        problem: problem.clone(),
                        formulation,
                        sizes,
                    }
                }));
            }
        }
        variants
    }
}

impl Variant {
    /// The words of the formulation, and then those of the problem in brackets, as in
    /// `item-bin cover (bin-costs)`. It is unique within the class.
    pub fn name(&self) -> String {
        let formulation = self.formulation.join(" ");
        if self.problem.is_empty() {
            formulation
        } else {
            format!("{formulation} ({})", self.problem())
        }
    }

    /// The version of the problem; empty for the plainest. Variants of one class that agree in this
    /// write the same instance for a size and a seed, and have the same optimum.
    pub fn problem(&self) -> String {
        self.problem.join(" ")
    }

    /// The sizes at which the [`catalogue`] has it, ascending.
    pub fn sizes(&self) -> &'static [usize] {
        self.sizes
    }

    /// Draws a feasible, bounded instance. `size` is brought within 3 and the largest of
    /// [`sizes`](Self::sizes), since some formulations grow exponentially.
    pub fn generate(&self, size: usize, seed: u64) -> Model {
        let size = size.min(self.sizes[self.sizes.len() - 1]).max(SMALLEST);
        let words = [&self.problem[..], &self.formulation].concat();
        let narrowest = if size == SMALLEST { 2 } else { 3 };
        let draft = Draft::of_variant(&self.class.instance_name(size, seed), words, narrowest);
        self.class.write(draft, size, seed)
    }
}

/// Every way to take one word from each choice: `a|b |c` gives `a`, `a c`, `b` and `b c`.
fn combinations(choices: &'static str) -> Vec<Vec<&'static str>> {
    choices
        .split_whitespace()
        .fold(vec![Vec::new()], |starts, choice| {
            let extend = |start: &Vec<_>, word: &'static str| {
                start
                    .iter()
                    .copied()
                    .chain((!word.is_empty()).then_some(word))
                    .collect()
            };
            starts
                .iter()
                .flat_map(|start| choice.split('|').map(move |word| extend(start, word)))
                .collect()
        })
}
