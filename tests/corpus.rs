//! Normal forms and distances of real instances, against values from HiGHS and POT.
//!
//! `MILP_CORPUS` is a folder of instances with `expected/normal-forms.jsonl` and
//! `expected/distances.csv`.

mod expected;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use expected::corpus;
use milp_metric::normal::NormalForm;
use milp_metric::{Collection, Inputs, Metric, Search, Weights};

/// The forms of strIPlib and MIPLIB, by their paths.
static FORMS: LazyLock<HashMap<PathBuf, NormalForm>> = LazyLock::new(|| {
    let loaded = Inputs::new(["striplib", "miplib"].map(corpus))
        .forms(&())
        .into_iter()
        .map(Result::unwrap);
    loaded
        .map(|loaded| (loaded.entry.name.into(), loaded.value))
        .collect()
});

#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_library_instance_has_its_expected_normal_form() {
    let mut checked = 0;
    for (path, expected) in expected::normal_forms() {
        if let Some(form) = FORMS.get(&path) {
            assert_eq!(*form, expected, "{path:?}");
            checked += 1;
        }
    }
    assert_eq!(checked, FORMS.len());
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn app1_2_gives_table_1_of_the_paper() {
    let form = &FORMS[&corpus("miplib/app1-2.mps.gz")];
    assert_eq!(
        (form.num_constraints(), form.constraints().len()),
        (66_768, 12)
    );
    let table = form.to_string();
    for line in [
        "minimize 1.00 × -1·B",
        "1.9e-1  12994  0.17 × -1·C + 0.83 × R·C ≤ 0",
        "4.0e-3    266  1.00 × -1·B ≤ R",
    ] {
        assert!(table.lines().any(|shown| shown == line), "{table}");
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_expected_distance_matches() {
    let text = fs::read_to_string(corpus("expected/distances.csv")).unwrap();
    assert!(text.lines().count() > 1);
    for line in text.lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let [alpha, beta, gamma, zeta, expected] =
            [2, 3, 4, 5, 6].map(|field| fields[field].parse::<f64>().unwrap());
        let metric = Metric::exact(Weights::new(alpha, beta, gamma, zeta).unwrap());
        let distance = metric.distance(&FORMS[&corpus(fields[0])], &FORMS[&corpus(fields[1])]);
        assert!((distance - expected).abs() <= 1e-9, "{line}: {distance}");
    }
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn striplib_has_384_structures() {
    let forms = FORMS
        .iter()
        .filter(|(path, _)| path.starts_with(corpus("striplib")));
    assert_eq!(
        forms
            .map(|(_, form)| form.fingerprint())
            .collect::<BTreeSet<_>>()
            .len(),
        384
    );
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn pruning_loses_no_neighbour() {
    let (collection, metric) = (Collection::new(FORMS.values()), Metric::default());
    for (query, row) in FORMS
        .values()
        .zip(collection.matrix(&metric).chunks_mut(FORMS.len()))
    {
        row.sort_by(f64::total_cmp);
        let found = collection
            .nearest(&metric, query, &Search::nearest(10))
            .nearest;
        assert!(
            found
                .iter()
                .map(|neighbor| neighbor.distance)
                .eq(row[..10].iter().copied())
        );
    }
}
