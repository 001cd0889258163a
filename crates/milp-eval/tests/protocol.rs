//! The top-k score and the sample.

use milp_eval::{
    Distances, Embedding, EmbeddingError, Instance, Label, Measure, Protocol, ScoreError, Split,
    Suite, ablations, sample,
};
use milp_metric::{Metric, Weights, normal::NormalForm};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TEST: Option<Split> = Some(Split::Test);
const REFERENCE: Option<Split> = Some(Split::Reference);

/// A point on a line, whose class is a letter, or a space for none.
fn point(position: f64, class: char, split: Option<Split>) -> Label<f64> {
    Label {
        instance: position,
        class: (class != ' ').then(|| class.to_string()),
        split,
    }
}

fn on_a_line(labels: &[Label<f64>]) -> Embedding {
    Embedding::new(labels.iter().map(|label| [label.instance])).unwrap()
}

fn mean(labels: &[Label<f64>]) -> Result<f64, ScoreError> {
    Ok(Protocol::new(labels)?.score(&on_a_line(labels))?.mean)
}

#[test]
fn references_tied_at_the_last_place_share_what_is_left() {
    let labels = [
        point(0.0, 'a', TEST),
        point(1.0, 'a', REFERENCE),
        point(2.0, 'a', REFERENCE),
        point(2.0 + 5e-11, 'b', REFERENCE),
        point(-2.0, 'b', REFERENCE),
        point(2.0 - 2e-11, ' ', REFERENCE),
        point(2.0 + 1e-9, 'c', REFERENCE),
    ];
    let score = Protocol::new(&labels)
        .unwrap()
        .score(&on_a_line(&labels))
        .unwrap();
    assert_eq!(score.classes.len(), 1);
    assert_eq!(score.classes["a"].accuracy, 62.5);
    assert_eq!(
        score.classes["a"].confused_with,
        [(Some("b".into()), 25.0), (None, 12.5)]
    );
}

#[test]
fn a_measure_that_sees_nothing_scores_chance() {
    let protocol = Protocol::leave_one_out(["a", "a", "a", "b", "b"]).unwrap();
    for constant in [0.0, f64::INFINITY] {
        let score = protocol.score(&|_, _| constant).unwrap();
        assert_eq!(
            [score.classes["a"].accuracy, score.classes["b"].accuracy],
            [50.0, 25.0]
        );
        assert_eq!(
            score.mean, 37.5,
            "classes weigh the same, whatever their size"
        );
    }
}

#[test]
fn test_instances_are_nobodys_neighbours() {
    let labels = [
        point(0.0, 'a', TEST),
        point(0.0, 'b', TEST),
        point(1.0, 'a', REFERENCE),
        point(2.0, 'b', REFERENCE),
    ];
    assert_eq!(mean(&labels), Ok(50.0));
}

#[test]
fn an_instance_with_no_class_is_a_reference_only() {
    let labels = [
        point(0.0, 'a', None),
        point(2.0, 'a', None),
        point(-1.0, ' ', TEST),
    ];
    let protocol = Protocol::new(&labels).unwrap();
    assert_eq!(
        (
            protocol.queries(),
            protocol.references(),
            protocol.skipped()
        ),
        (2, 3, 0)
    );
    assert_eq!(mean(&labels), Ok(50.0));
}

#[test]
fn a_query_with_no_reference_in_its_class_is_skipped_and_counted() {
    let protocol = Protocol::leave_one_out(["a", "a", "alone"]).unwrap();
    assert_eq!((protocol.queries(), protocol.skipped()), (2, 1));
    assert!(
        !protocol
            .score(&|_, _| 0.0)
            .unwrap()
            .classes
            .contains_key("alone")
    );
}

#[test]
fn what_cannot_be_scored_is_an_error() {
    assert_eq!(mean(&[]), Err(ScoreError::NoQuery));
    assert_eq!(
        mean(&[point(0.0, 'a', REFERENCE)]),
        Err(ScoreError::NoQuery)
    );
    assert_eq!(
        mean(&[point(0.0, 'a', None), point(0.0, 'b', None)]),
        Err(ScoreError::NoReference)
    );

    let protocol = Protocol::leave_one_out(["a", "a"]).unwrap();
    assert_eq!(
        protocol.score(&|_, _| f64::NAN).unwrap_err(),
        ScoreError::NotANumber(0, 1)
    );
    let error = protocol
        .score(&Embedding::new([[0.0]; 3]).unwrap())
        .unwrap_err();
    assert_eq!(
        error,
        ScoreError::Length {
            labels: 2,
            measured: 3
        }
    );
}

#[test]
fn an_embedding_is_finite_rectangular_and_euclidean() {
    assert_eq!(
        Embedding::new([vec![0.0], vec![]]),
        Err(EmbeddingError::Length(1))
    );
    assert_eq!(
        Embedding::new([[0.0], [f64::NAN]]),
        Err(EmbeddingError::NotFinite(1))
    );
    assert_eq!(
        Embedding::new([[1.0; 25], [3.0; 25]])
            .unwrap()
            .distance(1, 0),
        10.0
    );
}

