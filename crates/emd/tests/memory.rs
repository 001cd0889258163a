//! What the solver allocates.

use allocation_counter::measure;
use emd::{Method, Solver};

fn cost(source: usize, target: usize) -> f64 {
    ((source * 31 + target * 17 + source * target) % 101) as f64
}

#[test]
fn a_warm_solver_allocates_nothing() {
    let masses: Vec<f64> = (1..=300).map(|k| 1.0 / f64::from(k)).collect();
    for method in [Method::Exact, Method::Greedy] {
        let mut solver = Solver::new(method);
        let mut solve = |n: usize| {
            let solution = solver.solve_with(&masses[..n], &masses[..n], cost).unwrap();
            assert!(solution.plan().count() >= n);
            assert_eq!(
                solution.potentials().map(|duals| duals.sources().count()),
                (method == Method::Exact).then_some(n)
            );
        };
        [300, 100].into_iter().for_each(&mut solve);
        assert_eq!(
            measure(|| [40, 300, 90, 100].into_iter().for_each(solve)).count_total,
            0
        );
    }
}

#[test]
fn memory_is_linear_in_the_masses() {
    for (n, m) in [(600, 600), (200, 2000)] {
        let costs: Vec<f64> = (0..n * m).map(|cell| cost(cell / m, cell % m)).collect();
        let (supply, demand) = (vec![m as f64; n], vec![n as f64; m]);
        let peak = measure(|| assert!(emd::distance(&supply, &demand, &costs).is_ok())).bytes_max;
        assert!(peak < 200 * (n + m) as u64, "{peak} bytes");
    }
}
