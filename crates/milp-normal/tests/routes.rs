//! Every route gives the same forms, and refuses arrays that disagree.

use milp_normal::{
    Compressed, Error, ExtendedForm, Formulation, ModelView, NormalForm, RowStream, Sense, Size,
    Variables,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const INF: f64 = f64::INFINITY;

/// A model whose `(row, column, weight)` entries are in no order, with repeats and zeros.
#[derive(Clone, Debug)]
struct Triplets {
    costs: Vec<f64>,
    bounds: (Vec<f64>, Vec<f64>),
    integer: Vec<bool>,
    sides: (Vec<f64>, Vec<f64>),
    entries: Vec<(usize, usize, f64)>,
}

type Arrays<S, I> = (Vec<S>, Vec<I>, Vec<f64>);

fn compress<S: TryFrom<usize>, I: TryFrom<usize>>(
    lanes: usize,
    entries: impl Iterator<Item = (usize, usize, f64)>,
) -> Arrays<S, I> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|entry| entry.0);
    let starts = (0..=lanes).filter_map(|lane| {
        entries
            .partition_point(|entry| entry.0 < lane)
            .try_into()
            .ok()
    });
    let (indices, values) = entries
        .iter()
        .filter_map(|entry| Some((I::try_from(entry.1).ok()?, entry.2)))
        .unzip();
    (starts.collect(), indices, values)
}

fn results(model: &impl Formulation) -> String {
    format!(
        "{:?}",
        (NormalForm::of(model), ExtendedForm::of(model), model.size())
    )
}

