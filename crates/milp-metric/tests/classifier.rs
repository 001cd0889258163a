//! The classifier, on forms that lie on a line.

mod loading;

use std::num::NonZero;

use loading::Impatient;
use milp_metric::normal::{NormalForm, RhsClass, Template, TermCounts};
use milp_metric::{Classifier, Example, Metric};

/// The radius before any trial: 7.2% of the diameter, which is 5.
const PRIOR_RADIUS: f64 = 0.36;

/// The form at `place` thousandths along a line of length 1.
fn at(place: u64) -> NormalForm {
    let terms = TermCounts::new([1; 9]);
    let shares = [(RhsClass::Zero, 1000 - place), (RhsClass::One, place)];
    NormalForm::new(terms, shares.map(|(rhs, n)| (Template { terms, rhs }, n))).unwrap()
}

fn classifier(known: &[(&str, u64, Option<usize>)]) -> Classifier<NormalForm> {
    let forms = Vec::from_iter(known.iter().map(|it| at(it.1)));
    let examples = known.iter().zip(&forms);
    let examples = examples.map(|(&(class, _, batch), form)| Example { form, class, batch });
    Classifier::new(&Metric::default(), &Vec::from_iter(examples), &()).unwrap()
}

fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

#[test]
fn a_verdict_names_the_two_nearest_classes_in_any_order_of_names() {
    for [far, near, next] in [["a", "b", "c"], ["c", "b", "a"], ["b", "c", "a"]] {
        let known = [(far, 900), (near, 300), (next, 0), (near, 250)];
        let classifier = classifier(&known.map(|(class, place)| (class, place, None)));
        let verdict = classifier.classify(&at(200));
        assert_eq!(
            (verdict.class, verdict.runner_up),
            (Some(near), Some((next, 0.2)))
        );
        assert_eq!(
            verdict.nearest.map(|it| (it.index, it.distance)),
            Some((3, 0.05))
        );
        assert!(verdict.confidence > 0.9);

        let without_the_last = classifier.classify_among(&at(200), &|place| place != 3);
        assert_eq!(without_the_last.nearest.unwrap().index, 1);
    }
}

#[test]
fn beyond_the_radius_there_is_no_class_and_the_nearest_is_the_runner_up() {
    let classifier = classifier(&[("a", 0, None)]);
    assert_near(classifier.radius(), PRIOR_RADIUS);
    assert_eq!(classifier.classify(&at(359)).class, Some("a"));
    let verdict = classifier.classify(&at(361));
    assert_eq!((verdict.class, verdict.confidence), (None, 0.0));
    assert_eq!(verdict.runner_up, Some(("a", 0.361)));

    // The prior's chance is 0.9 at 0.6 radii, and its odds fall to a third for each 0.2 radii.
    assert_near(classifier.classify(&at(216)).confidence, 0.9);
    assert_near(
        classifier.expecting(NonZero::new(3).unwrap()).radius(),
        1.2 * PRIOR_RADIUS,
    );
}

#[test]
fn a_tie_goes_to_the_first_name_with_a_confidence_of_a_half_or_less() {
    let classifier = classifier(&[("b", 100, None), ("a", 100, None)]);
    let verdict = classifier.classify(&at(100));
    assert_eq!(
        (verdict.class, verdict.runner_up),
        (Some("a"), Some(("b", 0.0)))
    );
    assert!((0.4..=0.5).contains(&verdict.confidence));
}

#[test]
fn no_example_is_tried_against_its_own_form_or_its_own_batch() {
    let radius = |known: &[(u64, Option<usize>)]| {
        classifier(&Vec::from_iter(known.iter().map(|it| ("a", it.0, it.1)))).radius()
    };
    assert_near(radius(&[(0, None), (0, None)]), PRIOR_RADIUS);
    assert_near(radius(&[(0, Some(1)), (400, Some(1))]), PRIOR_RADIUS);
    let tried = radius(&[(0, None), (400, None)]);
    assert!(tried > 1.01 * PRIOR_RADIUS);
    assert_near(radius(&[(0, Some(1)), (400, Some(2))]), tried);
}

#[test]
fn a_class_counts_once_however_many_examples_it_has() {
    let radius = |count: u64| {
        let known = (0..count).map(|step| ("a", 300 * step, None));
        classifier(&Vec::from_iter(known)).radius()
    };
    assert_near(radius(4), radius(2));
}

#[test]
fn many_tight_classes_shrink_the_radius() {
    let names = Vec::from_iter((0..10).map(|class| class.to_string()));
    let pair = |class: usize| [0, 5].map(|gap| (&*names[class], 100 * class as u64 + gap, None));
    let radius = classifier(&Vec::from_iter((0..10).flat_map(pair))).radius();
    assert!(radius < 0.8 * PRIOR_RADIUS, "{radius}");
}

#[test]
fn calibration_tries_160_examples_in_all_and_can_be_cancelled() {
    let forms = Vec::from_iter((0..16 * 12).map(at));
    let names = Vec::from_iter((0..16).map(|class| class.to_string()));
    let examples = forms.iter().zip(names.iter().cycle());
    let examples = Vec::from_iter(examples.map(|(form, class)| Example {
        form,
        class,
        batch: None,
    }));
    let patient = Impatient::new(u64::MAX);
    assert!(Classifier::new(&Metric::default(), &examples, &patient).is_ok());
    assert_eq!(patient.steps.into_inner(), 160);
    assert!(Classifier::new(&Metric::default(), &examples, &Impatient::new(5)).is_err());
}
