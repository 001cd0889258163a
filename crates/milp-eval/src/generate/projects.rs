//! Project scheduling, and the time-indexed model that machine scheduling shares.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, Term, UNLIMITED, sum};
use crate::random::Random;

pub(super) const PROJECT_SCHEDULING: Generator = Generator {
    write: project_scheduling,
    variants: &[
        (&[4, 8], "", "time-indexed |makespan"),
        (&[4], "", "time-indexed disaggregated"),
        (&[4, 6], "", "resource-flows"),
        (&[5, 12], "no-resources", "start-times |integer"),
        (&[5, 12], "no-resources crashing", "start-times |bound-rows"),
    ],
};

/// A binary for each period in which an activity may start.
pub(super) struct Starts {
    at: Vec<usize>,
    duration: usize,
}

impl Starts {
    /// It starts exactly once, and ends by `horizon`. `cost` takes the time of its end.
    pub fn new(
        model: &mut Draft,
        duration: usize,
        horizon: usize,
        cost: impl Fn(f64) -> f64,
    ) -> Self {
        let costs = (duration..=horizon).map(|end| cost(end as f64));
        let at = model.vector("start", Domain::Binary, costs);
        model.equal("once", sum(&at), 1.0);
        Self { at, duration }
    }

    /// `sign` times the time of the start.
    fn time(&self, sign: f64) -> impl Iterator<Item = Term> {
        self.at
            .iter()
            .zip(0..)
            .skip(1)
            .map(move |(&at, t)| (at, sign * f64::from(t)))
    }

    pub fn precede(&self, model: &mut Draft, next: &Self) {
        if !model.has("disaggregated") {
            return model.at_least(
                "precedence",
                next.time(1.0).chain(self.time(-1.0)),
                self.duration as f64,
            );
        }
        for t in 0..next.at.len() {
            let too_late = self.at.iter().skip((t + 1).saturating_sub(self.duration));
            model.at_most("precedence", sum(too_late.chain(&next.at[..=t])), 1.0);
        }
    }

    pub fn end_by(&self, model: &mut Draft, makespan: usize) {
        model.at_least(
            "makespan",
            self.time(-1.0).chain([(makespan, 1.0)]),
            self.duration as f64,
        );
    }
}

/// In no period do the activities that run need more than `capacity`.
pub(super) fn share_resource<'a>(
    model: &mut Draft,
    needs: impl Iterator<Item = (&'a Starts, f64)> + Clone,
    capacity: f64,
    horizon: usize,
) {
    for t in 0..horizon {
        let running = needs.clone().flat_map(|(starts, need)| {
            let recent = starts
                .at
                .iter()
                .take(t + 1)
                .skip((t + 1).saturating_sub(starts.duration));
            recent.map(move |&at| (at, need))
        });
        model.at_most("resource", running, capacity);
    }
}

const CAPACITY: f64 = 10.0;

struct Project {
    durations: Vec<usize>,
    /// Pairs of activities, the earlier first.
    precedences: Vec<(usize, usize)>,
    /// By resource, and then by activity.
    needs: Vec<Vec<f64>>,
}

impl Project {
    /// The activities that none follows.
    fn last(&self) -> Vec<usize> {
        let mut is_last = vec![true; self.durations.len()];
        self.precedences
            .iter()
            .for_each(|&(before, _)| is_last[before] = false);
        (0..is_last.len())
            .filter(|&activity| is_last[activity])
            .collect()
    }
}

fn project_scheduling(model: &mut Draft, random: &mut Random, activities: usize) {
    let longest = if model.has("no-resources") { 12 } else { 3 };
    let project = Project {
        durations: (0..activities).map(|_| random.count(2..=longest)).collect(),
        precedences: random.edges(activities, if activities < 5 { 1 } else { 2 }),
        needs: (0..2).map(|_| random.numbers(activities, 2..=7)).collect(),
    };
    if model.has_or("time-indexed", true) {
        time_indexed(model, &project);
    } else {
        by_start_times(model, random, &project);
    }
}