impl Triplets {
    fn variables(&self) -> Variables<'_> {
        let (lower, upper) = &self.bounds;
        Variables {
            sense: Sense::Maximize,
            costs: &self.costs,
            lower,
            upper,
            integer: &self.integer,
        }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.entries
            .iter()
            .filter(move |entry| entry.0 == row)
            .map(|entry| (entry.1, entry.2))
    }

    fn by_rows<T>(&self, work: impl FnOnce(&ModelView<'_, usize, u32>) -> T) -> T {
        let (starts, columns, values) = compress(self.sides.0.len(), self.entries.iter().copied());
        work(
            &ModelView::new(
                self.variables(),
                &self.sides.0,
                &self.sides.1,
                Compressed::by_rows(&starts, &columns, &values),
            )
            .unwrap(),
        )
    }

    fn by_columns<T>(&self, work: impl FnOnce(&ModelView<'_, i64, i32>) -> T) -> T {
        let (starts, rows, values) = compress(
            self.costs.len(),
            self.entries.iter().map(|&(i, j, weight)| (j, i, weight)),
        );
        work(
            &ModelView::new(
                self.variables(),
                &self.sides.0,
                &self.sides.1,
                Compressed::by_columns(&starts, &rows, &values),
            )
            .unwrap(),
        )
    }

    fn content(&self) -> u128 {
        self.by_rows(|view| view.content_hash().unwrap().0)
    }
}

fn triplets() -> impl Strategy<Value = Triplets> {
    (
        1..7_usize,
        prop_oneof![4 => 1..7_usize, 1 => Just(300_usize)],
    )
        .prop_flat_map(|(m, n)| {
            let number = || select(vec![0.0, 1.0, 1.0, 1.0, -1.0, 2.5]);
            let variables = vec(
                (
                    number(),
                    select(vec![(0.0, 1.0), (0.0, INF), (1.0, 1.0)]),
                    any::<bool>(),
                ),
                n,
            );
            let sides = vec(
                select(vec![
                    (-INF, 1.0),
                    (0.0, INF),
                    (1.0, 1.0),
                    (-1.0, 5.0),
                    (-INF, INF),
                ]),
                m,
            );
            (variables, sides, vec((0..m, 0..n, number()), 0..m * n)).prop_map(
                |(variables, sides, entries)| {
                    let (costs, bounds, integer) = variables.into_iter().collect();
                    Triplets {
                        costs,
                        bounds,
                        integer,
                        sides: sides.into_iter().unzip(),
                        entries,
                    }
                },
            )
        })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rows_columns_and_pushed_rows_agree(model in triplets()) {
        let mut stream = RowStream::new(model.variables()).unwrap();
        for (row, (&lower, &upper)) in model.sides.0.iter().zip(&model.sides.1).enumerate() {
            stream.push(lower, upper, model.row(row)).unwrap();
        }
        prop_assert_eq!(model.by_rows(|view| results(view)), results(&stream));
        prop_assert_eq!(model.by_columns(|view| results(view)), results(&stream));
        prop_assert_eq!(model.by_columns(|view| view.content_hash().unwrap().0), model.content());
    }

    #[test]
    fn a_built_model_agrees_whatever_its_names_and_cuts(model in triplets(), prefix in "[a-z]{3}") {
        use milp_model::{ModelBuilder, RowKind, VariableKind};
        let mut builder = ModelBuilder::new(&prefix);
        builder.set_sense(milp_model::Sense::Maximize);
        for (j, &cost) in model.costs.iter().enumerate() {
            let kind = if model.integer[j] { VariableKind::Integer } else { VariableKind::Continuous };
            builder.add_variable(format!("{prefix}{j}"), kind, model.bounds.0[j], model.bounds.1[j], cost);
        }
        for (i, (&lower, &upper)) in model.sides.0.iter().zip(&model.sides.1).enumerate() {
            builder.add_row_of_kind([RowKind::Ordinary, RowKind::Lazy][i % 2], format!("r{prefix}{i}"), lower, upper, model.row(i));
        }
        let built = builder.clone().build().unwrap();
        prop_assert_eq!(model.by_rows(|view| results(view)), results(&built));
        prop_assert_eq!(built.content_hash().unwrap().0, model.content());

        builder.add_row_of_kind(RowKind::UserCut, "cut", -INF, 3.0, [(0, 2.0)]);
        prop_assert_eq!(NormalForm::of(&builder.build().unwrap()), NormalForm::of(&built));
    }

    #[test]
    fn the_content_hash_ignores_order_and_sees_every_number(model in triplets()) {
        let (m, n, mut reversed) = (model.sides.0.len(), model.costs.len(), model.clone());
        let Triplets { costs, bounds, integer, sides, entries } = &mut reversed;
        [costs, &mut bounds.0, &mut bounds.1, &mut sides.0, &mut sides.1].into_iter().for_each(|numbers| numbers.reverse());
        integer.reverse();
        entries.iter_mut().for_each(|entry| *entry = (m - 1 - entry.0, n - 1 - entry.1, entry.2));
        prop_assert_eq!(reversed.content(), model.content());

        let edits: [fn(&mut Triplets); 5] = [
            |model| model.costs[0] += 1.0,
            |model| model.bounds.1[0] = 77.0,
            |model| model.integer[0] ^= true,
            |model| model.sides.0[0] = -77.0,
            |model| model.entries.push((0, 0, 0.125)),
        ];
        for edit in edits {
            let mut edited = model.clone();
            edit(&mut edited);
            prop_assert_ne!(edited.content(), model.content());
        }
    }
}

fn vertex_cover(edges: [(usize, usize); 5]) -> Triplets {
    let entries = edges
        .iter()
        .enumerate()
        .flat_map(|(row, &(u, v))| [(row, u, 1.0), (row, v, 1.0)])
        .collect();
    let (costs, bounds) = (vec![1.0; 6], (vec![0.0; 6], vec![1.0; 6]));
    Triplets {
        costs,
        bounds,
        integer: vec![true; 6],
        sides: (vec![1.0; 5], vec![INF; 5]),
        entries,
    }
}

#[test]
fn the_content_hash_tells_graphs_with_equal_degrees_apart_and_never_changes() {
    let branch_in_the_middle = vertex_cover([(0, 1), (1, 2), (2, 3), (3, 4), (2, 5)]);
    let branch_near_the_end = vertex_cover([(0, 1), (1, 2), (2, 3), (3, 4), (1, 5)]);
    assert_ne!(
        branch_in_the_middle.content(),
        branch_near_the_end.content()
    );
    assert_eq!(
        format!("{:032x}", branch_in_the_middle.content()),
        "432969e957b9d74c79b92a3bd2704c99"
    );
}

const VARIABLES: Variables<'_> = Variables {
    sense: Sense::Minimize,
    costs: &[1.0; 2],
    lower: &[0.0; 2],
    upper: &[INF; 2],
    integer: &[false; 2],
};

