//! Forbidden pairs, against successive shortest paths in integers.

mod support;

use emd::{Error, Method, Solver, distance};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use support::{Number, Problem};

const NO: f64 = f64::INFINITY;
const METHODS: [Method; 2] = [Method::Exact, Method::Greedy];

/// The mass that cannot move, and the least cost of moving the rest. Costs must be whole.
fn oracle(problem: &Problem<u64>) -> (u64, f64) {
    let (mut supply, mut demand) = (problem.supply.clone(), problem.demand.clone());
    let (n, m) = (supply.len(), demand.len());
    let (mut flows, mut total) = (vec![0; n * m], 0.0);
    loop {
        let start = |&mass: &u64| if mass > 0 { 0.0 } else { NO };
        let mut reach: Vec<f64> = supply.iter().map(start).chain(vec![NO; m]).collect();
        let mut via = vec![None; n + m];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (cell, &cost) in problem.costs.iter().enumerate() {
                let (i, j) = (cell / m, n + cell % m);
                let back = if flows[cell] > 0 { -cost } else { NO };
                for (from, to, cost) in [(i, j, cost), (j, i, back)] {
                    if reach[from] + cost < reach[to] {
                        (reach[to], via[to], changed) =
                            (reach[from] + cost, Some((from, cell)), true);
                    }
                }
            }
        }
        let open = (0..m).filter(|&j| demand[j] > 0 && reach[n + j] < NO);
        let Some(target) = open.min_by(|a, b| reach[n + a].total_cmp(&reach[n + b])) else {
            return (supply.iter().sum(), total);
        };
        let mut node = n + target;
        total += reach[node];
        while let Some((from, cell)) = via[node] {
            flows[cell] += if from < n { 1 } else { -1 };
            node = from;
        }
        supply[node] -= 1;
        demand[target] -= 1;
    }
}

/// The margins of a sparse plan, with few distinct costs. Most problems allow that plan.
fn random(rng: &mut Pcg64, side: usize) -> Problem<u64> {
    let (n, m) = (rng.random_range(1..=side), rng.random_range(1..=side));
    let (forbidden, lowest) = (rng.random_range(0.3..1.0), rng.random_range(-2..=1));
    let cost = |rng: &mut Pcg64| f64::from(rng.random_range(lowest..3));
    let mut problem = Problem {
        supply: vec![0; n],
        demand: vec![0; m],
        costs: (0..n * m)
            .map(|_| {
                if rng.random_bool(forbidden) {
                    NO
                } else {
                    cost(rng)
                }
            })
            .collect(),
    };
    let allows_plan = rng.random_bool(0.7);
    for _ in 0..rng.random_range(1..=n + m) {
        let (i, j, mass) = (
            rng.random_range(0..n),
            rng.random_range(0..m),
            rng.random_range(1..4),
        );
        problem.supply[i] += mass;
        problem.demand[j] += mass;
        if allows_plan {
            problem.costs[i * m + j] = cost(rng);
        }
    }
    problem
}

/// Float masses, which rounding unbalances, with `marks` in turn in place of infinity.
fn in_floats(problem: &Problem<u64>, unit: f64, marks: &[f64]) -> Problem<f64> {
    let scale = |masses: &[u64]| masses.iter().map(|&mass| mass as f64 * unit).collect();
    let costs = problem.costs.iter().zip(marks.iter().cycle());
    Problem {
        supply: scale(&problem.supply),
        demand: scale(&problem.demand),
        costs: costs
            .map(|(&cost, &mark)| if cost == NO { mark } else { cost })
            .collect(),
    }
}

/// The cost by a warm solver and a cost function, once its plan is seen to move every mass.
fn cost_of_plan<M: Number>(problem: &Problem<M>, solver: &mut Solver) -> Result<f64, Error> {
    let solution =
        solver.solve_with(&problem.supply, &problem.demand, |i, j| problem.cost(i, j))?;
    let masses = problem.supply.iter().chain(&problem.demand);
    let mut left: Vec<f64> = masses.map(|mass| mass.float()).collect();
    let (total, mut cost) = (left.iter().sum::<f64>(), 0.0);
    for flow in solution.plan() {
        left[flow.source] -= flow.mass.float();
        left[problem.supply.len() + flow.target] -= flow.mass.float();
        assert!(problem.cost(flow.source, flow.target) < 1e12);
        cost += flow.mass.float() * problem.cost(flow.source, flow.target);
    }
    assert!(left.iter().all(|left| left.abs() <= 1e-14 * total));
    assert!((cost - solution.cost()).abs() <= 1e-12 * total);
    Ok(solution.cost())
}

