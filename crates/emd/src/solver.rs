//! The entry points.

use std::fmt;
use std::marker::PhantomData;

use fearless_simd::{Level, dispatch};

use crate::amount::{Amounts, with_amounts};
use crate::costs::Costs;
use crate::greedy::Greedy;
use crate::problem::Problem;
use crate::scan::Lanes;
use crate::simplex::Simplex;
use crate::source::Source;
use crate::tree::Tree;
use crate::{Error, Mass, Solution};

/// The least cost of moving `supply` onto `demand`: the earth mover's distance.
///
/// This is the minimum of `Σ x[i][j] * costs[i * demand.len() + j]` over all `x >= 0` whose row
/// sums are `supply` and whose column sums are `demand`. The masses are moved as given, not
/// normalised. Their totals may differ by a relative 1e-9; see [`Mass`].
///
/// ```
/// // Two points at 0 and 1, and two at 0 and 3: one unit moves by 2 and one by 3.
/// let cost = emd::distance(&[2.0, 1.0], &[1.0, 2.0], &[0.0, 3.0, 1.0, 2.0])?;
/// assert_eq!(cost, 5.0);
/// # Ok::<(), emd::Error>(())
/// ```
///
/// # Errors
///
/// If the lengths do not fit, a mass is negative, a number is not finite, the totals differ, or the
/// result overflows. See [`Error`].
pub fn distance(supply: &[f64], demand: &[f64], costs: &[f64]) -> Result<f64, Error> {
    Ok(Solver::default().solve(supply, demand, costs)?.cost())
}

/// How a [`Solver`] chooses its plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// A cheapest plan, by the network simplex.
    #[default]
    Exact,
    /// Takes the cheapest pair that still has mass on both sides and moves the smaller mass, until
    /// none is left. Ties go to the lowest (source, target). The cost is an upper bound on the
    /// exact one, and is not a metric.
    Greedy,
}

/// A solver that keeps its memory between problems.
///
/// It allocates only for a problem that needs more of some buffer than any before it. A result
/// depends on the problem alone: not on earlier problems, and not on the processor.
pub struct Solver {
    pub(crate) method: Method,
    level: Level,
    pub(crate) problem: Problem,
    pub(crate) tree: Tree,
    /// For each node: first its mass, and then the flow on the arc to its parent.
    pub(crate) flows: Amounts,
    /// No cost is below this, and nor is zero.
    pub(crate) floor: f64,
    costs: Vec<Lanes>,

    simplex: Simplex,
    greedy: Greedy,
}

impl Solver {
    /// A solver that has not allocated yet.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            level: Level::new(),
            problem: Problem::default(),
            tree: Tree::default(),
            floor: 0.0,
            costs: Vec::new(),
            flows: Amounts::default(),
            simplex: Simplex::default(),
            greedy: Greedy::default(),
        }
    }

    /// Moves `supply` onto `demand`, where `costs[i * demand.len() + j]` is the cost of a unit from
    /// source `i` to target `j`.
    ///
    /// # Errors
    ///
    /// As [`distance`].
    pub fn solve<M: Mass>(
        &mut self,
        supply: &[M],
        demand: &[M],
        costs: &[f64],
    ) -> Result<Solution<'_, M>, Error> {
        let (sources, targets) = (supply.len(), demand.len());
        if sources.checked_mul(targets) != Some(costs.len()) {
            return Err(Error::Shape {
                sources,
                targets,
                costs: costs.len(),
            });
        }
        let cost = M::solve(self, supply, demand, Source::RowMajor { costs, targets })?;
        Ok(Solution {
            solver: self,
            cost,
            mass: PhantomData,
        })
    }

    /// As [`solve`](Self::solve), with costs from a function of (source, target).
    ///
    /// The matrix is never stored, beyond a window of fixed size or a few rows. So on a large
    /// problem the function is called many times for each pair, and must always give the same cost.
    ///
    /// # Errors
    ///
    /// As [`distance`].
    pub fn solve_with<M: Mass>(
        &mut self,
        supply: &[M],
        demand: &[M],
        cost: impl Fn(usize, usize) -> f64,
    ) -> Result<Solution<'_, M>, Error> {
        let cost = M::solve(self, supply, demand, Source::Function(&cost))?;
        Ok(Solution {
            solver: self,
            cost,
            mass: PhantomData,
        })
    }

    pub(crate) fn run<M: Mass>(
        &mut self,
        supply: &[M],
        demand: &[M],
        source: Source<'_>,
    ) -> Result<f64, Error> {
        let problem = &mut self.problem;
        problem.read(supply, demand)?;
        with_amounts!(problem.bits, &mut self.flows, flows => {
            let excess = problem.count(supply, demand, flows)?;
            if self.method == Method::Exact {
                problem.balance(excess, flows);
            }
        });
        let cost = self.transport(source, M::STRICT)?;
        if cost.is_finite() {
            Ok(cost)
        } else {
            Err(Error::Overflow)
        }
    }

    fn transport(&mut self, source: Source<'_>, strict: bool) -> Result<f64, Error> {
        let Self { problem, tree, .. } = self;
        let costs = &mut Costs::new(self.level, source, problem, &mut self.costs)?;
        self.floor = costs.floor;
        tree.reset(problem.columns.len(), problem.nodes());
        Ok(
            with_amounts!(problem.bits, &mut self.flows, flows => match self.method {
                _ if flows.is_empty() => 0.0,
                Method::Exact => self.simplex.solve(costs, tree, flows, strict),
                Method::Greedy => dispatch!(self.level, simd => self.greedy.solve(simd, costs, tree, flows)),
            }),
        )
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_finds_the_same_plan() {
        for (n, method) in [
            (7, Method::Exact),
            (50, Method::Exact),
            (300, Method::Exact),
            (50, Method::Greedy),
        ] {
            let masses: Vec<f64> = (1..=n).map(|k| 1.0 / f64::from(k % 9 + 1)).collect();
            let plan = |level| {
                let mut solver = Solver {
                    level,
                    ..Solver::new(method)
                };
                let solution =
                    solver.solve_with(&masses, &masses, |i, j| ((i * j + i / 3) % 7) as f64 / 3.0);
                solution.unwrap().plan().collect::<Vec<_>>()
            };
            assert_eq!(plan(Level::baseline()), plan(Level::new()));
        }
    }
}
