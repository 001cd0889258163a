//! Prints each file as one line of JSON: `json a.mps b.lp`. An infinite bound or side is `null`.

use milp_io::{Parsed, Sense, SosKind};
use serde_json::{Value, json};

fn describe(Parsed { model, warnings }: Parsed) -> Value {
    let variable = |column: usize| {
        json!({
            "name": model.column_name(column).to_string(),
            "lower": model.column_lower()[column],
            "upper": model.column_upper()[column],
            "cost": model.costs()[column],
            "integer": model.kinds()[column].is_integer(),
            "semi": model.kinds()[column].is_semi(),
        })
    };
    let matrix = model.matrix().by_rows();
    let row = |row: usize| {
        let (columns, values) = matrix.lane(row);
        json!({
            "name": model.row_name(row).to_string(),
            "lower": model.row_lower()[row],
            "upper": model.row_upper()[row],
            "terms": Vec::from_iter(columns.iter().zip(values)),
            "kind": format!("{:?}", model.row_kinds()[row]),
            "indicator": model.indicator(row).map(|condition| (condition.column, condition.active)),
        })
    };
    let sets = model.sos().iter().map(|set| {
        json!({
            "name": String::from_utf8_lossy(&set.name),
            "order": if set.kind == SosKind::One { 1 } else { 2 },
            "members": set.members,
        })
    });
    json!({
        "maximize": model.sense() == Sense::Maximize,
        "constant": model.offset(),
        "variables": Vec::from_iter((0..model.num_columns()).map(variable)),
        "rows": Vec::from_iter((0..model.num_rows()).map(row)),
        "sets": Vec::from_iter(sets),
        "warnings": Vec::from_iter(warnings.iter().map(ToString::to_string)),
    })
}

fn main() {
    for path in std::env::args_os().skip(1) {
        match milp_io::read_path(path) {
            Ok(parsed) => println!("{}", describe(parsed)),
            Err(error) => println!("{}", json!({ "error": error.to_string() })),
        }
    }
}
