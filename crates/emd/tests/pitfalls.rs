//! Inputs on which transport solvers are known to go wrong, and problems too large for the window.

mod support;

use emd::{Error, Method, Side, Solver, distance};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use support::Problem;

fn normalised(masses: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let total: f64 = masses.clone().sum();
    masses.map(|mass| mass / total).collect()
}

fn random(n: usize, m: usize) -> Problem<f64> {
    let mut rng = Pcg64::seed_from_u64((n + m) as u64);
    let mut draw = |count| (0..count).map(|_| rng.random()).collect::<Vec<f64>>();
    Problem {
        supply: normalised(draw(n).into_iter()),
        demand: normalised(draw(m).into_iter()),
        costs: draw(n * m),
    }
}

fn assert_close(value: f64, expected: f64) {
    assert!(
        (value - expected).abs() <= 1e-10 * expected.abs(),
        "{value}, not {expected}"
    );
}

#[test]
fn a_large_tied_problem_is_solved_to_the_end() {
    const N: usize = 2048;
    let mut rng = Pcg64::seed_from_u64(1);
    let codes: Vec<u32> = (0..2 * N)
        .map(|_| {
            (0..6)
                .map(|digit| 1 << (3 * digit + rng.random_range(0..3)))
                .sum()
        })
        .collect();
    let masses =
        |stride: usize| normalised((0..N).map(move |k| ((k * stride % N + 1) as f64).powi(-2)));
    let costs = (0..N * N)
        .map(|cell| f64::from((codes[cell / N] ^ codes[N + cell % N]).count_ones()) / 4.0)
        .collect();
    Problem {
        supply: masses(5),
        demand: masses(777),
        costs,
    }
    .certified_cost();
}

#[test]
fn points_on_a_line_give_the_area_between_their_distributions() {
    let mut problem = random(512, 512);
    problem.costs = (0..512 * 512_usize)
        .map(|cell| (cell / 512).abs_diff(cell % 512) as f64)
        .collect();
    let (mut ahead, mut area) = (0.0_f64, 0.0);
    for (supply, demand) in problem.supply.iter().zip(&problem.demand) {
        ahead += supply - demand;
        area += ahead.abs();
    }
    assert_close(problem.certified_cost(), area);
}

#[test]
fn large_problems_of_any_shape_agree_with_their_transposes_and_with_a_function() {
    // Both sides get the slack in turn, once with whole blocks of columns and once with zeros.
    for (n, m, excess, zeros) in [
        (72, 1001, 1e-10, 0),
        (72, 1001, -1e-10, 0),
        (270, 300, 1e-10, 3),
        (3, 5000, -1e-10, 1),
    ] {
        let mut problem = random(n, m);
        problem.supply[..zeros].fill(0.0);
        problem.demand[9..9 + zeros].fill(0.0);
        problem.supply = normalised(problem.supply.iter().copied());
        problem.demand = normalised(problem.demand.iter().copied())
            .iter()
            .map(|mass| mass * (1.0 + excess))
            .collect();
        let costs = (0..n * m)
            .map(|cell| problem.cost(cell % n, cell / n))
            .collect();
        let transpose = Problem {
            supply: problem.demand.clone(),
            demand: problem.supply.clone(),
            costs,
        };
        assert_close(transpose.certified_cost(), problem.certified_cost());
        for method in [Method::Exact, Method::Greedy] {
            let mut solver = Solver::new(method);
            let cost = problem.solve(&mut solver).cost();
            assert_close(transpose.solve(&mut solver).cost(), cost);
            assert_close(
                solver
                    .solve_with(&problem.supply, &problem.demand, |i, j| problem.cost(i, j))
                    .unwrap()
                    .cost(),
                cost,
            );
        }
    }
}

#[test]
fn scaling_the_costs_scales_the_result() {
    let problem = random(40, 30);
    for factor in [1e-300, 1e-12, 1e12, 1e300, 1.7e308] {
        let costs = problem.costs.iter().map(|cost| cost * factor).collect();
        assert_close(
            Problem {
                costs,
                ..problem.clone()
            }
            .certified_cost()
                / factor,
            problem.certified_cost(),
        );
    }
}

