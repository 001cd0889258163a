//! The jobs as a program calls them: from memory, with its own listener.

mod support;

use std::num::NonZero;
use std::sync::Mutex;

use milpdist::metric::LoadError;
use milpdist::{
    ClusterSettings, Error, Index, KnnSettings, Listener, MetricKind, Model, Note, Progress,
    ReportSettings, SelectSettings, Source,
};
use support::{COVERING, KNAPSACK, LARGER_KNAPSACK, PACKING, Scratch};

fn models() -> [Model; 4] {
    [COVERING, KNAPSACK, LARGER_KNAPSACK, PACKING]
        .map(|text| milpdist::io::read_bytes(text).unwrap().model)
}

fn in_memory(models: &[Model]) -> Vec<Source<'_>> {
    let named = models.iter().zip('a'..);
    named
        .map(|(model, name)| Source::Model(name.into(), model))
        .collect()
}

/// Goes on without what cannot be read, and keeps what it hears.
#[derive(Default)]
struct Recorder {
    cancelled: bool,
    heard: Mutex<Vec<String>>,
}

impl Progress for Recorder {
    fn start(&self, _: u64) {}

    fn advance(&self, _: u64) {}

    fn is_cancelled(&self) -> bool {
        self.cancelled
    }
}

impl Listener for Recorder {
    fn unreadable(&self, error: LoadError) -> Result<(), LoadError> {
        self.heard.lock().unwrap().push(error.to_string());
        Ok(())
    }

    fn note(&self, note: &Note) {
        self.heard.lock().unwrap().push(note.to_string());
    }
}

#[test]
fn files_models_forms_and_an_index_give_the_same_matrix_under_every_metric() {
    let (scratch, models) = (Scratch::with_set(), models());
    let mut index = Index::new();
    for (model, name) in models.iter().zip(["a", "b", "c", "d"]) {
        index.insert(name, None, model).unwrap();
    }
    for &kind in MetricKind::ALL {
        let matrix = |sources: &[Source<'_>]| {
            milpdist::matrix(sources, &[], kind.into(), &())
                .unwrap()
                .distances
        };
        let expected = matrix(&Source::paths([scratch.path("set")]));
        assert!(expected[3] > 0.0);
        assert_eq!(matrix(&in_memory(&models)), expected);
        assert_eq!(matrix(&[Source::Index(&index)]), expected);

        let form = kind.form(&models[1]).unwrap();
        let mixed = [
            Source::Model("a".into(), &models[0]),
            Source::Form("b".into(), &form, Default::default()),
            Source::Path(scratch.path("set/larger.lp")),
            Source::Model("d".into(), &models[3]),
        ];
        assert_eq!(matrix(&mixed), expected);
    }
}

#[test]
fn a_form_of_another_metric_is_refused() {
    let form = MetricKind::Extended.form(&models()[0]).unwrap();
    let source = Source::Form("mine".into(), &form, Default::default());
    let error = milpdist::distance(&source, &source, MetricKind::Paper.into(), &()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "mine: this form is for the extended metric, and the paper metric is in use"
    );
}

#[test]
fn an_unreadable_file_stops_a_job_unless_the_listener_goes_on() {
    let scratch = Scratch::with_set();
    scratch.write("set/broken.lp", "Minimize\n x +");
    let set = Source::paths([scratch.path("set")]);
    let stopped = milpdist::show(&set, MetricKind::Paper, &());
    assert!(matches!(stopped, Err(Error::Load(LoadError::Read(_)))));

    let recorder = Recorder::default();
    assert_eq!(
        milpdist::show(&set, MetricKind::Paper, &recorder)
            .unwrap()
            .len(),
        4
    );
    assert!(recorder.heard.into_inner().unwrap()[0].contains("broken.lp"));
}

#[test]
fn a_set_in_memory_is_searched_without_each_query_itself() {
    let (models, recorder) = (models(), Recorder::default());
    let set = in_memory(&models);
    let settings = KnnSettings {
        within: Some(0.0),
        ..KnnSettings::default()
    };
    let answers = milpdist::knn(&set, &set, &settings, &recorder).unwrap();
    let found = answers.iter().flat_map(|answer| &answer.neighbors);
    assert_eq!(
        Vec::from_iter(found.map(|found| &found.neighbor)),
        ["c", "b"]
    );
    assert!(recorder.heard.into_inner().unwrap()[0].starts_with("4 queries"));
}

#[test]
fn every_job_can_be_cancelled() {
    let (scratch, models) = (Scratch::with_set(), models());
    let stop = &Recorder {
        cancelled: true,
        ..Recorder::default()
    };
    let (choice, two) = (MetricKind::Paper.into(), NonZero::new(2).unwrap());
    let (folder, output) = ([scratch.path("set")], scratch.path("set.idx"));
    for set in [&in_memory(&models), &Source::paths(&folder)] {
        let errors = [
            milpdist::show(set, MetricKind::Paper, stop).err(),
            milpdist::matrix(set, &[], choice, stop).err(),
            milpdist::knn(set, set, &KnnSettings::default(), stop).err(),
            milpdist::cluster(set, &ClusterSettings::default(), stop).err(),
            milpdist::select(set, two, &SelectSettings::default(), stop).err(),
            milpdist::diversity(set, &[], choice, stop).err(),
            milpdist::report(set, &ReportSettings::default(), stop).err(),
            milpdist::index(set, &output, &Default::default(), stop).err(),
            milpdist::generate(&scratch.path("new"), &Default::default(), stop).err(),
        ];
        for error in errors {
            assert!(matches!(error, Some(Error::Cancelled(_))), "{error:?}");
        }
    }
    assert!(!output.exists());
    assert!(stop.heard.lock().unwrap().is_empty());
}
