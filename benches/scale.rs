//! Top-40 queries among many distinct forms, beside full scans, on one thread.
//!
//!     cargo build --release && cargo bench --bench scale -- [SIZE]... [--keep]
//!
//! The forms are perturbed copies of real ones, and the queries are real files. `--keep` only
//! writes `target/tmp/scale-SIZE.idx`, for timing other commands on.

mod support;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use milp_metric::normal::{ExtendedForm, NormalForm, Template, TermCounts};
use milp_metric::{Collection, Entry, Index, Inputs, Loaded, Metric, Search};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use support::best_of;

const K: usize = 40;
const QUERIES: usize = 15;

type Original = Loaded<(NormalForm, ExtendedForm)>;

/// A form near `form`: each number of repeats changes by up to a factor of two, one template in
/// four gains a term of a kind that it has, and one template of `donor` is added with few repeats.
fn perturbed(form: &NormalForm, donor: &NormalForm, rng: &mut Pcg64) -> NormalForm {
    let added = donor
        .constraints()
        .choose(rng)
        .map(|&(template, _)| (template, 1 + form.num_constraints() / 100));
    let constraints = form
        .constraints()
        .iter()
        .copied()
        .chain(added)
        .map(|(template, repeats)| {
            let mut counts = template.terms.counts();
            if rng.random_ratio(1, 4) {
                let occupied: Vec<usize> =
                    (0..counts.len()).filter(|&cell| counts[cell] > 0).collect();
                counts[*occupied.choose(rng).unwrap()] += 1;
            }
            (
                Template {
                    terms: TermCounts::new(counts),
                    ..template
                },
                rng.random_range(5 * repeats..=20 * repeats),
            )
        });
    NormalForm::new(form.objective(), constraints).unwrap()
}

/// Saves `size` distinct forms as an index, with the extended forms of their originals.
fn build(originals: &[Original], size: usize, path: &Path) -> Vec<NormalForm> {
    let (mut rng, mut seen) = (Pcg64::seed_from_u64(1), HashSet::new());
    let (mut index, mut forms) = (Index::new(), Vec::new());
    while forms.len() < size {
        let [original, donor] = [(); 2].map(|()| originals.choose(&mut rng).unwrap());
        let form = perturbed(&original.value.0, &donor.value.0, &mut rng);
        if seen.insert(form.fingerprint()) {
            let entry = Entry::new(
                format!("perturbed/instance-{:07}.mps.gz", forms.len()),
                original.entry.size,
            );
            index.insert_forms(entry, &form, &original.value.1).unwrap();
            forms.push(form);
        }
    }
    index.save(path).unwrap();
    forms
}

/// The seconds and the peak MiB of the whole process.
fn run_knn(query: &str, index: &Path) -> (f64, f64) {
    let binary = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join("milpdist");
    let mut command = Command::new("time");
    command
        .args(["-f", "%M"])
        .arg(binary)
        .args(["knn", query, "--threads", "1", "-k", &K.to_string(), "--in"])
        .arg(index);
    let (seconds, output) = best_of(2, || command.output().expect("GNU time is needed"));
    assert!(output.status.success(), "{output:?}");
    let peak: f64 = String::from_utf8_lossy(&output.stderr)
        .lines()
        .last()
        .unwrap()
        .parse()
        .unwrap();
    (seconds, peak / 1024.0)
}

fn measure(originals: &[Original], forms: &[NormalForm], path: &Path) {
    let (collection, metric) = (Collection::new(forms), Metric::default());
    let (mut sums, mut least, mut peak) = ([0.0; 3], f64::INFINITY, 0.0_f64);
    for query in
        (0..QUERIES).map(|query| &originals[(2 * query + 1) * originals.len() / (2 * QUERIES)])
    {
        let form = &query.value.0;
        let (scan, mut all) = best_of(1, || collection.distances(&metric, form));
        let (pruned, found) = best_of(2, || collection.nearest(&metric, form, &Search::nearest(K)));
        all.sort_unstable_by(f64::total_cmp);
        assert!(
            found
                .nearest
                .iter()
                .map(|neighbor| neighbor.distance)
                .eq(all.into_iter().take(K))
        );
        let (process, memory) = run_knn(&query.entry.name, path);
        eprintln!(
            "{} templates: scan {scan:.4} s, query {pruned:.4} s, process {process:.4} s",
            form.constraints().len()
        );
        sums.iter_mut()
            .zip([scan, pruned, process])
            .for_each(|(sum, seconds)| *sum += seconds);
        (least, peak) = (least.min(scan / pruned), peak.max(memory));
    }
    let [scan, pruned, process] = sums.map(|seconds| 1e3 * seconds / QUERIES as f64);
    let (size, file) = (
        collection.len(),
        path.metadata().unwrap().len() as f64 / f64::from(1 << 20),
    );
    println!(
        "| {size} | {file:.1} MiB | {scan:.1} ms | {pruned:.2} ms | {:.0} ({least:.0}) | {process:.0} ms | {peak:.0} MiB |",
        scan / pruned
    );
}

fn main() {
    support::use_one_thread();
    let arguments: Vec<String> = std::env::args().collect();
    let sizes: Vec<usize> = arguments
        .iter()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    let inputs = Inputs::new(support::libraries().into_iter().map(|(_, path)| path));
    let originals = inputs.read(
        |model| Ok((NormalForm::of(model)?, ExtendedForm::of(model))),
        &(),
    );
    let originals: Vec<Original> = originals.into_iter().map(Result::unwrap).collect();
    if originals.is_empty() {
        return println!("skipped: set MILP_CORPUS to a folder that holds striplib/ or miplib/");
    }

    println!(
        "| forms | index file | full scan | top-{K} query | scan / query (least) | `knn` process | its peak memory |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    for &size in if sizes.is_empty() {
        &[1_000, 100_000][..]
    } else {
        &sizes
    } {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("scale-{size}.idx"));
        let forms = build(&originals, size, &path);
        if !arguments.iter().any(|argument| argument == "--keep") {
            measure(&originals, &forms, &path);
            std::fs::remove_file(path).unwrap();
        }
    }
}
