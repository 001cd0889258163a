//! Generators whose instances are as alike as unrelated ones get: all of one size have the same
//! dimensions and constants, and their data are few small integers, or none.

use milp_io::{Model, ModelBuilder, VariableKind};
use rand::seq::{SliceRandom, index::sample};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const INFINITY: f64 = f64::INFINITY;

/// Draws the instance of a size and a seed.
pub type Generator = fn(usize, u64) -> Model;

pub const FAMILIES: [(&str, Generator); 17] = [
    ("assignment", assignment),
    ("unweighted cover", |size, seed| cover(size, seed, 1)),
    ("cover with three costs", |size, seed| cover(size, seed, 3)),
    ("cover with 100 costs", |size, seed| cover(size, seed, 100)),
    ("preferential attachment", preferential_attachment),
    ("short jobs", |size, seed| disjunctive(size, seed, 9)),
    ("long jobs", |size, seed| disjunctive(size, seed, 99)),
    ("time-indexed jobs", time_indexed),
    ("cumulative demand", |size, seed| {
        cumulative(size, seed, 1.0)
    }),
    ("cumulative demand with decay", |size, seed| {
        cumulative(size, seed, 0.97)
    }),
    ("three-literal clauses", clauses),
    ("small weights", small_weights),
    ("subtours", subtours),
    ("Latin square with holes", latin_square),
    ("queens with blocked squares", queens),
    ("dominating set", dominating_set),
    ("bell-shaped numbers", bell_shaped),
];

struct Draft {
    builder: ModelBuilder,
    random: Pcg64Mcg,
}

impl Draft {
    fn new(seed: u64) -> Self {
        Self {
            builder: ModelBuilder::new(""),
            random: Pcg64Mcg::seed_from_u64(seed),
        }
    }

    fn draw(&mut self, most: u32) -> f64 {
        self.random.random_range(1..=most).into()
    }

    /// Adds `count` binary variables with costs from 1 to `most`.
    fn binaries(&mut self, count: usize, most: u32) {
        for _ in 0..count {
            let cost = self.draw(most);
            self.builder
                .add_variable("", VariableKind::Integer, 0.0, 1.0, cost);
        }
    }

    fn row(&mut self, lower: f64, upper: f64, terms: impl IntoIterator<Item = (usize, f64)>) {
        self.builder.add_row("", lower, upper, terms);
    }

    fn sum(&mut self, lower: f64, upper: f64, columns: impl IntoIterator<Item = usize>) {
        self.row(lower, upper, columns.into_iter().map(|j| (j, 1.0)));
    }

    fn assign(&mut self, n: usize) {
        self.binaries(n * n, 20);
        for i in 0..n {
            self.sum(1.0, 1.0, (0..n).map(|j| i * n + j));
            self.sum(1.0, 1.0, (0..n).map(|j| j * n + i));
        }
    }

    fn model(self) -> Model {
        self.builder.build().unwrap()
    }
}

fn assignment(size: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.assign(50 + size / 4);
    draft.model()
}

fn subtours(n: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.assign(n);
    let size = n as f64;
    for _ in 0..n {
        draft
            .builder
            .add_variable("", VariableKind::Continuous, 1.0, size, 0.0);
    }
    for (i, j) in (1..n)
        .flat_map(|i| (1..n).map(move |j| (i, j)))
        .filter(|(i, j)| i != j)
    {
        draft.row(
            -INFINITY,
            size - 1.0,
            [(n * n + i, 1.0), (n * n + j, -1.0), (i * n + j, size)],
        );
    }
    draft.model()
}

fn cover(size: usize, seed: u64, costs: u32) -> Model {
    let mut draft = Draft::new(seed);
    draft.binaries(10 * size, costs);
    for _ in 0..10 * size {
        let columns = Vec::from_iter((0..10 * size).filter(|_| draft.random.random_bool(0.05)));
        draft.sum(1.0, INFINITY, columns.into_iter().chain([0]));
    }
    draft.model()
}

fn preferential_attachment(size: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.binaries(10 * size, 1);
    let mut ends = vec![0, 1];
    for vertex in 2..10 * size {
        for end in sample(&mut draft.random, ends.len(), 2) {
            draft.sum(1.0, INFINITY, [vertex, ends[end]]);
            ends.extend([vertex, ends[end]]);
        }
    }
    draft.model()
}

/// A job shop of four machines, with one big M for all instances.
fn disjunctive(jobs: usize, seed: u64, longest: u32) -> Model {
    const M: f64 = 10_007.0;
    let mut draft = Draft::new(seed);
    let times = Vec::from_iter((0..4 * jobs).map(|_| draft.draw(longest)));
    for start in 0..=4 * jobs {
        let cost = if start == 4 * jobs { 1.0 } else { 0.0 };
        draft
            .builder
            .add_variable("", VariableKind::Continuous, 0.0, INFINITY, cost);
    }
    for job in 0..jobs {
        let mut route = Vec::from_iter(4 * job..4 * job + 4);
        route.shuffle(&mut draft.random);
        route.push(4 * jobs);
        for two in route.windows(2) {
            draft.row(times[two[0]], INFINITY, [(two[1], 1.0), (two[0], -1.0)]);
        }
    }
    for (a, b) in (0..4 * jobs).flat_map(|a| (a % 4..a).step_by(4).map(move |b| (a, b))) {
        let first = draft
            .builder
            .add_variable("", VariableKind::Integer, 0.0, 1.0, 0.0);
        draft.row(times[b], INFINITY, [(a, 1.0), (b, -1.0), (first, M)]);
        draft.row(times[a] - M, INFINITY, [(b, 1.0), (a, -1.0), (first, -M)]);
    }
    draft.model()
}

