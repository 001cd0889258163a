//! Every solve is certified through its duals.
use emd::*;
#[test]
fn random_problems_are_certified() {
    let mut s = 1u64;
    let mut r = |k: u64| {
        s = s
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (s >> 33) % k
    };
    let (mut solver, mut greedy) = (Solver::default(), Solver::new(Method::Greedy));
    for t in 0..4000 {
        let (n, m) = (1 + r(20) as usize, 1 + r(20) as usize);
        let (mut a, mut b) = (vec![0.0; n], vec![0.0; m]);
        for _ in 0..r(60) {
            let x = [1.0, 0.1, 1e-30][r(1 + t % 3) as usize];
            a[r(n as u64) as usize] += x;
            b[r(m as u64) as usize] += x;
        }
        let k = 2 + r(30);
        let c: Vec<f64> = (0..n * m).map(|_| r(k) as f64 / 7.0).collect();
        let sol = solver.solve(&a, &b, &c).unwrap();
        let p = sol.potentials().unwrap();
        let (u, v): (Vec<_>, Vec<_>) = (p.sources().collect(), p.targets().collect());
        assert!((0..n * m).all(|x| c[x] - u[x / m] - v[x % m] > -1e-9));
        let dual: f64 = a
            .iter()
            .zip(&u)
            .chain(b.iter().zip(&v))
            .map(|(x, y)| x * y)
            .sum();
        assert!((dual - sol.cost()).abs() < 1e-9);
        let g = greedy.solve(&a, &b, &c).unwrap();
        assert!(g.cost() > sol.cost() - 1e-9);
        for sol in [sol, g] {
            let (mut a, mut b) = (a.clone(), b.clone());
            for f in sol.plan() {
                a[f.source] -= f.mass;
                b[f.target] -= f.mass;
            }
            assert!(a.iter().chain(&b).all(|x| x.abs() < 1e-9));
        }
    }
}
