//! The figures of docs/invariant.md. With `--nocapture`, each test prints its own.

mod recipe;
mod rewrite;

use std::path::{Path, PathBuf};

use milp_eval::read_labels;
use milp_io::Model;
use milp_metric::normal::{ExtendedForm, InvariantForm, NormalForm};
use milp_metric::{Collection, Form, Metric, Search};
use milp_standard::standardize;
use rayon::prelude::*;
use recipe::Labelled;
use rewrite::{Rewriting, corpus_files, corpus_folder, rewrite};

const LIBRARIES: [&str; 2] = ["miplib", "striplib"];

fn read(path: &Path) -> Model {
    milp_io::read_path(path).unwrap().model
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn rewritings_leave_the_corpora_at_zero() {
    let each = Rewriting::ALL.map(|rewriting| vec![rewriting, Rewriting::Round]);
    let cases: Vec<&[Rewriting]> = each
        .iter()
        .map(|it| &it[..])
        .chain([&Rewriting::ALL[..]])
        .collect();
    for library in LIBRARIES {
        let files = corpus_files(library);
        let moved = |(seed, path): (usize, &PathBuf)| {
            let model = read(path);
            let original = InvariantForm::of(&model).unwrap();
            let is_moved = |rewritings: &&[Rewriting]| {
                let form = InvariantForm::of(&rewrite(&model, rewritings, seed as u64)).unwrap();
                Metric::default().distance(&original, &form) != 0.0
            };
            cases.iter().map(is_moved).collect()
        };
        let moved: Vec<Vec<bool>> = files.par_iter().enumerate().map(moved).collect();
        for (case, rewritings) in cases.iter().enumerate() {
            let lost: Vec<_> = files
                .iter()
                .zip(&moved)
                .filter(|it| it.1[case])
                .map(|it| it.0)
                .collect();
            println!(
                "{library}, {rewritings:?}: {} of {} move {lost:?}",
                lost.len(),
                files.len()
            );
            assert!(100 * lost.len() <= files.len());
        }
    }
}

/// The instances of both corpora.
struct Known<F> {
    /// The library and the file, such as `miplib/air03.mps.gz`, and the class if there is one.
    labels: Vec<(PathBuf, Option<String>)>,
    forms: Collection<F>,
}

impl<F: Form> Known<F> {
    fn new() -> Self {
        let mut labels = Vec::new();
        for library in LIBRARIES {
            let folder = corpus_folder(library);
            for label in read_labels(&folder.join("labels.csv"), &folder, "class").unwrap() {
                let file = Path::new(library).join(label.instance.strip_prefix(&folder).unwrap());
                labels.push((file, label.class));
            }
        }
        let form = |(file, _): &(PathBuf, _)| F::of(&read(&corpus_folder("").join(file))).unwrap();
        let forms: Vec<F> = labels.par_iter().map(form).collect();
        Self {
            labels,
            forms: Collection::new(&forms),
        }
    }

    /// The share of the instances nearest to `query` that are `original` or of its class.
    fn finds(&self, original: usize, query: &F) -> f64 {
        let found = self
            .forms
            .nearest(&Metric::default(), query, &Search::nearest(1));
        let class = &self.labels[original].1;
        let nearest = found.nearest.iter().chain(&found.tied);
        let right =
            |index: usize| index == original || (class.is_some() && self.labels[index].1 == *class);
        nearest.clone().filter(|it| right(it.index)).count() as f64 / nearest.count() as f64
    }

    /// Prints the percentage found in each library, and gives that in both, with and without the
    /// class `kps`, of which SCIP leaves one row.
    fn score_presolved(&self, folder: &Path) -> [f64; 2] {
        let found = |(original, (file, _)): (usize, &(PathBuf, _))| {
            let path = Some(folder.join(file).with_extension("")).filter(|path| path.exists())?;
            // Nothing is left to recognise in a model that presolve has solved.
            let model = Some(read(&path)).filter(|model| model.num_nonzeros() > 0)?;
            Some((file.clone(), self.finds(original, &F::of(&model).unwrap())))
        };
        let found: Vec<_> = self
            .labels
            .par_iter()
            .enumerate()
            .filter_map(found)
            .collect();
        let percentage = |name: &str, keep: fn(&Path) -> bool| {
            let shares: Vec<f64> = found
                .iter()
                .filter(|it| keep(&it.0))
                .map(|it| it.1)
                .collect();
            let percentage = 100.0 * shares.iter().sum::<f64>() / shares.len() as f64;
            println!(
                "{}, {}, {name}: {percentage:.1}% of {}",
                F::KIND,
                folder.display(),
                shares.len()
            );
            percentage
        };
        percentage("miplib", |file| file.starts_with("miplib"));
        percentage("striplib", |file| file.starts_with("striplib"));
        [
            percentage("both", |_| true),
            percentage("both, without kps", |file| {
                !file.starts_with("striplib/kps")
            }),
        ]
    }

    /// Prints each rebuilt model's distance from its original, and gives how many are found and how
    /// many are at zero.
    fn score_rebuilt(&self) -> (f64, usize) {
        let (mut found, mut at_zero) = (0.0, 0);
        for (original, (file, _)) in self.labels.iter().enumerate() {
            let path = corpus_folder("rebuilt").join(file.file_name().unwrap());
            if file.starts_with(LIBRARIES[0]) && path.exists() {
                let form = F::of(&read(&path)).unwrap();
                let distance = self.forms.distances(&Metric::default(), &form)[original];
                let share = self.finds(original, &form);
                println!(
                    "{}, {}: {distance:.2}, found {share}",
                    F::KIND,
                    file.display()
                );
                found += share;
                at_zero += usize::from(distance == 0.0);
            }
        }
        println!("{}: {found} found, {at_zero} at zero", F::KIND);
        (found, at_zero)
    }
}

/// `MILP_PRESOLVED` names the output of benches/presolve.py.
#[test]
#[ignore = "needs MILP_CORPUS and MILP_PRESOLVED"]
fn presolved_models_are_found() {
    let Some(folder) = std::env::var_os("MILP_PRESOLVED").map(PathBuf::from) else {
        return eprintln!("skipped, since MILP_PRESOLVED is not set");
    };
    let (extended, invariant) = (Known::<ExtendedForm>::new(), Known::<InvariantForm>::new());
    for solver in ["highs", "scip"].map(|solver| folder.join(solver)) {
        let (before, found) = (
            extended.score_presolved(&solver),
            invariant.score_presolved(&solver),
        );
        assert!(
            found[0] > before[0] && found[1] >= 95.0,
            "{found:?} against {before:?}"
        );
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn rebuilt_models_are_found() {
    Known::<NormalForm>::new().score_rebuilt();
    let (_, before) = Known::<ExtendedForm>::new().score_rebuilt();
    let (found, at_zero) = Known::<InvariantForm>::new().score_rebuilt();
    assert!(found >= 28.0 && at_zero > before);
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_libraries_classes_stay_together() {
    for (library, column, least) in [
        ("striplib", "class", 85.0),
        ("striplib", "subclass", 93.5),
        ("miplib", "class", 71.0),
    ] {
        let extended = Labelled::<ExtendedForm>::read(library, column, Some).score();
        let invariant = Labelled::<InvariantForm>::read(library, column, Some).score();
        println!(
            "{library}, by {column}: {invariant:.1}, and {extended:.1} by the extended metric"
        );
        assert!(invariant >= least);
    }
}

/// Writes the files that benches/soundness.py gives to a solver, if `MILP_STANDARDIZED` names a
/// folder for them. Each is named by its place, and `list.csv` has its original, factor and
/// constant.
#[test]
#[ignore = "needs MILP_CORPUS"]
fn standardising_the_corpora_again_changes_nothing() {
    let folder = std::env::var_os("MILP_STANDARDIZED").map(PathBuf::from);
    let mut list = String::new();
    for (place, path) in LIBRARIES.into_iter().flat_map(corpus_files).enumerate() {
        let standardized = standardize(&read(&path));
        let again = standardize(standardized.model()).removed();
        assert!(again.is_empty(), "{}: {again}", path.display());
        if let Some(folder) = folder
            .as_ref()
            .filter(|_| !standardized.removed().is_empty())
        {
            milp_io::write_path(standardized.model(), folder.join(format!("{place}.mps"))).unwrap();
            let (factor, constant) = (standardized.factor(), standardized.constant());
            list += &format!("{place}.mps,{factor},{constant},{}\n", path.display());
        }
    }
    if let Some(folder) = folder {
        std::fs::write(folder.join("list.csv"), list).unwrap();
    }
}
