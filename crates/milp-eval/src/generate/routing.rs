//! Vehicle routing, with capacities and with time windows. Node 0 is the depot.

use super::draft::{Domain, Draft, Generator, UNLIMITED, dot, minus, sum};
use super::tours::{Arcs, forbid_subsets};
use crate::random::{Point, Random};

pub(super) const VEHICLE_ROUTING: Generator = Generator {
    write: capacitated,
    variants: &[
        (&[4, 9], "|whole-fleet|any-fleet", "loads|flows"),
        (&[5], "|whole-fleet|any-fleet", "loads bound-rows"),
        (&[5], "|any-fleet", "loads integer"),
        (&[3, 6], "", "three-index |integer"),
        (&[3, 6, 12], "", "visits |bound-rows"),
        (&[3, 5], "whole-fleet", "three-index|visits"),
        (&[3, 5], "|whole-fleet", "three-index subsets"),
        (&[7], "two-wide |whole-fleet", "three-index|visits"),
    ],
};

pub(super) const TIME_WINDOWS: Generator = Generator {
    write: time_windows,
    variants: &[
        (&[4, 7], "", "three-index|two-index |one-big-m"),
        (&[5], "", "three-index|two-index one-big-m bound-rows"),
    ],
};

fn capacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    let points = random.points(customers + 1);
    let fleet = model.breadth(random.part(customers, 10..=25));
    let (demands, capacity) = demands_and_capacity(random, customers, fleet);
    let is_whole = model.has_or("whole-fleet", random.chance(50));
    let fewest = |vehicles: usize| {
        if is_whole {
            vehicles as f64
        } else {
            -UNLIMITED
        }
    };
    if model.has("three-index") || model.has("visits") {
        return by_vehicles(model, &points, &demands, capacity, fleet, fewest(1));
    }
    let arcs = Arcs::new(model, &points, |_, _| true);
    arcs.visit_once(model);
    if !model.has("any-fleet") {
        model.row("depart", fewest(fleet), sum(&arcs.leaving[0]), fleet as f64);
        model.row(
            "return",
            fewest(fleet),
            sum(&arcs.entering[0]),
            fleet as f64,
        );
    }
    if model.has("flows") {
        arcs.deliver(model, &demands, capacity);
    } else {
        add_loads(model, &arcs, &demands, capacity);
    }
}

/// Each vehicle has its own arcs. With the word `visits` it also has a binary for each node, and
/// its own loads, as in Toth and Vigo's book.
fn by_vehicles(
    model: &mut Draft,
    points: &[Point],
    demands: &[f64],
    capacity: f64,
    fleet: usize,
    fewest: f64,
) {
    let customers = demands.len();
    let routes: Vec<Arcs> = (0..fleet)
        .map(|_| Arcs::new(model, points, |_, _| true))
        .collect();
    let mut visited = vec![Vec::new(); points.len()];
    for arcs in &routes {
        if !model.has("visits") {
            follow_route(model, arcs, demands, capacity, fewest);
            visited
                .iter_mut()
                .zip(&arcs.leaving)
                .for_each(|(all, leaving)| all.extend(leaving));
            continue;
        }
        let visit = model.vector("visit", Domain::Binary, vec![0.0; points.len()]);
        for (node, visit) in visit.iter().enumerate() {
            model.equal("leave", sum(&arcs.leaving[node]).chain(minus([visit])), 0.0);
            model.equal(
                "enter",
                sum(&arcs.entering[node]).chain(minus([visit])),
                0.0,
            );
            visited[node].push(*visit);
        }
        if fewest > 0.0 {
            model.equal("depart", [(visit[0], 1.0)], 1.0);
        }
        model.at_most("capacity", dot(&visit[1..], demands), capacity);
        add_loads(model, arcs, demands, capacity);
    }
    for customer in &visited[1..] {
        model.equal("visit", sum(customer), 1.0);
    }
    if model.has("subsets") {
        let all: Vec<_> = routes.into_iter().flat_map(|arcs| arcs.all).collect();
        forbid_subsets(model, points.len(), &all);
    } else if !model.has("visits") {
        let position = model.vector("position", model.quantity(UNLIMITED), vec![0.0; customers]);
        for arcs in &routes {
            arcs.accumulate(model, &position, &vec![1.0; customers], customers as f64);
        }
    }
}

