//! `cluster-peers ITEMS K RUNS < CONDENSED` prints the loss and the seconds of a clustering for
//! each seed below RUNS. The time includes checking the distances and finding the twins.

use std::error::Error;
use std::io::Read;
use std::time::Instant;

use milp_space::Space;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = std::env::args()
        .skip(1)
        .map(|text| text.parse())
        .collect::<Result<_, _>>()?;
    let [items, k, runs] = numbers[..] else {
        return Err("expected ITEMS K RUNS".into());
    };
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    for seed in 0..runs as u64 {
        let condensed = bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f64::from_ne_bytes)
            .collect();
        let start = Instant::now();
        let loss = Space::new(items, condensed)?.cluster(k, seed)?.loss;
        let seconds = start.elapsed().as_secs_f64();
        println!("{loss} {seconds}");
    }
    Ok(())
}
