//! The answer: the cost, the plan and the dual potentials.

use std::fmt;
use std::marker::PhantomData;

use crate::mass::Mass;
use crate::problem::SLACK;
use crate::widths::{ListsByWidth, with_width};
use crate::workspace::Workspace;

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

/// A solved problem. It borrows the [`Solver`](crate::Solver), and reads the plan and the
/// potentials from it only when asked.
#[derive(Clone, Copy)]
pub struct Solution<'a, M> {
    pub(crate) workspace: &'a Workspace,
    pub(crate) has_potentials: bool,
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
        let Workspace {
            problem,
            tree,
            flows,
            ..
        } = self.workspace;
        (0..tree.nodes.len()).filter_map(move |node| {
            let mass = with_width!(problem.bits, flows, flows => problem.mass(flows[node]));
            if mass.digits == 0 {
                return None;
            }
            problem.pair(tree.cell(node)).map(|(source, target)| Flow {
                source,
                target,
                mass: M::from_dyadic(mass),
            })
        })
    }

    /// The dual potentials, which prove the plan optimal.
    /// [`Method::Greedy`](crate::Method::Greedy) has none.
    pub fn potentials(&self) -> Option<Potentials<'a>> {
        self.has_potentials.then_some(Potentials {
            workspace: self.workspace,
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
/// cheaper. All this holds up to rounding, relative to the largest potential. Where forbidden pairs
/// keep some mass in place, the sum is over the mass that moves. If the plan uses costs near
/// `f64::MAX`, a potential can overflow to infinity.
#[derive(Clone, Copy)]
pub struct Potentials<'a> {
    workspace: &'a Workspace,
}

impl fmt::Debug for Potentials<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Potentials").finish_non_exhaustive()
    }
}

impl<'a> Potentials<'a> {
    /// `u`, in the order of the supply.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.side(
            !self.workspace.problem.transposed,
            self.workspace.problem.shape.0,
        )
    }

    /// `v`, in the order of the demand.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        self.side(
            self.workspace.problem.transposed,
            self.workspace.problem.shape.1,
        )
    }

    fn side(&self, of_rows: bool, length: usize) -> impl ExactSizeIterator<Item = f64> + use<'a> {
        let Workspace {
            problem,
            tree,
            least_cost,
            ..
        } = self.workspace;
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
        // A zero mass has no node, and so no potential of its own. It gets one that is low enough
        // to satisfy the dual constraint of every pair.
        let of_zero_mass = least_cost
            - (0..indices(!of_rows).len())
                .map(|index| potential(!of_rows, index) - shift)
                .fold(0.0, f64::max);
        let mut present = indices(of_rows).iter().enumerate().peekable();
        (0..length as u32).map(
            move |index| match present.next_if(|&(_, &next)| next == index) {
                Some((place, _)) => potential(of_rows, place) + shift,
                None => of_zero_mass,
            },
        )
    }
}
