//! The metric sees the formulation: the moves that `docs/distance.md` quotes for `samples/set-packing.lp`.

use milp_metric::Metric;
use milp_metric::normal::NormalForm;

const ORIGINAL: &str = include_str!("../samples/set-packing.lp");

fn moved_by(rewritten: &str) -> f64 {
    let form =
        |text: &str| NormalForm::of(&milp_io::read_bytes(text.as_bytes()).unwrap().model).unwrap();
    Metric::default().distance(&form(ORIGINAL), &form(rewritten))
}

fn model(objective: &str, rows: &str) -> String {
    format!("max\n {objective}\nst\n {rows}\nbinary\n a b c d\nend\n")
}

const OBJECTIVE: &str = "5 a + 4 b + 6 c + 3 d";
const ROWS: &str = "a + b <= 1\n b + c + d <= 1\n a + d <= 1";

#[test]
fn renaming_moves_nothing() {
    assert_eq!(moved_by(&model(OBJECTIVE, ROWS)), 0.0);
}

#[test]
fn doubling_the_rows_changes_every_weight_and_side() {
    assert_eq!(
        moved_by(&model(
            OBJECTIVE,
            "2 a + 2 b <= 2\n 2 b + 2 c + 2 d <= 2\n 2 a + 2 d <= 2"
        )),
        2.0
    );
}

#[test]
fn complementing_the_binaries_turns_packing_into_covering() {
    assert_eq!(
        moved_by(&model(
            "18 - 5 a - 4 b - 6 c - 3 d",
            "a + b >= 1\n b + c + d >= 2\n a + d >= 1"
        )),
        2.0
    );
}

#[test]
fn bounds_as_rows_bring_a_template_of_their_own() {
    let bounds = ["a", "b", "c", "d"]
        .map(|x| format!("\n {x} >= 0\n {x} <= 1"))
        .concat();
    assert_eq!(
        moved_by(&model(OBJECTIVE, &format!("{ROWS}{bounds}"))),
        8.0 / 11.0
    );
}
