//! The travelling salesman and two vehicle routing problems. Node 0 is the depot.

use super::draft::{Domain, minus, sum};
use super::{Draft, Random};
use crate::random::Point;

/// A binary for each arc of a directed graph, at the cost of its length.
struct Arcs {
    /// Tail, head and variable.
    all: Vec<(usize, usize, usize)>,
    leaving: Vec<Vec<usize>>,
    entering: Vec<Vec<usize>>,
}

impl Arcs {
    fn new(model: &mut Draft, points: &[Point], usable: impl Fn(usize, usize) -> bool) -> Self {
        let none = vec![Vec::new(); points.len()];
        let mut arcs = Self {
            all: Vec::new(),
            leaving: none.clone(),
            entering: none,
        };
        for (i, tail) in points.iter().enumerate() {
            for (j, &head) in points
                .iter()
                .enumerate()
                .filter(|&(j, _)| i != j && usable(i, j))
            {
                let arc = model.variable("arc", Domain::Binary, tail.distance(head));
                arcs.all.push((i, j, arc));
                arcs.leaving[i].push(arc);
                arcs.entering[j].push(arc);
            }
        }
        arcs
    }

    /// Every arc, with each node but the depot entered and left once.
    fn visiting_once(model: &mut Draft, points: &[Point]) -> Self {
        let arcs = Self::new(model, points, |_, _| true);
        for node in 1..points.len() {
            model.equal("leave", sum(&arcs.leaving[node]), 1.0);
            model.equal("enter", sum(&arcs.entering[node]), 1.0);
        }
        arcs
    }

    /// Miller, Tucker and Zemlin's rows: the load grows along a route, which rules out subtours.
    /// `load` and `demands` leave the depot out.
    fn accumulate(&self, model: &mut Draft, load: &[usize], demands: &[f64], capacity: f64) {
        for &(i, j, arc) in self.all.iter().filter(|&&(i, j, _)| i > 0 && j > 0) {
            let terms = [(load[i - 1], 1.0), (load[j - 1], -1.0), (arc, capacity)];
            model.at_most("subtour", terms, capacity - demands[j - 1]);
        }
    }
}

pub(super) fn traveling_salesman(model: &mut Draft, random: &mut Random, cities: usize) {
    let arcs = Arcs::visiting_once(model, &random.points(cities));
    model.equal("leave", sum(&arcs.leaving[0]), 1.0);
    model.equal("enter", sum(&arcs.entering[0]), 1.0);
    let last = (cities - 1) as f64;
    let rank = if random.chance(70) {
        Domain::Integer(last - 1.0)
    } else {
        Domain::Between(1.0, last)
    };
    let position = model.vector("position", rank, vec![0.0; cities - 1]);
    arcs.accumulate(model, &position, &vec![1.0; cities - 1], last);
}

pub(super) fn capacitated(model: &mut Draft, random: &mut Random, customers: usize) {
    let arcs = Arcs::visiting_once(model, &random.points(customers + 1));
    let fleet = random.part(customers, 10..=25);
    let (demands, capacity) = demands_and_capacity(random, customers, fleet);
    let fewest = if random.chance(50) {
        fleet as f64
    } else {
        f64::NEG_INFINITY
    };
    model.row("depart", fewest, sum(&arcs.leaving[0]), fleet as f64);
    model.row("return", fewest, sum(&arcs.entering[0]), fleet as f64);
    let load = |&demand: &f64| model.variable("load", Domain::Between(demand, capacity), 0.0);
    let load: Vec<usize> = demands.iter().map(load).collect();
    arcs.accumulate(model, &load, &demands, capacity);
}

/// Demands, and a capacity that is enough when the customers are dealt to the vehicles in turn.
fn demands_and_capacity(random: &mut Random, customers: usize, fleet: usize) -> (Vec<f64>, f64) {
    let demands = random.numbers(customers, 3..=40);
    let dealt = (0..fleet).map(|vehicle| demands.iter().skip(vehicle).step_by(fleet).sum());
    let capacity = random.scaled(dealt.fold(0.0, f64::max), 100..=130);
    (demands, capacity)
}

const SERVICE_TIME: f64 = 10.0;

pub(super) fn time_windows(model: &mut Draft, random: &mut Random, customers: usize) {
    let points = random.points(customers + 1);
    let fleet = random.count(2..=4);
    let (demands, capacity) = demands_and_capacity(random, customers, fleet);
    let lag = |i: usize, j: usize| SERVICE_TIME + points[i].distance(points[j]);

    // Each window lies around the customer's visit on the dealt routes.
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

    let mut visited = vec![Vec::new(); customers + 1];
    for _ in 0..fleet {
        let arcs = Arcs::new(model, &points, |i, j| {
            j == 0 || windows[i].0 + lag(i, j) <= windows[j].1
        });
        let start = |&(opens, closes)| model.variable("start", Domain::Between(opens, closes), 0.0);
        let start: Vec<usize> = windows.iter().map(start).collect();
        model.at_most("depart", sum(&arcs.leaving[0]), 1.0);
        for (node, leaving) in arcs.leaving.iter().enumerate() {
            model.equal("flow", sum(&arcs.entering[node]).chain(minus(leaving)), 0.0);
            visited[node].extend(sum(leaving));
        }
        let to_customers = || arcs.all.iter().filter(|&&(_, j, _)| j > 0);
        model.at_most(
            "capacity",
            to_customers().map(|&(_, j, arc)| (arc, demands[j - 1])),
            capacity,
        );
        for &(i, j, arc) in to_customers() {
            let big_m = windows[i].1 + lag(i, j) - windows[j].0;
            if big_m > 0.0 {
                let terms = [(start[i], 1.0), (start[j], -1.0), (arc, big_m)];
                model.at_most("time", terms, big_m - lag(i, j));
            }
        }
    }
    for customer in visited.into_iter().skip(1) {
        model.equal("visit", customer, 1.0);
    }
}
