//! The invariant metric: its definition, what leaves a model at zero, and what leaves it near.

mod recipe;
mod rewrite;

use milp_eval::{Formulation, Suite};
use milp_io::{Model, Order};
use milp_metric::Metric;
use milp_metric::normal::{Compressed, Error, InvariantForm, ModelView, RowStream, Variables};
use milp_standard::standardize;
use rewrite::{Rewriting, random_model, rewrite};

fn read(text: &str) -> Model {
    milp_io::read_bytes(text.as_bytes()).unwrap().model
}

fn form(model: &Model) -> InvariantForm {
    InvariantForm::of(model).unwrap()
}

fn distance(a: &str, b: &str) -> f64 {
    Metric::default().distance(&form(&read(a)), &form(&read(b)))
}

#[test]
fn the_distance_follows_its_definition() {
    recipe::assert_follows_definition::<InvariantForm>();
}

#[test]
fn the_distance_lies_between_its_lower_bound_and_greedy() {
    recipe::assert_between_bound_and_greedy::<InvariantForm>();
}

#[test]
fn generated_formulations_stay_together() {
    let score = recipe::Labelled::<InvariantForm>::generated(Suite::default()).score();
    assert!(score > 90.0, "{score}");
}

fn assert_stays_at_zero(model: &Model, seed: u64) {
    let original = form(model);
    for rewritings in Rewriting::ALL.chunks(1).chain([&Rewriting::ALL[..]]) {
        let rewritten = form(&rewrite(model, rewritings, seed));
        let distance = Metric::default().distance(&original, &rewritten);
        assert_eq!(
            distance,
            0.0,
            "{}, {rewritings:?}\n{original}\n{rewritten}",
            model.name()
        );
    }
}

#[test]
fn rewritings_leave_generated_models_at_zero() {
    for (seed, formulation) in (0..).zip(Formulation::ALL) {
        assert_stays_at_zero(&formulation.generate(5, seed), seed);
    }
}

#[test]
fn rewritings_leave_random_models_at_zero() {
    let mut with_rows = 0;
    for seed in 0..1500 {
        // Bounds on the costed variables keep the objective bounded.
        let mut parts = random_model(seed, seed % 3 == 0).into_parts();
        for j in (0..parts.num_columns()).filter(|&j| parts.costs[j] != 0.0) {
            parts.column_lower[j] = parts.column_lower[j].max(-50.0);
            parts.column_upper[j] = parts.column_upper[j].min(50.0);
        }
        let model = Model::new(parts).unwrap();
        with_rows += usize::from(!form(&model).rows().is_empty());
        assert_stays_at_zero(&model, seed);
    }
    assert!(with_rows > 500, "{with_rows}");
}

#[test]
fn a_range_written_with_a_slack_is_at_zero() {
    let model = |rows: &str, bounds: &str| {
        format!(
            "max\n 3 x + 2 y\nst\n x + 2.5 y <= 30\n {rows}\nbounds\n {bounds}\ngeneral\n y\nend\n"
        )
    };
    let with_slack = model("x - y - Rgband = 2", "0 <= Rgband <= 6");
    assert_eq!(
        distance(&with_slack, &model("x - y >= 2\n x - y <= 8", "")),
        0.0
    );
    assert!(distance(&with_slack, &model("x - y >= 2", "")) > 0.5);
}

