//! A normal form from a solver's arrays, checks included, beside reading the same model as MPS.

mod support;

use milp_eval::Formulation;
use milp_io::{Matrix, Model, Order, Reader};
use milp_metric::Inputs;
use milp_metric::normal::{Compressed, ModelView, NormalForm, Sense, Variables};
use support::best_of;

/// Seconds to read `model` from uncompressed MPS in a file, and to take its form from rows and from
/// columns.
fn times(model: &Model) -> [f64; 3] {
    let file = tempfile::Builder::new().suffix(".mps").tempfile().unwrap();
    milp_io::write_mps(model, file.as_file()).unwrap();
    let read = best_of(3, || {
        Reader::new().threads(1).read_path(file.path()).unwrap()
    })
    .0;

    let integer: Vec<bool> = model.kinds().iter().map(|kind| kind.is_integer()).collect();
    let (costs, lower, upper) = (model.costs(), model.column_lower(), model.column_upper());
    let variables = Variables {
        sense: Sense::Minimize,
        costs,
        lower,
        upper,
        integer: &integer,
    };
    let form = |matrix: &Matrix| {
        let starts: Vec<i32> = matrix.starts().iter().map(|&start| start as i32).collect();
        let indices: Vec<i32> = matrix.indices().iter().map(|&index| index as i32).collect();
        let compressed = if matrix.order() == Order::Rows {
            Compressed::by_rows
        } else {
            Compressed::by_columns
        };
        let matrix = compressed(&starts, &indices, matrix.values());
        best_of(3, || {
            NormalForm::of(
                &ModelView::new(variables, model.row_lower(), model.row_upper(), matrix).unwrap(),
            )
            .unwrap()
        })
        .0
    };
    [
        read,
        form(&model.matrix().by_rows()),
        form(&model.matrix().by_columns()),
    ]
}

fn report(name: &str, times: impl Iterator<Item = [f64; 3]>) {
    let [read, rows, columns] = times.fold([0.0; 3], |sums, times| {
        [0, 1, 2].map(|k| sums[k] + times[k])
    });
    let cell = |time: f64| format!("{:.1} ms (1/{:.1})", 1e3 * time, read / time);
    println!(
        "| {name} | {:.0} ms | {} | {} |",
        1e3 * read,
        cell(rows),
        cell(columns)
    );
}

fn main() {
    support::use_one_thread();
    println!("| set | reading MPS | form from rows | form from columns |\n|---|--:|--:|--:|");
    report(
        "generated",
        Formulation::ALL
            .iter()
            .map(|formulation| times(&formulation.generate(150, 1))),
    );
    for (name, path) in support::libraries() {
        report(
            name,
            Inputs::new([path])
                .read(|model| Ok(times(model)), &())
                .into_iter()
                .map(|loaded| loaded.unwrap().value),
        );
    }
}