/// One vehicle leaves the depot at most once, leaves each node that it enters, and is not overfull.
fn follow_route(model: &mut Draft, arcs: &Arcs, demands: &[f64], capacity: f64, fewest: f64) {
    model.row("depart", fewest, sum(&arcs.leaving[0]), 1.0);
    for (entering, leaving) in arcs.entering.iter().zip(&arcs.leaving) {
        model.equal("flow", sum(entering).chain(minus(leaving)), 0.0);
    }
    let to_customers = arcs.all.iter().filter(|&&(_, j, _)| j > 0);
    model.at_most(
        "capacity",
        to_customers.map(|&(_, j, arc)| (arc, demands[j - 1])),
        capacity,
    );
}

fn add_loads(model: &mut Draft, arcs: &Arcs, demands: &[f64], capacity: f64) {
    let is_whole = model.has("integer");
    let load = |&demand: &f64| {
        if is_whole {
            let load = model.variable("load", Domain::Integer(capacity), 0.0);
            model.at_least("minimum", [(load, 1.0)], demand);
            load
        } else {
            model.variable("load", Domain::Between(demand, capacity), 0.0)
        }
    };
    let load: Vec<usize> = demands.iter().map(load).collect();
    arcs.accumulate(model, &load, demands, capacity);
}

/// Demands, and a capacity that is enough when the customers are assigned to the vehicles
/// round-robin.
fn demands_and_capacity(random: &mut Random, customers: usize, fleet: usize) -> (Vec<f64>, f64) {
    let demands = random.numbers(customers, 3..=40);
    let dealt = (0..fleet).map(|vehicle| demands.iter().skip(vehicle).step_by(fleet).sum());
    let capacity = random.scaled(dealt.fold(0.0, f64::max), 100..=130);
    (demands, capacity)
}

const SERVICE_TIME: f64 = 10.0;

fn time_windows(model: &mut Draft, random: &mut Random, customers: usize) {
    let points = random.points(customers + 1);
    let fleet = random.count(2..=4);
    let (demands, capacity) = demands_and_capacity(random, customers, fleet);
    let lag = |i: usize, j: usize| SERVICE_TIME + points[i].distance(points[j]);

    // Each window contains the customer's arrival time on round-robin routes, so those routes are
    // feasible.
    let widest = random.count(30..=300);
    let mut windows = vec![(0.0, 0.0)];
    let mut visits = vec![0.0];
    for j in 1..=customers {
        let before = j.saturating_sub(fleet);
        let visit = visits[before] + lag(before, j);
        let opens = (visit - random.number(5..=widest)).max(0.0);
        windows.push((opens, visit + random.number(5..=widest)));
        visits.push(visit);
    }

    // The variant `one-big-m` keeps every arc and uses one constant. The default omits the arcs
    // that the windows rule out.
    let is_plain = model.has("one-big-m");
    let latest = windows.iter().map(|window| window.1).fold(0.0, f64::max);
    let is_shared = model.has("two-index");
    let mut visited = vec![Vec::new(); customers + 1];
    for _ in 0..if is_shared { 1 } else { fleet } {
        let arcs = Arcs::new(model, &points, |i, j| {
            is_plain || j == 0 || windows[i].0 + lag(i, j) <= windows[j].1
        });
        let start = |&(opens, closes)| model.variable("start", Domain::Between(opens, closes), 0.0);
        let start: Vec<usize> = windows.iter().map(start).collect();
        if is_shared {
            arcs.visit_once(model);
            model.at_most("depart", sum(&arcs.leaving[0]), fleet as f64);
            add_loads(model, &arcs, &demands, capacity);
        } else {
            follow_route(model, &arcs, &demands, capacity, -UNLIMITED);
        }
        for (visited, leaving) in visited.iter_mut().zip(&arcs.leaving) {
            visited.extend(sum(leaving));
        }
        for &(i, j, arc) in arcs.all.iter().filter(|&&(_, j, _)| j > 0) {
            let big_m = if is_plain {
                latest + 200.0
            } else {
                windows[i].1 + lag(i, j) - windows[j].0
            };
            if big_m > 0.0 {
                let terms = [(start[i], 1.0), (start[j], -1.0), (arc, big_m)];
                model.at_most("time", terms, big_m - lag(i, j));
            }
        }
    }
    for customer in visited.into_iter().skip(1).filter(|_| !is_shared) {
        model.equal("visit", customer, 1.0);
    }
}
