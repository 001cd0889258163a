//! One function for each command. Results go to Python as the plain data that they serialise to.

use std::collections::HashMap;
use std::path::PathBuf;

use milpdist::evaluation::{Formulation, Suite};
use milpdist::io::Format;
use milpdist::{
    ClassifySettings, Error, EvalSettings, FeaturesSettings, GenerateSettings, KnnSettings,
    LabelsFile, Listener, MetricChoice, MetricKind, ReportSettings, SelectSettings,
};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use pythonize::pythonize;
use serde::Serialize;

use crate::error::{SettingError, text};
use crate::job::Job;
use crate::settings::{self, GivenLabels, choice, count, kind, optional_count};
use crate::source::{Held, sources};

type Any<'py> = Bound<'py, PyAny>;

/// Runs a job, and gives its result as dicts, lists and tuples.
fn data<'py, T: Serialize + Send + 'static>(
    job: &Job<'py>,
    work: impl FnOnce(&dyn Listener) -> Result<T, Error> + Send + 'static,
) -> PyResult<Any<'py>> {
    Ok(pythonize(job.py(), &job.run(work)?)?)
}

#[pyfunction]
pub fn distance(
    a: Held,
    b: Held,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'_>,
) -> PyResult<f64> {
    job.run(move |listener| {
        Ok(milpdist::distance(&a.source(), &b.source(), choice, listener)?.distance)
    })
}

#[pyfunction]
pub fn explain<'py>(
    a: Held,
    b: Held,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    data(&job, move |listener| {
        let found = milpdist::explain(&a.source(), &b.source(), choice, listener)?;
        let differences = Vec::from_iter(found.differences.iter().map(ToString::to_string));
        Ok((
            found.to_string(),
            found.steps(),
            found.pair.distance,
            differences,
            found.notes,
        ))
    })
}

#[pyfunction]
pub fn matrix<'py>(
    set: Vec<Held>,
    against: Vec<Held>,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'py>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let found = job.run(move |listener| {
        milpdist::matrix(&sources(&set), &sources(&against), choice, listener)
    })?;
    PyArray1::from_vec(job.py(), found.distances)
        .reshape([found.axes.rows.len(), found.axes.columns.len()])
}

/// The neighbours as tuples, which cost far less than dicts, and each query's unlisted ties.
#[pyfunction]
pub fn knn<'py>(
    queries: Vec<Held>,
    known: Vec<Held>,
    limits: (Any<'py>, Option<f64>, bool),
    #[pyo3(from_py_with = choice)] metric: MetricChoice,
    job: Job<'py>,
) -> PyResult<(Bound<'py, PyList>, HashMap<String, usize>)> {
    let (k, within, ties) = limits;
    let settings = KnnSettings {
        metric,
        k: optional_count("k", &k)?,
        within,
        ties,
    };
    let answers = job.run(move |listener| {
        milpdist::knn(&sources(&queries), &sources(&known), &settings, listener)
    })?;
    let (rows, mut tied) = (PyList::empty(job.py()), HashMap::new());
    for answer in answers {
        job.py().check_signals()?;
        let query = PyString::new(job.py(), &answer.query);
        for it in answer.neighbors {
            let size = it.size;
            rows.append((
                &query,
                it.rank,
                it.neighbor,
                it.distance,
                size.rows,
                size.columns,
                size.nonzeros,
                it.tag,
            ))?;
        }
        if answer.tied > 0 {
            tied.insert(answer.query, answer.tied);
        }
    }
    Ok((rows, tied))
}

#[pyfunction]
pub fn show<'py>(
    set: Vec<Held>,
    #[pyo3(from_py_with = kind)] kind: MetricKind,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    data(&job, move |listener| {
        let shown = milpdist::show(&sources(&set), kind, listener)?;
        Ok(Vec::from_iter(
            shown.iter().map(|one| (one.to_string(), one.lines())),
        ))
    })
}

#[pyfunction]
pub fn classify<'py>(
    queries: Vec<Held>,
    known: Vec<Held>,
    labels: Option<GivenLabels>,
    #[pyo3(from_py_with = choice)] metric: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    data(&job, move |listener| {
        let settings = ClassifySettings {
            metric,
            known: sources(&known),
            labels: labels.map(Into::into),
        };
        let answers = milpdist::classify(&sources(&queries), &settings, listener)?;
        let described = answers.into_iter().map(|mut answer| {
            let text = answer.to_string();
            let families = Vec::from_iter(answer.families.drain(..).map(|it| it.to_string()));
            (text, answer, families)
        });
        Ok(Vec::from_iter(described))
    })
}

#[pyfunction]
pub fn duplicates<'py>(set: Vec<Held>, against: Vec<Held>, job: Job<'py>) -> PyResult<Any<'py>> {
    data(&job, move |listener| {
        milpdist::duplicates(&sources(&set), &sources(&against), listener)
    })
}

