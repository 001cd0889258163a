//! Nearest neighbours under the paper's distance.
//!
//! ```text
//! cargo run --example knn                   on generated instances
//! cargo run --example knn QUERY FOLDER      on your own files; subfolders are classes
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use milp_eval::{Distances, Formulation, Label, Protocol, Suite};
use milp_metric::normal::NormalForm;
use milp_metric::{Collection, Inputs, Metric, Search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A name and a normal form.
type Query = (String, NormalForm);

fn main() -> ExitCode {
    let outcome = match &std::env::args_os()
        .skip(1)
        .map(PathBuf::from)
        .collect::<Vec<_>>()[..]
    {
        [] => on_generated(),
        [query, folder] => on_files(query, folder),
        _ => Err("give no arguments, or a query file and a folder".into()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn on_generated() -> Result<ExitCode> {
    let (mut labels, mut forms) = (Vec::new(), Vec::new());
    for instance in Suite::default().instances() {
        labels.push(Label {
            instance: instance.name().into(),
            class: Some(instance.formulation.to_string()),
            split: None,
        });
        forms.push(NormalForm::of(&instance.model())?);
    }
    // The queries are larger than any known instance, and have a seed of their own.
    let mut queries = Vec::new();
    for formulation in [
        Formulation::BinPacking,
        Formulation::VehicleRoutingTimeWindows,
        Formulation::NurseRostering,
    ] {
        let model = formulation.generate(30, 99);
        queries.push((model.name().to_string(), NormalForm::of(&model)?));
    }
    show(&queries, &labels, &forms, Search::nearest(5))?;
    Ok(ExitCode::SUCCESS)
}

fn on_files(query: &Path, folder: &Path) -> Result<ExitCode> {
    let form = NormalForm::of(&milp_io::read_path(query)?.model)?;
    let (mut labels, mut forms, mut status) = (Vec::new(), Vec::new(), ExitCode::SUCCESS);
    for outcome in Inputs::new([folder]).forms::<NormalForm>(&()) {
        match outcome {
            Ok(loaded) => {
                labels.push(Label::by_subfolder(folder, loaded.entry.name.into()));
                forms.push(loaded.value);
            }
            Err(error) => {
                eprintln!("error: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    let own_file = query.canonicalize().ok();
    let is_other = |i: usize| labels[i].instance.canonicalize().ok() != own_file;
    show(
        &[(query.display().to_string(), form)],
        &labels,
        &forms,
        Search::nearest(5).filter(&is_other),
    )?;
    Ok(status)
}

/// Prints the neighbours of each query, and then how well the distance keeps the known classes
/// apart.
fn show(queries: &[Query], labels: &[Label], forms: &[NormalForm], search: Search) -> Result<()> {
    let (known, metric) = (Collection::new(forms), Metric::default());
    for (name, form) in queries {
        println!("Nearest to {name:?}:");
        for neighbor in known.nearest(&metric, form, &search).nearest {
            let Label {
                instance, class, ..
            } = &labels[neighbor.index];
            let class = class.as_deref().unwrap_or("no class").escape_debug();
            println!("  {:.4}  {instance:?} ({class})", neighbor.distance);
        }
    }
    // A folder without subfolders has no classes to score.
    if let Ok(protocol) = Protocol::new(labels) {
        let score = protocol.score(&Distances::new(forms, metric))?;
        println!(
            "Top-k accuracy over {} classes: {:.1}%",
            score.classes.len(),
            score.mean
        );
    }
    Ok(())
}
