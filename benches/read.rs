//! Reading and writing generated models, in both formats.
//!
//! With `--scale mps` or `--scale lp`, this prints the cost of a nonzero, for up to 50 million.

mod support;

use std::path::Path;
use std::process::Command;

use criterion::{BenchmarkId, Criterion, Throughput};
use milp_eval::Formulation;
use milp_io::{Model, ModelBuilder, Reader, VariableKind, write_lp, write_mps, write_path};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A square model with ten entries a row, at random, which is the worst order for a table of names.
fn scattered(nonzeros: usize) -> Model {
    let (size, mut rng) = (nonzeros / 10, Pcg64Mcg::seed_from_u64(1));
    let mut builder = ModelBuilder::new("scattered");
    for column in 0..size {
        builder.add_variable(format!("x{column}"), VariableKind::Integer, 0.0, 9.0, 1.0);
    }
    for row in 0..size {
        let terms = (1..=10).map(|value| (rng.random_range(0..size), f64::from(value)));
        builder.add_row(format!("r{row}"), 1.0, f64::INFINITY, terms);
    }
    builder.build().unwrap()
}

/// Reads in a process of its own, so that the peak memory is that of reading alone.
fn measure(path: &Path) {
    let (seconds, parsed) =
        support::best_of(1, || Reader::new().threads(1).read_path(path).unwrap());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    let bytes = 1024.0 * peak.map_or(f64::NAN, |kib| kib.parse().unwrap());
    let nonzeros = parsed.model.num_nonzeros() as f64;
    println!(
        "{seconds:6.2} s {:5.0} ns and {:3.0} bytes a nonzero",
        1e9 * seconds / nonzeros,
        bytes / nonzeros
    );
}

fn scale(format: &str) {
    let folder = tempfile::tempdir().unwrap();
    for nonzeros in [500_000, 5_000_000, 50_000_000] {
        let model = scattered(nonzeros);

        let path = folder.path().join("model").with_extension(format);
        let (seconds, ()) = support::best_of(1, || write_path(&model, &path).unwrap());
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child.arg("--measure").arg(&path).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let read = String::from_utf8_lossy(&output.stdout);
        print!("{nonzeros:8} nonzeros, {format:3}: write {seconds:5.2} s, read {read}");
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [flag, path] if flag == "--measure" => return measure(Path::new(path)),
        [flag, format, ..] if flag == "--scale" => return scale(format),
        _ => {}
    }
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let models = [
        ("tiny", Formulation::BinPacking.generate(10, 1)),
        ("structured", Formulation::BinPacking.generate(500, 1)),
        ("scattered", scattered(500_000)),
    ];
    type Write = fn(&Model, &mut Vec<u8>) -> std::io::Result<()>;
    let writers: [(_, Write); 2] = [
        ("mps", |model, text| write_mps(model, text)),
        ("lp", |model, text| write_lp(model, text)),
    ];
    for (format, write) in writers {
        let mut group = criterion.benchmark_group(format);
        for (name, model) in &models {
            let mut text = Vec::new();
            write(model, &mut text).unwrap();
            group.throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function(BenchmarkId::new("read", name), |bencher| {
                bencher.iter(|| milp_io::read_bytes(&text).unwrap());
            });
            group.bench_function(BenchmarkId::new("write", name), |bencher| {
                bencher.iter(|| {
                    text.clear();
                    write(model, &mut text).unwrap();
                });
            });
        }
    }
    criterion.final_summary();
}
