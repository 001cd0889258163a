//! The entry points.

use std::fmt;
use std::marker::PhantomData;

use fearless_simd::{Level, dispatch};

use crate::amount::{Amount, Binary, Wide};
use crate::costs::{Costs, Source};
use crate::greedy::Greedy;
use crate::mass::Sealed;
use crate::problem::{Problem, SLACK};
use crate::scan::Lanes;
use crate::simplex::Simplex;
use crate::tree::Tree;
use crate::{Error, Mass, Solution};

/// The least cost of moving `supply` onto `demand`.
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
pub struct Solver {
    pub(crate) method: Method,
    level: Level,
    pub(crate) problem: Problem,
    pub(crate) tree: Tree,
    pub(crate) moved: Vec<Binary>,
    pub(crate) potentials: Vec<f64>,
    costs: Vec<Lanes>,
    flows: (Vec<i64>, Vec<i128>, Vec<Wide>),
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
            moved: Vec::new(),
            potentials: Vec::new(),
            costs: Vec::new(),
            flows: Default::default(),
            simplex: Simplex::default(),
            greedy: Greedy::default(),
        }
    }

    /// Moves `supply` onto `demand`, where `costs[i * demand.len() + j]` is the cost of a unit from
    /// source `i` to target `j`.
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
        let cost = M::solve(self, supply, demand, Source::RowMajor(costs))?;
        Ok(Solution {
            solver: self,
            cost,
            mass: PhantomData,
        })
    }

    /// As [`solve`](Self::solve), with costs from a function of (source, target).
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
        let bits = self.problem.read(supply, demand)?;
        let mut flows = std::mem::take(&mut self.flows);
        let cost = match bits {
            ..63 => self.run_in(&mut flows.0, supply, demand, source),
            63..127 => self.run_in(&mut flows.1, supply, demand, source),
            _ => self.run_in(&mut flows.2, supply, demand, source),
        };
        self.flows = flows;
        cost
    }

    fn run_in<M: Mass, A: Amount>(
        &mut self,
        flows: &mut Vec<A>,
        supply: &[M],
        demand: &[M],
        source: Source<'_>,
    ) -> Result<f64, Error> {
        let Self { problem, tree, .. } = self;
        let excess = problem.count(supply, demand, flows)?;
        if self.method == Method::Exact {
            problem.balance(excess, flows);
        }
        let mut costs = Costs::new(source, problem, &mut self.costs)?;
        tree.reset(problem.columns.len(), problem.nodes());
        match self.method {
            _ if flows.is_empty() => {}
            Method::Exact => self
                .simplex
                .solve(self.level, &mut costs, tree, flows, M::STRICT),
            Method::Greedy => {
                dispatch!(self.level, simd => self.greedy.solve(simd, &mut costs, tree, flows))
            }
        }
        let mut cost = 0.0;
        self.moved.clear();
        self.moved
            .extend(
                tree.nodes
                    .iter()
                    .zip(flows.iter())
                    .zip(0..)
                    .map(|((node, &flow), index)| {
                        let mass = problem.mass(if node.parent == index { A::ZERO } else { flow });
                        cost += node.cost * f64::from_binary(mass);
                        mass
                    }),
            );
        if self.method == Method::Exact {
            let (n, m) = problem.shape;
            self.potentials.clear();
            self.potentials.resize(n + m, f64::NAN);
            let (u, v) = self.potentials.split_at_mut(n);
            let (r, c) = problem.orient(&mut *u, &mut *v);
            for (i, &row) in problem.rows.iter().enumerate().filter(|x| *x.1 != SLACK) {
                r[row as usize] = tree.row_potential(tree.columns + i);
            }
            for (i, &column) in problem.columns.iter().enumerate().filter(|x| *x.1 != SLACK) {
                c[column as usize] = tree.prices.as_flattened()[i];
            }
            for j in 0..m {
                if v[j].is_nan() {
                    v[j] = (0..n)
                        .map(|i| source.at(problem, i, j) - u[i])
                        .fold(0.0, f64::min);
                }
            }
            for i in 0..n {
                if u[i].is_nan() {
                    u[i] = (0..m)
                        .map(|j| source.at(problem, i, j) - v[j])
                        .fold(0.0, f64::min);
                }
            }
        }
        if cost.is_finite() {
            Ok(cost)
        } else {
            Err(Error::Overflow)
        }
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
