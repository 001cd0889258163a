//! The extended metric against its definition, and its scores on labelled sets.

mod recipe;

use milp_eval::Suite;
use milp_metric::Metric;
use milp_metric::normal::ExtendedForm;

type Labelled = recipe::Labelled<ExtendedForm>;

#[test]
fn the_distance_follows_its_definition() {
    recipe::assert_follows_definition::<ExtendedForm>();
}

#[test]
fn the_distance_lies_between_its_lower_bound_and_greedy() {
    recipe::assert_between_bound_and_greedy::<ExtendedForm>();
}

#[test]
fn length_alone_is_seen_by_the_distance_and_by_its_bound() {
    let [short, long] = ["a + b + c + d", "a + b + c + d + e + f + g + h + i"].map(|sum| {
        let text = format!("Minimize\n obj: {sum}\nSubject To\n row: {sum} <= 1\nEnd\n");
        ExtendedForm::of(&milp_io::read_bytes(text.as_bytes()).unwrap().model)
    });
    let wanted = 2.0 * (1.0 / 2.0 - 1.0 / 3.0);
    assert!((Metric::default().distance(&short, &long) - wanted).abs() < 1e-12);
    assert!((Metric::default().lower_bound(&short, &long) - wanted).abs() < 1e-4);
}

#[test]
fn generated_formulations_stay_together() {
    let score = Labelled::generated(Suite::default()).score();
    assert!(score > 90.0, "{score}");
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_libraries_classes_stay_together() {
    for (library, column, least) in [
        ("striplib", "class", 86.0),
        ("striplib", "subclass", 90.0),
        ("miplib", "class", 70.0),
    ] {
        let score = Labelled::read(library, column, Some).score();
        assert!(score >= least, "{library}, by {column}: {score}");
    }
}
