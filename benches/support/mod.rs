//! Instances for the benchmarks: the user's own, or else generated ones.

#![allow(dead_code, reason = "each benchmark uses some of this")]

use std::path::PathBuf;
use std::time::Instant;

use milp_eval::Suite;
use milp_metric::{Form, Inputs};

/// The folders `striplib` and `miplib` under `MILP_CORPUS`, where they exist.
pub fn libraries() -> Vec<(&'static str, PathBuf)> {
    let Some(corpus) = std::env::var_os("MILP_CORPUS").map(PathBuf::from) else {
        return Vec::new();
    };
    ["striplib", "miplib"]
        .map(|name| (name, corpus.join(name)))
        .into_iter()
        .filter(|(_, path)| path.is_dir())
        .collect()
}

/// The forms of each library, or of the generated collection if there is none.
pub fn sets<F: Form>() -> Vec<(&'static str, Vec<F>)> {
    let read = |(name, path)| {
        (
            name,
            Inputs::new([path])
                .forms(&())
                .into_iter()
                .map(|loaded| loaded.unwrap().value)
                .collect(),
        )
    };
    let mut sets: Vec<_> = libraries().into_iter().map(read).collect();
    if sets.is_empty() {
        let instances = Suite::default().instances();
        sets.push((
            "generated",
            instances
                .iter()
                .map(|instance| F::of(&instance.model()).unwrap())
                .collect(),
        ));
    }
    sets
}

/// The seconds that the fastest of `runs` runs takes, and the last result.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        (start.elapsed().as_secs_f64(), result)
    };
    (0..runs)
        .map(timed)
        .reduce(|best, next| (best.0.min(next.0), next.1))
        .unwrap()
}

/// Makes this thread the only one that does any work.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .unwrap();
}
