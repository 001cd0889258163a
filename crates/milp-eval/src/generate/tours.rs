//! The travelling salesman, and the arcs that all routing models share. Node 0 is the depot.

use super::draft::{Domain, Draft, Generator, UNLIMITED, pairs, sum};
use crate::random::{Point, Random};

pub(super) const TRAVELING_SALESMAN: Generator = Generator {
    write: traveling_salesman,
    variants: &[
        (&[4, 6, 10, 20], "", "mtz |integer"),
        (&[5, 9], "", "mtz |integer bound-rows"),
        (&[5, 9], "", "lifted-mtz|one-commodity"),
        (&[5], "", "one-commodity integer"),
        (&[4, 5], "", "commodities"),
        (&[5, 7], "", "subsets |edges"),
        (&[6, 16], "lazy-subsets", "degrees edges"),
        (&[7], "", "mtz |integer loops|anchored"),
        (&[7], "", "mtz |integer loops anchored"),
        (&[6], "", "subsets loops"),
    ],
};

/// A binary for each arc of a directed graph, at the cost of its length.
pub(super) struct Arcs {
    /// Tail, head and variable.
    pub all: Vec<(usize, usize, usize)>,
    pub leaving: Vec<Vec<usize>>,
    pub entering: Vec<Vec<usize>>,
}

impl Arcs {
    pub fn new(model: &mut Draft, points: &[Point], usable: impl Fn(usize, usize) -> bool) -> Self {
        let none = vec![Vec::new(); points.len()];
        let mut arcs = Self {
            all: Vec::new(),
            leaving: none.clone(),
            entering: none,
        };
        // Some modellers index arcs by all pairs, and then fix the loops.
        let has_loops = model.has("loops");
        for (i, tail) in points.iter().enumerate() {
            for (j, &head) in points
                .iter()
                .enumerate()
                .filter(|&(j, _)| (i != j || has_loops) && usable(i, j))
            {
                let arc = model.variable("arc", Domain::Binary, tail.distance(head));
                if i == j {
                    model.equal("no_loop", [(arc, 1.0)], 0.0);
                } else {
                    arcs.all.push((i, j, arc));
                }
                arcs.leaving[i].push(arc);
                arcs.entering[j].push(arc);
            }
        }
        arcs
    }

    /// Each node but the depot is entered and left once.
    pub fn visit_once(&self, model: &mut Draft) {
        for node in 1..self.leaving.len() {
            model.equal("leave", sum(&self.leaving[node]), 1.0);
            model.equal("enter", sum(&self.entering[node]), 1.0);
        }
    }

    /// Miller, Tucker and Zemlin's rows: the load grows along a route, which rules out subtours.
    /// `load` and `demands` leave the depot out.
    pub fn accumulate(&self, model: &mut Draft, load: &[usize], demands: &[f64], capacity: f64) {
        for &(i, j, arc) in self.all.iter().filter(|&&(i, j, _)| i > 0 && j > 0) {
            let terms = [(load[i - 1], 1.0), (load[j - 1], -1.0), (arc, capacity)];
            model.at_most("subtour", terms, capacity - demands[j - 1]);
        }
    }

    /// Gavish and Graves's rows: a flow from the depot leaves each node its demand, on arcs in use.
    pub fn deliver(&self, model: &mut Draft, demands: &[f64], capacity: f64) {
        let mut kept = vec![Vec::new(); self.leaving.len()];
        for &(i, j, arc) in &self.all {
            let flow = model.variable("flow", model.quantity(UNLIMITED), 0.0);
            model.only_if("carry", [(flow, 1.0)], capacity, arc);
            kept[i].push((flow, -1.0));
            kept[j].push((flow, 1.0));
        }
        for (terms, &demand) in kept.into_iter().skip(1).zip(demands) {
            model.equal("deliver", terms, demand);
        }
    }
}

fn traveling_salesman(model: &mut Draft, random: &mut Random, cities: usize) {
    let points = random.points(cities);
    if model.has("edges") {
        return by_edges(model, &points);
    }
    let arcs = Arcs::new(model, &points, |_, _| true);
    arcs.visit_once(model);
    model.equal("leave", sum(&arcs.leaving[0]), 1.0);
    model.equal("enter", sum(&arcs.entering[0]), 1.0);
    let (last, ones) = ((cities - 1) as f64, vec![1.0; cities - 1]);
    if model.has("subsets") {
        forbid_subsets(model, cities, &arcs.all);
    } else if model.has("one-commodity") {
        arcs.deliver(model, &ones, last);
    } else if model.has("commodities") {
        for city in 1..cities {
            let demands: Vec<f64> = (1..cities).map(|other| f64::from(other == city)).collect();
            arcs.deliver(model, &demands, 1.0);
        }
    } else {
        let rank = if model.has_or("integer", random.chance(70)) {
            Domain::Integer(last - 1.0)
        } else {
            Domain::Between(1.0, last)
        };
        let position = model.vector("position", rank, vec![0.0; cities - 1]);
        if model.has("anchored") {
            let first = model.variable("position", rank, 0.0);
            model.equal("first", [(first, 1.0)], 1.0);
        }
        if !model.has("lifted-mtz") {
            return arcs.accumulate(model, &position, &ones, last);
        }
        // Desrochers and Laporte add the opposite arc.
        let arc = |i: usize, j: usize| arcs.leaving[i][j - usize::from(j > i)];
        for &(i, j, forth) in arcs.all.iter().filter(|&&(i, j, _)| i > 0 && j > 0) {
            let terms = [
                (position[i - 1], 1.0),
                (position[j - 1], -1.0),
                (forth, last),
                (arc(j, i), last - 2.0),
            ];
            model.at_most("subtour", terms, last - 1.0);
        }
    }
}

/// The symmetric model. A solver's callback may add the subtour rows, so that no file has them.
fn by_edges(model: &mut Draft, points: &[Point]) {
    let edge = |(a, b): (usize, usize)| {
        (
            a,
            b,
            model.variable("edge", Domain::Binary, points[a].distance(points[b])),
        )
    };
    let edges: Vec<_> = pairs(points.len()).map(edge).collect();
    for city in 0..points.len() {
        let touching = edges.iter().filter(|&&(a, b, _)| a == city || b == city);
        model.equal("degree", sum(touching.map(|(_, _, edge)| edge)), 2.0);
    }
    if !model.has("lazy-subsets") {
        forbid_subsets(model, points.len(), &edges);
    }
}

/// Dantzig, Fulkerson and Johnson's rows: no subset of the cities without the first holds a cycle.
pub(super) fn forbid_subsets(model: &mut Draft, cities: usize, arcs: &[(usize, usize, usize)]) {
    for subset in (0..1_u32 << cities)
        .step_by(2)
        .filter(|subset| subset.count_ones() > 1)
    {
        let within = arcs
            .iter()
            .filter(|&&(i, j, _)| subset >> i & subset >> j & 1 == 1);
        if within.clone().count() > 1 {
            model.at_most(
                "subtour",
                sum(within.map(|(_, _, arc)| arc)),
                f64::from(subset.count_ones() - 1),
            );
        }
    }
}
