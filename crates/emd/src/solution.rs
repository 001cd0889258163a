//! The answer: the cost, the plan and the dual potentials.

use std::fmt;
use std::marker::PhantomData;

use crate::problem::SLACK;
use crate::{Mass, Method, Solver};

/// Mass that moves from one source to one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow<M> {
    /// An index into the supply.
    pub source: usize,
    /// An index into the demand.
    pub target: usize,
    /// How much moves; never zero.
    pub mass: M,
}

/// A solved problem. It borrows the [`Solver`], and reads the plan and the potentials from it only
/// when asked.
#[derive(Clone, Copy)]
pub struct Solution<'a, M> {
    pub(crate) solver: &'a Solver,
    pub(crate) cost: f64,
    pub(crate) mass: PhantomData<M>,
}

impl<'a, M: Mass> Solution<'a, M> {
    /// The sum of mass × cost over the plan.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The flows, in no particular order. There are fewer than sources and targets together.
    pub fn plan(&self) -> impl Iterator<Item = Flow<M>> + use<'a, M> {
        let Solver {
            problem,
            tree,
            moved,
            ..
        } = self.solver;
        tree.nodes
            .iter()
            .zip(moved)
            .enumerate()
            .filter_map(|(index, (node, &mass))| {
                if mass.digits == 0 {
                    return None;
                }
                let parent = node.parent as usize;
                let row = problem.rows[index.max(parent) - tree.columns];
                let column = problem.columns[index.min(parent)];
                let (source, target) = problem.orient(row as usize, column as usize);
                (row != SLACK && column != SLACK).then(|| Flow {
                    source,
                    target,
                    mass: M::from_binary(mass),
                })
            })
    }

    /// The dual potentials, which prove the plan optimal. [`Method::Greedy`] has none.
    pub fn potentials(&self) -> Option<Potentials<'a>> {
        (self.solver.method == Method::Exact).then_some(Potentials {
            solver: self.solver,
        })
    }
}

impl<M> fmt::Debug for Solution<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("cost", &self.cost)
            .finish_non_exhaustive()
    }
}

/// Dual potentials: `u` for the sources and `v` for the targets.
#[derive(Clone, Copy, Debug)]
pub struct Potentials<'a> {
    solver: &'a Solver,
}

impl<'a> Potentials<'a> {
    /// `u`, in the order of the supply.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.solver.potentials[..self.solver.problem.shape.0]
            .iter()
            .copied()
    }

    /// `v`, in the order of the demand.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.solver.potentials[self.solver.problem.shape.0..]
            .iter()
            .copied()
    }
}
