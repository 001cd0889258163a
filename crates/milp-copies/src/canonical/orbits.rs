//! The automorphisms found so far, and the orbits of those that fix a node of the search tree.

use crate::disjoint_sets::DisjointSets;

/// Automorphisms are kept until they move this many vertices in all, which bounds the memory.
const MOST_MOVES: usize = 1 << 24;

pub(super) struct Orbits {
    /// Each automorphism, as the vertices that it moves and their images.
    automorphisms: Vec<Vec<(u32, u32)>>,
    moves: usize,
    /// The automorphisms that have not been applied to `sets` yet.
    pending: Vec<usize>,
    sets: DisjointSets,
    /// The serial number of the node that `sets` was last brought up to date for.
    node: u64,
    /// How many of `pending` are known not to fix that node.
    rejected: usize,
}

impl Orbits {
    pub fn new(vertices: usize) -> Self {
        Self {
            automorphisms: Vec::new(),
            moves: 0,
            pending: Vec::new(),
            sets: DisjointSets::new(vertices),
            node: 0,
            rejected: 0,
        }
    }

    /// Adds the automorphism that takes one order of the vertices to another.
    pub fn add(&mut self, from: &[u32], to: &[u32]) {
        if self.moves < MOST_MOVES {
            let pairs = from.iter().copied().zip(to.iter().copied());
            let moves: Vec<_> = pairs.filter(|(from, to)| from != to).collect();
            self.moves += moves.len();
            self.pending.push(self.automorphisms.len());
            self.automorphisms.push(moves);
        }
    }

    /// Finds the orbits at a node of the current path, at which the vertices that are `fixed` have
    /// been individualised. Returns the steps taken.
    pub fn update(&mut self, node: u64, fixed: impl Fn(u32) -> bool) -> u64 {
        // Nodes are numbered as they are made, so an older one that is still on the path is an
        // ancestor. It fixes fewer vertices, so the orbits that were joined stay joined.
        if node > self.node {
            self.sets.separate();
            self.pending = (0..self.automorphisms.len()).collect();
        }
        if node != self.node {
            (self.node, self.rejected) = (node, 0);
        }
        let mut steps = 0;
        for index in self.pending.split_off(self.rejected) {
            let moves = &self.automorphisms[index];
            let moved = moves.iter().position(|&(vertex, _)| fixed(vertex));
            steps += 1 + moved.unwrap_or(moves.len()) as u64;
            match moved {
                Some(_) => self.pending.push(index),
                None => moves
                    .iter()
                    .for_each(|&(from, to)| self.sets.join(from, to)),
            }
        }
        self.rejected = self.pending.len();
        steps
    }

    /// The least vertex in the orbit of `vertex`.
    pub fn least(&mut self, vertex: u32) -> u32 {
        self.sets.least(vertex)
    }
}
