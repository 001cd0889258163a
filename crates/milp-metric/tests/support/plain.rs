//! The three distances as the docs define them, with a general solver at both levels. Nothing here
//! uses a fingerprint, puts its arguments in order or cancels common mass.

use milp_metric::normal::{
    ColumnKind, ExtendedForm, Family, InvariantForm, NormalForm, RowKind, Template, TermCounts,
};
use milp_metric::{Form, Weights};

/// A way to solve a transport: supply, demand, row-major costs.
pub type Solve = fn(&[f64], &[f64], &[f64]) -> f64;

pub const SIMPLEX: Solve = |supply, demand, costs| emd::distance(supply, demand, costs).unwrap();

pub const SORTING_GREEDY: Solve = |supply, demand, costs| {
    let (mut supply, mut demand) = (supply.to_vec(), demand.to_vec());
    let mut pairs: Vec<usize> = (0..costs.len()).collect();
    pairs.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let step = |pair: usize| {
        let (i, j) = (pair / demand.len(), pair % demand.len());
        let flow = supply[i].min(demand[j]);
        supply[i] -= flow;
        demand[j] -= flow;
        flow * costs[pair]
    };
    pairs.into_iter().map(step).sum()
};

/// What has a distance by definition.
pub trait Defined {
    /// The distance, with every transport solved by `solve`.
    fn plain_distance(&self, other: &Self, solve: Solve, weights: Weights) -> f64;

    /// Whether the docs call the two equivalent.
    fn is_same(&self, other: &Self) -> bool;
}

/// A template, a family or an objective.
struct Point {
    counts: TermCounts,
    labels: Vec<u8>,
    grades: Vec<f64>,
}

/// What it costs for two points to differ.
struct Prices {
    /// For a unit that changes its row of the grid, and its column.
    grid: [f64; 2],
    labels: Vec<f64>,
    grades: Vec<f64>,
}

/// The cost of moving one list of masses onto another, and the total that it is for. Whole masses
/// stay whole, so greedy's ties are exact. If just one list is empty, a unit costs `largest`.
fn transport<T>(
    solve: Solve,
    [a, b]: [&[(T, f64)]; 2],
    cost: impl Fn(&T, &T) -> f64,
    largest: f64,
) -> (f64, f64) {
    if a.is_empty() || b.is_empty() {
        return (largest * f64::from(a.len() != b.len()), 1.0);
    }
    let [total_a, total_b] = [a, b].map(|list| list.iter().map(|item| item.1).sum::<f64>());
    let [supply, demand] = [(a, total_b), (b, total_a)]
        .map(|(list, factor)| Vec::from_iter(list.iter().map(|item| item.1 * factor)));
    let pairs = a.iter().flat_map(|p| b.iter().map(|q| cost(&p.0, &q.0)));
    let cost = solve(&supply, &demand, &Vec::from_iter(pairs));
    (cost, total_a * total_b)
}

impl Prices {
    fn of_terms(weights: Weights, labels: &[f64]) -> Self {
        Self {
            grid: [weights.alpha(), weights.beta()],
            labels: labels.to_vec(),
            grades: Vec::new(),
        }
    }

    /// Equation 4.
    fn between_points(&self, solve: Solve, a: &Point, b: &Point) -> f64 {
        let [from, to] = [a, b].map(|point| {
            let cells = point.counts.iter();
            Vec::from_iter(cells.map(|(row, column, count)| ((row, column), count as f64)))
        });
        let [row, column] = self.grid;
        let (cost, total) = transport(
            solve,
            [&from, &to],
            |p, q| row * f64::from(p.0 != q.0) + column * f64::from(p.1 != q.1),
            row + column,
        );
        let label = |(at, price): (usize, &f64)| price * f64::from(a.labels[at] != b.labels[at]);
        let grade = |(at, price): (usize, &f64)| price * (a.grades[at] - b.grades[at]).abs();
        let labels: f64 = self.labels.iter().enumerate().map(label).sum();
        (cost + labels * total) / total + self.grades.iter().enumerate().map(grade).sum::<f64>()
    }

    /// The transport in equation 5.
    fn between_lists(&self, solve: Solve, [a, b]: [Vec<(Point, f64)>; 2]) -> f64 {
        let largest = self.grid.iter().chain(&self.labels).chain(&self.grades);
        let cost = |p: &Point, q: &Point| self.between_points(solve, p, q);
        let (cost, total) = transport(solve, [&a, &b], cost, largest.sum());
        cost / total
    }
}

fn point(counts: TermCounts, labels: &[u8]) -> Point {
    Point {
        counts,
        labels: labels.to_vec(),
        grades: Vec::new(),
    }
}

fn between_objectives<F: Form>(solve: Solve, weights: Weights, forms: [&F; 2]) -> f64 {
    let [a, b] = forms.map(|form| point(form.outline().objective, &[]));
    weights.zeta() * Prices::of_terms(weights, &[]).between_points(solve, &a, &b)
}

/// Whether two lists have the same keys, and numbers that differ by one factor.
fn are_proportional<K: PartialEq>([a, b]: [Vec<(K, u64)>; 2]) -> bool {
    let agree = |(p, q): (&(K, u64), &(K, u64))| p.0 == q.0 && p.1 * b[0].1 == q.1 * a[0].1;
    a.len() == b.len() && a.iter().zip(&b).all(agree)
}

