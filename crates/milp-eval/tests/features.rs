//! The MIPLIB-style features and their row classes.

use milp_eval::{Features, Formulation, Measure, RowClass};
use milp_io::{Model, ModelBuilder, RowKind, Sense, VariableKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const INF: f64 = f64::INFINITY;

/// The classes of one row. Each letter is a variable: binary, integer, continuous, or fixed at 1.
fn classes(variables: &str, lower: f64, weights: &[f64], upper: f64) -> Vec<RowClass> {
    let mut builder = ModelBuilder::new("");
    for letter in variables.chars() {
        match letter {
            'b' => builder.add_variable("", VariableKind::Integer, 0.0, 1.0, 0.0),
            'i' => builder.add_variable("", VariableKind::Integer, 0.0, 9.0, 0.0),
            'c' => builder.add_variable("", VariableKind::Continuous, 0.0, INF, 0.0),
            _ => builder.add_variable("", VariableKind::Continuous, 1.0, 1.0, 0.0),
        };
    }
    builder.add_row("", lower, upper, weights.iter().copied().enumerate());
    RowClass::of_rows(&builder.build().unwrap())
}

#[test]
fn a_row_takes_the_first_class_that_fits_in_either_direction() {
    use RowClass::*;
    let cases: &[(&str, f64, &[f64], f64, RowClass)] = &[
        ("ff", -INF, &[1.0, 1.0], 5.0, Empty),
        ("cc", -INF, &[1.0, 1.0], INF, Free),
        ("cf", -INF, &[1.0, 1.0], 5.0, Singleton),
        ("ic", 4.0, &[2.0, 3.0], 4.0, Aggregation),
        ("cc", -INF, &[2.0, -2.0], 4.0, Precedence),
        ("cb", -INF, &[1.0, -1.0], 0.0, VariableBound),
        ("bbb", 2.0, &[2.0, 2.0, 2.0], 2.0, SetPartitioning),
        ("bbbf", 2.0, &[1.0; 4], 2.0, SetPartitioning),
        ("bbb", -INF, &[1.0, 1.0, -1.0], 0.0, SetPacking),
        ("bbb", 1.0, &[1.0; 3], INF, SetCovering),
        ("bbb", 2.0, &[1.0; 3], 2.0, Cardinality),
        ("bbbb", -INF, &[1.0; 4], 2.0, InvariantKnapsack),
        ("bbb", 5.0, &[2.0, 3.0, 4.0], 5.0, EquationKnapsack),
        ("bbb", -INF, &[2.0, 3.0, -4.0], 0.0, BinPacking),
        ("bbb", -INF, &[2.0, 3.0, 4.0], 5.0, Knapsack),
        ("bbi", -INF, &[2.0, 3.0, 4.0], 5.0, IntegerKnapsack),
        ("bbb", -INF, &[2.5, 3.0, 4.0], 5.0, MixedBinary),
        ("bbc", -INF, &[1.0; 3], 1.0, MixedBinary),
        ("bic", -INF, &[1.0; 3], 1.0, General),
    ];
    for &(variables, lower, weights, upper, class) in cases {
        assert_eq!(classes(variables, lower, weights, upper), [class]);
        let negated: Vec<f64> = weights.iter().map(|weight| -weight).collect();
        assert_eq!(classes(variables, -upper, &negated, -lower), [class]);
    }
}

/// Maximises 10 x + y, with x binary and y in [0, 99], subject to 100 x − y ≥ −900, which
/// is taken as y − 100 x ≤ 900.
fn small_model() -> ModelBuilder {
    let mut builder = ModelBuilder::new("");
    builder.set_sense(Sense::Maximize);
    let x = builder.add_variable("x", VariableKind::Integer, 0.0, 1.0, 10.0);
    let y = builder.add_variable("y", VariableKind::Continuous, 0.0, 99.0, 1.0);
    builder.add_row("", -900.0, INF, [(x, 100.0), (y, -1.0)]);
    builder
}

#[test]
fn the_features_of_a_small_model_are_as_documented() {
    let log = |x: f64| (1.0 + x).log10();
    let constant = |x: f64| vec![x, x, x, 0.0, x];
    let bounds = vec![log(50.0), log(1.0), 2.0, log(49.0), log(50.0)];
    let expected = [
        vec![log(2.0).powi(2), log(1.0).powi(2), log(2.0).powi(2)],
        vec![0.5, 0.0, 0.5],
        vec![1.0, 0.0, 1.0, 1.0],
        vec![-0.55, -1.0, -0.1, 0.45, -0.55, 1.0],
        [vec![1.0, 1.0], bounds.clone(), bounds].concat(),
        [vec![1.0], constant(log(2.0))].concat(),
        [-0.495, -1.0, 0.01, 0.505].map(constant).concat(),
        constant(2.0),
        [vec![0.0; 7], vec![1.0, 1.0], constant(1.0), constant(1.0)].concat(),
        RowClass::ALL
            .map(|class| f64::from(class == RowClass::VariableBound))
            .to_vec(),
    ]
    .concat();
    let features = Features::of(&small_model().build().unwrap());
    assert_eq!((features.values().len(), expected.len()), (95, 95));
    for (i, (value, expected)) in features.values().iter().zip(expected).enumerate() {
        assert!(
            (value - expected).abs() < 1e-12,
            "feature {i} is {value}, not {expected}"
        );
    }
}

#[test]
fn bounds_written_as_rows_constants_and_cuts_change_no_feature() {
    let mut builder = small_model();
    let one = builder.add_variable("one", VariableKind::Continuous, 0.0, INF, 7.0);
    builder.add_row("", 2.0, 2.0, [(one, 2.0)]);
    builder.add_row("", -99.0, INF, [(1, -1.0)]);
    builder.add_row_of_kind(RowKind::UserCut, "", -INF, 100.0, [(0, 1.0), (1, 1.0)]);
    assert_eq!(
        Features::of(&builder.build().unwrap()),
        Features::of(&small_model().build().unwrap())
    );
}

#[test]
fn scaling_over_a_pool_puts_each_feature_between_zero_and_one() {
    let mut pool: Vec<_> = Formulation::ALL
        .iter()
        .map(|f| Features::of(&f.generate(8, 1)))
        .collect();
    pool.push(Features::of(&Model::default()));
    let embedding = Features::embed(&pool);
    for feature in 0..95 {
        let values = embedding.vectors().iter().map(|vector| vector[feature]);
        assert_eq!(values.clone().fold(INF, f64::min), 0.0);
        assert!([0.0, 1.0].contains(&values.fold(-INF, f64::max)));
    }
    assert_eq!(Features::embed([&pool[0], &pool[0]]).distance(0, 1), 0.0);
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![
        0.0,
        1.0,
        -1.0,
        5e-324,
        -1e-200,
        9e19,
        -9e19,
        f64::MAX,
        f64::MIN,
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn features_are_finite_whatever_the_numbers(
        variables in prop::array::uniform3((any::<bool>(), extreme(), extreme(), extreme())),
        rows in prop::collection::vec((extreme(), extreme(), prop::array::uniform3(extreme())), 0..4),
    ) {
        let mut builder = ModelBuilder::new("");
        for (integer, lower, upper, cost) in variables {
            let kind = if integer { VariableKind::Integer } else { VariableKind::SemiContinuous };
            builder.add_variable("", kind, lower, upper, cost);
        }
        for (lower, upper, weights) in rows {
            builder.add_row("", lower, upper, weights.into_iter().enumerate());
        }
        let features = Features::of(&builder.build().unwrap());
        prop_assert!(features.values().iter().all(|value| value.is_finite()), "{:?}", features);
    }
}
