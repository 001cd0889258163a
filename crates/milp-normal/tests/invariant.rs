//! The invariant form of models with extreme numbers.

use milp_model::{ModelBuilder, SosKind, VariableKind};
use milp_normal::InvariantForm;
use milp_normal::standard::standardize;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const COLUMNS: usize = 5;

fn number() -> impl Strategy<Value = f64> {
    let magnitudes = vec![
        0.0,
        0.0,
        1.0,
        1.0,
        0.3,
        5e-324,
        1e-200,
        9e19,
        1e200,
        f64::MAX,
    ];
    (select(magnitudes), select(vec![1.0, -1.0])).prop_map(|(number, sign)| number * sign)
}

fn kind() -> impl Strategy<Value = VariableKind> {
    use VariableKind::*;
    select(vec![
        Continuous,
        Continuous,
        Continuous,
        Integer,
        SemiContinuous,
        SemiInteger,
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_model_has_a_form_that_can_be_stored(
        columns in vec((kind(), number(), number(), number()), COLUMNS),
        rows in vec((number(), number(), vec(number(), COLUMNS), 0_usize..32, 0..6 * COLUMNS), 0..5),
        set in vec((0..COLUMNS, number()), 0..4),
    ) {
        let mut builder = ModelBuilder::new("");
        for (kind, a, b, cost) in columns {
            builder.add_variable("", kind, a.min(b), a.max(b), cost);
        }
        for (lower, upper, weights, mask, indicator) in rows {
            let terms = weights.into_iter().enumerate().filter(|(j, _)| mask >> j & 1 == 1);
            let row = builder.add_row("", lower, upper, terms);
            if indicator < COLUMNS {
                builder.add_indicator(row, indicator, mask % 2 == 0);
            }
        }
        builder.add_sos("", SosKind::Two, set);
        let standardized = standardize(&builder.build().unwrap());
        let form = InvariantForm::of_standardized(&standardized);
        prop_assert!(standardized.constant().is_finite());
        prop_assert_eq!(InvariantForm::members(&standardized).rows.len(), form.rows().len());
        prop_assert!(form.row_spreads().chain(form.column_spreads()).all(|it| (0.0..1.0).contains(&it)));
        #[cfg(feature = "serde")]
        prop_assert_eq!(serde_json::from_value::<InvariantForm>(serde_json::to_value(&form).unwrap()).unwrap(), form);
    }
}
