//! Standardising is sound, and brings a model's spellings to one model.

mod rewrite;

use std::collections::BTreeMap;

use good_lp::{
    Expression, ProblemVariables, ResolutionError, Solution, SolverModel, microlp, variable,
};
use milp_io::{Model, Sense};
use milp_standard::standardize;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rewrite::{Rewriting, random_model, rewrite};

const INFINITY: f64 = f64::INFINITY;

/// The least value of `sign` times the objective within `bounds`, without the rows in `off`. It is
/// +∞ for an infeasible model, and -∞ for an unbounded one.
fn solve_linear(model: &Model, sign: f64, bounds: &[(f64, f64)], off: &[usize]) -> f64 {
    // The solver mishandles infinite bounds, so an optimum that moves with a far bound is none.
    let within = |far: f64| {
        let mut variables = ProblemVariables::new();
        let mut x = Vec::new();
        for (&(mut lower, mut upper), kind) in bounds.iter().zip(model.kinds()) {
            let mut definition = variable();
            if kind.is_integer() {
                (lower, upper, definition) = (lower.ceil(), upper.floor(), definition.integer());
            }
            if lower > upper {
                return INFINITY;
            }
            x.push(variables.add(definition.min(lower.max(-far)).max(upper.min(far))));
        }
        let objective: Expression = x
            .iter()
            .zip(model.costs())
            .map(|(&x, &cost)| sign * cost * x)
            .sum();
        let mut problem = variables.minimise(objective.clone()).using(microlp);
        for (i, (columns, weights)) in model.matrix().by_rows().lanes().enumerate() {
            let row: Expression = columns
                .iter()
                .zip(weights)
                .map(|(&j, &a)| a * x[j as usize])
                .sum();
            for (sign, side) in [(-1.0, model.row_lower()[i]), (1.0, model.row_upper()[i])] {
                if side.is_finite() && !off.contains(&i) {
                    problem.add_constraint((sign * row.clone()).leq(sign * side));
                }
            }
        }
        match problem.solve() {
            Ok(solution) => solution.eval(objective) + sign * model.offset(),
            Err(ResolutionError::Infeasible) => INFINITY,
            Err(error) => panic!("{}: {error}", model.name()),
        }
    };
    let (near, far) = (within(1e5), within(2e5));
    if far < near - 1e-2 { -INFINITY } else { near }
}

/// The optimum, by trying both branches of each indicator, semi-continuous variable and set.
fn solve(model: &Model) -> f64 {
    let sign = if model.sense() == Sense::Maximize {
        -1.0
    } else {
        1.0
    };
    let semi: Vec<_> = (0..model.num_columns())
        .filter(|&j| model.kinds()[j].is_semi())
        .collect();
    let choices = semi.len() + model.indicators().len() + model.sos().len();
    let branch = |mut bits: u32| {
        let mut choose = || {
            bits = bits.rotate_right(1);
            bits >> 31 == 1
        };
        let lower = model.column_lower().iter().copied();
        let mut bounds: Vec<_> = lower.zip(model.column_upper().iter().copied()).collect();
        for &j in semi.iter().filter(|_| choose()) {
            bounds[j] = (0.0, 0.0);
        }
        let mut fix =
            |j: usize, value: f64| bounds[j] = (bounds[j].0.max(value), bounds[j].1.min(value));
        let mut off = Vec::new();
        for indicator in model.indicators().iter().filter(|_| choose()) {
            off.push(indicator.row);
            fix(indicator.column, f64::from(!indicator.active));
        }
        for set in model.sos() {
            fix(set.members[usize::from(choose())].0, 0.0);
        }
        solve_linear(model, sign, &bounds, &off)
    };
    sign * (0..1 << choices).map(branch).fold(INFINITY, f64::min)
}

/// `model` with some sides and bounds moved, which often makes it infeasible.
fn disturbed(model: Model, seed: u64) -> Model {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut parts = model.into_parts();
    for lower in parts.row_lower.iter_mut().chain(&mut parts.column_lower) {
        if random.random_bool(0.1) {
            *lower += 1.5;
        }
    }
    Model::new(parts).unwrap()
}

