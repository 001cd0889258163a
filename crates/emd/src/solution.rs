//! The answer: the cost, the plan and the dual potentials.

use std::fmt;
use std::marker::PhantomData;

use crate::amount::{Amounts, with_amounts};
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
            flows,
            ..
        } = self.solver;
        (0..tree.nodes.len()).filter_map(move |node| {
            let mass = with_amounts!(problem.bits, flows, flows => problem.mass(flows[node]));
            if mass.digits == 0 {
                return None;
            }
            let (row, column) = tree.cell(node);
            let (row, column) = (problem.rows[row], problem.columns[column]);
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
///
/// `u[i] + v[j] <= cost(i, j)` for every pair, zero masses included, with equality wherever the
/// plan moves mass. So the sum of mass × potential over both sides equals the cost, and no plan is
/// cheaper. All this holds up to rounding, relative to the largest potential. If the plan
/// uses costs near `f64::MAX`, a potential can overflow to infinity.
#[derive(Clone, Copy, Debug)]
pub struct Potentials<'a> {
    solver: &'a Solver,
}

impl<'a> Potentials<'a> {
    /// `u`, in the order of the supply.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.side(!self.solver.problem.transposed, self.solver.problem.shape.0)
    }

    /// `v`, in the order of the demand.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.side(self.solver.problem.transposed, self.solver.problem.shape.1)
    }

    fn side(&self, of_rows: bool, length: usize) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        let Solver {
            problem,
            tree,
            floor,
            ..
        } = self.solver;
        let potential = |is_row: bool, index: usize| {
            if is_row {
                tree.row_potential(index)
            } else {
                tree.prices.as_flattened()[index]
            }
        };
        let indices = |is_row: bool| {
            if is_row {
                &problem.rows
            } else {
                &problem.columns
            }
        };
        // A slack node at potential zero drops out of the dual objective.
        let slack = |is_row: bool| match indices(is_row).last() {
            Some(&SLACK) => potential(is_row, indices(is_row).len() - 1),
            _ => 0.0,
        };
        let shift = slack(!of_rows) - slack(of_rows);
        // A zero mass is no node. Any potential serves that is low enough for every cost.
        let idle = floor
            - (0..indices(!of_rows).len())
                .map(|index| potential(!of_rows, index) - shift)
                .fold(0.0, f64::max);
        let mut present = indices(of_rows).iter().enumerate().peekable();
        (0..length as u32).map(
            move |index| match present.next_if(|&(_, &next)| next == index) {
                Some((place, _)) => potential(of_rows, place) + shift,
                None => idle,
            },
        )
    }
}