impl Defined for Template {
    fn plain_distance(&self, other: &Self, solve: Solve, weights: Weights) -> f64 {
        let [a, b] = [self, other].map(|it| point(it.terms, &[it.rhs as u8]));
        Prices::of_terms(weights, &[weights.gamma()]).between_points(solve, &a, &b)
    }

    fn is_same(&self, other: &Self) -> bool {
        let terms = |it: &Self| it.terms.iter().map(|(w, v, n)| ((w, v), n)).collect();
        self.rhs == other.rhs && are_proportional([self, other].map(terms))
    }
}

impl Defined for NormalForm {
    fn plain_distance(&self, other: &Self, solve: Solve, weights: Weights) -> f64 {
        let item = |&(it, n): &(Template, u64)| (point(it.terms, &[it.rhs as u8]), n as f64);
        let lists = [self, other].map(|form| form.constraints().iter().map(item).collect());
        Prices::of_terms(weights, &[weights.gamma()]).between_lists(solve, lists)
            + between_objectives(solve, weights, [self, other])
    }

    fn is_same(&self, other: &Self) -> bool {
        self.objective() == other.objective()
            && are_proportional([self, other].map(|form| form.constraints().to_vec()))
    }
}

/// The extended metric's prices for constraints and for variables.
fn family_prices(weights: Weights) -> [Prices; 2] {
    let (alpha, beta) = (weights.alpha(), weights.beta());
    let (gamma, zeta) = (weights.gamma(), weights.zeta());
    let rows = vec![gamma, (alpha + beta) / 2.0, alpha, alpha, zeta];
    [(beta, rows), (gamma, vec![beta, zeta])].map(|(column, labels)| Prices {
        grid: [alpha, column],
        labels,
        grades: vec![alpha + beta],
    })
}

fn row_point(kind: &RowKind) -> Point {
    point(kind.terms.into(), &kind.labels())
}

fn column_point(kind: &ColumnKind) -> Point {
    point(kind.uses.into(), &kind.labels())
}

/// Families with their shortness, and a `power` of their nonzeros as their mass.
fn graded<K>(families: &[Family<K>], point: fn(&K) -> Point, power: f64) -> Vec<(Point, f64)> {
    let item = |family: &Family<K>| {
        let (mut point, nonzeros) = (point(&family.kind), family.nonzeros as f64);
        point.grades.push((family.members as f64 / nonzeros).sqrt());
        (point, nonzeros.powf(power))
    };
    families.iter().map(item).collect()
}

impl Defined for ExtendedForm {
    fn plain_distance(&self, other: &Self, solve: Solve, weights: Weights) -> f64 {
        let ([rows, columns], forms) = (family_prices(weights), [self, other]);
        rows.between_lists(solve, forms.map(|it| graded(it.rows(), row_point, 0.25)))
            + columns.between_lists(
                solve,
                forms.map(|it| graded(it.columns(), column_point, 0.25)),
            )
            + between_objectives(solve, weights, forms)
    }

    fn is_same(&self, other: &Self) -> bool {
        fn numbers<K: Copy>(families: &[Family<K>]) -> Vec<(K, u64)> {
            let both = |it: &Family<K>| [(it.kind, it.members), (it.kind, it.nonzeros)];
            families.iter().flat_map(both).collect()
        }
        self.objective() == other.objective()
            && are_proportional([self, other].map(|form| numbers(form.rows())))
            && are_proportional([self, other].map(|form| numbers(form.columns())))
    }
}

/// As [`graded`], with each family's spread, size and reach too.
fn fully_graded<K>(
    families: &[Family<K>],
    spreads: impl Iterator<Item = f64>,
    point: fn(&K) -> Point,
    power: f64,
) -> Vec<(Point, f64)> {
    // The constraints and the variables hold the same terms.
    let base = families.iter().map(|it| it.nonzeros).sum::<u64>() as f64 + 1.0;
    let mut list = graded(families, point, power);
    for (((point, _), family), spread) in list.iter_mut().zip(families).zip(spreads) {
        let members = family.members as f64;
        let length = family.nonzeros as f64 / members;
        (point.grades).extend([spread, members.log(base), length.log(base)]);
    }
    list
}

impl Defined for InvariantForm {
    fn plain_distance(&self, other: &Self, solve: Solve, weights: Weights) -> f64 {
        let ([mut rows, mut columns], forms) = (family_prices(weights), [self, other]);
        let (alpha, beta) = (weights.alpha(), weights.beta());
        (rows.labels[3], columns.labels[0]) = (2.0 * alpha, 2.0 * beta);
        rows.grades = Vec::from([1.0, 1.0, 3.0, 2.0].map(|factor| factor * (alpha + beta)));
        columns.grades = vec![alpha + beta; 3];
        let of_rows = |it: &Self| fully_graded(it.rows(), it.row_spreads(), row_point, 0.125);
        let of_columns =
            |it: &Self| fully_graded(it.columns(), it.column_spreads(), column_point, 0.5);
        rows.between_lists(solve, forms.map(of_rows))
            + columns.between_lists(solve, forms.map(of_columns))
            + between_objectives(solve, weights, forms) / 2.0
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}