#[test]
fn each_broken_array_is_named() {
    let check = |variables, sides: &[f64], starts: &[i32], indices: &[i32], values: &[f64]| {
        ModelView::new(
            variables,
            &[0.0; 2],
            sides,
            Compressed::by_rows(starts, indices, values),
        )
        .map(|view| view.size())
    };
    let (sides, starts, indices, values) = (&[1.0; 2], &[0, 1, 3], &[1, 0, 1], &[1.0; 3]);
    assert_eq!(
        check(VARIABLES, sides, starts, indices, values),
        Ok(Size {
            rows: 2,
            columns: 2,
            nonzeros: 3
        })
    );

    let length = |array, expected, found| {
        Err(Error::Length {
            array,
            expected,
            found,
        })
    };
    assert_eq!(
        check(
            Variables {
                upper: &[1.0],
                ..VARIABLES
            },
            sides,
            starts,
            indices,
            values
        ),
        length("upper", 2, 1)
    );
    assert_eq!(
        check(VARIABLES, &[], starts, indices, values),
        length("row_upper", 2, 0)
    );
    assert_eq!(
        check(VARIABLES, sides, &[0, 1], indices, values),
        length("starts", 3, 2)
    );
    assert_eq!(
        check(VARIABLES, sides, starts, indices, &[1.0]),
        length("values", 3, 1)
    );
    for (starts, position) in [
        ([1, 1, 3], 0),
        ([0, -1, 3], 1),
        ([0, 2, 1], 2),
        ([0, 1, 2], 2),
        ([0, 1, 4], 2),
    ] {
        assert_eq!(
            check(VARIABLES, sides, &starts, indices, values),
            Err(Error::Starts { position })
        );
    }
    for index in [-1, 2] {
        let expected = Error::OutOfRange {
            array: "indices",
            position: 1,
            limit: 2,
        };
        assert_eq!(
            check(VARIABLES, sides, starts, &[1, index, 1], values),
            Err(expected)
        );
    }
    let number = |array, position| Err(Error::Number { array, position });
    assert_eq!(
        check(VARIABLES, sides, starts, indices, &[1.0, 1.0, INF]),
        number("values", 2)
    );
    assert_eq!(
        check(VARIABLES, &[1.0, f64::NAN], starts, indices, values),
        number("row_upper", 1)
    );
    assert_eq!(
        check(
            Variables {
                costs: &[INF, 0.0],
                ..VARIABLES
            },
            sides,
            starts,
            indices,
            values
        ),
        number("costs", 0)
    );
}

#[test]
fn a_refused_row_is_not_added() {
    let mut stream = RowStream::new(VARIABLES).unwrap();
    assert!(matches!(
        stream.push(0.0, 1.0, [(0, 1.0), (2, 1.0)]),
        Err(Error::OutOfRange { position: 1, .. })
    ));
    assert!(matches!(
        stream.push(0.0, 1.0, [(0, f64::NAN)]),
        Err(Error::Number { .. })
    ));
    assert!(matches!(
        stream.push(f64::NAN, 1.0, []),
        Err(Error::Number { .. })
    ));
    assert_eq!(
        results(&stream),
        results(&RowStream::new(VARIABLES).unwrap())
    );
}
