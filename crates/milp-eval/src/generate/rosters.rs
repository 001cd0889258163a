//! Staffing: nurse rosters, and how many people work each shift.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, minus, sum};
use crate::random::Random;

pub(super) const NURSE_ROSTERING: Generator = Generator {
    write: nurse_rostering,
    variants: &[
        (&[4], "contracts |lone-days", "day-shift"),
        (&[4, 8], "preferences |rest", "day-shift |cover"),
        (&[4, 8], "requests |rest", "day-shift"),
        (&[8], "headcount |rest", "day-shift cover"),
        (&[4], "feasibility", "day-shift"),
    ],
};

pub(super) const SHIFT_SCHEDULING: Generator = Generator {
    write: shift_scheduling,
    variants: &[
        (&[4, 12], "|wages |short-shifts", "counts"),
        (&[4, 9], "wages part-time|shortage", "counts"),
        (&[4], "|wages |short-shifts fractional", "counts"),
        (&[4, 9], "workers |shift-limit", "assignments |cover"),
        (&[6], "workers |shortage", "assignments continuous"),
    ],
};

fn nurse_rostering(model: &mut Draft, random: &mut Random, nurses: usize) {
    if model.has_or("contracts", true) {
        with_contracts(model, random, nurses);
    } else {
        one_week(model, random, nurses.max(4));
    }
}

/// Three shifts a day, each for a quarter of the nurses. Rotating forward through them is feasible.
fn one_week(model: &mut Draft, random: &mut Random, nurses: usize) {
    const SHIFTS: usize = 3;
    let costs = if model.has("preferences") {
        2..=9
    } else if model.has("requests") {
        model.maximize();
        0..=1
    } else {
        let each = usize::from(model.has("headcount"));
        each..=each
    };
    let mut rosters = Vec::new();
    for _ in 0..nurses {
        let work = model.grid("work", Domain::Binary, (7, SHIFTS), |_, _| {
            random.number(costs.clone())
        });
        work.iter()
            .for_each(|day| model.at_most("one_shift", sum(day), 1.0));
        model.row("workload", 2.0, sum(work.iter().flatten()), 6.0);
        if model.has("rest") {
            for pair in work.windows(2) {
                model.at_most("rest", sum([&pair[0][SHIFTS - 1], &pair[1][0]]), 1.0);
            }
        }
        rosters.push(work.concat());
    }
    for duty in 0..7 * SHIFTS {
        model.meet("cover", sum(column(&rosters, duty)), (nurses / 4) as f64);
    }
}

/// Hard rules for each nurse, and cover that may be missed at a price.
fn with_contracts(model: &mut Draft, random: &mut Random, nurses: usize) {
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
    if model.has_or("lone-days", random.chance(60)) {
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

/// Dantzig's covering model: how many people start in each period of a cycle.
fn shift_scheduling(model: &mut Draft, random: &mut Random, size: usize) {
    let periods = size + 3;
    if model.has("workers") {
        return by_workers(model, random, size, periods);
    }
    let full = if model.has("short-shifts") {
        2
    } else {
        periods * 5 / 7
    };
    let lengths = if model.has("part-time") {
        vec![full, full / 2]
    } else {
        vec![full]
    };
    let wages = if model.has_or("wages", random.chance(50)) {
        80..=160
    } else {
        1..=1
    };
    let domain = if model.has("fractional") {
        Domain::NonNegative
    } else {
        Domain::Integer(UNLIMITED)
    };
    let mut present = vec![Vec::new(); periods];
    for length in lengths {
        let staff = model.vector("staff", domain, random.numbers(periods, wages.clone()));
        for (first, &staff) in staff.iter().enumerate() {
            (first..first + length).for_each(|t| present[t % periods].push(staff));
        }
    }
    for mut present in present {
        if model.has("shortage") {
            present.push(model.variable("short", Domain::NonNegative, 300.0));
        }
        model.at_least("demand", sum(&present), random.number(4..=25));
    }
}

/// Named workers take the shifts for which they are available. Taking turns is feasible.
fn by_workers(model: &mut Draft, random: &mut Random, workers: usize, shifts: usize) {
    let mut present = vec![Vec::new(); shifts];
    for worker in 0..workers {
        let available: Vec<usize> = (0..shifts)
            .filter(|shift| (shift + worker) % workers < 2 || random.chance(70))
            .collect();
        let work = model.vector(
            "work",
            model.choice(),
            repeat_n(random.number(8..=15), available.len()),
        );
        if model.has("shift-limit") {
            model.at_most("limit", sum(&work), (2 * shifts.div_ceil(workers)) as f64);
        }
        available
            .iter()
            .zip(work)
            .for_each(|(&shift, work)| present[shift].push(work));
    }
    for mut present in present {
        if model.has("shortage") {
            present.push(model.variable("short", Domain::NonNegative, 100.0));
        }
        model.meet("demand", sum(&present), 2.0);
    }
}