#[test]
fn feasibility_boundedness_and_the_optimum_are_kept() {
    let mut outcomes = [0; 3];
    for seed in 0..3000 {
        let mut model = random_model(seed, seed % 2 == 0);
        if seed % 3 == 0 {
            model = disturbed(model, seed);
        }
        let wanted = solve(&model);
        let sign = if model.sense() == Sense::Maximize {
            -1.0
        } else {
            1.0
        };
        outcomes[usize::from(wanted.is_infinite()) + usize::from(sign * wanted == INFINITY)] += 1;
        let spelled = [Rewriting::Slacks, Rewriting::ObjectiveVariable];
        for model in [&model, &rewrite(&model, &spelled, seed)] {
            let standardized = standardize(model);
            let found =
                standardized.factor() * solve(standardized.model()) + standardized.constant();
            assert!(
                found == wanted || (found - wanted).abs() < 1e-5,
                "seed {seed}: {found} is not {wanted}\n{model:?}\n{standardized:?}"
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

/// The standardised model as lists of numbers that do not depend on order or on the sign and
/// scale of rows, under the names of the original.
fn numbers(original: &Model) -> Vec<(String, Vec<f64>)> {
    let standardized = standardize(original);
    let model = standardized.model();
    let name = |j: usize| original.column_name(standardized.column_origins()[j]);
    let largest = model
        .costs()
        .iter()
        .fold(f64::MIN_POSITIVE, |most, cost| cost.abs().max(most));
    let column = |j| {
        let numbers = vec![
            model.column_lower()[j],
            model.column_upper()[j],
            model.costs()[j] / largest,
        ];
        (format!("{} {:?}", name(j), model.kinds()[j]), numbers)
    };
    let row = |(i, (columns, weights)): (usize, (&[u32], &[f64]))| {
        let names = columns.iter().map(|&j| name(j as usize));
        let terms: BTreeMap<_, _> = names.zip(weights.iter().copied()).collect();
        let first = terms.values().next().copied().unwrap_or(1.0);
        let mut numbers: Vec<f64> = terms.values().map(|weight| weight / first).collect();
        let mut sides = [model.row_lower()[i] / first, model.row_upper()[i] / first];
        sides.sort_by(f64::total_cmp);
        let condition = model.indicator(i).map(|it| (name(it.column), it.active));
        let name = format!("{:?} {condition:?} {numbers:.4?}", terms.keys());
        numbers.extend(sides);
        (name, numbers)
    };
    let mut lists: Vec<_> = (0..model.num_columns()).map(column).collect();
    lists.extend(model.matrix().lanes().enumerate().map(row));
    lists.sort_by(|a, b| a.0.cmp(&b.0));
    lists
}

fn are_same(a: &Model, b: &Model) -> bool {
    let (a, b) = (numbers(a), numbers(b));
    let close = |(x, y): (&f64, &f64)| x == y || (x - y).abs() < 1e-7 * x.abs().min(y.abs());
    a.len() == b.len()
        && a.iter()
            .zip(&b)
            .all(|(a, b)| a.0 == b.0 && a.1.iter().zip(&b.1).all(close))
}

#[test]
fn spellings_give_one_model() {
    let all = Rewriting::same_units();
    for seed in 0..3000 {
        let model = random_model(seed, seed % 4 == 0);
        if !solve(&model).is_finite() {
            continue;
        }
        for rewritings in all.chunks(1).chain([&all[..]]) {
            let rewritten = rewrite(&model, rewritings, seed);
            assert!(
                are_same(&rewritten, &model),
                "seed {seed}, {rewritings:?}\n{:?}\n{:?}",
                numbers(&rewritten),
                numbers(&model)
            );
        }
    }
}

#[test]
fn a_standardised_model_stays_as_it_is() {
    for seed in 0..3000 {
        let once = standardize(&disturbed(random_model(seed, true), seed))
            .model()
            .clone();
        let twice = standardize(&once);
        assert!(
            twice.removed().is_empty(),
            "seed {seed}: {}",
            twice.removed()
        );
        assert_eq!(*twice.model(), once, "seed {seed}");
    }
}
