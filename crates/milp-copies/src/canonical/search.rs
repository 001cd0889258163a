//! Individualisation and refinement, after McKay and Piperno, "Practical graph isomorphism, II".
//!
//! A node of the search tree is an equitable partition, and its children each individualise one
//! vertex of one *tie*, which is a cell of several vertices. A leaf orders all vertices. The
//! canonical leaf is the one with the greatest trace. Two leaves with equal traces give an
//! automorphism, which is used to prune other branches.

use super::budget::Budget;
use super::graph::Graph;
use super::orbits::Orbits;
use super::partition::Partition;
use super::trace::Trace;

/// An order of a graph's vertices.
pub(crate) struct Labeling {
    pub order: Vec<u32>,
    /// A hash of the graph in that order. Graphs that share it are isomorphic.
    pub hash: u64,
    /// Whether the search ran to its end, so that isomorphic graphs are sure to share the hash.
    pub canonical: bool,
}

struct Node {
    serial: u64,
    /// The first tie, and the tie whose vertices the children individualise.
    first_tie: u32,
    tie: u32,
    /// The length of the partition's history and of the trace at this node.
    history: usize,
    cursor: usize,
    first_child: u32,
    child: u32,
    /// The children yet to try, greatest first. They are listed on the first return to the node.
    untried: Option<Vec<u32>>,
}

struct Search<'a, 'b> {
    graph: &'a Graph,
    budget: &'a mut Budget<'b>,
    partition: Partition,
    trace: Trace,
    orbits: Orbits,
    path: Vec<Node>,
    nodes: u64,
    /// The depth at which each vertex was last individualised.
    depths: Vec<u32>,
    best: Labeling,
    best_path: Vec<u32>,
}

/// The best leaf under an equitable `partition` that the budget lets the search reach.
pub(super) fn search(graph: &Graph, partition: Partition, budget: &mut Budget) -> Labeling {
    let mut search = Search {
        graph,
        budget,
        partition,
        trace: Trace::default(),
        orbits: Orbits::new(graph.len()),
        path: Vec::new(),
        nodes: 0,
        depths: vec![u32::MAX; graph.len()],
        best: Labeling {
            order: Vec::new(),
            hash: 0,
            canonical: false,
        },
        best_path: Vec::new(),
    };
    search.descend();
    search.partition.steps = 0;
    while !search.path.is_empty() {
        if !search
            .budget
            .spend(std::mem::take(&mut search.partition.steps))
        {
            return search.best;
        }
        if let Some(child) = search.next_child() {
            if !(search.enter(child) && search.descend()) {
                search.budget.release_reserve();
            }
        } else {
            search.path.pop();
        }
    }
    Labeling {
        canonical: true,
        ..search.best
    }
}

impl Search<'_, '_> {
    /// Follows first children to a leaf, unless the trace falls behind. True if the leaf is as good
    /// as the best so far, and no better.
    fn descend(&mut self) -> bool {
        while let Some(first_tie) = self
            .partition
            .first_tie(self.path.last().map_or(0, |node| node.first_tie))
        {
            let tie = self.partition.smallest_tie_from(self.graph, first_tie);
            let child = self.partition.members(tie)[0];
            self.nodes += 1;
            self.path.push(Node {
                serial: self.nodes,
                first_tie,
                tie,
                history: self.partition.history.len(),
                cursor: self.trace.cursor,
                first_child: child,
                child,
                untried: None,
            });
            if !self.enter(child) {
                return false;
            }
        }
        let hash = self.graph.hash(&self.partition.places);
        self.partition.steps += (self.graph.len() + self.graph.edges.len()) as u64;
        if !self.trace.push(hash) {
            return false;
        }
        let children = self.path.iter().map(|node| node.child);
        if std::mem::take(&mut self.trace.improved) {
            self.best.order.clone_from(&self.partition.order);
            self.best.hash = hash;
            self.best_path = children.collect();
            return false;
        }
        // From where the two paths part, this branch is the image of one that has been searched.
        let common = children
            .zip(&self.best_path)
            .take_while(|(a, b)| a == *b)
            .count();
        self.path.truncate(common + 1);
        self.orbits.add(&self.best.order, &self.partition.order);
        true
    }

    /// Moves from the last node to a child of it. False if the trace falls behind.
    fn enter(&mut self, child: u32) -> bool {
        let depth = self.path.len() - 1;
        self.path[depth].child = child;
        self.depths[child as usize] = depth as u32;
        self.partition
            .individualize(self.graph, child, &mut self.trace)
    }

    /// Returns to the last node, and gives a child that is in the orbit of none tried before.
    fn next_child(&mut self) -> Option<u32> {
        let (node, ancestors) = self.path.split_last_mut()?;
        self.partition.undo(node.history);
        self.trace.cursor = node.cursor;
        let fixed = |vertex: u32| {
            let ancestor = ancestors.get(self.depths[vertex as usize] as usize);
            ancestor.is_some_and(|ancestor| ancestor.child == vertex)
        };
        self.partition.steps += self.orbits.update(node.serial, fixed);
        let untried = node.untried.get_or_insert_with(|| {
            let mut members = self.partition.members(node.tie).to_vec();
            members.sort_unstable_by(|a, b| b.cmp(a));
            self.partition.steps += members.len() as u64;
            members
        });
        let first = self.orbits.least(node.first_child);
        std::iter::from_fn(|| untried.pop())
            .find(|&child| child != first && self.orbits.least(child) == child)
    }
}
