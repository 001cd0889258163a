//! Machine scheduling: job shops and parallel machines.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, pairs, sum};
use super::projects::{Starts, share_resource};
use crate::random::Random;

pub(super) const JOB_SHOP: Generator = Generator {
    write: job_shop,
    variants: &[
        (&[3, 5, 12], "", "disjunctive |integer"),
        (&[3, 5], "", "disjunctive both-orders |integer"),
        (&[3], "short-times", "disjunctive|time-indexed"),
    ],
};

pub(super) const PARALLEL: Generator = Generator {
    write: parallel,
    variants: &[
        (&[3, 4, 12, 30], "", "assignment |integer"),
        (&[4, 12], "", "assignment loads"),
        (
            &[3, 5],
            "completion-times|tardiness",
            "disjunctive|time-indexed",
        ),
        (&[6], "two-wide", "assignment |integer"),
    ],
};

fn job_shop(model: &mut Draft, random: &mut Random, jobs: usize) {
    let (machines, longest) = if model.has("short-times") {
        (3, 3)
    } else {
        (random.count(3..=6), 99)
    };
    let times: Vec<Vec<f64>> = (0..jobs)
        .map(|_| random.numbers(machines, 1..=longest))
        .collect();
    let big_m: f64 = times.iter().flatten().sum();
    let time = if model.has_or("integer", random.chance(25)) {
        Domain::Integer(big_m)
    } else {
        Domain::NonNegative
    };
    let routes: Vec<_> = (0..jobs).map(|_| random.permutation(machines)).collect();

    let makespan = model.variable("makespan", time, 1.0);
    if model.has("time-indexed") {
        return job_shop_by_periods(model, &times, &routes, makespan);
    }
    let start = model.grid("start", time, (jobs, machines), |_, _| 0.0);
    for ((start, times), route) in start.iter().zip(&times).zip(&routes) {
        let successors = route[1..]
            .iter()
            .map(|&machine| start[machine])
            .chain([makespan]);
        for (&machine, next) in route.iter().zip(successors) {
            model.at_least(
                "route",
                [(next, 1.0), (start[machine], -1.0)],
                times[machine],
            );
        }
    }
    for machine in 0..machines {
        for (a, b) in pairs(jobs) {
            let a_first = model.variable("first", Domain::Binary, 0.0);
            let (start_a, start_b) = (start[a][machine], start[b][machine]);
            if model.has("both-orders") {
                let b_first = model.variable("first", Domain::Binary, 0.0);
                model.equal("either", sum(&[a_first, b_first]), 1.0);
                let a_waits = [(start_a, 1.0), (start_b, -1.0), (b_first, -big_m)];
                model.at_least("after", a_waits, times[b][machine] - big_m);
            } else {
                let a_waits = [(start_a, 1.0), (start_b, -1.0), (a_first, big_m)];
                model.at_least("after", a_waits, times[b][machine]);
            }
            let b_waits = [(start_b, 1.0), (start_a, -1.0), (a_first, -big_m)];
            model.at_least("before", b_waits, times[a][machine] - big_m);
        }
    }
}

fn job_shop_by_periods(
    model: &mut Draft,
    times: &[Vec<f64>],
    routes: &[Vec<usize>],
    makespan: usize,
) {
    let horizon = times.iter().flatten().sum::<f64>() as usize;
    let mut jobs = Vec::new();
    for (times, route) in times.iter().zip(routes) {
        let starts = |&time: &f64| Starts::new(model, time as usize, horizon, |_| 0.0);
        let starts: Vec<Starts> = times.iter().map(starts).collect();
        for step in route.windows(2) {
            starts[step[0]].precede(model, &starts[step[1]]);
        }
        starts[route[route.len() - 1]].end_by(model, makespan);
        jobs.push(starts);
    }
    for machine in 0..times[0].len() {
        share_resource(
            model,
            jobs.iter().map(|job| (&job[machine], 1.0)),
            1.0,
            horizon,
        );
    }
}

fn parallel(model: &mut Draft, random: &mut Random, jobs: usize) {
    let machines = model.breadth(random.part(jobs, 10..=30));
    if model.has("completion-times") || model.has("tardiness") {
        return sequence(model, random, jobs, machines);
    }
    let time = model.quantity(UNLIMITED);
    let makespan = model.variable("makespan", time, 1.0);
    let run = assign_jobs(model, jobs, machines);
    for machine in 0..machines {
        let times = random.numbers(jobs, 2..=99);
        let work = dot(column(&run, machine), &times);
        if model.has("loads") {
            let load = model.variable("load", time, 0.0);
            model.equal("load", work.chain([(load, -1.0)]), 0.0);
            model.only_if("makespan", [(load, 1.0)], 1.0, makespan);
        } else {
            model.only_if("makespan", work, 1.0, makespan);
        }
    }
}

fn assign_jobs(model: &mut Draft, jobs: usize, machines: usize) -> Vec<Vec<usize>> {
    let run = model.grid("assign", Domain::Binary, (jobs, machines), |_, _| 0.0);
    run.iter()
        .for_each(|job| model.equal("assign", sum(job), 1.0));
    run
}

/// Identical machines, and a price for each job's time of completion or for its lateness.
fn sequence(model: &mut Draft, random: &mut Random, jobs: usize, machines: usize) {
    const LONGEST: usize = 5;
    let (times, weights) = (
        random.numbers(jobs, 2..=LONGEST),
        random.numbers(jobs, 2..=9),
    );
    let has_dates = model.has("tardiness");
    let dates = random.numbers(jobs, if has_dates { 2..=LONGEST } else { 0..=0 });
    let horizon = LONGEST * jobs.div_ceil(machines) + LONGEST;
    if model.has("time-indexed") {
        let starts = |j: usize| {
            Starts::new(model, times[j] as usize, horizon, |end| {
                weights[j] * (end - dates[j]).max(0.0)
            })
        };
        let starts: Vec<Starts> = (0..jobs).map(starts).collect();
        return share_resource(
            model,
            starts.iter().zip(repeat_n(1.0, jobs)),
            machines as f64,
            horizon,
        );
    }
    let run = assign_jobs(model, jobs, machines);
    let mut ends = Vec::new();
    for j in 0..jobs {
        let end = model.variable(
            "end",
            Domain::NonNegative,
            if has_dates { 0.0 } else { weights[j] },
        );
        model.at_least("duration", [(end, 1.0)], times[j]);
        if has_dates {
            let late = model.variable("tardiness", Domain::NonNegative, weights[j]);
            model.at_most("due", [(end, 1.0), (late, -1.0)], dates[j]);
        }
        ends.push(end);
    }
    let big_m = 2.0 * horizon as f64;
    for (a, b) in pairs(jobs) {
        let a_first = model.variable("first", Domain::Binary, 0.0);
        for (&runs_a, &runs_b) in run[a].iter().zip(&run[b]) {
            let shared = [(runs_a, -big_m), (runs_b, -big_m)];
            let b_waits = [(ends[b], 1.0), (ends[a], -1.0), (a_first, -big_m)];
            model.at_least(
                "before",
                b_waits.into_iter().chain(shared),
                times[b] - 3.0 * big_m,
            );
            let a_waits = [(ends[a], 1.0), (ends[b], -1.0), (a_first, big_m)];
            model.at_least(
                "after",
                a_waits.into_iter().chain(shared),
                times[a] - 2.0 * big_m,
            );
        }
    }
}
