//! Seeded transport problems, shared with the comparison in `peers/transport`.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Two lists of masses that each sum to 1, up to rounding, and row-major costs.
pub struct Problem {
    pub supply: Vec<f64>,
    pub demand: Vec<f64>,
    pub costs: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Random points in the unit square, with random masses.
    Euclid,
    /// Half the Hamming distance between random 6-digit base-3 codes, with shuffled 1/k² masses.
    Tied,
    /// Random points with equal masses: an assignment problem, when square.
    Uniform,
}

impl Family {
    /// Enough different problems that the branch predictor cannot learn the small ones by heart.
    pub fn batch(self, sources: usize, targets: usize) -> Vec<Problem> {
        let mut rng = Pcg64::seed_from_u64((sources * 4099 + targets) as u64);
        let count = ((1 << 18) / (sources * targets)).clamp(2, 1000);
        (0..count)
            .map(|_| Problem {
                supply: self.masses(sources, &mut rng),
                demand: self.masses(targets, &mut rng),
                costs: match self {
                    Self::Tied => {
                        table(sources, targets, || rng.random_range(0..729), half_hamming)
                    }
                    _ => table(sources, targets, || rng.random(), euclid),
                },
            })
            .collect()
    }

    fn masses(self, count: usize, rng: &mut Pcg64) -> Vec<f64> {
        let mut masses: Vec<f64> = (1..=count)
            .map(|k| match self {
                Self::Euclid => rng.random(),
                Self::Tied => 1.0 / (k * k) as f64,
                Self::Uniform => 1.0,
            })
            .collect();
        masses.shuffle(rng);
        let total: f64 = masses.iter().sum();
        masses.iter().map(|mass| mass / total).collect()
    }
}

fn table<P: Copy>(
    sources: usize,
    targets: usize,
    mut point: impl FnMut() -> P,
    cost: fn(P, P) -> f64,
) -> Vec<f64> {
    let points: Vec<P> = (0..sources + targets).map(|_| point()).collect();
    let (from, to) = points.split_at(sources);
    from.iter()
        .flat_map(|&a| to.iter().map(move |&b| cost(a, b)))
        .collect()
}

fn euclid(a: (f64, f64), b: (f64, f64)) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

fn half_hamming(a: u32, b: u32) -> f64 {
    [1, 3, 9, 27, 81, 243]
        .iter()
        .filter(|&place| a / place % 3 != b / place % 3)
        .count() as f64
        / 2.0
}