#[test]
fn costs_at_both_ends_of_the_range_are_solved() {
    let mut problem = random(20, 20);
    problem
        .costs
        .iter_mut()
        .for_each(|cost| *cost = 2.0 * *cost - 1.0);
    let costs: Vec<f64> = problem.costs.iter().map(|cost| cost * f64::MAX).collect();
    assert_close(
        distance(&problem.supply, &problem.demand, &costs).unwrap() / f64::MAX,
        problem.certified_cost(),
    );
}

#[test]
fn a_huge_unused_cell_changes_nothing() {
    let problem = random(9, 9);
    let mut solver = Solver::default();
    let solution = problem.solve(&mut solver);
    for cell in (0..81).filter(|&cell| {
        solution
            .plan()
            .all(|flow| 9 * flow.source + flow.target != cell)
    }) {
        for huge in [1e12, 1e30, f64::MAX] {
            let mut problem = problem.clone();
            problem.costs[cell] = huge;
            assert_close(problem.certified_cost(), solution.cost());
        }
    }
}

#[test]
fn blocks_that_are_forbidden_to_mix_add_up() {
    for (n, forbidden) in [(10, 1e30), (10, f64::MAX), (150, 1e12)] {
        let block = random(n, n);
        let block = Problem {
            demand: block.supply.clone(),
            ..block
        };
        let cost = |i: usize, j: usize| {
            if i / n == j / n {
                block.cost(i % n, j % n)
            } else {
                forbidden
            }
        };
        let costs = (0..4 * n * n)
            .map(|cell| cost(cell / (2 * n), cell % (2 * n)))
            .collect();
        let both = Problem {
            supply: block.supply.repeat(2),
            demand: block.demand.repeat(2),
            costs,
        };
        assert_close(both.certified_cost(), 2.0 * block.certified_cost());
    }
}

#[test]
fn a_tiny_mass_at_a_huge_cost_counts() {
    for huge in [1e15, 1e30, 1e150, 1e300] {
        let masses = [1.0, 1.0, 1.0 / huge];
        let costs = [3.0, 1.0, 0.0, 1.0, 3.0, 0.0, 2.0 * huge, 2.0 * huge, huge];
        assert_close(distance(&masses, &masses, &costs).unwrap(), 3.0);
    }
    let masses = [f64::MAX, f64::MAX, 5e-324];
    assert_eq!(
        distance(
            &masses,
            &masses,
            &[0.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0]
        ),
        Ok(5e-324)
    );
}

#[test]
fn nearly_equal_distributions_keep_their_relative_precision() {
    let tiny = 2_f64.powi(-50);
    let costs: Vec<f64> = (0..9_usize)
        .map(|cell| (cell / 3).abs_diff(cell % 3) as f64 * 0.1)
        .collect();
    assert_eq!(
        distance(&[0.3, 0.2, 0.5], &[0.3, 0.2, 0.5], &costs),
        Ok(0.0)
    );
    assert_close(
        distance(&[0.3 + tiny, 0.2, 0.5], &[0.3, 0.2, 0.5 + tiny], &costs).unwrap(),
        0.2 * tiny,
    );
}

#[test]
fn totals_may_differ_by_rounding_and_the_excess_stays_put() {
    assert_close(distance(&[0.1; 10], &[1.0], &[2.0; 10]).unwrap(), 2.0);
    assert_close(
        distance(
            &[0.1, 0.2, 0.7],
            &[0.3, 0.7],
            &[1.0, 1e30, 1.0, 1e30, 1e30, 1.0],
        )
        .unwrap(),
        1.0,
    );
    assert_eq!(distance(&[1.0], &[1.0 + 1e-9], &[2.0]), Ok(2.0));
    assert!(matches!(
        distance(&[1.0], &[1.0 + 2e-9], &[2.0]),
        Err(Error::UnequalTotals { .. })
    ));
}

