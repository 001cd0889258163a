//! The extended form: what it says of a model, and what it ignores.

use std::collections::{BTreeMap, BTreeSet};

use milp_normal::{Compressed, ExtendedForm, ModelView, RowStream, Sense, Variables};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const INF: f64 = f64::INFINITY;

/// A class (`B`, `I` or `C`) and a cost.
type Variable = (char, f64);
/// The lower side, a weight for each variable, and the upper side.
type Row = (f64, Vec<f64>, f64);

#[derive(Clone, Debug)]
struct Dense {
    sense: Sense,
    variables: Vec<Variable>,
    rows: Vec<Row>,
}

fn minimize(variables: &[Variable], rows: &[(f64, &[f64], f64)]) -> Dense {
    let rows = rows
        .iter()
        .map(|&(lower, weights, upper)| (lower, weights.to_vec(), upper));
    Dense {
        sense: Sense::Minimize,
        variables: variables.to_vec(),
        rows: rows.collect(),
    }
}

impl Dense {
    fn with_variables<T>(&self, work: impl FnOnce(Variables<'_>) -> T) -> T {
        let (classes, costs): (Vec<char>, Vec<f64>) = self.variables.iter().copied().unzip();
        let upper: Vec<_> = classes
            .iter()
            .map(|&class| if class == 'B' { 1.0 } else { 9.0 })
            .collect();
        let integer: Vec<_> = classes.iter().map(|&class| class != 'C').collect();
        let lower = vec![0.0; costs.len()];
        work(Variables {
            sense: self.sense,
            costs: &costs,
            lower: &lower,
            upper: &upper,
            integer: &integer,
        })
    }

    /// From pushed rows.
    fn form(&self) -> ExtendedForm {
        let mut stream = self.with_variables(RowStream::new).unwrap();
        for (lower, weights, upper) in &self.rows {
            stream
                .push(*lower, *upper, weights.iter().copied().enumerate())
                .unwrap();
        }
        ExtendedForm::of(&stream)
    }

    /// From compressed columns, with `(row, column, active)` for each indicator.
    fn form_by_columns(&self, indicators: &[(usize, usize, bool)]) -> ExtendedForm {
        let (height, width) = (self.rows.len(), self.variables.len());
        let starts: Vec<_> = (0..=width).map(|j| j * height).collect();
        let indices: Vec<_> = (0..width).flat_map(|_| 0..height).collect();
        let values: Vec<_> = (0..width)
            .flat_map(|j| self.rows.iter().map(move |row| row.1[j]))
            .collect();
        let (lower, upper): (Vec<_>, Vec<_>) = self.rows.iter().map(|row| (row.0, row.2)).unzip();
        self.with_variables(|variables| {
            let matrix = Compressed::by_columns(&starts, &indices, &values);
            let view = ModelView::new(variables, &lower, &upper, matrix).unwrap();
            ExtendedForm::of(&view.with_indicators(indicators.iter().copied()).unwrap())
        })
    }

    /// The same model with one row `… ≤ b` for each finite side.
    fn split(&self) -> Self {
        let rows = self.rows.iter().flat_map(|row| [row.clone(), flipped(row)]);
        let rows = rows
            .filter(|row| row.2 < INF)
            .map(|(_, weights, upper)| (-INF, weights, upper));
        Self {
            rows: rows.collect(),
            ..self.clone()
        }
    }

    fn replicated(&self, copies: usize) -> Self {
        let width = self.variables.len();
        let place = |copy: usize, (lower, weights, upper): &Row| {
            let mut wide = vec![0.0; copies * width];
            wide[copy * width..][..width].copy_from_slice(weights);
            (*lower, wide, *upper)
        };
        let rows = (0..copies).flat_map(|copy| self.rows.iter().map(move |row| place(copy, row)));
        Self {
            sense: self.sense,
            variables: self.variables.repeat(copies),
            rows: rows.collect(),
        }
    }
}

fn flipped((lower, weights, upper): &Row) -> Row {
    (
        -upper,
        weights.iter().map(|weight| -weight).collect(),
        -lower,
    )
}

/// Two warehouses and three customers. One demand happens to be 1.
fn warehouses() -> Dense {
    let mut variables = vec![('B', 50.0), ('B', 1.0)];
    variables.extend([('C', 3.0); 6]);
    minimize(
        &variables,
        &[
            (1.0, &[0., 0., 1., 0., 0., 1., 0., 0.], 1.0),
            (1.0, &[0., 0., 0., 1., 0., 0., 1., 0.], 1.0),
            (1.0, &[0., 0., 0., 0., 1., 0., 0., 1.], 1.0),
            (-INF, &[-9., 0., 4., 1., 5., 0., 0., 0.], 0.0),
            (-INF, &[0., -8., 0., 0., 0., 4., 1., 5.], 0.0),
        ],
    )
}

#[test]
fn a_form_is_shown_as_its_objective_and_two_tables() {
    let lines = [
        "minimize R·B + R·C",
        " mass     count    length  constraint",
        "0.350         2       4.0  R·B + R·C ≤ 0, 3+ terms, weighted, mixed, all costed",
        "0.325         3       2.0  1·C ≤ ±1, 2 terms, positive, all costed",
        "0.325         3       2.0  -1·C ≤ ±1, 2 terms, negative, all costed",
        " mass     count    length  variable",
        "0.634         6       3.0  C, cost > 0, as -1 in ≤ ±1, as 1 in ≤ ±1, as R in ≤ 0",
        "0.366         2       1.0  B, cost > 0, as R in ≤ 0",
    ];
    assert_eq!(warehouses().form().to_string(), lines.join("\n"));
    assert_eq!(
        warehouses().form().columns()[0].to_string(),
        "B, cost > 0, as R in ≤ 0 (length 1.0)"
    );
    assert_eq!(
        ExtendedForm::default().to_string(),
        "minimize 0\nno constraints\nno variables"
    );
}

#[test]
fn the_fingerprint_never_changes() {
    assert_eq!(
        warehouses().form().fingerprint().to_string(),
        "a5b37056da8317c04293948bf158bd90"
    );
}

#[test]
fn one_weighted_cost_absorbs_the_unit_costs_of_its_own_class_only() {
    let form = minimize(
        &[('B', 1.0), ('B', -1.0), ('B', 5.0), ('I', -1.0), ('C', 1.0)],
        &[],
    )
    .form();
    assert_eq!(form.objective().counts(), [0, 1, 0, 0, 0, 1, 1, 0, 0]);
}

#[test]
fn a_big_m_absorbs_no_units() {
    let form = minimize(&[('B', 0.0); 2], &[(-INF, &[1.0, -20.0], 0.0)]).form();
    assert_eq!(
        form.rows()[0].kind.to_string(),
        "1·B + R·B ≤ 0, 2 terms, mixed, none costed"
    );
}

#[test]
fn an_indicator_row_counts_as_its_big_m_form() {
    let variables = [('B', 1.0), ('B', 0.0), ('B', 2.0)];
    let conditional = minimize(&variables, &[(1.0, &[1.0, 1.0, 0.0], INF)]);
    for (active, lower, m) in [(true, -49.0, -50.0), (false, 1.0, 50.0)] {
        let big_m = minimize(&variables, &[(lower, &[1.0, 1.0, m], INF)]);
        assert_eq!(conditional.form_by_columns(&[(0, 2, active)]), big_m.form());
    }
}

#[test]
fn an_indicator_relaxes_both_sides_of_an_equation() {
    let variables = [('C', 1.0), ('C', 0.0), ('B', 2.0)];
    let conditional = minimize(&variables, &[(0.0, &[1.0, 1.0, 0.0], 0.0)]);
    let big_m = minimize(
        &variables,
        &[
            (-INF, &[1.0, 1.0, -50.0], 0.0),
            (0.0, &[1.0, 1.0, 50.0], INF),
        ],
    );
    assert_eq!(conditional.form_by_columns(&[(0, 2, false)]), big_m.form());
}

#[test]
fn a_placeholder_for_the_objectives_constant_is_left_out() {
    let mut padded = warehouses();
    padded.variables.push(('C', 7.0));
    padded.rows.iter_mut().for_each(|row| row.1.push(0.0));
    padded
        .rows
        .push((1.0, [vec![0.0; 8], vec![1.0]].concat(), 1.0));
    assert_eq!(padded.form(), warehouses().form());
    assert_eq!(padded.form_by_columns(&[]), warehouses().form());
}

#[test]
fn long_rows_and_columns_keep_their_length() {
    let row = (-INF, vec![2.0; 300], 5.0);
    let form = Dense {
        sense: Sense::Minimize,
        variables: vec![('I', 0.0); 300],
        rows: vec![row; 70],
    }
    .form();
    assert_eq!(
        (form.rows()[0].members, form.rows()[0].mean_length()),
        (70, 300.0)
    );
    assert_eq!(
        (form.columns()[0].members, form.columns()[0].mean_length()),
        (300, 70.0)
    );
}

#[cfg(feature = "serde")]
#[test]
fn deserialising_refuses_what_no_model_gives() {
    use serde_json::{from_value, json, to_value};

    let form = warehouses().form();
    let valid = to_value(&form).unwrap();
    assert_eq!(from_value::<ExtendedForm>(valid.clone()).unwrap(), form);
    for (place, value, cause) in [
        ("/objective", json!(512), "nine cells"),
        ("/rows/0/kind/terms", json!(0), "no terms"),
        ("/rows/0/members", json!(0), "no members"),
        ("/columns/1/nonzeros", json!(1), "no terms"),
        ("/rows/1", valid["rows"][0].clone(), "ascending"),
    ] {
        let mut broken = valid.clone();
        *broken.pointer_mut(place).unwrap() = value;
        let message = from_value::<ExtendedForm>(broken).unwrap_err().to_string();
        assert!(message.contains(cause), "{place}: {message}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn deserialising_refuses_more_families_than_the_limit() {
    use milp_normal::MAX_TEMPLATES;

    let family = |number: usize| {
        // In base 3, the last three digits are labels and the rest are the cells.
        let pick = |place: u32, names: [&'static str; 3]| names[number / 3_usize.pow(place) % 3];
        let kind = serde_json::json!({
            "terms": 1 + number / 27, "rhs": pick(2, ["Zero", "Unit", "Other"]),
            "length": pick(1, ["One", "Two", "More"]),
            "signs": pick(0, ["Negative", "Mixed", "Positive"]),
            "weighted": false, "costed": "None",
        });
        serde_json::json!({ "kind": kind, "members": 1, "nonzeros": 1 })
    };
    let read = |count| {
        let rows = Vec::from_iter((0..count).map(family));
        let form = serde_json::json!({ "objective": 0, "rows": rows, "columns": [] });
        serde_json::from_value::<ExtendedForm>(form)
    };
    assert_eq!(read(MAX_TEMPLATES).unwrap().rows().len(), MAX_TEMPLATES);
    assert!(
        read(MAX_TEMPLATES + 1)
            .unwrap_err()
            .to_string()
            .contains("more families")
    );
}

/// Minimisations with no placeholders.
fn models() -> impl Strategy<Value = Dense> {
    let number = || select(&[0.0, 0.0, 1.0, -1.0, 2.5, -3.0][..]);
    let sides = (number(), 0..5).prop_map(|(b, sense)| {
        [(-INF, b), (b, INF), (b, b), (b, b + 2.0), (-INF, INF)][sense as usize]
    });
    let variables = prop::collection::vec((select(&['B', 'I', 'C'][..]), number()), 1..8);
    let model = variables.prop_flat_map(move |variables| {
        let row = (
            sides.clone(),
            prop::collection::vec(number(), variables.len()),
        );
        let row = row.prop_map(|((lower, upper), weights)| (lower, weights, upper));
        prop::collection::vec(row, 0..7).prop_map(move |rows| Dense {
            sense: Sense::Minimize,
            variables: variables.clone(),
            rows,
        })
    });
    model.prop_map(|mut model| {
        let fixes = |row: &Row| {
            row.0 == row.2 && row.1.iter().filter(|&&weight| weight != 0.0).count() == 1
        };
        model.rows.retain(|row| !fixes(row));
        model
    })
}

/// Each family in words, with its members and nonzeros, straight from the definition.
fn by_definition(model: &Dense) -> BTreeMap<String, (u64, u64)> {
    let mut families = BTreeMap::<_, (u64, u64)>::new();
    let mut add = |kind: String, length: usize| {
        let family = families.entry(kind).or_default();
        *family = (family.0 + 1, family.1 + length as u64);
    };
    let place = |number: f64, special: [f64; 2]| {
        special
            .iter()
            .position(|&value| value == number)
            .unwrap_or(2)
    };
    let (weight_names, rhs_names) = (["-1", "1", "R"], ["0", "±1", "R"]);

    let mut uses = vec![Vec::new(); model.variables.len()];
    for (_, weights, rhs) in model.split().rows {
        let rhs = place(rhs.abs(), [0.0, 1.0]);
        let held: Vec<_> = (0..weights.len()).filter(|&j| weights[j] != 0.0).collect();
        let (mut terms, mut others) = (BTreeSet::new(), 0);
        for &j in &held {
            let class = model.variables[j].0;
            let peers = held
                .iter()
                .filter(|&&k| model.variables[k].0 == class && weights[k] * weights[j] > 0.0);
            let lead: i32 = peers
                .map(|&k| if weights[k].abs() == 1.0 { -1 } else { 1 })
                .sum();
            let weight = if lead > 0 {
                2
            } else {
                place(weights[j], [-1.0, 1.0])
            };
            terms.insert((weight, "BIC".find(class), class));
            others += usize::from(weight == 2);
            uses[j].push((weight, rhs));
        }
        let costed = match held
            .iter()
            .filter(|&&j| model.variables[j].1 != 0.0)
            .count()
        {
            0 => "none",
            count if count < held.len() => "some",
            _ => "all",
        };
        let signs = match held.iter().filter(|&&j| weights[j] > 0.0).count() {
            0 => "negative",
            count if count < held.len() => "mixed",
            _ => "positive",
        };
        let weighted = if others > 1 { ", weighted" } else { "" };
        if !held.is_empty() {
            let terms: Vec<_> = terms
                .iter()
                .map(|&(weight, _, class)| format!("{}·{class}", weight_names[weight]))
                .collect();
            let length = ["1 term", "2 terms", "3+ terms"][held.len().min(3) - 1];
            add(
                format!(
                    "{} ≤ {}, {length}{weighted}, {signs}, {costed} costed",
                    terms.join(" + "),
                    rhs_names[rhs]
                ),
                held.len(),
            );
        }
    }
    for (&(class, cost), uses) in model
        .variables
        .iter()
        .zip(uses)
        .filter(|(_, uses)| !uses.is_empty())
    {
        let mut kind = format!(
            "{class}, cost {}",
            ["< 0", "0", "> 0"][usize::from(cost >= 0.0) + usize::from(cost > 0.0)]
        );
        for &(weight, rhs) in BTreeSet::from_iter(&uses) {
            kind += &format!(", as {} in ≤ {}", weight_names[weight], rhs_names[rhs]);
        }
        add(kind, uses.len());
    }
    families
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn families_follow_the_definition_by_either_route(model in models()) {
        let form = model.form();
        let rows = form.rows().iter().map(|row| (row.kind.to_string(), (row.members, row.nonzeros)));
        let columns = form.columns().iter().map(|column| (column.kind.to_string(), (column.members, column.nonzeros)));
        prop_assert_eq!(rows.chain(columns).collect::<BTreeMap<_, _>>(), by_definition(&model));
        prop_assert_eq!(model.form_by_columns(&[]), form);
    }

    #[test]
    fn order_and_senses_change_nothing(model in models(), turn in 0..8_usize) {
        let mut other = model.clone();
        let turn = turn % other.variables.len();
        other.variables.rotate_left(turn);
        other.rows.iter_mut().for_each(|row| row.1.rotate_left(turn));
        other.rows.reverse();
        other.rows.iter_mut().step_by(2).for_each(|row| *row = flipped(row));
        other.sense = Sense::Maximize;
        other.variables.iter_mut().for_each(|variable| variable.1 *= -1.0);
        prop_assert_eq!(other.form(), model.form());
    }

    #[test]
    fn splitting_equations_and_ranges_changes_nothing(model in models()) {
        prop_assert_eq!(model.split().form(), model.form());
    }

    #[test]
    fn copies_side_by_side_are_equivalent_to_one(model in models(), copies in 2..6_usize) {
        let (one, many) = (model.form(), model.replicated(copies).form());
        prop_assert_eq!(many.reduced(), one.reduced());
        prop_assert_eq!(many.fingerprint(), one.fingerprint());
    }

    #[test]
    fn only_equivalent_forms_share_a_fingerprint(model in models(), j in 0..8_usize, cost in select(&[0.0, 1.0, -2.0][..])) {
        let mut other = model.clone();
        other.variables[j % model.variables.len()].1 = cost;
        other.rows.extend(model.rows.get(j).cloned());
        let (a, b) = (model.form(), other.form());
        prop_assert_eq!(a.fingerprint() == b.fingerprint(), a.reduced() == b.reduced());
    }
}