/// Pritsker's model. The end is an activity of no length or, with the word `makespan`, a variable.
fn time_indexed(model: &mut Draft, project: &Project) {
    let horizon = project.durations.iter().sum();
    let starts = |&duration| Starts::new(model, duration, horizon, |_| 0.0);
    let starts: Vec<Starts> = project.durations.iter().map(starts).collect();
    for &(before, after) in &project.precedences {
        starts[before].precede(model, &starts[after]);
    }
    let last = project.last().into_iter().map(|activity| &starts[activity]);
    if model.has("makespan") {
        let makespan = model.variable("makespan", Domain::NonNegative, 1.0);
        last.for_each(|starts| starts.end_by(model, makespan));
    } else {
        let end = Starts::new(model, 0, horizon, |time| time);
        last.for_each(|starts| starts.precede(model, &end));
    }
    for needs in &project.needs {
        share_resource(
            model,
            starts.iter().zip(needs.iter().copied()),
            CAPACITY,
            horizon,
        );
    }
}

/// The critical path. With crashing, activities are shortened at a cost.
fn by_start_times(model: &mut Draft, random: &mut Random, project: &Project) {
    let (n, time) = (project.durations.len(), model.quantity(UNLIMITED));
    let start = model.vector("start", time, repeat_n(0.0, n));
    let crashed = if model.has("crashing") {
        &project.durations[..]
    } else {
        &[]
    };
    let crash = |&duration: &usize| {
        model.variable(
            "crash",
            Domain::Between(0.0, duration as f64 / 2.0),
            random.number(5..=50),
        )
    };
    let crash: Vec<usize> = crashed.iter().map(crash).collect();
    let makespan = model.variable("makespan", time, if crash.is_empty() { 1.0 } else { 30.0 });
    let inner = project
        .precedences
        .iter()
        .map(|&(before, after)| (before, start[after]));
    for (before, next) in inner.chain(project.last().into_iter().map(|last| (last, makespan))) {
        let terms = [(next, 1.0), (start[before], -1.0)]
            .into_iter()
            .chain(sum(crash.get(before)));
        model.at_least("precedence", terms, project.durations[before] as f64);
    }
    if model.has("resource-flows") {
        pass_resources_on(model, project, &start);
    }
}

/// Artigues's model: an activity takes its resources from the store, or from those before it.
fn pass_resources_on(model: &mut Draft, project: &Project, start: &[usize]) {
    let n = start.len();
    let big_m = project.durations.iter().sum::<usize>() as f64;
    let mut orders = Vec::new();
    for (i, j) in (0..n)
        .flat_map(|i| (0..n).map(move |j| (i, j)))
        .filter(|(i, j)| i != j)
    {
        let before = model.variable("before", Domain::Binary, 0.0);
        let terms = [(start[j], 1.0), (start[i], -1.0), (before, -big_m)];
        model.at_least("order", terms, project.durations[i] as f64 - big_m);
        orders.push((i, j, before));
    }
    for needs in &project.needs {
        let from_store = model.vector("draw", Domain::NonNegative, repeat_n(0.0, n));
        model.at_most("store", sum(&from_store), CAPACITY);
        let mut given = vec![Vec::new(); n];
        let mut taken: Vec<Vec<usize>> = from_store.iter().map(|&draw| vec![draw]).collect();
        for &(i, j, before) in &orders {
            let flow = model.variable("flow", Domain::NonNegative, 0.0);
            model.only_if("pass", [(flow, 1.0)], needs[i].min(needs[j]), before);
            given[i].push(flow);
            taken[j].push(flow);
        }
        for ((given, taken), &need) in given.iter().zip(&taken).zip(needs) {
            model.at_most("give", sum(given), need);
            model.equal("take", sum(taken), need);
        }
    }
}