#[test]
fn zero_masses_get_feasible_potentials() {
    let costs = vec![-9.0, -7.0, -8.0, 4.0, 2.0, -6.0, 1.0, 5.0, 0.0];
    assert_eq!(
        Problem {
            supply: vec![0.0, 1.0, 2.0],
            demand: vec![2.0, 1.0, 0.0],
            costs: costs.clone()
        }
        .certified_cost(),
        4.0
    );
    assert_eq!(
        Problem {
            supply: vec![0_u64; 3],
            demand: vec![0; 3],
            costs
        }
        .certified_cost(),
        0.0
    );
    assert_eq!(distance(&[], &[], &[]), Ok(0.0));
    assert_eq!(distance(&[-0.0], &[], &[]), Ok(0.0));
}

#[test]
fn whole_totals_may_pass_the_largest_u64() {
    let problem = Problem {
        supply: vec![u64::MAX, u64::MAX, 1],
        demand: vec![u64::MAX - 1, u64::MAX, 2],
        costs: vec![0.0, 9.0, 5.0, 9.0, 0.0, 7.0, 9.0, 9.0, 0.0],
    };
    assert_eq!(problem.certified_cost(), 5.0);
    let unequal = Solver::default()
        .solve(&[u64::MAX, 2], &[u64::MAX, 1], &[0.0; 4])
        .unwrap_err();
    assert!(matches!(unequal, Error::UnequalTotals { .. }));
}

#[test]
fn each_broken_input_has_its_error() {
    for method in [Method::Exact, Method::Greedy] {
        let mut solver = Solver::new(method);
        let mut fail = |supply: &[f64], demand: &[f64], costs: &[f64]| {
            solver.solve(supply, demand, costs).unwrap_err()
        };
        assert_eq!(
            fail(&[1.0, 1.0], &[2.0], &[1.0]),
            Error::Shape {
                sources: 2,
                targets: 1,
                costs: 1
            }
        );
        assert_eq!(
            fail(&[1.0], &[0.5, 2.0], &[1.0; 2]),
            Error::UnequalTotals {
                supply: 1.0,
                demand: 2.5
            }
        );
        assert_eq!(
            fail(&[1.0], &[], &[]),
            Error::UnequalTotals {
                supply: 1.0,
                demand: 0.0
            }
        );
        assert_eq!(fail(&[1e300], &[1e300], &[1e300]), Error::Overflow);
        for bad in [f64::NAN, f64::INFINITY, -1e-300] {
            assert!(matches!(
                fail(&[1.0], &[1.0, bad], &[1.0; 2]),
                Error::InvalidMass {
                    side: Side::Demand,
                    index: 1,
                    ..
                }
            ));
        }
        assert_eq!(solver.solve(&[2.0], &[2.0], &[3.0]).unwrap().cost(), 6.0);
    }
}

#[test]
fn nan_or_minus_infinity_is_named_wherever_it_is() {
    for (supply, demand) in [
        (vec![3.0; 7], vec![7.0; 3]),
        (vec![0.0, 70.0], vec![1.0; 70]),
        (vec![1.0], vec![1.0]),
    ] {
        let m = demand.len();
        for (cell, bad) in
            (0..supply.len() * m).zip([f64::NAN, f64::NEG_INFINITY].into_iter().cycle())
        {
            let mut costs = vec![1.0; supply.len() * m];
            costs[0] = if cell % 3 == 1 { f64::INFINITY } else { 1.0 };
            costs[cell] = bad;
            let from_function = Solver::default()
                .solve_with(&supply, &demand, |i, j| costs[i * m + j])
                .unwrap_err();
            for error in [
                distance(&supply, &demand, &costs).unwrap_err(),
                from_function,
            ] {
                assert!(
                    matches!(error, Error::InvalidCost { row, column, .. } if row * m + column == cell)
                );
            }
        }
    }
}
