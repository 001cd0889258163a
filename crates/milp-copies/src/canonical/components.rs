//! Labels a graph one component of tied vertices at a time.
//!
//! In an equitable partition, a vertex that is alone in its cell has the same edges to every vertex
//! of any other cell, so it can break no tie. Without such vertices most models fall into small
//! parts: equal columns, or the blocks of identical machines. Each is labelled alone, and the parts
//! are sorted by their hashes.

use super::budget::Budget;
use super::graph::{Edge, Graph};
use super::partition::Partition;
use super::search::{Labeling, search};
use crate::hash::{mix, sum};

/// Orders the vertices by ascending colour, and canonically if `budget` is enough.
pub(crate) fn label(graph: &Graph, mut budget: Budget) -> Labeling {
    let mut partition = Partition::by_color(graph);
    partition.make_equitable(graph);
    label_components(graph, partition, &mut budget)
}

fn label_components(graph: &Graph, partition: Partition, budget: &mut Budget) -> Labeling {
    let refined = graph.hash(&partition.cells);
    const UNSEEN: u32 = u32::MAX;
    let mut names = vec![UNSEEN; graph.len()];
    let mut parts = Vec::new();
    for root in 0..graph.len() as u32 {
        if names[root as usize] != UNSEEN || !partition.is_tied(root) {
            continue;
        }
        // A breadth-first search, which numbers the vertices as it meets them.
        names[root as usize] = 0;
        let mut members = vec![root];
        let mut part = Graph {
            colors: Vec::new(),
            starts: vec![0],
            edges: Vec::new(),
        };
        while let Some(&vertex) = members.get(part.len()) {
            for edge in graph.edges_of(vertex) {
                let name = &mut names[edge.to as usize];
                if *name == UNSEEN {
                    if !partition.is_tied(edge.to) {
                        continue;
                    }
                    *name = members.len() as u32;
                    members.push(edge.to);
                }
                part.edges.push(Edge { to: *name, ..*edge });
            }
            part.colors.push(partition.cells[vertex as usize].into());
            part.starts.push(part.edges.len());
        }
        let mut labeling = label_connected(&part, budget);
        labeling
            .order
            .iter_mut()
            .for_each(|vertex| *vertex = members[*vertex as usize]);
        parts.push(labeling);
    }
    parts.sort_by_key(|part| part.hash);
    let Partition {
        mut order, cells, ..
    } = partition;
    let mut filled = vec![0; graph.len()];
    for &vertex in parts.iter().flat_map(|part| &part.order) {
        let cell = cells[vertex as usize] as usize;
        order[cell + filled[cell]] = vertex;
        filled[cell] += 1;
    }
    Labeling {
        order,
        hash: mix(refined, sum(parts.iter().map(|part| part.hash))),
        canonical: parts.iter().all(|part| part.canonical),
    }
}

/// Labels a connected graph whose colours are equitable.
fn label_connected(graph: &Graph, budget: &mut Budget) -> Labeling {
    let partition = Partition::by_color(graph);
    if (0..graph.len() as u32).all(|vertex| partition.is_tied(vertex)) {
        return search(graph, partition, budget);
    }
    // A vertex that was tied is alone here, so another component is at least as large as this one,
    // and the recursion is shallow.
    label_components(graph, partition, budget)
}
