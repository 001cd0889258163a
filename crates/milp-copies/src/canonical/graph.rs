//! A bipartite graph with colours on its vertices and edges.

use crate::hash::{mix, sum};

/// One end's view of an edge.
#[derive(Clone, Copy)]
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
    /// Builds the graph from the adjacency lists of its second side, which is its last
    /// `starts.len() - 1` vertices. The `i`th of those has `edges[starts[i]..starts[i + 1]]`.
    pub fn bipartite(colors: Vec<u64>, starts: &[usize], edges: &[Edge]) -> Self {
        let first = colors.len() + 1 - starts.len();
        let mut next = vec![0; first + 1];
        edges
            .iter()
            .for_each(|edge| next[edge.to as usize + 1] += 1);
        (0..first).for_each(|vertex| next[vertex + 1] += next[vertex]);
        let mut graph = Self {
            colors,
            starts: next[..first].to_vec(),
            edges: edges.repeat(2),
        };
        graph
            .starts
            .extend(starts.iter().map(|start| edges.len() + start));
        for (&[start, end], to) in starts.array_windows().zip(first as u32..) {
            for edge in &edges[start..end] {
                graph.edges[next[edge.to as usize]] = Edge { to, ..*edge };
                next[edge.to as usize] += 1;
            }
        }
        graph
    }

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
