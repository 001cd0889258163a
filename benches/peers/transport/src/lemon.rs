//! A problem rounded to integers, as LEMON needs it. The rounding is not timed.

use crate::problems::Problem;

unsafe extern "C" {
    fn lemon_solve(
        sources: i32,
        targets: i32,
        supplies: *const i64,
        costs: *const i64,
        arc_mixing: bool,
        seconds: *mut f64,
    ) -> f64;
}

pub struct Rounded {
    sources: usize,
    supplies: Vec<i64>,
    costs: Vec<i64>,
    /// What a unit of LEMON's cost is worth.
    unit: f64,
}

impl Rounded {
    pub fn new(problem: &Problem) -> Self {
        let (sources, targets) = (problem.supply.len(), problem.demand.len());
        // A multiple of both lengths, so that equal masses stay equal.
        let cells = (sources * targets) as i64;
        let total = (1 << 46) / cells * cells;
        let mut supplies = apportion(&problem.supply, total);
        supplies.extend(apportion(&problem.demand, total).iter().map(|mass| -mass));
        let largest = problem
            .costs
            .iter()
            .fold(f64::MIN_POSITIVE, |most, cost| most.max(cost.abs()));
        let step = (largest.log2().ceil() - 44.0).exp2();
        Self {
            sources,
            supplies,
            costs: problem
                .costs
                .iter()
                .map(|cost| (cost / step).round() as i64)
                .collect(),
            unit: step * problem.supply.iter().sum::<f64>() / total as f64,
        }
    }

    /// The least cost, and the seconds that it took.
    pub fn solve(&self, arc_mixing: bool) -> (f64, f64) {
        let (sources, targets) = (
            self.sources as i32,
            (self.supplies.len() - self.sources) as i32,
        );
        let mut seconds = 0.0;
        // SAFETY: there is a supply for each node and a cost for each pair, and both are only read.
        let cost = unsafe {
            lemon_solve(
                sources,
                targets,
                self.supplies.as_ptr(),
                self.costs.as_ptr(),
                arc_mixing,
                &mut seconds,
            )
        };
        (cost * self.unit, seconds)
    }
}

fn apportion(masses: &[f64], total: i64) -> Vec<i64> {
    let scale = total as f64 / masses.iter().sum::<f64>();
    let mut whole: Vec<i64> = masses
        .iter()
        .map(|mass| (mass * scale).round() as i64)
        .collect();
    let missing = total - whole.iter().sum::<i64>();
    *whole.iter_mut().max().expect("a side has masses") += missing;
    whole
}
