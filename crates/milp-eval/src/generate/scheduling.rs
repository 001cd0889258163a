//! Job shops and nurse rosters.

use super::draft::{Domain, column, minus, sum};
use super::{Draft, Random};

pub(super) fn job_shop(model: &mut Draft, random: &mut Random, jobs: usize) {
    let machines = random.count(3..=6);
    let times: Vec<Vec<f64>> = (0..jobs)
        .map(|_| random.numbers(machines, 1..=99))
        .collect();
    let big_m: f64 = times.iter().flatten().sum();
    let time = if random.chance(25) {
        Domain::Integer(big_m)
    } else {
        Domain::NonNegative
    };

    let makespan = model.variable("makespan", time, 1.0);
    let start = model.grid("start", time, (jobs, machines), |_, _| 0.0);
    for (start, times) in start.iter().zip(&times) {
        let route = random.permutation(machines);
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
        for (a, b) in (0..jobs).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let a_first = model.variable("first", Domain::Binary, 0.0);
            let (start_a, start_b) = (start[a][machine], start[b][machine]);
            let a_waits = [(start_a, 1.0), (start_b, -1.0), (a_first, big_m)];
            model.at_least("after", a_waits, times[b][machine]);
            let b_waits = [(start_b, 1.0), (start_a, -1.0), (a_first, -big_m)];
            model.at_least("before", b_waits, times[a][machine] - big_m);
        }
    }
}

/// Hard rules for each nurse, and cover that may be missed at a price.
pub(super) fn nurse_rostering(model: &mut Draft, random: &mut Random, nurses: usize) {
    let days = 7 * random.part(nurses, 8..=16);
    let shifts = random.count(2..=4);
    let requests = random.count(5..=30);
    let mut on_duty = vec![vec![Vec::new(); shifts]; days];
    for _ in 0..nurses {
        let dislike = |_, _| {
            if random.chance(requests) {
                random.number(1..=3)
            } else {
                0.0
            }
        };
        let work = model.grid("work", Domain::Binary, (days, shifts), dislike);
        contract(model, random, &work);
        for (duty, &work) in on_duty.iter_mut().flatten().zip(work.iter().flatten()) {
            duty.push(work);
        }
    }
    let slack = Domain::Integer(nurses as f64);
    for duty in on_duty.iter().flatten() {
        let under = model.variable("under", slack, 100.0);
        let over = model.variable("over", slack, 1.0);
        let wanted = random.scaled(nurses as f64 / shifts as f64, 50..=80);
        model.equal(
            "cover",
            sum(duty).chain([(under, 1.0), (over, -1.0)]),
            wanted,
        );
    }
}

/// The rules of one nurse, whose variables are by day and shift. Weeks begin on Monday.
fn contract(model: &mut Draft, random: &mut Random, work: &[Vec<usize>]) {
    let (weeks, last_shift) = (work.len() / 7, work[0].len() - 1);
    for day in work {
        model.at_most("one_shift", sum(day), 1.0);
    }
    // No shift may be followed by an earlier one on the next day.
    for pair in work.windows(2) {
        for late in 1..=last_shift {
            model.at_most(
                "rest",
                sum(&pair[1][..late]).chain([(pair[0][late], 1.0)]),
                1.0,
            );
        }
    }
    let longest = random.count(4..=6);
    for run in work.windows(longest + 1) {
        model.at_most("longest_run", sum(run.iter().flatten()), longest as f64);
    }
    if random.chance(60) {
        for run in work.windows(3) {
            model.at_most(
                "lone_day",
                sum(&run[1]).chain(minus(run[0].iter().chain(&run[2]))),
                0.0,
            );
        }
    }
    let most = random.count(4..=5) * weeks;
    model.row(
        "workload",
        (3 * weeks) as f64,
        sum(work.iter().flatten()),
        most as f64,
    );
    model.at_most("nights", sum(column(work, last_shift)), (2 * weeks) as f64);

    let weekends = model.vector("weekend", Domain::Binary, vec![0.0; weeks]);
    for (week, &weekend) in work.chunks(7).zip(&weekends) {
        for day in &week[5..] {
            model.at_most("weekend", sum(day).chain([(weekend, -1.0)]), 0.0);
        }
    }
    model.at_most("weekends", sum(&weekends), weeks.div_ceil(2) as f64);
}
