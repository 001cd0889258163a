//! The extended metric against its definition, and its scores with and without each ingredient.

mod recipe;

use milp_eval::Suite;
use milp_metric::Metric;
use milp_metric::normal::ExtendedForm;
use recipe::Recipe;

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

/// With `--nocapture`, prints the table of contributions in docs/extended.md.
#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_ingredient_but_one_raises_the_mean_score() {
    let sets = Labelled::for_leaving_one_out();
    let total = |name, change: fn(&mut Recipe)| recipe::total(&sets, name, change);
    let whole = total("everything", |_| ());
    let partial = [
        total("no objective term", |recipe| recipe.objective = 0.0),
        total("no constraints term", |recipe| recipe.rows.factor = 0.0),
        total("no variables term", |recipe| recipe.columns.factor = 0.0),
        total("no length label", |recipe| recipe.rows.labels[1] = 0.0),
        total("no signs label", |recipe| recipe.rows.labels[2] = 0.0),
        total("no weighted label", |recipe| recipe.rows.labels[3] = 0.0),
        total("no costed label", |recipe| recipe.rows.labels[4] = 0.0),
        total("no variable class label", |recipe| {
            recipe.columns.labels[0] = 0.0
        }),
        total("no cost label", |recipe| recipe.columns.labels[1] = 0.0),
        total("no shortness", |recipe| {
            (recipe.rows.grades[0], recipe.columns.grades[0]) = (0.0, 0.0)
        }),
        total("mass as the square root", |recipe| {
            (recipe.rows.power, recipe.columns.power) = (0.5, 0.5)
        }),
        total("mass with no root", |recipe| {
            (recipe.rows.power, recipe.columns.power) = (1.0, 1.0)
        }),
        total("equal masses", |recipe| {
            (recipe.rows.power, recipe.columns.power) = (0.0, 0.0)
        }),
    ];
    assert!(
        partial.iter().all(|&score| score < whole),
        "{whole} against {partial:?}"
    );
    let without = total("no right-hand side label", |recipe| {
        recipe.rows.labels[0] = 0.0
    });
    assert!((without - whole).abs() < 1.0, "{whole} against {without}");
}
