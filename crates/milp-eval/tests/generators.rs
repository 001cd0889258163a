//! The generators, through the public API.

use std::collections::HashSet;

use milp_eval::{Formulation, Suite};
use milp_io::Model;

#[test]
fn a_seed_decides_the_whole_instance() {
    for formulation in Formulation::ALL {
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
    for formulation in Formulation::ALL {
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
fn nonzeros_grow_with_the_square_of_the_size() {
    for &formulation in Formulation::ALL {
        let nonzeros = |size| -> usize {
            (0..4)
                .map(|seed| formulation.generate(size, seed).num_nonzeros())
                .sum()
        };
        let growth = nonzeros(160) as f64 / nonzeros(40) as f64;
        let expected = if formulation == Formulation::Knapsack {
            4.0..=4.0
        } else {
            8.0..=24.0
        };
        assert!(
            expected.contains(&growth),
            "{formulation} grew {growth} times"
        );
    }
}

#[test]
fn names_are_sorted_and_parse_back() {
    assert!(Formulation::ALL.is_sorted_by_key(|formulation| formulation.name()));
    for &formulation in Formulation::ALL {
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
