//! The MIPLIB-style feature baseline.

mod names;
mod presolve;
mod row_class;
mod summary;

use milp_io::{INFINITY_FROM, Model};
use milp_metric::normal::standard::standardize;

use crate::Embedding;
use presolve::{Kind, Presolved, Row, Variable};
pub use row_class::RowClass;
use summary::{density, moments, normalize, share, signed_log, summary};

/// A feature whose range over a pool is below this differs only by rounding, and counts as
/// constant.
const CONSTANT: f64 = 1e-9;

/// MIPLIB-style features: 95 statistics of a model, in the manner of those by which MIPLIB 2017
/// compares its instances. They are not the published vectors, and lack their decomposition
/// statistics.
///
/// They are taken from the [standardised](standardize) model, in which one-term rows are bounds,
/// fixed variables are constants and slacks are gone. Each row is turned so that its upper side is
/// not negative. It is then divided by its largest magnitude, as is the objective, which is
/// minimised. Below, S is a list's mean, minimum, maximum, standard deviation and median.
///
/// | features, in order | count | scale |
/// |---|--:|---|
/// | variables, rows, nonzeros | 3 | log², to base 10 |
/// | shares of binary, integer and continuous variables | 3 | |
/// | share with a cost: of each kind, and of all | 4 | |
/// | S of the costs, and their dynamism | 6 | |
/// | shares of finite lower and upper bounds | 2 | |
/// | S of the upper bounds, and of the ranges | 10 | signed log |
/// | the matrix's density; S of the row lengths | 6 | log for S |
/// | S of the rows' means, minima, maxima and standard deviations | 20 | |
/// | S of the rows' dynamism | 5 | |
/// | for lower and upper sides, the shares finite and not zero, and S | 14 | signed log for S |
/// | S of the magnitudes of all sides | 5 | signed log |
/// | the share of each [`RowClass`] | 17 | |
///
/// ```
/// use milp_eval::{Features, Formulation, Measure};
///
/// let pool = [(Formulation::JobShop, 1), (Formulation::JobShop, 2), (Formulation::Knapsack, 1)]
///     .map(|(formulation, seed)| Features::of(&formulation.generate(10, seed)));
/// let embedding = Features::embed(&pool);
/// assert!(embedding.distance(0, 1) < embedding.distance(0, 2));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Features(Vec<f64>);

impl Features {
    /// The features of `model`, in time and memory that are linear in its size.
    pub fn of(model: &Model) -> Self {
        let standardized = standardize(model);
        let presolved = Presolved::new(standardized.model());
        let mut rows = Rows::default();
        presolved.for_each_row(|row| rows.add(row));
        let variables = presolved.variables().count();

        let sizes = [variables, rows.lengths.len(), rows.nonzeros];
        let mut features = sizes.map(|size| signed_log(size as f64).powi(2)).to_vec();
        describe_objective(&presolved, &mut features);
        describe_bounds(&presolved, &mut features);
        rows.describe(variables, &mut features);
        Self(features)
    }

    /// The features in the order of the table above, before any scaling over a pool. All are
    /// finite.
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// A name for each of those, such as `row_length_median`.
    pub fn names() -> Vec<String> {
        names::names()
    }

    /// Maps each feature linearly onto [0, 1] over `pool`. So the distance between two instances
    /// depends on the rest of the pool.
    pub fn embed<'a>(pool: impl IntoIterator<Item = &'a Self>) -> Embedding {
        let mut vectors: Vec<Vec<f64>> = pool
            .into_iter()
            .map(|features| features.0.clone())
            .collect();
        for feature in 0..vectors.first().map_or(0, Vec::len) {
            let values: Vec<f64> = vectors.iter().map(|vector| vector[feature]).collect();
            let [_, least, most, _] = moments(&values);
            for (vector, value) in vectors.iter_mut().zip(values) {
                vector[feature] = if most - least > CONSTANT {
                    (value - least) / (most - least)
                } else {
                    0.0
                };
            }
        }
        Embedding {
            vectors,
            columns: None,
        }
    }
}

fn describe_objective(model: &Presolved, features: &mut Vec<f64>) {
    let mut costs: Vec<f64> = model.variables().map(|variable| variable.cost).collect();
    let by_kind = [Kind::Binary, Kind::Integer, Kind::Continuous].map(|kind| -> Vec<f64> {
        model
            .variables()
            .filter(|variable| variable.kind == kind)
            .map(|variable| variable.cost)
            .collect()
    });
    features.extend(
        by_kind
            .iter()
            .map(|of_kind| share(of_kind.len(), costs.len())),
    );
    features.extend(by_kind.iter().chain([&costs]).map(|costs| density(costs)));
    let (_, dynamism) = normalize(&mut costs);
    features.extend(summary(costs));
    features.push(dynamism);
}

fn describe_bounds(model: &Presolved, features: &mut Vec<f64>) {
    let finite = |bound: fn(&Variable) -> f64| -> Vec<f64> {
        model
            .variables()
            .map(bound)
            .filter(|bound| bound.abs() < INFINITY_FROM)
            .collect()
    };
    let (lowers, uppers) = (
        finite(|variable| variable.lower),
        finite(|variable| variable.upper),
    );
    let variables = model.variables().count();
    features.extend([
        share(lowers.len(), variables),
        share(uppers.len(), variables),
    ]);
    features.extend(summary(uppers).map(signed_log));
    features.extend(summary(finite(|variable| variable.upper - variable.lower)).map(signed_log));
}

/// One number a row, for each statistic of the rows.
#[derive(Default)]
struct Rows {
    nonzeros: usize,
    lengths: Vec<f64>,
    moments: [Vec<f64>; 4],
    dynamism: Vec<f64>,
    /// The finite lower sides, and the finite upper ones.
    sides: [Vec<f64>; 2],
    /// Of the finite sides, with an equation's counted once.
    magnitudes: Vec<f64>,
    classes: [usize; RowClass::ALL.len()],
}

impl Rows {
    fn add(&mut self, row: &mut Row) {
        self.classes[RowClass::of(row) as usize] += 1;
        self.nonzeros += row.weights.len();
        self.lengths.push(row.weights.len() as f64);
        let (scale, dynamism) = normalize(&mut row.weights);
        self.dynamism.push(dynamism);
        for (list, moment) in self.moments.iter_mut().zip(moments(&row.weights)) {
            list.push(moment);
        }
        let finite = |side: f64| Some(side / scale).filter(|side| side.abs() < INFINITY_FROM);
        let (lower, upper) = (finite(row.lower), finite(row.upper));
        self.sides[0].extend(lower);
        self.sides[1].extend(upper);
        self.magnitudes.extend(
            lower
                .filter(|_| lower != upper)
                .into_iter()
                .chain(upper)
                .map(f64::abs),
        );
    }

    fn describe(self, variables: usize, features: &mut Vec<f64>) {
        let rows = self.lengths.len();
        features.push(share(self.nonzeros, rows.saturating_mul(variables)));
        features.extend(summary(self.lengths).map(signed_log));
        features.extend(
            self.moments
                .into_iter()
                .chain([self.dynamism])
                .flat_map(summary),
        );
        for sides in self.sides {
            features.extend([share(sides.len(), rows), density(&sides)]);
            features.extend(summary(sides).map(signed_log));
        }
        features.extend(summary(self.magnitudes).map(signed_log));
        features.extend(self.classes.map(|count| share(count, rows)));
    }
}
