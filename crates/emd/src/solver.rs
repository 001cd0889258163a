//! The entry points.

use std::fmt;
use std::marker::PhantomData;

use crate::cost_matrix::CostMatrix;
use crate::error::Error;
use crate::forbidden;
use crate::mass::{Mass, Masses};
use crate::method::Method;
use crate::solution::Solution;
use crate::workspace::Workspace;

/// The least cost of moving `supply` onto `demand`: the earth mover's distance.
///
/// This is the minimum of `Σ x[i][j] * costs[i * demand.len() + j]` over all `x >= 0` whose row
/// sums are `supply` and whose column sums are `demand`. The masses are moved as given, not
/// normalised. Their totals may differ by a relative 1e-9; see [`Mass`]. An infinite cost forbids
/// its pair; see [the crate's page](crate#forbidden-pairs).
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
/// If the lengths do not fit, a mass is negative or not finite, a cost is NaN or minus infinity,
/// the totals differ, every plan needs a forbidden pair, or the result overflows. See [`Error`].
pub fn distance(supply: &[f64], demand: &[f64], costs: &[f64]) -> Result<f64, Error> {
    Ok(Solver::default().solve(supply, demand, costs)?.cost())
}

/// A solver that keeps its memory between problems.
///
/// It allocates only for a problem that needs more of some buffer than any before it. A result
/// depends on the problem alone: not on earlier problems, and not on the processor.
pub struct Solver {
    method: Method,
    workspace: Workspace,
}

impl Solver {
    /// A solver that has not allocated yet.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            workspace: Workspace::new(),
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
        let cost = self.run(
            M::tagged(supply, demand),
            CostMatrix::RowMajor { costs, targets },
        )?;
        Ok(self.solution(cost))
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
        let cost = self.run(M::tagged(supply, demand), CostMatrix::Function(&cost))?;
        Ok(self.solution(cost))
    }

    fn solution<M>(&self, cost: f64) -> Solution<'_, M> {
        Solution {
            workspace: &self.workspace,
            has_potentials: self.method == Method::Exact,
            cost,
            mass: PhantomData,
        }
    }

    fn run(&mut self, masses: Masses<'_>, matrix: CostMatrix<'_>) -> Result<f64, Error> {
        let (workspace, method) = (&mut self.workspace, self.method);
        let strict = matches!(masses, Masses::Whole(..));
        workspace.read(masses, method)?;
        let cost = match workspace.transport(matrix, method, strict) {
            Ok(cost) if strict || !workspace.has_huge_cost => cost,
            Ok(cost) => forbidden::avoid_huge(workspace, matrix, method, cost)?,
            Err(Error::InvalidCost {
                value: f64::INFINITY,
                ..
            }) => forbidden::avoid_infinite(workspace, masses, matrix, method)?,
            Err(error) => return Err(error),
        };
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

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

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
                let mut solver = Solver::new(method);
                solver.workspace.level = level;
                let solution =
                    solver.solve_with(&masses, &masses, |i, j| ((i * j + i / 3) % 7) as f64 / 3.0);
                solution.unwrap().plan().collect::<Vec<_>>()
            };
            assert_eq!(plan(Level::baseline()), plan(Level::new()));
        }
    }
}
