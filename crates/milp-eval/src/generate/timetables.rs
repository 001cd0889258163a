//! Course timetabling.

use super::draft::{Domain, Draft, Generator, column, pairs, sum};
use crate::random::Random;

pub(super) const COURSE_TIMETABLING: Generator = Generator {
    write: course_timetabling,
    variants: &[
        (&[4, 6], "|single-lectures", "rooms|periods"),
        (&[4], "|single-lectures satisfaction|feasibility", "rooms"),
        (&[6], "|satisfaction|feasibility daily-limit", "periods"),
        (&[4], "daily-limit", "rooms"),
        (&[6], "|single-lectures", "periods pairwise"),
        (&[5], "two-wide |single-lectures |feasibility", "rooms"),
    ],
};

const DAYS: usize = 3;
const PERIODS: usize = 3 * DAYS;

/// Two courses in a row share a teacher, and three a curriculum. Dealing the lectures out to the
/// periods in turn, with each period on the day after the one before, is feasible.
fn course_timetabling(model: &mut Draft, random: &mut Random, courses: usize) {
    let lectures = random.numbers(
        courses,
        if model.has("single-lectures") {
            1..=1
        } else {
            2..=DAYS
        },
    );
    let rooms = model.breadth((lectures.iter().sum::<f64>() as usize).div_ceil(PERIODS));
    let costs = if model.has("feasibility") {
        0..=0
    } else {
        2..=9
    };
    if model.has("satisfaction") {
        model.maximize();
    }
    // Rooms are all alike, so they can be counted instead of being chosen.
    let (places, each) = if model.has("periods") {
        (1, rooms)
    } else {
        (rooms, 1)
    };
    let mut held = Vec::new();
    for &lectures in &lectures {
        let costs = random.numbers(PERIODS, costs.clone());
        let hold = model.grid("hold", Domain::Binary, (PERIODS, places), |period, _| {
            costs[period]
        });
        model.equal("lectures", sum(hold.iter().flatten()), lectures);
        if model.has("daily-limit") {
            for day in 0..DAYS {
                model.at_most(
                    "daily",
                    sum(hold[day..].iter().step_by(DAYS).flatten()),
                    1.0,
                );
            }
        }
        held.push(hold);
    }
    for period in 0..PERIODS {
        let now: Vec<Vec<usize>> = held.iter().map(|hold| hold[period].clone()).collect();
        for place in 0..places {
            model.at_most("room", sum(column(&now, place)), each as f64);
        }
        for (family, length) in [("teacher", 2), ("curriculum", 3)] {
            for group in now.chunks(length).filter(|group| group.len() * places > 1) {
                if model.has("pairwise") {
                    pairs(group.len()).for_each(|(a, b)| {
                        model.at_most(family, sum(group[a].iter().chain(&group[b])), 1.0)
                    });
                } else {
                    model.at_most(family, sum(group.iter().flatten()), 1.0);
                }
            }
        }
    }
}
