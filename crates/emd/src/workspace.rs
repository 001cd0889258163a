//! A solver's memory, and one solve in it with finite costs.

use fearless_simd::{Level, dispatch};

use crate::cost_matrix::CostMatrix;
use crate::cost_window::CostWindow;
use crate::error::Error;
use crate::greedy::Greedy;
use crate::mass::{Mass, Masses};
use crate::method::Method;
use crate::problem::Problem;
use crate::scan::Lanes;
use crate::simplex::Simplex;
use crate::tree::Tree;
use crate::widths::{ListsByWidth, with_width};

pub struct Workspace {
    pub level: Level,
    pub problem: Problem,
    pub tree: Tree,
    /// For each node: first its mass, and then the flow on the arc to its parent.
    pub flows: ListsByWidth,
    /// The minimum of zero and all costs. The potentials of zero masses are derived from it.
    pub least_cost: f64,
    /// Whether some cost is large enough that it may be meant to forbid its pair.
    pub has_huge_cost: bool,
    /// For each node, whether the flow to its parent is on a forbidden pair.
    pub forbidden: Vec<bool>,
    window: Vec<Lanes>,
    simplex: Simplex,
    greedy: Greedy,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            problem: Problem::default(),
            tree: Tree::default(),
            flows: ListsByWidth::default(),
            least_cost: 0.0,
            has_huge_cost: false,
            forbidden: Vec::new(),
            window: Vec::new(),
            simplex: Simplex::default(),
            greedy: Greedy::default(),
        }
    }

    /// Checks the masses, and writes each node's mass to `flows`.
    pub fn read(&mut self, masses: Masses<'_>, method: Method) -> Result<(), Error> {
        match masses {
            Masses::Whole(supply, demand) => self.read_as(supply, demand, method),
            Masses::Float(supply, demand) => self.read_as(supply, demand, method),
        }
    }

    fn read_as<M: Mass>(
        &mut self,
        supply: &[M],
        demand: &[M],
        method: Method,
    ) -> Result<(), Error> {
        let problem = &mut self.problem;
        problem.read(supply, demand)?;
        with_width!(problem.bits, &mut self.flows, flows => {
            let excess = problem.count(supply, demand, flows)?;
            if method == Method::Exact {
                problem.balance(excess, flows);
            }
        });
        Ok(())
    }

    /// Turns the nodes' masses into a plan, and returns its cost. If `strict`, an exact plan has no
    /// duality gap at all. Fails on the first cost that is not finite, with the masses untouched.
    pub fn transport(
        &mut self,
        matrix: CostMatrix<'_>,
        method: Method,
        strict: bool,
    ) -> Result<f64, Error> {
        let Self { problem, tree, .. } = self;
        let (costs, range) = &mut CostWindow::new(self.level, matrix, problem, &mut self.window)?;
        (self.least_cost, self.has_huge_cost) = (range.least_cost, range.has_huge);
        tree.reset(problem.columns.len(), problem.nodes());
        Ok(
            with_width!(problem.bits, &mut self.flows, flows => match method {
                _ if flows.is_empty() => 0.0,
                Method::Exact => self.simplex.solve(costs, tree, flows, strict),
                Method::Greedy => {
                    dispatch!(self.level, simd => self.greedy.solve(simd, costs, tree, flows))
                }
            }),
        )
    }
}
