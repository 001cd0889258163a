//! What moves `samples/set-packing.lp`, under the paper's metric and under the invariant one.

use milp_metric::normal::{InvariantForm, NormalForm};
use milp_metric::{Form, Metric};

const ORIGINAL: &str = include_str!("../samples/set-packing.lp");
const OBJECTIVE: &str = "5 a + 4 b + 6 c + 3 d";
const ROWS: &str = "a + b <= 1\n b + c + d <= 1\n a + d <= 1";

fn distance<F: Form>(a: &str, b: &str) -> f64 {
    let form = |text: &str| F::of(&milp_io::read_bytes(text.as_bytes()).unwrap().model).unwrap();
    Metric::default().distance(&form(a), &form(b))
}

/// The paper's distance and the invariant one.
fn distances(a: &str, b: &str) -> [f64; 2] {
    [
        distance::<NormalForm>(a, b),
        distance::<InvariantForm>(a, b),
    ]
}

fn model(objective: &str, rows: &str) -> String {
    format!("max\n {objective}\nst\n {rows}\nbinary\n a b c d\nend\n")
}

#[test]
fn renaming_moves_nothing() {
    assert_eq!(distances(ORIGINAL, &model(OBJECTIVE, ROWS)), [0.0; 2]);
}

#[test]
fn doubling_the_rows_changes_every_weight_and_side() {
    let doubled = "2 a + 2 b <= 2\n 2 b + 2 c + 2 d <= 2\n 2 a + 2 d <= 2";
    assert_eq!(distances(ORIGINAL, &model(OBJECTIVE, doubled)), [2.0, 0.0]);
}

#[test]
fn doubling_an_objective_of_ones_changes_every_cost() {
    let [ones, twos] = ["a + b + c + d", "2 a + 2 b + 2 c + 2 d"].map(|it| model(it, ROWS));
    assert_eq!(distances(&ones, &twos), [1.0, 0.0]);
}

#[test]
fn complementing_the_binaries_turns_packing_into_covering() {
    let covering = model(
        "18 - 5 a - 4 b - 6 c - 3 d",
        "a + b >= 1\n b + c + d >= 2\n a + d >= 1",
    );
    let [paper, invariant] = distances(ORIGINAL, &covering);
    assert!(paper == 2.0 && invariant > 2.0, "{paper}, {invariant}");
}

#[test]
fn bounds_as_rows_bring_a_template_of_their_own() {
    let bounds = ["a", "b", "c", "d"]
        .map(|x| format!("\n {x} >= 0\n {x} <= 1"))
        .concat();
    let rewritten = model(OBJECTIVE, &format!("{ROWS}{bounds}"));
    assert_eq!(distances(ORIGINAL, &rewritten), [8.0 / 11.0, 0.0]);
}
