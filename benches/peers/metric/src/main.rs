//! Times the exact all-pairs matrix, from normal forms, against `baseline.cpp`. See `run`.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use milp_metric::normal::{NormalForm, TermCounts};
use milp_metric::{Collection, Inputs, Metric};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 2;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [baseline, folders @ ..] = &arguments[..] else {
        return Err("start this through benches/peers/metric/run".into());
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    println!(
        "| folder | models | milp-metric, s | baseline, s | ratio | merging baseline, s | ratio | largest difference |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for folder in folders {
        let mut forms = Vec::new();
        for loaded in Inputs::new([folder]).forms::<NormalForm>(&()) {
            forms.push(loaded.map_err(|error| error.to_string())?.value);
        }
        let (mut ours, mut theirs, mut difference) = (f64::INFINITY, [f64::INFINITY; 2], 0.0_f64);
        for mixing in ["", "mix"].repeat(RUNS) {
            for (merging, best) in ["", "merge"].into_iter().zip(&mut theirs) {
                let start = Instant::now();
                let matrix =
                    one_thread.install(|| Collection::new(&forms).matrix(&Metric::default()));
                ours = ours.min(start.elapsed().as_secs_f64());
                let (seconds, expected) = run_baseline(baseline, [mixing, merging], &forms)?;
                *best = best.min(seconds);
                let differences = matrix.iter().zip(&expected).map(|(a, b)| (a - b).abs());
                if expected.len() != matrix.len()
                    || !differences.clone().all(|difference| difference <= 1e-9)
                {
                    return Err(format!("{folder}: the matrices differ").into());
                }
                difference = differences.fold(difference, f64::max);
            }
        }
        let [plain, merging] =
            theirs.map(|seconds| format!("{seconds:.2} | {:.1}", seconds / ours));
        println!(
            "| {folder} | {} | {ours:.3} | {plain} | {merging} | {difference:.0e} |",
            forms.len()
        );
    }
    Ok(())
}

/// The baseline's time and its matrix.
fn run_baseline(
    program: &str,
    options: [&str; 2],
    forms: &[NormalForm],
) -> Result<(f64, Vec<f64>)> {
    let mut child = Command::new(program)
        .args(options)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().ok_or("no pipe to the baseline")?;
    let text = |terms: TermCounts| terms.counts().map(|count| count.to_string()).join(" ");
    writeln!(input, "{}", forms.len())?;
    for form in forms {
        writeln!(
            input,
            "{} {}",
            text(form.objective()),
            form.constraints().len()
        )?;
        for (template, repeats) in form.proportions() {
            writeln!(
                input,
                "{} {} {repeats}",
                text(template.terms),
                template.rhs as u8
            )?;
        }
    }
    drop(input);
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let mut numbers = output.lines().map(str::parse);
    let seconds = numbers.next().ok_or("the baseline failed")??;
    Ok((seconds, numbers.collect::<std::result::Result<_, _>>()?))
}