#[pyfunction]
pub fn cluster<'py>(
    set: Vec<Held>,
    clusters: Any<'py>,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    let settings = settings::clusters(&clusters, choice)?;
    data(&job, move |listener| {
        let clusters = milpdist::cluster(&sources(&set), &settings, listener)?;
        let choice = text(clusters.choice());
        Ok((clusters, choice))
    })
}

#[pyfunction]
pub fn select<'py>(
    sets: [Vec<Held>; 3],
    numbers: [Any<'py>; 3],
    labels: Option<GivenLabels>,
    #[pyo3(from_py_with = choice)] metric: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    let ([set, against, keep], [n, at_most, seed]) = (sets, numbers);
    let (n, at_most, seed) = (
        count("n", &n)?,
        optional_count("at_most", &at_most)?,
        settings::seed(&seed)?,
    );
    data(&job, move |listener| {
        let settings = SelectSettings {
            metric,
            against: sources(&against),
            keep: sources(&keep),
            labels: labels.map(Into::into),
            at_most,
            seed,
        };
        milpdist::select(&sources(&set), n, &settings, listener)
    })
}

#[pyfunction]
pub fn diversity<'py>(
    set: Vec<Held>,
    against: Vec<Held>,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    data(&job, move |listener| {
        let found = milpdist::diversity(&sources(&set), &sources(&against), choice, listener)?;
        Ok((found.rows(), found))
    })
}

#[pyfunction]
pub fn report<'py>(
    set: Vec<Held>,
    clusters: Any<'py>,
    labels: Option<GivenLabels>,
    #[pyo3(from_py_with = choice)] choice: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    let settings = ReportSettings {
        clusters: settings::clusters(&clusters, choice)?,
        labels: labels.map(Into::into),
    };
    data(&job, move |listener| {
        let report = milpdist::report(&sources(&set), &settings, listener)?;
        let choice = text(report.clusters.choice());
        Ok((report, choice))
    })
}

/// The instances' names, the features' names and the values.
type Features<'py> = (Vec<String>, Vec<String>, Bound<'py, PyArray2<f64>>);

#[pyfunction]
pub fn features<'py>(set: Vec<Held>, scaled: bool, job: Job<'py>) -> PyResult<Features<'py>> {
    let settings = FeaturesSettings { scaled };
    let table = job.run(move |listener| milpdist::features(&sources(&set), &settings, listener))?;
    let shape = [table.files.len(), table.columns.len()];
    Ok((
        table.files,
        table.columns,
        PyArray1::from_vec(job.py(), table.values).reshape(shape)?,
    ))
}

/// The arguments of `eval`, by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct EvalArguments {
    folder: Option<PathBuf>,
    labels: Option<(PathBuf, String)>,
    sample: bool,
    #[pyo3(from_py_with = settings::seed)]
    seed: u64,
    leave_one_out: bool,
    all: bool,
    features: bool,
    embeddings: Vec<PathBuf>,
}

#[pyfunction]
pub fn eval<'py>(
    arguments: EvalArguments,
    #[pyo3(from_py_with = choice)] metric: MetricChoice,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    let settings = EvalSettings {
        folder: arguments.folder,
        labels: arguments
            .labels
            .map(|(path, column)| LabelsFile { path, column }),
        sample: arguments.sample,
        seed: arguments.seed,
        leave_one_out: arguments.leave_one_out,
        metric,
        all: arguments.all,
        features: arguments.features,
        embeddings: arguments.embeddings,
    };
    data(&job, move |listener| {
        let evaluation = milpdist::eval(&settings, listener)?;
        let mut rows = Vec::new();
        for it in &evaluation.scores {
            for (class, of) in it.score.classes.clone() {
                rows.push((
                    it.measure.clone(),
                    class,
                    of.accuracy,
                    of.queries,
                    of.confused_with,
                ));
            }
        }
        Ok((rows, evaluation))
    })
}

#[pyfunction]
pub fn generate<'py>(
    folder: PathBuf,
    classes: Vec<String>,
    numbers: [Any<'py>; 3],
    lp: bool,
    job: Job<'py>,
) -> PyResult<Any<'py>> {
    let [n, size, seed] = numbers;
    let classes: Result<Vec<Formulation>, _> = classes.iter().map(|name| name.parse()).collect();
    let settings = GenerateSettings {
        suite: Suite {
            per_class: count("n", &n)?.get(),
            size: count("size", &size)?.get(),
            seed: settings::seed(&seed)?,
        },
        classes: classes.map_err(|error| SettingError::new_err(text(error)))?,
        format: if lp { Format::Lp } else { Format::Mps },
    };
    data(&job, move |listener| {
        milpdist::generate(&folder, &settings, listener)
    })
}
