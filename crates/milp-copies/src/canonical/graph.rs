//! A bipartite graph with colours on its vertices and edges.

use crate::hash::{mix, sum};

/// One end's view of an edge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub to: u32,
    /// A hash, and never zero.
    pub color: u32,
}

/// Adjacency lists, with each edge at both of its ends. No edge joins two vertices of one colour.
pub(crate) struct Graph {
    pub colors: Vec<u64>,
    /// Where each vertex's list starts in `edges`, followed by their number.
    pub starts: Vec<usize>,
    pub edges: Vec<Edge>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.colors.len()
    }

    #[inline]
    pub fn edges_of(&self, vertex: u32) -> &[Edge] {
        &self.edges[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    /// A hash of the graph with its vertices renamed to `names`.
    pub(super) fn hash(&self, names: &[u32]) -> u64 {
        sum((0..self.len()).map(|vertex| {
            let edge = |edge: &Edge| mix(names[edge.to as usize].into(), edge.color.into());
            let edges = sum(self.edges_of(vertex as u32).iter().map(edge));
            mix(mix(self.colors[vertex], names[vertex].into()), edges)
        }))
    }
}
