//! Problems, and the check of a solution against its duals.

use emd::{Mass, Solution, Solver};

#[derive(Clone, Debug)]
pub struct Problem<M> {
    pub supply: Vec<M>,
    pub demand: Vec<M>,
    pub costs: Vec<f64>,
}

pub trait Number: Mass {
    fn float(self) -> f64;
}

impl Number for f64 {
    fn float(self) -> f64 {
        self
    }
}

impl Number for u64 {
    fn float(self) -> f64 {
        self as f64
    }
}

impl<M: Number> Problem<M> {
    pub fn solve<'a>(&self, solver: &'a mut Solver) -> Solution<'a, M> {
        solver
            .solve(&self.supply, &self.demand, &self.costs)
            .unwrap()
    }

    pub fn cost(&self, source: usize, target: usize) -> f64 {
        self.costs[source * self.demand.len() + target]
    }

    /// The exact cost, once the plan is seen to be feasible and the potentials to prove it optimal.
    /// Tolerances follow the costs in use, so that no huge cell can hide an error.
    pub fn certified_cost(&self) -> f64 {
        let mut solver = Solver::default();
        let solution = self.solve(&mut solver);
        let masses: Vec<f64> = self
            .supply
            .iter()
            .chain(&self.demand)
            .map(|mass| mass.float())
            .collect();
        let sources = self.supply.len();
        let (mut left, mut primal, mut dearest) = (masses.clone(), 0.0, 0.0_f64);
        for flow in solution.plan() {
            let (mass, cost) = (flow.mass.float(), self.cost(flow.source, flow.target));
            assert!(mass > 0.0);
            left[flow.source] -= mass;
            left[sources + flow.target] -= mass;
            primal += mass * cost;
            dearest = dearest.max(cost.abs());
        }
        assert!(solution.plan().count() < masses.len().max(1));
        let total: f64 = masses.iter().sum();
        assert!(
            left.iter().all(|left| left.abs() <= 1e-9 * total),
            "the plan leaves {left:?}"
        );

        let potentials = solution.potentials().unwrap();
        let duals: Vec<f64> = potentials.sources().chain(potentials.targets()).collect();
        assert_eq!(duals.len(), masses.len());
        // A negative cost shapes the potentials even if the plan itself costs nothing.
        let lowest = self.costs.iter().copied().fold(0.0, f64::min);
        let tolerance = 1e-10 * dearest - 1e-14 * lowest;
        for (source, u) in duals[..sources].iter().enumerate() {
            for (target, v) in duals[sources..].iter().enumerate() {
                let cost = self.cost(source, target);
                assert!(
                    u + v <= cost + tolerance + 1e-14 * cost.abs(),
                    "{u} + {v} > {cost}"
                );
            }
        }
        let dual: f64 = masses
            .iter()
            .zip(&duals)
            .map(|(mass, dual)| mass * dual)
            .sum();
        for value in [primal, dual] {
            assert!(
                (value - solution.cost()).abs() <= tolerance * total,
                "{value} against {solution:?}"
            );
        }
        solution.cost()
    }
}
