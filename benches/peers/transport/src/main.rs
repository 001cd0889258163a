//! Times `emd::distance` against LEMON, and checks its values against LEMON and POT. See `run`.

mod lemon;
#[path = "../../../support/transport.rs"]
mod problems;

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use problems::Family::{Euclid, Tied, Uniform};
use problems::Problem;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SIZES: [usize; 5] = [8, 32, 128, 512, 2048];
const SHAPES: [(usize, usize); 4] = [(3, 600), (600, 3), (64, 2048), (2048, 64)];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [python, files @ ..] = &arguments[..] else {
        return Err("start this through benches/peers/transport/run".into());
    };
    println!("| problem | LEMON, µs | emd, µs | ratio |\n|---|--:|--:|--:|");
    for file in files {
        let problem = read(file).map_err(|error| format!("{file}: {error}"))?;
        compare(file, &[problem], python)?;
    }
    if files.is_empty() {
        let generated = |family: problems::Family, (n, m)| {
            compare(
                &format!("{family:?} {n} × {m}"),
                &family.batch(n, m),
                python,
            )
        };
        let mut product = 1.0;
        for family in [Euclid, Tied] {
            for n in SIZES {
                product *= generated(family, (n, n))?;
            }
        }
        println!(
            "| geometric mean | | | {:.1} |",
            product.powf(0.5 / SIZES.len() as f64)
        );
        for n in SIZES {
            generated(Uniform, (n, n))?;
        }
        for family in [Euclid, Tied] {
            for shape in SHAPES {
                generated(family, shape)?;
            }
        }
    }
    Ok(())
}

fn read(file: &str) -> Result<Problem> {
    let text = std::fs::read_to_string(file)?;
    let mut lines = text.lines().map(|line| {
        line.split_whitespace()
            .map(str::parse)
            .collect::<std::result::Result<Vec<f64>, _>>()
    });
    let supply = lines.next().ok_or("no line of supplies")??;
    let demand = lines.next().ok_or("no line of demands")??;
    let costs = lines.collect::<std::result::Result<Vec<_>, _>>()?.concat();
    Ok(Problem {
        supply,
        demand,
        costs,
    })
}

/// Prints a row of the table, and returns its ratio. Each time is the best of several passes.
fn compare(name: &str, batch: &[Problem], python: &str) -> Result<f64> {
    let rounded: Vec<_> = batch.iter().map(lemon::Rounded::new).collect();
    let mut values = vec![0.0; batch.len()];
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..if batch[0].costs.len() > 1 << 20 { 2 } else { 5 } {
        let start = Instant::now();
        for (value, problem) in values.iter_mut().zip(batch) {
            *value = emd::distance(&problem.supply, &problem.demand, &problem.costs)?;
        }
        ours = ours.min(start.elapsed().as_secs_f64());
        for arc_mixing in [false, true] {
            let mut total = 0.0;
            for (problem, &value) in rounded.iter().zip(&values) {
                let (cost, seconds) = problem.solve(arc_mixing);
                agree(name, "LEMON", cost, value)?;
                total += seconds;
            }
            theirs = theirs.min(total);
        }
    }
    agree(name, "POT", pot(python, &batch[0])?, values[0])?;
    let micros = 1e6 / batch.len() as f64;
    println!(
        "| {name} | {:.1} | {:.1} | {:.1} |",
        theirs * micros,
        ours * micros,
        theirs / ours
    );
    Ok(theirs / ours)
}

fn agree(name: &str, peer: &str, theirs: f64, ours: f64) -> Result<()> {
    if (theirs - ours).abs() <= 1e-9 * ours.abs() {
        Ok(())
    } else {
        Err(format!("{name}: {peer} gives {theirs}, and emd {ours}").into())
    }
}

fn pot(python: &str, problem: &Problem) -> Result<f64> {
    let mut child = Command::new(python)
        .args([
            "-c",
            include_str!("pot.py"),
            &problem.supply.len().to_string(),
            &problem.demand.len().to_string(),
        ])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let numbers = problem
        .supply
        .iter()
        .chain(&problem.demand)
        .chain(&problem.costs);
    let bytes: Vec<u8> = numbers.flat_map(|number| number.to_ne_bytes()).collect();
    child
        .stdin
        .take()
        .ok_or("no pipe to Python")?
        .write_all(&bytes)?;
    Ok(String::from_utf8(child.wait_with_output()?.stdout)?
        .trim()
        .parse()?)
}
