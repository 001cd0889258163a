//! Building a network: fixed-charge design and Steiner trees.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, sum};
use super::flows::{Network, balance};
use crate::random::Random;

pub(super) const NETWORK_DESIGN: Generator = Generator {
    write: network_design,
    variants: &[
        (&[4, 8], "", "arcs |strong"),
        (&[4, 8], "uncapacitated|modules", "arcs"),
        (&[5, 12], "one-commodity", "arcs |integer"),
    ],
};

pub(super) const STEINER_TREE: Generator = Generator {
    write: steiner_tree,
    variants: &[
        (&[5, 9], "", "commodities edges|arcs|edge-pairs"),
        (&[5], "", "commodities edges|arcs binary-flows"),
        (&[5, 12], "", "one-commodity edges|arcs|edge-pairs"),
    ],
};

fn network_design(model: &mut Draft, random: &mut Random, nodes: usize) {
    let commodities = if model.has("one-commodity") {
        1
    } else {
        model.breadth(random.part(nodes, 20..=60))
    };
    let demands = random.numbers(commodities, 5..=25);
    let network = Network::new(random, nodes, demands.iter().sum());
    let Network { arcs, lengths, .. } = &network;

    let charges = lengths
        .iter()
        .map(|&length| random.scaled(length + 1.0, 1000..=3000));
    let domain = if model.has("modules") {
        Domain::Integer(UNLIMITED)
    } else {
        Domain::Binary
    };
    let open = model.vector("open", domain, charges);
    let flow = model.grid(
        "flow",
        model.quantity(UNLIMITED),
        (arcs.len(), commodities),
        |a, _| lengths[a],
    );
    // With no capacities, a flow is the share of its commodity.
    let by_shares = model.has("uncapacitated");
    for (k, &demand) in demands.iter().enumerate() {
        network.route(
            model,
            random,
            column(&flow, k),
            if by_shares { 1.0 } else { demand },
        );
    }
    let strong = model.has_or("strong", random.chance(50));
    for ((&(_, _, capacity), flows), &open) in arcs.iter().zip(&flow).zip(&open) {
        if by_shares {
            flows.iter().for_each(|&flow| model.link(flow, open));
            continue;
        }
        model.only_if("capacity", sum(flows), capacity, open);
        if strong {
            for (&flow, demand) in flows.iter().zip(&demands) {
                model.only_if("link", [(flow, 1.0)], demand.min(capacity), open);
            }
        }
    }
}

/// Node 0 is the root, and sends one unit to each other terminal.
fn steiner_tree(model: &mut Draft, random: &mut Random, nodes: usize) {
    let terminals = random.part(nodes, 20..=40);
    let terminals = random.subset(nodes - 1, terminals);
    let mut edges = random.edges(nodes, 2);
    edges.extend((1..nodes).map(|node| (node - 1, node)));
    edges.sort_unstable();
    edges.dedup();
    let arcs = || edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    // The variable that lets each arc be used.
    let mut built = Vec::new();
    for cost in random.numbers(edges.len(), 2..=50) {
        built.extend(if model.has("arcs") {
            [(); 2].map(|()| model.variable("arc", Domain::Binary, cost))
        } else {
            [model.variable("edge", Domain::Binary, cost); 2]
        });
    }
    let served = if model.has("one-commodity") {
        terminals.len()
    } else {
        1
    };
    let domain = if model.has("binary-flows") {
        Domain::Binary
    } else {
        Domain::NonNegative
    };
    let together = if model.has("edge-pairs") { 2 } else { 1 };
    for sinks in terminals.chunks(served) {
        let flows = model.vector("flow", domain, repeat_n(0.0, built.len()));
        let mut supplies = vec![0.0; nodes];
        supplies[0] = served as f64;
        sinks.iter().for_each(|sink| supplies[sink + 1] = -1.0);
        balance(model, arcs(), &flows, &supplies);
        for (flows, built) in flows.chunks(together).zip(built.chunks(together)) {
            model.only_if("link", sum(flows), served as f64, built[0]);
        }
    }
}
