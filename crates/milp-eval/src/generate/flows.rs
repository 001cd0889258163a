//! Transportation and minimum-cost flows.

use super::draft::{Domain, Draft, Generator, Term, UNLIMITED, column, minus, pairs, sum};
use crate::random::Random;

pub(super) const TRANSPORTATION: Generator = Generator {
    write: transportation,
    variants: &[
        (
            &[3, 4, 14],
            "balanced",
            "shipments equations|limits|cover |integer",
        ),
        (&[4, 10], "profits", "shipments"),
        (&[4, 8], "products|fixed-charges", "shipments |cover"),
        (&[5], "two-wide", "shipments |cover |integer"),
    ],
};

pub(super) const MIN_COST_FLOW: Generator = Generator {
    write: min_cost_flow,
    variants: &[
        (&[5, 12], "", "arcs |bound-rows |integer"),
        (&[5, 12], "", "arcs cover"),
        (&[5, 10], "products", "arcs"),
        (&[5, 12], "shortest-path", "arcs |continuous"),
        (&[4, 8], "layers |throughput", "arcs |cover"),
        (&[4], "layers", "arcs integer"),
        (&[4, 7], "acyclic", "arcs |bound-rows |integer"),
        (&[4, 7], "acyclic shortest-path", "arcs |continuous"),
    ],
};

/// A directed graph: a ring that can carry everything, and tighter chords in both directions.
pub(super) struct Network {
    nodes: usize,
    /// Tail, head and capacity.
    pub arcs: Vec<(usize, usize, f64)>,
    pub lengths: Vec<f64>,
}

impl Network {
    pub fn new(random: &mut Random, nodes: usize, total: f64) -> Self {
        let mut arcs: Vec<_> = (0..nodes)
            .map(|node| (node, (node + 1) % nodes, total))
            .collect();
        let degree = random.count(2..=5);
        for (a, b) in random.edges(nodes, degree) {
            arcs.extend(
                [(a, b), (b, a)].map(|(from, to)| (from, to, random.scaled(total, 30..=80))),
            );
        }
        let points = random.points(nodes);
        let lengths: Vec<f64> = arcs
            .iter()
            .map(|arc| points[arc.0].distance(points[arc.1]))
            .collect();

        Self {
            nodes,
            arcs,
            lengths,
        }
    }

    pub fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        self.arcs.iter().map(|&(from, to, _)| (from, to))
    }

    /// Adds the rows that make `flows`, one for each arc, carry `demand` between two random nodes.
    pub fn route<'a>(
        &self,
        model: &mut Draft,
        random: &mut Random,
        flows: impl IntoIterator<Item = &'a usize>,
        demand: f64,
    ) {
        let mut supplies = vec![0.0; self.nodes];
        let ends = random.subset(self.nodes, 2);
        (supplies[ends[0]], supplies[ends[1]]) = (demand, -demand);
        balance(model, self.ends(), flows, &supplies);
    }
}

/// Flow conservation: at each node, outflow minus inflow equals the supply.
pub(super) fn balance<'a>(
    model: &mut Draft,
    arcs: impl IntoIterator<Item = (usize, usize)>,
    flows: impl IntoIterator<Item = &'a usize>,
    supplies: &[f64],
) {
    let mut balances: Vec<Vec<Term>> = vec![Vec::new(); supplies.len()];
    for ((from, to), &flow) in arcs.into_iter().zip(flows) {
        balances[from].push((flow, 1.0));
        balances[to].push((flow, -1.0));
    }
    for (terms, &supply) in balances.into_iter().zip(supplies) {
        model.meet("balance", terms, supply);
    }
}

fn transportation(model: &mut Draft, random: &mut Random, customers: usize) {
    let sources = model.breadth(random.part(customers, 30..=70));
    let products = if model.has("products") { 3 } else { 1 };
    let mut routes = vec![Vec::new(); sources * customers];
    for _ in 0..products {
        // Each demand is a whole share times the number of sources, so equal supplies can balance
        // the demands exactly.
        let shares = random.numbers(customers, 5..=50);
        let even: f64 = shares.iter().sum();
        let ship = model.grid(
            "ship",
            model.quantity(UNLIMITED),
            (sources, customers),
            |_, _| random.number(2..=30),
        );
        for source in &ship {
            let supply = if model.has("balanced") {
                even
            } else {
                random.scaled(even, 100..=140)
            };
            let least = if model.has("equations") {
                supply
            } else {
                -UNLIMITED
            };
            model.row("supply", least, sum(source), supply);
        }
        for (customer, share) in shares.iter().enumerate() {
            let (received, demand) = (sum(column(&ship, customer)), share * sources as f64);
            if model.has("profits") {
                model.maximize();
                model.at_most("demand", received, demand);
            } else {
                model.meet("demand", received, demand);
            }
        }
        routes
            .iter_mut()
            .zip(ship.concat())
            .for_each(|(route, ship)| route.push(ship));
    }
    for route in &routes {
        if products > 1 {
            model.at_most("route", sum(route), random.number(150..=300));
        } else if model.has("fixed-charges") {
            let open = model.variable("open", Domain::Binary, random.number(50..=400));
            model.only_if("route", sum(route), 50.0 * sources as f64, open);
        }
    }
}

