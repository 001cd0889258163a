//! The two hashes of a model's numbers: the digest, which is exact, and the content hash.

use milp_model::{Indicator, Matrix, Order, Parts, RowKind, Sos, SosKind, VariableKind};
use milp_normal::{Compressed, Digest, Formulation, Model, ModelView, Sense, Variables};

const STARTS: [usize; 3] = [0, 2, 3];
const COLUMNS: [usize; 3] = [1, 0, 1];
const VALUES: [f64; 3] = [2.0, 1.0, 1.0];

fn parts() -> Parts {
    Parts {
        sense: Sense::Maximize,
        offset: 7.0,
        costs: vec![3.0, 2.0],
        column_lower: vec![0.0; 2],
        column_upper: vec![1.0, 1e30],
        kinds: vec![VariableKind::Integer, VariableKind::Continuous],
        row_lower: vec![-1e20, 0.5],
        row_upper: vec![4.0, 9.0],
        matrix: Matrix::new(Order::Rows, 2, &STARTS, &COLUMNS, &VALUES).unwrap(),
        ..Parts::default()
    }
}

fn changed(change: &dyn Fn(&mut Parts)) -> Model {
    let mut parts = parts();
    change(&mut parts);
    Model::new(parts).unwrap()
}

fn digest(change: &dyn Fn(&mut Parts)) -> Digest {
    Digest::of(&changed(change))
}

fn indicator(active: bool) -> Indicator {
    Indicator {
        row: 1,
        column: 0,
        active,
    }
}

fn set(kind: SosKind) -> Sos {
    Sos {
        name: Vec::new(),
        kind,
        members: vec![(0, 1.0), (1, 2.0)],
    }
}

#[test]
fn arrays_with_a_constant_hash_as_their_model_does() {
    let parts = parts();
    let variables = Variables {
        sense: parts.sense,
        costs: &parts.costs,
        lower: &parts.column_lower,
        upper: &parts.column_upper,
        integer: &[true, false],
    };
    let matrix = Compressed::by_rows(&STARTS, &COLUMNS, &VALUES);
    let bare = ModelView::new(variables, &parts.row_lower, &parts.row_upper, matrix).unwrap();
    let view = bare.clone().with_offset(7.0).unwrap();
    let model = Model::new(parts.clone()).unwrap();
    assert_eq!(*view.to_model().unwrap(), model);
    assert_eq!(view.content_hash(), model.content_hash());
    assert_eq!(view.digest(), Some(Digest::of(&model)));
    assert_ne!(bare.content_hash(), model.content_hash());
    let conditional = view.with_indicators([(1, 0, true)]).unwrap();
    assert_eq!(
        conditional.digest(),
        Some(digest(&|p| p.indicators.push(indicator(true))))
    );
    assert!(bare.with_offset(f64::INFINITY).is_err());
}

#[test]
fn a_digest_is_pinned_and_ignores_names_and_storage() {
    let same = digest(&|_| {});
    assert_eq!(same.to_string(), "fb145c334aa3e54499b6120758c43ab5");
    assert_eq!(
        digest(&|p| p.matrix = p.matrix.by_columns().into_owned()),
        same
    );
    assert_eq!(
        digest(&|p| p.column_names = ["x", "y"].into_iter().collect()),
        same
    );
    assert_eq!(digest(&|p| p.column_lower[0] = -0.0), same);
}

#[test]
fn every_number_kind_and_place_changes_a_digest() {
    let matrix = |columns: [usize; 3], values: [f64; 3]| {
        Matrix::new(Order::Rows, 2, &STARTS, &columns, &values).unwrap()
    };
    let mut digests = vec![
        digest(&|_| {}),
        digest(&|p| p.sense = Sense::Minimize),
        digest(&|p| p.offset = 0.0),
        digest(&|p| p.costs.reverse()),
        digest(&|p| p.column_lower[1] = 1e-300),
        digest(&|p| p.column_upper[0] = 2.0),
        digest(&|p| p.kinds[1] = VariableKind::SemiContinuous),
        digest(&|p| p.row_lower[1] = 0.5_f64.next_up()),
        digest(&|p| p.row_upper.reverse()),
        digest(&|p| p.row_kinds = vec![RowKind::Ordinary, RowKind::UserCut]),
        digest(&|p| p.matrix = matrix([0, 1, 1], VALUES)),
        digest(&|p| p.matrix = matrix([1, 0, 0], VALUES)),
        digest(&|p| p.matrix = matrix(COLUMNS, [2.0, 1.0, -1.0])),
        digest(&|p| p.indicators.push(indicator(true))),
        digest(&|p| p.indicators.push(indicator(false))),
        digest(&|p| p.sos.push(set(SosKind::One))),
        digest(&|p| p.sos.push(set(SosKind::Two))),
    ];
    let count = digests.len();
    digests.sort();
    digests.dedup();
    assert_eq!(digests.len(), count);
}

#[test]
fn conditions_and_kinds_change_the_content_hash_to_values_that_never_change() {
    let hash = |change: &dyn Fn(&mut Parts)| changed(change).content_hash().unwrap().to_string();
    let hashes = [
        hash(&|_| {}),
        hash(&|p| p.kinds[1] = VariableKind::SemiContinuous),
        hash(&|p| p.row_kinds = vec![RowKind::Ordinary, RowKind::UserCut]),
        hash(&|p| p.indicators.push(indicator(true))),
        hash(&|p| p.indicators.push(indicator(false))),
        hash(&|p| p.sos.push(set(SosKind::One))),
        hash(&|p| p.sos.push(set(SosKind::Two))),
    ];
    let pinned = [
        "22fdc8f84f1cbf2f5cf0a777b605f52a",
        "9672e5ba2bf594f16603d233ca90cbbb",
        "10e8d667c84522bf539e769dc92efad3",
        "f5597d9c446bec1fc55a2f8dac2820dd",
        "c9b269d183a384a157cace33f7803e73",
        "b4dd703ea0ccec135488db3b1282ea9f",
        "12305c6bb1b46638472de75ca7e36509",
    ];
    assert_eq!(hashes, pinned);
}