/// One machine, with a variable for each job and start, whose cost is the start.
fn time_indexed(jobs: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    let horizon = 100 + jobs;
    let times = Vec::from_iter((0..jobs).map(|_| draft.draw(20) as usize));
    for job in 0..jobs {
        for start in 0..horizon {
            draft
                .builder
                .add_variable("", VariableKind::Integer, 0.0, 1.0, start as f64);
        }
        draft.sum(1.0, 1.0, job * horizon..(job + 1) * horizon);
    }
    for now in 1..=horizon {
        let running =
            |job: usize| (now.saturating_sub(times[job])..now).map(move |t| job * horizon + t);
        draft.sum(-INFINITY, 1.0, (0..jobs).flat_map(running));
    }
    draft.model()
}

/// Lot sizing without stocks: what is made so far, less what has decayed, covers the demand so far.
fn cumulative(size: usize, seed: u64, kept: f64) -> Model {
    let mut draft = Draft::new(seed);
    let periods = 50 + size;
    draft.binaries(periods, 5);
    let mut demand = 0.0;
    for now in 0..periods {
        let made = draft
            .builder
            .add_variable("", VariableKind::Continuous, 0.0, INFINITY, 1.0);
        demand = kept * demand + draft.draw(10);
        draft.row(
            -INFINITY,
            0.0,
            [(made, 1.0), (now, -10.0 * (periods - now) as f64)],
        );
        draft.row(
            demand,
            INFINITY,
            (0..=now).map(|age| (made - age, kept.powi(age as i32))),
        );
    }
    draft.model()
}

fn clauses(size: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.binaries(3 * size, 1);
    for _ in 0..12 * size {
        let columns = sample(&mut draft.random, 3 * size, 3).into_iter();
        let terms = Vec::from_iter(columns.map(|j| (j, 2.0 * draft.draw(2) - 3.0)));
        let negated = terms.iter().filter(|term| term.1 < 0.0).count();
        draft.row(1.0 - negated as f64, INFINITY, terms);
    }
    draft.model()
}

fn small_weights(size: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.binaries(5 * size, 1);
    for _ in 0..30 * size {
        let columns = sample(&mut draft.random, 5 * size, 2).into_iter();
        let terms = Vec::from_iter(columns.map(|j| (j, draft.draw(30))));
        draft.row(10.0, INFINITY, terms);
    }
    draft.model()
}

/// Completes a cyclic Latin square of which about half the cells are given.
fn latin_square(size: usize, seed: u64) -> Model {
    let (mut draft, n) = (Draft::new(seed), 10 + size / 4);
    draft.binaries(n * n * n, 1);
    let cell = |i: usize, j: usize, symbol: usize| (i * n + j) * n + symbol;
    for (a, b) in (0..n * n).map(|pair| (pair / n, pair % n)) {
        draft.sum(1.0, 1.0, (0..n).map(|c| cell(a, b, c)));
        draft.sum(1.0, 1.0, (0..n).map(|c| cell(a, c, b)));
        draft.sum(1.0, 1.0, (0..n).map(|c| cell(c, a, b)));
        if draft.random.random() {
            for symbol in 0..n {
                let value = f64::from(symbol == (a + b) % n);
                draft.sum(value, value, [cell(a, b, symbol)]);
            }
        }
    }
    draft.model()
}

fn queens(size: usize, seed: u64) -> Model {
    let (mut draft, n) = (Draft::new(seed), 20 + size / 2);
    draft.binaries(n * n, 1);
    let mut lines = vec![Vec::new(); 6 * n];
    for (cell, (i, j)) in (0..n * n).map(|cell| (cell / n, cell % n)).enumerate() {
        if draft.random.random_bool(0.95) {
            for line in [i, n + j, 2 * n + i + j, 5 * n + i - j] {
                lines[line].push(cell);
            }
        }
    }
    lines
        .into_iter()
        .for_each(|line| draft.sum(-INFINITY, 1.0, line));
    draft.model()
}

fn dominating_set(size: usize, seed: u64) -> Model {
    let (mut draft, n) = (Draft::new(seed), 100 * size);
    draft.binaries(n, 1);
    let mut neighbors = Vec::from_iter((0..n).map(|vertex| vec![vertex]));
    for vertex in 2..n {
        for other in sample(&mut draft.random, vertex, 2) {
            neighbors[vertex].push(other);
            neighbors[other].push(vertex);
        }
    }
    neighbors
        .into_iter()
        .for_each(|row| draft.sum(1.0, INFINITY, row));
    draft.model()
}

/// Lengths and sides are sums of dice, so that their counts are much the same in every instance.
fn bell_shaped(size: usize, seed: u64) -> Model {
    let mut draft = Draft::new(seed);
    draft.binaries(20 * size, 1);
    for _ in 0..100 * size {
        let length = (draft.draw(5) + draft.draw(5) + draft.draw(5)) as usize;
        let (side, columns) = (
            draft.draw(4) + draft.draw(4),
            sample(&mut draft.random, 20 * size, length),
        );
        draft.sum(-INFINITY, side, columns);
    }
    draft.model()
}
