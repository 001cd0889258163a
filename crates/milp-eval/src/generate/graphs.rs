//! Choosing among the vertices of a graph: colours, independent sets, covers and cuts.

use std::iter::repeat_n;

use super::draft::{Domain, Draft, Generator, column, minus, sum};
use crate::random::Random;

pub(super) const GRAPH_COLORING: Generator = Generator {
    write: coloring,
    variants: &[
        (&[5, 12, 25], "", "edge-color |cover |linked"),
        (&[5, 12], "", "edge-color ordered"),
        (&[5, 12], "", "pairwise |cover linked"),
        (&[5, 12], "", "pairwise linked ordered"),
        (&[5, 12, 36], "", "pairwise |cover counted"),
        (&[5, 12], "", "pairwise highest-color"),
    ],
};

pub(super) const INDEPENDENT_SET: Generator = Generator {
    write: independent_set,
    variants: &[
        (&[5, 10, 20], "|weighted", "edges"),
        (&[6, 16], "|weighted", "neighborhoods"),
    ],
};

pub(super) const VERTEX_COVER: Generator = Generator {
    write: vertex_cover,
    variants: &[(&[5, 10, 20], "|weighted", "edges")],
};

pub(super) const DOMINATING_SET: Generator = Generator {
    write: dominating_set,
    variants: &[(&[5, 10, 30], "|weighted", "neighborhoods")],
};

pub(super) const MAX_CUT: Generator = Generator {
    write: max_cut,
    variants: &[(
        &[5, 12],
        "|weighted",
        "two-rows|four-rows|products |continuous",
    )],
};

fn coloring(model: &mut Draft, random: &mut Random, vertices: usize) {
    let degree = random.part(vertices.isqrt(), 80..=180);
    let edges = random.edges(vertices, degree);
    // Greedy colouring needs at most one colour more than the largest number of earlier neighbours
    // that a vertex has.
    let mut earlier = vec![0; vertices];
    for &(_, later) in &edges {
        earlier[later] += 1;
    }
    let colors = model.breadth(earlier.into_iter().max().unwrap_or(0) + 1);

    let by_highest = model.has("highest-color");
    let used = if by_highest {
        model.vector("colors", Domain::Integer(vertices as f64), [1.0])
    } else {
        model.vector("used", Domain::Binary, repeat_n(1.0, colors))
    };
    let paint = model.grid("paint", Domain::Binary, (vertices, colors), |_, _| 0.0);
    for vertex in &paint {
        model.meet("color", sum(vertex), 1.0);
    }
    for &(a, b) in &edges {
        for color in 0..colors {
            let ends = [(paint[a][color], 1.0), (paint[b][color], 1.0)];
            if model.has("pairwise") {
                model.at_most("differ", ends, 1.0);
            } else {
                model.only_if("differ", ends, 1.0, used[color]);
            }
        }
    }
    for color in 0..colors {
        let painted = column(&paint, color);
        if by_highest {
            painted
                .for_each(|&x| model.only_if("highest", [(x, (color + 1) as f64)], 1.0, used[0]));
        } else if model.has("linked") {
            painted.for_each(|&x| model.link(x, used[color]));
        } else if model.has("counted") {
            model.only_if("used", sum(painted), vertices as f64, used[color]);
        }
    }
    // Méndez-Díaz and Zabala's rows against symmetry.
    if model.has_or("ordered", random.chance(40)) {
        for (color, &used) in used.iter().enumerate() {
            model.at_most(
                "needed",
                minus(column(&paint, color)).chain([(used, 1.0)]),
                0.0,
            );
        }
        model.in_order(&used);
    }
}

/// A binary for each vertex, at its weight, and the edges of a graph.
fn pick_vertices(
    model: &mut Draft,
    random: &mut Random,
    vertices: usize,
) -> (Vec<usize>, Vec<(usize, usize)>) {
    let weights = if model.has_or("weighted", !random.chance(60)) {
        1..=200
    } else {
        1..=1
    };
    let pick = model.vector("pick", Domain::Binary, random.numbers(vertices, weights));
    let degree = random.part(vertices, 10..=50);
    (pick, random.edges(vertices, degree))
}

/// The variables of each vertex's neighbours.
fn neighbors(pick: &[usize], edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut neighbors = vec![Vec::new(); pick.len()];
    for &(a, b) in edges {
        neighbors[a].push(pick[b]);
        neighbors[b].push(pick[a]);
    }
    neighbors
}

fn independent_set(model: &mut Draft, random: &mut Random, vertices: usize) {
    model.maximize();
    let (pick, edges) = pick_vertices(model, random, vertices);
    if model.has("neighborhoods") {
        for (near, &pick) in neighbors(&pick, &edges)
            .iter()
            .zip(&pick)
            .filter(|(near, _)| !near.is_empty())
        {
            let degree = near.len() as f64;
            model.at_most("neighbors", sum(near).chain([(pick, degree)]), degree);
        }
    } else {
        for (a, b) in edges {
            model.at_most("edge", [(pick[a], 1.0), (pick[b], 1.0)], 1.0);
        }
    }
}

fn vertex_cover(model: &mut Draft, random: &mut Random, vertices: usize) {
    let (pick, edges) = pick_vertices(model, random, vertices);
    for (a, b) in edges {
        model.at_least("edge", [(pick[a], 1.0), (pick[b], 1.0)], 1.0);
    }
}

fn dominating_set(model: &mut Draft, random: &mut Random, vertices: usize) {
    let (pick, edges) = pick_vertices(model, random, vertices);
    for (near, &pick) in neighbors(&pick, &edges).iter().zip(&pick) {
        model.at_least("dominate", sum(near).chain([(pick, 1.0)]), 1.0);
    }
}

fn max_cut(model: &mut Draft, random: &mut Random, vertices: usize) {
    let degree = random.part(vertices, 20..=50);
    let edges = random.edges(vertices, degree);
    let weights = if model.has_or("weighted", random.chance(50)) {
        2..=20
    } else {
        1..=1
    };
    let weights = random.numbers(edges.len(), weights);
    // An edge is cut when x + y - 2xy is 1, so its weight is added to the cost of both ends.
    let by_products = model.has("products");
    let mut gains = vec![0.0; vertices];
    for (&(a, b), weight) in edges.iter().zip(&weights).filter(|_| by_products) {
        gains[a] += weight;
        gains[b] += weight;
    }
    model.maximize();
    let side = model.vector("side", Domain::Binary, gains);
    for (&(a, b), &weight) in edges.iter().zip(&weights) {
        let (a, b) = (side[a], side[b]);
        if by_products {
            let both = model.variable("both", model.choice(), -2.0 * weight);
            model.at_most("product", [(a, 1.0), (b, 1.0), (both, -1.0)], 1.0);
            model.link(both, a);
            model.link(both, b);
            continue;
        }
        let cut = model.variable("cut", model.choice(), weight);
        model.at_most("one_in", [(cut, 1.0), (a, -1.0), (b, -1.0)], 0.0);
        model.at_most("one_out", [(cut, 1.0), (a, 1.0), (b, 1.0)], 2.0);
        if model.has("four-rows") {
            model.at_least("differ", [(cut, 1.0), (a, -1.0), (b, 1.0)], 0.0);
            model.at_least("differ", [(cut, 1.0), (a, 1.0), (b, -1.0)], 0.0);
        }
    }
}
