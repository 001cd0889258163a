//! Each rule of the normal form, on the smallest model that shows it.

use milp_normal::{
    Compressed, Error, MAX_TEMPLATES, ModelView, NormalForm, RhsClass, RowStream, Sense, Template,
    TermCounts, VariableClass, Variables,
};

const INF: f64 = f64::INFINITY;

/// A binary, an integer, a continuous variable and a fixed continuous one.
const VARIABLES: Variables<'_> = Variables {
    sense: Sense::Minimize,
    costs: &[1.0, 0.0, 0.0, 0.0],
    lower: &[0.0, 0.0, 0.0, 2.0],
    upper: &[1.0, 9.0, INF, 2.0],
    integer: &[true, true, false, false],
};
const B: usize = 0;
const I: usize = 1;
const C: usize = 2;
const FIXED: usize = 3;

type Row<'a> = (f64, &'a [(usize, f64)], f64);

fn form_with(variables: Variables<'_>, rows: &[Row<'_>]) -> NormalForm {
    let mut stream = RowStream::new(variables).unwrap();
    rows.iter().for_each(|&(lower, terms, upper)| {
        stream.push(lower, upper, terms.iter().copied()).unwrap()
    });
    NormalForm::of(&stream).unwrap()
}

fn words(form: &NormalForm) -> Vec<String> {
    form.constraints()
        .iter()
        .map(|(template, repeats)| format!("{repeats}: {template}"))
        .collect()
}