#[test]
fn random_problems_agree_with_the_oracle() {
    let mut rng = Pcg64::seed_from_u64(11);
    let [mut exact, mut greedy] = METHODS.map(Solver::new);
    let mut infeasible = 0;
    for round in 0..1000 {
        let whole = random(&mut rng, [4, 8, 20][round % 3]);
        let unit = [0.1, 1.0 / 3.0, 7e-200, 3e250][round % 4];
        let (unmoved, best) = oracle(&whole);
        if unmoved > 0 {
            infeasible += 1;
            for solver in [&mut exact, &mut greedy] {
                let unmoved = unmoved as f64;
                assert_eq!(
                    cost_of_plan(&whole, solver),
                    Err(Error::Infeasible { unmoved })
                );
                let result = cost_of_plan(&in_floats(&whole, unit, &[NO]), solver);
                assert!(matches!(result, Err(Error::Infeasible { unmoved: mass })
                    if (mass / unit - unmoved).abs() < 1e-9));
            }
            continue;
        }
        assert_eq!(whole.certified_cost(), best);
        assert!(cost_of_plan(&whole, &mut greedy).unwrap() >= best);
        let floats = in_floats(&whole, unit, &[NO]);
        assert!(cost_of_plan(&floats, &mut greedy).unwrap() / unit >= best - 1e-10);
        for marks in [
            &[NO][..],
            &[1e30],
            &[1e12],
            &[f64::MAX],
            &[NO, 1e30, 1e15],
            &[f64::MAX, NO],
        ] {
            let floats = in_floats(&whole, unit, marks);
            for cost in [
                floats.certified_cost(),
                cost_of_plan(&floats, &mut exact).unwrap(),
            ] {
                assert!((cost / unit - best).abs() < 1e-10, "{cost} for {floats:?}");
            }
        }
    }
    assert!((100..500).contains(&infeasible));
}

#[test]
fn rounding_residue_does_not_cross_a_forbidden_pair() {
    for no in [NO, 1e12, 1e20, 1e30, f64::MAX] {
        let problem = Problem {
            supply: vec![0.1, 0.2, 0.3],
            demand: vec![0.3, 0.1, 0.2],
            costs: vec![1.0, no, no, 1.0, no, no, no, 1.0, 1.0],
        };
        for method in METHODS {
            let cost = cost_of_plan(&problem, &mut Solver::new(method)).unwrap();
            assert!((cost - 0.6).abs() < 1e-15, "{cost} with {no}");
        }
    }
}

#[test]
fn a_problem_too_large_for_the_window_keeps_its_groups_apart() {
    // Three sources of 0.1 fill one target of 0.3, and only each tenth target is allowed.
    let costs = (0..600 * 200).map(|cell| (cell / 200, cell % 200));
    let costs = costs.map(|(i, j)| match (i / 3 % 10 == j % 10, i / 3 == j) {
        (false, _) => NO,
        (true, is_own) => f64::from(2 - u8::from(is_own)),
    });
    let mut problem = Problem {
        supply: vec![0.1; 600],
        demand: vec![0.3; 200],
        costs: costs.collect(),
    };
    problem.demand[0] = 0.3 + 1e-13;
    assert!((problem.certified_cost() - 60.0).abs() < 1e-10);
}

#[test]
fn forbidden_pairs_and_the_totals_share_one_tolerance() {
    for method in METHODS {
        let moves = |supply: [f64; 2], demand: [f64; 2]| match Solver::new(method).solve(
            &supply,
            &demand,
            &[1.0, NO, NO, 1.0],
        ) {
            Ok(_) => true,
            Err(Error::Infeasible { .. }) => false,
            Err(error) => panic!("{error}"),
        };
        assert!(moves([0.5 + 9e-10, 0.5], [0.5, 0.5 + 9e-10]));
        assert!(!moves([0.5 + 11e-10, 0.5], [0.5, 0.5 + 11e-10]));
        assert!(!moves([0.5 + 14e-10, 0.5], [0.5, 0.5 + 7e-10]));
        let mut solver = Solver::new(method);
        let whole = solver.solve(&[1_u64 << 60, 1], &[1 << 60, 1], &[1.0, NO, NO, NO]);
        assert_eq!(whole.unwrap_err(), Error::Infeasible { unmoved: 1.0 });
    }
    // An entire mass may stay unmoved, if it is within the tolerance.
    let costs = vec![2.0, NO, NO, NO];
    let tiny = Problem {
        supply: vec![1.0, 1e-200],
        demand: vec![1.0, 1e-200],
        costs,
    };
    assert_eq!(tiny.certified_cost(), 2.0);
}

#[test]
fn more_than_a_residue_pays_a_huge_cost() {
    assert_eq!(
        distance(&[0.75, 0.25], &[0.25, 0.75], &[0.0, 1e30, 1e30, 0.0]),
        Ok(0.5e30)
    );
    // Large costs with no gap below them are just costs.
    let tiny = 0.5_f64.powi(40);
    let costs = [0.0, 1e13, 1e11, 0.0];
    assert_eq!(
        distance(&[0.5 + tiny, 0.5], &[0.5, 0.5 + tiny], &costs),
        Ok(1e13 * tiny)
    );
}

#[test]
fn greedy_keeps_its_own_plan_unless_that_strands_mass() {
    let mut greedy = Solver::new(Method::Greedy);
    let mut cost = |costs: &[f64]| greedy.solve(&[1_u64; 3], &[1; 3], costs).unwrap().cost();
    assert_eq!(cost(&[0.0, 1.0, NO, 1.0, 9.0, NO, NO, NO, 1.0]), 10.0);
    assert_eq!(cost(&[0.0, 1.0, NO, 1.0, NO, NO, NO, NO, 1.0]), 3.0);
}