#[test]
fn conditions_are_at_zero_from_their_big_m_forms() {
    let model = |rows: &str, rest: &str| {
        format!("max\n 3 x + 2 y + z - 7 a - 5 b\nst\n x + y + z <= 9\n {rows}\n{rest}\nend\n")
    };
    let (ab, switches) = ("binary\n a b", "binary\n a b p q r");
    let pairs = [
        (
            model("c: a = 0 -> x + y <= 0", ab),
            model("x + y - 90 a <= 0", ab),
        ),
        (
            model("c: a = 1 -> x - y >= 2", ab),
            model("x - y - 90 a >= -88", ab),
        ),
        (
            model("c: a = 1 -> x + b <= 2", ab),
            model("x + b + 90 a <= 92", ab),
        ),
        (
            model("", &format!("{ab}\nsos\n s: S1:: x:1 y:2 z:3")),
            model(
                "x - 9 p <= 0\n y - 9 q <= 0\n z - 9 r <= 0\n p + q + r <= 1",
                switches,
            ),
        ),
        (
            model("", &format!("{ab}\nsos\n s: S2:: x:1 y:2 z:3")),
            model(
                "x - 9 p <= 0\n y - 9 p - 9 q <= 0\n z - 9 q <= 0\n p + q <= 1",
                switches,
            ),
        ),
        (
            model(
                "",
                &format!("bounds\n 2 <= x <= 5\n{ab}\nsemi-continuous\n x"),
            ),
            model("x - 5 p <= 0\n x - 2 p >= 0", switches),
        ),
    ];
    for (condition, big_m) in pairs {
        assert_eq!(distance(&condition, &big_m), 0.0, "{condition}");
        assert!(distance(&condition, &model("", ab)) > 1.0, "{condition}");
    }
}

#[test]
fn a_view_has_the_form_of_its_model_and_a_stream_has_none() {
    for seed in 0..200 {
        let model = random_model(seed, false);
        let integer: Vec<bool> = model.kinds().iter().map(|kind| kind.is_integer()).collect();
        let variables = Variables {
            sense: model.sense(),
            costs: model.costs(),
            lower: model.column_lower(),
            upper: model.column_upper(),
            integer: &integer,
        };
        let matrix = model.matrix().by_columns();
        assert_eq!(matrix.order(), Order::Columns);
        let matrix = Compressed::by_columns(matrix.starts(), matrix.indices(), matrix.values());
        let view = ModelView::new(variables, model.row_lower(), model.row_upper(), matrix).unwrap();
        assert_eq!(InvariantForm::of(&view), Ok(form(&model)));
        assert_eq!(
            InvariantForm::of(&RowStream::new(variables).unwrap()),
            Err(Error::NoMatrix)
        );
    }
}

#[test]
fn families_name_the_rows_and_columns_of_the_original() {
    let model = read(
        "min\n 3 x + 4 y + 5 z\nst\n x <= 1\n x + y + z - s = 1\n 2 x + 2 y <= 2\n y + z <= 1\n x + y <= 1\n\
         binary\n x y z\nend\n",
    );
    let standardized = standardize(&model);
    let (form, members) = (form(&model), InvariantForm::members(&standardized));
    let counts: Vec<_> = form.rows().iter().map(|family| family.members).collect();
    assert_eq!(
        (counts, members.rows),
        (vec![2, 1], vec![vec![2, 3, 4], vec![1]])
    );
    assert_eq!(members.columns, [[0, 1, 2]]);
}

#[test]
fn an_infeasible_or_emptied_model_has_a_form() {
    assert_eq!(
        form(&read("min\n x\nst\n x >= 2\nend\n")),
        InvariantForm::default()
    );
    let cover = "min\n x + y\nst\n x + y >= 1\n";
    let infeasible = format!("{cover} z >= 2\n z <= 1\nend\n");
    assert_eq!(form(&read(&infeasible)).rows().len(), 2);
    assert!(distance(&infeasible, &format!("{cover}end\n")) > 0.0);
}

#[test]
fn a_stored_form_comes_back_and_a_damaged_one_is_refused() {
    let form = form(&read(include_str!("../samples/bin-packing.lp")));
    assert_eq!(
        form.fingerprint().to_string(),
        "b9a90cdfc1d2a5feb93bb50e345ac4be"
    );
    let mut stored = serde_json::to_value(&form).unwrap();
    assert_eq!(
        serde_json::from_value::<InvariantForm>(stored.clone()).unwrap(),
        form
    );
    stored["rows"]["squares"] = serde_json::json!([]);
    assert!(serde_json::from_value::<InvariantForm>(stored).is_err());
}