fn numbered(class: Option<&str>, count: usize) -> Vec<Label<usize>> {
    (0..count)
        .map(|instance| Label {
            instance,
            class: class.map(Into::into),
            split: TEST,
        })
        .collect()
}

#[test]
fn the_sample_is_ten_tests_and_forty_references_or_that_proportion() {
    let counts = |class, count| {
        let sampled = sample(numbered(class, count), 1);
        [TEST, REFERENCE].map(|split| sampled.iter().filter(|label| label.split == split).count())
    };
    assert_eq!(counts(Some("a"), 300), [10, 40]);
    assert_eq!(counts(Some("a"), 50), [10, 40]);
    assert_eq!(counts(Some("a"), 21), [4, 17]);
    assert_eq!(counts(Some("a"), 2), [1, 1]);
    assert_eq!(counts(None, 70), [0, 70]);
}

#[test]
fn a_sample_depends_on_its_seed_and_not_on_order_or_other_classes() {
    let alone = sample(numbered(Some("b"), 80), 1);
    let among_others = [numbered(Some("b"), 80), numbered(Some("a"), 60)].concat();
    assert_eq!(sample(among_others.into_iter().rev(), 1)[50..], alone);
    assert_ne!(sample(numbered(Some("b"), 80), 2), alone);

    let tests = alone
        .iter()
        .filter(|label| label.split == TEST)
        .map(|label| label.instance);
    assert_eq!(
        tests.collect::<Vec<_>>(),
        [7, 8, 16, 17, 31, 32, 37, 47, 69, 71]
    );
}

/// Few positions and classes, so that most places are tied.
fn labels() -> impl Strategy<Value = Vec<Label<f64>>> {
    let class = prop::sample::select(vec!['a', 'b', 'c', ' ']);
    let split = prop::sample::select(vec![None, TEST, REFERENCE]);
    let label = (0..4_u8, class, split).prop_map(|(x, class, split)| point(x.into(), class, split));
    prop::collection::vec(label, 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_order_of_the_instances_decides_nothing(
        (labels, shuffled) in labels().prop_flat_map(|labels| (Just(labels.clone()), Just(labels).prop_shuffle()))
    ) {
        match (mean(&labels), mean(&shuffled)) {
            (Ok(a), Ok(b)) => prop_assert!((a - b).abs() < 1e-9),
            (a, b) => prop_assert_eq!(a, b),
        }
    }

    #[test]
    fn accuracy_and_confusion_add_up_to_everything(labels in labels()) {
        if let Ok(protocol) = Protocol::new(&labels) {
            for class in protocol.score(&on_a_line(&labels)).unwrap().classes.values() {
                let others: f64 = class.confused_with.iter().map(|(_, share)| share).sum();
                prop_assert!((class.accuracy + others - 100.0).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_pruned_search_scores_as_a_full_scan_does() {
    let instances = Suite {
        per_class: 4,
        size: 8,
        seed: 5,
    }
    .instances();
    let forms: Vec<_> = instances
        .iter()
        .map(|i| NormalForm::of(&i.model()).unwrap())
        .collect();
    let protocol = Protocol::new(&sample(instances.into_iter().map(Instance::label), 1)).unwrap();
    let others = [Metric::default(), Metric::greedy(Weights::default())];
    for metric in ablations(Metric::default()).into_iter().chain(others) {
        let distances = Distances::new(&forms, metric);
        let scanned = protocol.score(&|a, b| distances.distance(a, b)).unwrap();
        assert_eq!(protocol.score(&distances).unwrap().classes, scanned.classes);
    }
}

#[test]
fn an_ablation_drops_one_weight_and_keeps_the_method() {
    let greedy = |[a, b, c, z]: [f64; 4]| Metric::greedy(Weights::new(a, b, c, z).unwrap());
    let expected = [
        [0., 2., 3., 4.],
        [1., 0., 3., 4.],
        [1., 2., 0., 4.],
        [1., 2., 3., 0.],
    ];
    assert_eq!(ablations(greedy([1., 2., 3., 4.])), expected.map(greedy));
}

#[test]
fn the_unit_of_a_measure_decides_no_tie() {
    let labels: Vec<_> = Suite {
        per_class: 4,
        size: 8,
        seed: 1,
    }
    .instances()
    .into_iter()
    .map(Instance::label)
    .collect();
    let forms: Vec<_> = labels
        .iter()
        .map(|label| NormalForm::of(&label.instance.model()).unwrap())
        .collect();
    let protocol = Protocol::new(&labels).unwrap();
    let scores = [1.0, 1e-10, 1e10].map(|unit| {
        let distances = Distances::new(
            &forms,
            Metric::exact(Weights::new(unit, unit, unit, 1.0).unwrap()),
        );
        let searched = protocol.score(&distances).unwrap().mean;
        [
            searched,
            protocol
                .score(&|a, b| distances.distance(a, b))
                .unwrap()
                .mean,
        ]
    });
    assert_eq!(scores, [[scores[0][0]; 2]; 3]);
}
