//! What a person reads is rounded, and what a program reads is not.

mod support;

use support::{COVERING, KNAPSACK, PACKING, Scratch};

/// Weights under which no distance is a short decimal.
const WEIGHTS: &str = "--alpha 0.123456789 --gamma 1.987654321";

fn scratch() -> Scratch {
    let scratch = Scratch::with_set();
    let mixed = "Maximize\n 2 x + 3 y\nSubject To\n x - y <= 0\n 3 x + y <= 4\n x + y >= 1\nEnd\n";
    for (name, text) in [
        ("a/1", KNAPSACK),
        ("a/2", mixed),
        ("b/1", PACKING),
        ("b/2", COVERING),
    ] {
        scratch.write(format!("set/{name}.lp"), text);
    }
    scratch
}

/// The length of the longest run of digits in `text`.
fn most_digits(text: &str) -> usize {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.map(str::len).max().unwrap()
}

#[test]
fn no_table_or_summary_has_more_than_four_decimals_whatever_the_weights() {
    let scratch = scratch();
    for weights in [
        WEIGHTS,
        "--alpha 1.23456789e90 --beta 1e90 --gamma 1e90",
        "--alpha 1.23456789e-90 --beta 1e-90 --gamma 1e-90",
    ] {
        for command in [
            "classify set/packing.lp --in set",
            "matrix set --format table",
            "knn set --in set",
            "eval set",
            "eval set --confusion",
            "cluster set -k 2",
            "cluster set --within auto",
            "select set -n 3",
            "select set -n 2 --against set/packing.lp",
            "diversity set --against set/a",
            "report set -o r.html",
        ] {
            let ran = scratch.run(&format!("{command} {weights}"));
            let text = ran.stdout + &ran.stderr;
            assert!(ran.success && most_digits(&text) <= 4, "{command}: {text}");
        }
    }
}

#[test]
fn a_summary_shows_a_tiny_or_a_huge_figure_with_an_exponent() {
    let scratch = scratch();
    for (alpha, spread) in [
        ("0.123456789", "0.1235"),
        ("3e-9", "3.0e-9"),
        ("2e50", "2.0000e50"),
    ] {
        let ran = scratch.run(&format!(
            "select set/covering.lp set/knapsack.lp -n 2 --alpha {alpha}"
        ));
        let expected = format!("selected 2 of 2: spread {spread}, covering radius 0.0000\n");
        assert_eq!(ran.stderr, expected);
    }
}

#[test]
fn csv_json_and_a_bare_distance_keep_every_digit() {
    let scratch = scratch();
    let pair = "set/covering.lp set/knapsack.lp";
    assert_eq!(
        scratch.ok(&format!("distance {pair} {WEIGHTS}")),
        "0.123456789\n"
    );
    for command in [
        "distance",
        "distance --explain",
        "matrix",
        "knn --in set",
        "cluster -k 1",
        "select -n 2",
        "diversity",
    ] {
        for format in ["csv", "json"] {
            let text = scratch.ok(&format!("{command} {pair} {WEIGHTS} --format {format}"));
            assert!(text.contains("0.123456789"), "{command}: {text}");
        }
    }
}