#[test]
fn conditions_with_weights_binaries_and_negative_members_match_their_big_m_forms() {
    let model = |rows: &str, bounds: &str, rest: &str| {
        format!(
            "max\n 3 x + 2 y - 7 a - 5 b\nst\n x + y + a + b <= 9\n {rows}\nbounds\n {bounds}\n\
             binary\n a b {rest}\nend\n"
        )
    };
    let signed = "-9 <= x <= 9\n -9 <= y <= 0";
    for (condition, big_m) in [
        (
            model("c: a = 0 -> x + 3 b <= 3", "", ""),
            model("x + 3 b - 90 a <= 3", "", ""),
        ),
        (
            model("", "", "\nsos\n s: S1:: a:1 b:2"),
            model("a + b <= 1", "", ""),
        ),
        (
            model("", signed, "\nsos\n s: S1:: x:1 y:2"),
            model(
                "x - 9 p <= 0\n x + 9 p >= 0\n y + 9 q >= 0\n p + q <= 1",
                signed,
                "p q",
            ),
        ),
    ] {
        assert_eq!(distance(&condition, &big_m), 0.0, "{condition}");
    }
}

/// A model on the binaries `a`, `b` and `c` and the continuous `x` and `y`, which all have a cost.
fn with_row(row: &str) -> InvariantForm {
    form(&read(&format!(
        "min\n a + b + c + x + y\nst\n {row}\nbinary\n a b c\nend\n"
    )))
}

#[test]
fn weights_and_sides_are_classed_against_the_smallest_integer_weight() {
    for (row, wanted) in [
        ("4 a - 4 b + 0.5 x <= 4", "-1·B + 1·B + 1·C ≤ ±1"),
        ("4 a - 9 b <= 9", "1·B + R·B ≤ R"),
        // Neither a knapsack row nor a row with no integers has a unit for its side.
        ("4 a + 5 b + 6 c + x <= 4", "1·C + R·B ≤ R"),
        ("4 x - 7 y <= 4", "-1·C + 1·C ≤ R"),
        // The tolerance is 3e-8 of the unit.
        ("1000 a - 1000.00002 b <= 0.00002", "-1·B + 1·B ≤ 0"),
        ("1000 a - 1000.00004 b <= 0.00004", "1·B + R·B ≤ R"),
    ] {
        let kind = with_row(row).rows()[0].kind.to_string();
        assert_eq!(kind.split(',').next(), Some(wanted), "{row}");
    }
}

#[test]
fn a_form_is_shown_as_its_objective_and_two_tables() {
    let model = read("min\n 2 a - 2 b\nst\n a + b <= 1\n a + b + c >= 1\nbinary\n a b c\nend\n");
    let lines = [
        "minimize -1·B + 1·B",
        " mass     count    length  constraint",
        "0.513         1       3.0  -1·B ≤ ±1, 3+ terms, negative, some costed",
        "0.487         1       2.0  1·B ≤ ±1, 2 terms, positive, all costed",
        " mass     count    length  variable",
        "0.369         1       2.0  B, cost < 0, as -1 in ≤ ±1, as 1 in ≤ ±1",
        "0.369         1       2.0  B, cost > 0, as -1 in ≤ ±1, as 1 in ≤ ±1",
        "0.261         1       1.0  B, cost 0, as -1 in ≤ ±1",
    ];
    assert_eq!(form(&model).to_string(), lines.join("\n"));
    assert_eq!(
        form(&model).objective().counts(),
        [1, 0, 0, 1, 0, 0, 0, 0, 0]
    );
}

#[test]
fn a_spread_is_the_deviation_of_the_lengths_over_their_root_mean_square() {
    let form = with_row("a + b + x <= 1\n a + b + c + x <= 1");
    // The rows have 3 and 4 terms, and the binaries are in 2, 2 and 1 of them.
    let wanted = [0.5 / 12.5_f64.sqrt(), (2.0 / 27.0_f64).sqrt(), 0.0];
    let found = Vec::from_iter(form.row_spreads().chain(form.column_spreads()));
    assert_eq!(found.len(), wanted.len());
    assert!(
        found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-12),
        "{found:?}"
    );
}
