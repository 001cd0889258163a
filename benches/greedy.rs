//! All pairs on one thread: exact beside greedy, with greedy's error, and under other weights.

mod support;

use milp_metric::normal::NormalForm;
use milp_metric::{Collection, Metric, Weights};
use support::best_of;

/// α and β in each of the cases that the closed form tells apart.
const OTHER_WEIGHTS: [(f64, f64); 6] = [
    (0.0, 1.0),
    (0.3, 1.0),
    (1.0, 1.4),
    (1.7, 1.0),
    (5.0, 1.0),
    (1.0, 0.0),
];

fn main() {
    support::use_one_thread();
    println!(
        "| set | exact | greedy | exact / greedy | pairs that greedy overstates | mean error | largest error | slowest other weights |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, forms) in support::sets::<NormalForm>() {
        let time = |metric: Metric| best_of(3, || Collection::new(&forms).condensed(&metric, &()));
        let ((exact_time, exact), (greedy_time, greedy)) = (
            time(Metric::default()),
            time(Metric::greedy(Weights::default())),
        );
        let errors: Vec<f64> = exact
            .iter()
            .zip(greedy)
            .map(|(exact, greedy)| greedy - exact)
            .collect();
        let pairs = errors.len() as f64;
        let others = OTHER_WEIGHTS.map(|(alpha, beta)| {
            time(Metric::exact(Weights::new(alpha, beta, 0.7, 1.0).unwrap())).0
        });
        println!(
            "| {name} | {:.0} ms | {:.0} ms | {:.2} | {:.0}% | {:.3} | {:.2} | {:.2} × exact |",
            1e3 * exact_time,
            1e3 * greedy_time,
            exact_time / greedy_time,
            100.0 * errors.iter().filter(|&&error| error > 1e-9).count() as f64 / pairs,
            errors.iter().sum::<f64>() / pairs,
            errors.iter().copied().fold(0.0, f64::max),
            others.into_iter().fold(0.0, f64::max) / exact_time,
        );
    }
}
