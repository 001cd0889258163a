//! The folder of instances, and the normal forms that HiGHS gives for them.

use std::fs;
use std::path::PathBuf;

use milp_metric::normal::{NormalForm, RhsClass, Template, TermCounts, VariableClass, WeightClass};
use serde_json::Value;

pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MILP_CORPUS").expect("MILP_CORPUS is not set")).join(path)
}

fn terms(object: &Value) -> TermCounts {
    TermCounts::new(std::array::from_fn(|cell| {
        object[format!(
            "{}*{}",
            WeightClass::ALL[cell / 3],
            VariableClass::ALL[cell % 3]
        )]
        .as_u64()
        .unwrap_or(0)
    }))
}

fn constraint(object: &Value) -> (Template, u64) {
    let rhs = RhsClass::ALL
        .into_iter()
        .find(|class| object["rhs"] == class.to_string())
        .unwrap();
    (
        Template {
            terms: terms(&object["terms"]),
            rhs,
        },
        object["count"].as_u64().unwrap(),
    )
}

/// Each file that has an expected form, with that form.
pub fn normal_forms() -> Vec<(PathBuf, NormalForm)> {
    let parse = |line| {
        let expected: Value = serde_json::from_str(line).unwrap();
        let constraints = expected["constraints"]
            .as_array()
            .unwrap()
            .iter()
            .map(constraint);
        let form = NormalForm::new(terms(&expected["objective"]), constraints).unwrap();
        (corpus(expected["file"].as_str().unwrap()), form)
    };
    fs::read_to_string(corpus("expected/normal-forms.jsonl"))
        .unwrap()
        .lines()
        .map(parse)
        .collect()
}
