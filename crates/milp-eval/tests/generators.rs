//! The generators, through the public API.

use std::collections::HashSet;
use std::fmt::Write;

use milp_eval::{Formulation, Suite, catalogue};
use milp_io::Model;

#[test]
fn a_seed_decides_the_whole_instance() {
    for formulation in Formulation::TEXTBOOK {
        let model = formulation.generate(12, 3);
        assert_eq!(model, formulation.generate(12, 3), "{formulation}");
        assert_ne!(
            checksum(&model),
            checksum(&formulation.generate(12, 4)),
            "{formulation}"
        );
    }
}

#[test]
fn every_small_size_gives_rows_and_an_objective() {
    for formulation in Formulation::TEXTBOOK {
        for (size, seed) in (0..9).flat_map(|size| (0..20).map(move |seed| (size, seed))) {
            let model = formulation.generate(size, seed);
            assert!(model.num_nonzeros() > 0, "{}", model.name());
            assert!(
                model.costs().iter().any(|&cost| cost != 0.0),
                "{}",
                model.name()
            );
        }
    }
}

#[test]
fn nonzeros_grow_with_at_most_the_square_of_the_size() {
    for &formulation in Formulation::TEXTBOOK {
        let nonzeros = |size| -> usize {
            (0..4)
                .map(|seed| formulation.generate(size, seed).num_nonzeros())
                .sum()
        };
        let growth = nonzeros(160) as f64 / nonzeros(40) as f64;
        let expected = match formulation {
            Formulation::Knapsack => 4.0..=4.0,
            Formulation::MinCostFlow | Formulation::Satisfiability => 3.0..=5.0,
            Formulation::HubLocation => 6.0..=8.0,
            _ => 8.0..=24.0,
        };
        assert!(
            expected.contains(&growth),
            "{formulation} grew {growth} times"
        );
    }
}

#[test]
fn names_are_sorted_and_parse_back() {
    assert_eq!(Formulation::TEXTBOOK.len(), 40);
    assert!(Formulation::TEXTBOOK.is_sorted_by_key(|formulation| formulation.name()));
    for &formulation in Formulation::TEXTBOOK {
        assert_eq!(formulation.name().parse(), Ok(formulation));
    }
    assert!("sudoku".parse::<Formulation>().is_err());
}

#[test]
fn a_suite_names_each_instance_once() {
    let instances = Suite::default().instances();
    let names: HashSet<String> = instances.iter().map(|instance| instance.name()).collect();
    assert_eq!(names.len(), 10 * Formulation::ALL.len());
    assert!(
        instances
            .iter()
            .all(|instance| (10..=20).contains(&instance.size))
    );
    assert_eq!(instances[17].model().name(), instances[17].name().as_str());
}

#[test]
fn the_catalogue_has_every_class_and_stays_small() {
    let models: Vec<_> = catalogue().collect();
    assert!(catalogue().eq(models.iter().cloned()));
    let classes: HashSet<_> = models.iter().map(|(class, ..)| class).collect();
    assert_eq!(classes.len(), Formulation::TEXTBOOK.len());
    let nonzeros: usize = models.iter().map(|(.., model)| model.num_nonzeros()).sum();
    assert!(nonzeros < 300_000, "{nonzeros}");
}

#[test]
fn each_variant_has_its_own_name_and_its_own_model() {
    for class in Formulation::TEXTBOOK {
        let (mut names, mut models) = (HashSet::new(), HashSet::new());
        for variant in class.variants() {
            let (name, mut text) = (variant.name(), String::new());
            for seed in 0..3 {
                describe(&variant.generate(5, seed), &mut text);
            }
            assert!(models.insert(text), "{class}: {name} repeats a model");
            assert!(names.insert(name), "{class}: {} is taken", variant.name());
        }
    }
}

#[test]
fn a_variant_takes_any_size() {
    for variant in Formulation::TEXTBOOK
        .iter()
        .flat_map(|class| class.variants())
    {
        for (size, seed) in [0, 4, 5, 6, usize::MAX].into_iter().zip(2..) {
            assert!(
                variant.generate(size, seed).num_nonzeros() > 0,
                "{variant:?}"
            );
        }
    }
}

/// The bits of every number in a model.
fn checksum(model: &Model) -> u64 {
    let parts = [
        model.costs(),
        model.row_lower(),
        model.row_upper(),
        model.matrix().values(),
    ];
    let bytes: Vec<u8> = parts
        .concat()
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect();
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

/// Every name, number and kind in a model, in order.
fn describe(model: &Model, text: &mut String) {
    write!(text, "{} {:?}", model.name(), model.sense()).unwrap();
    for column in 0..model.num_columns() {
        write!(
            text,
            " {} {}",
            model.column_name(column),
            model.kinds()[column].is_integer()
        )
        .unwrap();
    }
    for row in 0..model.num_rows() {
        write!(text, " {}", model.row_name(row)).unwrap();
    }
    let matrix = model.matrix();
    let bounds = (model.column_lower(), model.column_upper());
    write!(
        text,
        "{bounds:?} {:?} {:?} {}",
        matrix.starts(),
        matrix.indices(),
        checksum(model)
    )
    .unwrap();
}

#[test]
fn released_seeds_keep_their_instances() {
    let digest = |formulation: &Formulation| {
        let mut text = String::new();
        for (size, seed) in (0..24).map(|seed| ([3, 5, 12, 20][seed as usize % 4], seed)) {
            describe(&formulation.generate(size, seed), &mut text);
        }
        format!(
            "{formulation} {:016x}",
            xxhash_rust::xxh3::xxh3_64(text.as_bytes())
        )
    };
    let digests: Vec<String> = Formulation::ALL.iter().map(digest).collect();
    assert_eq!(digests, RELEASED);
}

/// The digests of version 0.1.0.
const RELEASED: [&str; 22] = [
    "bin-packing a4d7a31e3d307969",
    "bin-packing-conflicts c13859c8e93ad14b",
    "capacitated-facility-location fe33760ad527f058",
    "cutting-stock 4efe5da0cc169a24",
    "facility-location 4e885ed4b6d7e384",
    "generalized-assignment 49be78e64029ef38",
    "graph-coloring e41036f05b022ea9",
    "independent-set 5040a763bc2978c0",
    "job-shop 91e715e726bd1295",
    "knapsack 0bc38654498f930d",
    "lot-sizing cf7f81b12baaa48c",
    "multiple-knapsack 6e70214f5594b257",
    "network-design b67b1c7b0f21cc87",
    "nurse-rostering 38b6ff240d8634e8",
    "p-median 5911bb28f79fef33",
    "set-covering e44c72f3403ad404",
    "set-packing 5d8f8f90ad01a00a",
    "set-partitioning 05369891359def4f",
    "traveling-salesman d73704069a217d33",
    "unit-commitment cc0150d427f4adf4",
    "vehicle-routing 05ae43a1553fa3b8",
    "vehicle-routing-time-windows bb6194ccfafc530a",
];
