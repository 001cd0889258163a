//! Random small problems, full of ties and zeros. Every exact solve is certified through its duals.

mod support;

use emd::{Flow, Method, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use support::Problem;

/// The masses are the margins of a random sparse plan, so the totals agree.
fn whole(
    side: usize,
    mass: impl Strategy<Value = u64> + Clone,
    cost: impl Strategy<Value = f64> + Clone,
) -> impl Strategy<Value = Problem<u64>> {
    (1..=side, 1..=side).prop_flat_map(move |(n, m)| {
        (
            vec((0..n, 0..m, mass.clone()), 0..2 * (n + m)),
            vec(cost.clone(), n * m),
        )
            .prop_map(move |(plan, costs)| {
                let (mut supply, mut demand) = (vec![0; n], vec![0; m]);
                for (source, target, mass) in plan {
                    supply[source] += mass;
                    demand[target] += mass;
                }
                Problem {
                    supply,
                    demand,
                    costs,
                }
            })
    })
}

fn tied() -> impl Strategy<Value = Problem<u64>> {
    let cost = prop_oneof![(-2..5).prop_map(|k| f64::from(k) / 3.0), Just(-0.0)];
    prop_oneof![
        whole(20, 1..3_u64, cost.clone()),
        whole(20, 1..1_u64 << 57, cost),
        whole(20, 1..99_u64, 0.0..1.0)
    ]
}

/// Rounding leaves the totals slightly apart.
fn scaled(problem: &Problem<u64>, factor: f64) -> Problem<f64> {
    let scale = |masses: &[u64]| masses.iter().map(|&mass| mass as f64 * factor).collect();
    Problem {
        supply: scale(&problem.supply),
        demand: scale(&problem.demand),
        costs: problem.costs.clone(),
    }
}

fn sorted_plan(problem: &Problem<u64>, solver: &mut Solver) -> Vec<Flow<u64>> {
    let mut plan: Vec<_> = problem.solve(solver).plan().collect();
    plan.sort_by_key(|flow| (flow.source, flow.target));
    plan
}

fn greedy_by_sorting(problem: &Problem<u64>) -> Vec<Flow<u64>> {
    let Problem {
        mut supply,
        mut demand,
        costs,
    } = problem.clone();
    let mut cells: Vec<usize> = (0..costs.len()).collect();
    cells.sort_by(|&a, &b| costs[a].partial_cmp(&costs[b]).unwrap());
    let mut plan = Vec::new();
    for cell in cells {
        let (source, target) = (cell / demand.len(), cell % demand.len());
        let mass = supply[source].min(demand[target]);
        supply[source] -= mass;
        demand[target] -= mass;
        plan.extend((mass > 0).then_some(Flow {
            source,
            target,
            mass,
        }));
    }
    plan.sort_by_key(|flow| (flow.source, flow.target));
    plan
}

/// Bellman and Ford on the residual graph, in integers: a plan is optimal if no cycle is negative.
fn can_be_improved(problem: &Problem<u64>, plan: &[Flow<u64>]) -> bool {
    let (n, m) = (problem.supply.len(), problem.demand.len());
    let forward = (0..n * m).map(|cell| (cell / m, n + cell % m, problem.costs[cell] as i128));
    let back = plan.iter().map(|flow| {
        (
            n + flow.target,
            flow.source,
            -problem.cost(flow.source, flow.target) as i128,
        )
    });
    let arcs: Vec<_> = forward.chain(back).collect();
    let mut reach = vec![0; n + m];
    (0..=n + m).all(|_| {
        let before = reach.clone();
        for &(from, to, cost) in &arcs {
            reach[to] = reach[to].min(reach[from] + cost);
        }
        reach != before
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whole_masses_move_exactly(problem in tied()) {
        problem.certified_cost();
        let (mut supply, mut demand) = (problem.supply.clone(), problem.demand.clone());
        for flow in problem.solve(&mut Solver::default()).plan() {
            supply[flow.source] -= flow.mass;
            demand[flow.target] -= flow.mass;
        }
        prop_assert!(supply.iter().chain(&demand).all(|&left| left == 0));
    }

    #[test]
    fn float_masses_give_the_cost_of_whole_ones(problem in tied(), factor in select(&[1.0, 0.1, 1e-290, 3e270])) {
        let total = problem.supply.iter().sum::<u64>() as f64;
        let cost = scaled(&problem, factor).certified_cost() / factor;
        prop_assert!((cost - problem.certified_cost()).abs() <= 1e-11 * total);
    }

    #[test]
    fn masses_of_any_size_mix(problem in tied(), step in select(&[5, 40, 140])) {
        let mut problem = scaled(&problem, 1.0);
        problem.supply.iter_mut().zip([-2, 0, 1].iter().cycle()).for_each(|(mass, power)| *mass *= 10_f64.powi(step * power));
        let ratio = problem.supply.iter().sum::<f64>() / problem.demand.iter().sum::<f64>().max(1.0);
        problem.demand.iter_mut().for_each(|mass| *mass *= ratio);
        problem.certified_cost();
    }

    #[test]
    fn whole_masses_get_an_optimal_plan_whatever_the_costs(
        problem in whole(12, 1..3_u64, (select(&[0.0, 0.0, 4e15, -4e15, 1e30]), 0..4).prop_map(|(base, k)| base + f64::from(k))),
    ) {
        prop_assert!(!can_be_improved(&problem, &sorted_plan(&problem, &mut Solver::default())));
    }

    #[test]
    fn huge_costs_do_not_blur_small_ones(problem in whole(12, 1..3_u64, select(&[0.0, 1.0, 2.0, 5.0, 1e15, 1e30, 1e30]))) {
        let mut solver = Solver::default();
        let exact = problem.solve(&mut solver).cost();
        prop_assert!((scaled(&problem, 1.0).certified_cost() - exact).abs() <= 1e-11 * exact);
    }

    #[test]
    fn greedy_takes_the_cheapest_pair_and_the_lowest_of_equals(problem in tied()) {
        let mut solver = Solver::new(Method::Greedy);
        prop_assert_eq!(sorted_plan(&problem, &mut solver), greedy_by_sorting(&problem));
        let total = problem.supply.iter().sum::<u64>() as f64;
        prop_assert!(scaled(&problem, 0.1).solve(&mut solver).cost() * 10.0 >= problem.certified_cost() - 1e-11 * total);
    }

    #[test]
    fn neither_history_nor_the_source_of_costs_matters(earlier in tied(), problem in tied(), method in select(&[Method::Exact, Method::Greedy])) {
        let problem = scaled(&problem, 0.1);
        let (mut cold, mut warm) = (Solver::new(method), Solver::new(method));
        earlier.solve(&mut warm);
        let cold = problem.solve(&mut cold);
        let warm = warm.solve_with(&problem.supply, &problem.demand, |i, j| problem.cost(i, j)).unwrap();
        prop_assert_eq!(cold.cost().to_bits(), warm.cost().to_bits());
        prop_assert!(cold.plan().eq(warm.plan()));
    }
}