fn min_cost_flow(model: &mut Draft, random: &mut Random, nodes: usize) {
    if model.has("layers") {
        return transshipment(model, random, nodes);
    }
    if model.has("acyclic") {
        return downstream(model, random, nodes);
    }
    let amounts = random.numbers((nodes / 4).max(2), 5..=25);
    let network = Network::new(random, nodes, amounts.iter().sum());
    let costs = network.lengths.iter().map(|length| length + 2.0);
    if model.has("shortest-path") {
        let on_path = model.vector("arc", model.choice(), costs);
        network.route(model, random, &on_path, 1.0);
    } else if model.has("products") {
        let flows: Vec<_> = amounts
            .iter()
            .map(|_| model.vector("flow", Domain::NonNegative, costs.clone()))
            .collect();
        for (flows, &amount) in flows.iter().zip(&amounts) {
            network.route(model, random, flows, amount);
        }
        for (arc, &(_, _, capacity)) in network.arcs.iter().enumerate() {
            model.at_most("capacity", sum(column(&flows, arc)), capacity);
        }
    } else {
        let flow =
            |(arc, cost): (&(_, _, f64), f64)| model.variable("flow", model.quantity(arc.2), cost);
        let flows: Vec<usize> = network.arcs.iter().zip(costs).map(flow).collect();
        let mut supplies = vec![0.0; nodes];
        for (ends, amount) in random.permutation(nodes).chunks_exact(2).zip(amounts) {
            (supplies[ends[0]], supplies[ends[1]]) = (amount, -amount);
        }
        balance(model, network.ends(), &flows, &supplies);
    }
}

/// From the first node to the last two, on arcs that each lead at most three nodes on.
fn downstream(model: &mut Draft, random: &mut Random, nodes: usize) {
    let arcs: Vec<_> = pairs(nodes).filter(|(from, to)| to - from <= 3).collect();
    let mut supplies = vec![0.0; nodes];
    let domain = if model.has("shortest-path") {
        (supplies[0], supplies[nodes - 1]) = (1.0, -1.0);
        model.choice()
    } else {
        let demands = random.numbers(2, 5..=25);
        supplies[0] = demands.iter().sum();
        (supplies[nodes - 2], supplies[nodes - 1]) = (-demands[0], -demands[1]);
        model.quantity(supplies[0])
    };
    let flows = model.vector("flow", domain, random.numbers(arcs.len(), 2..=20));
    balance(model, arcs, &flows, &supplies);
}

/// From plants through depots to customers.
fn transshipment(model: &mut Draft, random: &mut Random, customers: usize) {
    let width = model.breadth(random.part(customers, 30..=50));
    let demands = random.numbers(customers, 20..=200);
    let even = demands.iter().sum::<f64>() / width as f64;
    let quantity = model.quantity(UNLIMITED);
    let stock = model.grid("stock", quantity, (width, width), |_, _| {
        random.number(2..=30)
    });
    let deliver = model.grid("deliver", quantity, (width, customers), |_, _| {
        random.number(2..=30)
    });
    for (depot, (from_plant, from_depot)) in stock.iter().zip(&deliver).enumerate() {
        model.at_most("supply", sum(from_plant), random.scaled(even, 100..=150));
        model.equal(
            "balance",
            sum(column(&stock, depot)).chain(minus(from_depot)),
            0.0,
        );
        if model.has("throughput") {
            model.at_most(
                "throughput",
                sum(column(&stock, depot)),
                random.scaled(even, 100..=150),
            );
        }
    }
    for (customer, &demand) in demands.iter().enumerate() {
        model.meet("demand", sum(column(&deliver, customer)), demand);
    }
}
