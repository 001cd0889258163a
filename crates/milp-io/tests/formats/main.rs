//! The crate as its users see it. Each rule of each dialect has a small model here.

mod builder;
mod input;
mod limits;
mod lp;
mod mps;
mod solvers;
mod typed;
mod write;

use milp_io::{Model, Parsed, RowKind, Sense, VariableKind, WarningKind, read_bytes};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A model on one line: the objective, the rows, the variables that are not plain, and the sets.
fn describe(model: &Model) -> String {
    let term = |(column, value): (usize, &f64)| format!(" {value} {}", model.column_name(column));
    let mut text = String::from(if model.sense() == Sense::Maximize {
        "max"
    } else {
        "min"
    });
    text.extend(
        model
            .costs()
            .iter()
            .enumerate()
            .filter(|(_, cost)| **cost != 0.0)
            .map(term),
    );
    if model.offset() != 0.0 {
        text += &format!(" {:+}", model.offset());
    }
    for (row, (columns, values)) in model.matrix().by_rows().lanes().enumerate() {
        text += &format!("; {}:", model.row_name(row));
        if let Some(condition) = model.indicator(row) {
            text += &format!(
                " if {}={}",
                model.column_name(condition.column),
                u8::from(condition.active)
            );
        }
        text.extend(
            columns
                .iter()
                .map(|&column| column as usize)
                .zip(values)
                .map(term),
        );
        text += &format!(" [{},{}]", model.row_lower()[row], model.row_upper()[row]);
        if model.row_kinds()[row] != RowKind::Ordinary {
            text += &format!(" {:?}", model.row_kinds()[row]);
        }
    }
    for (column, &kind) in model.kinds().iter().enumerate() {
        let (lower, upper) = (model.column_lower()[column], model.column_upper()[column]);
        if (kind, lower, upper) != (VariableKind::Continuous, 0.0, f64::INFINITY) {
            let kind: String = format!("{kind:?}").matches(char::is_uppercase).collect();
            text += &format!("; {} {kind}[{lower},{upper}]", model.column_name(column));
        }
    }
    for set in model.sos() {
        text += &format!("; {} {:?}", String::from_utf8_lossy(&set.name), set.kind);
        text.extend(
            set.members
                .iter()
                .map(|(column, weight)| term((*column, weight))),
        );
    }
    text
}

#[track_caller]
fn assert_reads(text: &str, expected: &str, expected_warnings: &[WarningKind]) {
    let Parsed { model, warnings } =
        read_bytes(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(describe(&model), expected, "\n{text}");
    let kinds: Vec<_> = warnings.iter().map(|warning| warning.kind).collect();
    assert_eq!(kinds, expected_warnings, "\n{text}");
}

/// Checks that the message has `part` in it.
#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, part: &str) {
    match read_bytes(text) {
        Ok(parsed) => panic!("read as {}", describe(&parsed.model)),
        Err(error) => assert!(error.to_string().contains(part), "{error}"),
    }
}