fn templates(rows: &[Row<'_>]) -> Vec<String> {
    words(&form_with(VARIABLES, rows))
}

#[test]
fn a_binary_is_known_by_its_bounds() {
    for (lower, upper) in [(0.0, 1.0), (-0.5, 1.5), (1.0, 1.0), (0.0, 0.0)] {
        assert_eq!(VariableClass::of(true, lower, upper), VariableClass::Binary);
        assert_eq!(
            VariableClass::of(false, lower, upper),
            VariableClass::Continuous
        );
    }
    for (lower, upper) in [(-1.0, 1.0), (0.0, 2.0), (0.0, INF)] {
        assert_eq!(
            VariableClass::of(true, lower, upper),
            VariableClass::Integer
        );
    }
}

#[test]
fn a_side_of_minus_one_is_like_any_other_number_and_1e20_is_infinite() {
    let [zero, one, other] = RhsClass::ALL.map(Some);
    let classes = [1e-13, 1.0, -1.0, 9e19, 1e20].map(RhsClass::of);
    assert_eq!(classes, [zero, one, other, other, None]);
}

#[test]
fn a_small_share_is_shown_with_an_exponent() {
    let shown = |many| TermCounts::new([1, 0, 0, many, 0, 0, 0, 0, 0]).to_string();
    assert_eq!(shown(99), "0.01 × -1·B + 0.99 × 1·B");
    assert_eq!(shown(999), "1.0e-3 × -1·B + 1.00 × 1·B");
}

#[test]
fn forms_are_equivalent_only_with_the_same_objective_and_proportions() {
    let terms = TermCounts::new([1; 9]);
    let form = |objective, repeats: [u64; 3]| {
        let templates = RhsClass::ALL.map(|rhs| Template { terms, rhs });
        NormalForm::new(objective, templates.into_iter().zip(repeats)).unwrap()
    };
    let original = form(terms, [1, 2, 0]);
    assert_eq!(original.constraints().len(), 2);
    assert!(original.is_equivalent(&form(terms, [3, 6, 0])));
    assert!(!original.is_equivalent(&form(terms, [2, 1, 0])));
    assert!(!original.is_equivalent(&form(TermCounts::default(), [1, 2, 0])));
}

#[test]
fn a_lower_side_is_negated_weights_and_all() {
    assert_eq!(
        templates(&[(1.0, &[(B, 1.0)], INF)]),
        ["1: 1.00 × -1·B ≤ R"]
    );
    assert_eq!(
        templates(&[(-1.0, &[(B, -1.0)], 1e20)]),
        ["1: 1.00 × 1·B ≤ 1"]
    );
}

#[test]
fn an_equation_or_a_range_gives_two_constraints() {
    assert_eq!(templates(&[(0.0, &[(I, 3.0)], 0.0)]), ["2: 1.00 × R·I ≤ 0"]);
    assert_eq!(
        templates(&[(0.0, &[(I, 1.0)], 1.0)]),
        ["1: 1.00 × 1·I ≤ 1", "1: 1.00 × -1·I ≤ 0"]
    );
}

#[test]
fn repeats_are_summed_and_noise_is_rounded_away() {
    let terms = [
        (B, 0.1),
        (I, 1.0),
        (B, 0.9 + 1e-13),
        (C, 0.1 + 0.2),
        (C, -0.3),
        (I, 1e-11),
    ];
    assert_eq!(
        templates(&[(-INF, &terms, 1.0 - 1e-13)]),
        ["1: 0.50 × 1·B + 0.50 × R·I ≤ 1"]
    );
}

#[test]
fn empty_and_free_rows_are_left_out() {
    assert!(
        templates(&[
            (0.0, &[], 1.0),
            (0.0, &[(B, 0.0)], 1.0),
            (-1e30, &[(B, 1.0)], 1e30)
        ])
        .is_empty()
    );
}

#[test]
fn a_maximised_objective_is_negated() {
    let form = form_with(
        Variables {
            sense: Sense::Maximize,
            ..VARIABLES
        },
        &[],
    );
    assert_eq!(form.to_string(), "minimize 1.00 × -1·B\nno constraints");
}

#[test]
fn a_placeholder_goes_with_its_rows_and_its_cost() {
    let variables = Variables {
        costs: &[1.0, 0.0, 5.0, 5.0],
        ..VARIABLES
    };
    let rows: [Row<'_>; 4] = [
        (1.0, &[(C, 1.0)], 1.0),
        (-INF, &[(C, 2.0)], 5.0),
        (-INF, &[(FIXED, 1.0)], 3.0),
        (-INF, &[(B, 1.0), (C, 1.0)], INF),
    ];
    assert_eq!(form_with(variables, &rows), form_with(VARIABLES, &[]));
}

#[test]
fn a_variable_that_is_shared_or_integer_or_not_fixed_is_no_placeholder() {
    assert_eq!(
        templates(&[
            (-INF, &[(FIXED, 1.0)], 3.0),
            (-INF, &[(FIXED, 1.0), (B, 1.0)], 3.0)
        ])
        .len(),
        2
    );
    assert_eq!(templates(&[(1.0, &[(I, 1.0)], 1.0)]).len(), 2);
    assert_eq!(templates(&[(1.0, &[(C, 1.0)], 2.0)]).len(), 2);
}

#[test]
fn an_indicator_row_reads_as_its_big_m_form() {
    let conditional = |columns: &[usize], active| {
        let starts = [0, columns.len()];
        let view = ModelView::new(
            VARIABLES,
            &[0.0],
            &[0.0],
            Compressed::by_rows(&starts, columns, &[1.0; 2][..columns.len()]),
        );
        words(&NormalForm::of(&view.unwrap().with_indicators([(0, B, active)]).unwrap()).unwrap())
    };
    let (m, on) = (1e6, [(C, 1.0), (B, 1e6)]);
    assert_eq!(
        conditional(&[C], true),
        templates(&[(-INF, &on, m), (-m, &[(C, 1.0), (B, -m)], INF)])
    );
    assert_eq!(
        conditional(&[C], false),
        templates(&[(-INF, &[(C, 1.0), (B, -m)], 0.0), (0.0, &on, INF)])
    );
    assert_eq!(conditional(&[C, B], true), conditional(&[C], true));
}

#[test]
fn equivalent_forms_share_a_fingerprint_that_never_changes() {
    let rows: [Row<'_>; 2] = [
        (1.0, &[(B, 1.0), (I, -2.0)], INF),
        (0.0, &[(C, 1.0), (B, -1.0)], 0.0),
    ];
    let (once, twice) = (
        form_with(VARIABLES, &rows),
        form_with(VARIABLES, &rows.repeat(2)),
    );
    assert!(once != twice && once.is_equivalent(&twice));
    assert_eq!(
        twice.fingerprint().to_string(),
        "bb6f8b2728f104b6b66aa9faf56cd1b6"
    );
    assert_eq!(once.fingerprint(), twice.fingerprint());
    assert_ne!(
        once.fingerprint(),
        form_with(VARIABLES, &[rows[0], rows[0], rows[1]]).fingerprint()
    );
}

#[test]
fn too_many_templates_are_refused() {
    let zeros = [0.0; 400];
    let variables = Variables {
        sense: Sense::Minimize,
        costs: &zeros,
        lower: &zeros,
        upper: &[9.0; 400],
        integer: &[false; 400],
    };
    let mut stream = RowStream::new(variables).unwrap();
    for row in 0..=MAX_TEMPLATES {
        if row == MAX_TEMPLATES {
            assert_eq!(
                NormalForm::of(&stream).unwrap().constraints().len(),
                MAX_TEMPLATES
            );
        }
        let weights = [vec![-1.0], vec![1.0; row % 100], vec![2.0; row / 100]].concat();
        stream
            .push(-INF, 0.0, weights.into_iter().enumerate())
            .unwrap();
    }
    assert_eq!(NormalForm::of(&stream), Err(Error::TooManyTemplates));
}

#[cfg(feature = "serde")]
#[test]
fn a_form_survives_serde_and_an_invalid_one_does_not_get_in() {
    let form = form_with(VARIABLES, &[(1.0, &[(B, 1.0)], INF)]);
    let text = serde_json::to_string(&form).unwrap();
    assert_eq!(serde_json::from_str::<NormalForm>(&text).unwrap(), form);
    assert!(
        serde_json::from_str::<NormalForm>(&text.replace("\"terms\":[1,", "\"terms\":[0,"))
            .is_err()
    );
}
