//! The basis: a spanning tree over the rows and the columns, rooted at a column.
//!
//! Only columns carry a price and a place in the preorder list. A row's potential follows from its
//! parent's price, so a pivot never visits the rows that merely hang from the part that moves.
//! That halves the work on a square problem, and frees a skinny one from its long side.

use crate::amount::Amount;
use crate::scan::Lanes;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The cost of the arc to the parent.
    pub cost: f64,
    /// A node of the other side; the node itself if it has none.
    pub parent: u32,
    /// The columns in the subtree.
    size: u32,
    /// The first of them in preorder: a column itself, or a child of a row that has any.
    first: u32,
    /// A column's neighbours in the circular preorder list.
    next: u32,
    previous: u32,
    /// A column's index in `moved`, during a pivot.
    place: u32,
}

/// A cell that improves the plan.
#[derive(Clone, Copy)]
pub struct Entering {
    pub row: usize,
    pub column: usize,
    pub cost: f64,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The columns' dual potentials.
    pub prices: Vec<Lanes>,
    pub columns: usize,
    pub root: usize,
    /// The columns of the subtree that a pivot moves, in their old order.
    moved: Vec<u32>,
}

impl Tree {
    /// Starts from nodes without arcs.
    pub fn reset(&mut self, columns: usize, nodes: usize) {
        self.columns = columns;
        self.nodes.clear();
        self.nodes.extend((0..nodes as u32).map(|node| Node {
            parent: node,
            first: node,
            next: node,
            previous: node,
            size: u32::from(node < columns as u32),
            ..Node::default()
        }));
        self.moved.resize(columns, 0);
    }

    /// Hangs a finished subtree from a node that has no parent yet. Until it gets one, a node
    /// keeps its columns in a circular list of their own.
    #[inline(always)]
    pub fn attach(&mut self, child: usize, parent: usize, cost: f64) {
        let nodes = &mut self.nodes[..];
        nodes[child].parent = parent as u32;
        nodes[child].cost = cost;
        let Node { size, first, .. } = nodes[child];
        if size > 0 {
            if nodes[parent].size == 0 {
                nodes[parent].first = first;
            } else {
                let head = nodes[parent].first;
                let (tail, last) = (
                    nodes[head as usize].previous,
                    nodes[first as usize].previous,
                );
                link(nodes, tail, first);
                link(nodes, last, head);
            }
            nodes[parent].size += size;
        }
    }

    /// The dual potential of a row's node.
    #[inline(always)]
    pub fn row_potential(&self, node: usize) -> f64 {
        let Node { cost, parent, .. } = self.nodes[node];
        cost - self.prices.as_flattened()[parent as usize]
    }

    /// Calls `visit(column, grandparent, column's cost, parent's cost)` for every column but the
    /// root, from the top down.
    #[inline]
    pub fn descend(nodes: &[Node], root: usize, mut visit: impl FnMut(usize, usize, f64, f64)) {
        let mut column = nodes[root].next as usize;
        while column != root {
            let Node {
                cost, parent, next, ..
            } = nodes[column];
            let row = nodes[parent as usize];
            visit(column, row.parent as usize, cost, row.cost);
            column = next as usize;
        }
    }

    /// Sends as much as possible round the cycle that `entering` closes, and swaps it for the arc
    /// that runs dry. `flows` holds the flow between each node and its parent.
    pub fn pivot<A: Amount>(&mut self, flows: &mut [A], entering: Entering) {
        let (row, column) = (self.columns + entering.row, entering.column);
        let reduced = entering.cost - self.prices.as_flattened()[column] - self.row_potential(row);
        let (columns, nodes) = (self.columns, &mut self.nodes[..]);

        // Flow falls on the arcs above the rows of the row's path, and above the columns of the
        // column's path. The rank grows strictly towards the root, so the lower end is no ancestor.
        let rank = |node: usize| 2 * nodes[node].size + u32::from(node >= columns);
        let (mut a, mut b) = (row, column);
        let mut leaving = None::<(A, usize)>;
        while a != b {
            let (end, falls) = if rank(a) < rank(b) {
                let falls = a >= columns;
                (&mut a, falls)
            } else {
                let falls = b < columns;
                (&mut b, falls)
            };
            if falls && leaving.is_none_or(|(least, _)| flows[*end] < least) {
                leaving = Some((flows[*end], *end));
            }
            *end = nodes[*end].parent as usize;
        }
        let Some((amount, top)) = leaving else { return };
        let join = a;
        let (inner, outer, shift) = if top >= columns {
            (row, column, -reduced)
        } else {
            (column, row, reduced)
        };

        let Node {
            size,
            first,
            parent: old_parent,
            ..
        } = nodes[top];
        let prices = self.prices.as_flattened_mut();
        let moved = &mut self.moved[..size as usize];
        let mut after = first;
        for (place, slot) in moved.iter_mut().enumerate() {
            *slot = after;
            prices[after as usize] += shift;
            nodes[after as usize].place = place as u32;
            after = nodes[after as usize].next;
        }
        let mut tail = 0;
        if size > 0 {
            link(nodes, nodes[first as usize].previous, after);
            if nodes[old_parent as usize].first == first {
                nodes[old_parent as usize].first = after;
            }
            let host = nodes[outer];
            tail = if outer < columns {
                outer as u32
            } else if host.size > 0 && (host.size > size || outer != join) {
                nodes[host.first as usize].previous
            } else {
                host.parent
            };
            after = nodes[tail as usize].next;
        }
        let before = tail;

        let change = |flow: A, node: usize, end: usize| {
            if (node < columns) == (end < columns) {
                flow - amount
            } else {
                flow + amount
            }
        };
        let mut node = outer;
        while node != join {
            flows[node] = change(flows[node], node, outer);
            nodes[node].size += size;
            node = nodes[node].parent as usize;
        }
        node = old_parent as usize;
        while node != join {
            flows[node] = change(flows[node], node, inner);
            nodes[node].size -= size;
            node = nodes[node].parent as usize;
        }

        // Turn the path from `inner` to `top` over. Each node on it keeps the columns of its old
        // subtree that are not under the node before it: two runs of `moved`.
        let (mut parent, mut cost, mut flow) = (outer, entering.cost, amount);
        let (mut start, mut end) = (0, 0);
        node = inner;
        loop {
            let old = nodes[node];
            let old_flow = std::mem::replace(&mut flows[node], flow);
            nodes[node].parent = parent as u32;
            nodes[node].cost = cost;
            nodes[node].size = size - (end - start);
            let mark = tail;
            if old.size > 0 {
                let from = nodes[old.first as usize].place;
                if start == end {
                    (start, end) = (from, from);
                }
                for (from, to) in [(from, start), (end, from + old.size)] {
                    if from < to {
                        link(nodes, tail, moved[from as usize]);
                        tail = moved[to as usize - 1];
                    }
                }
                (start, end) = (from, from + old.size);
            }
            if node >= columns {
                nodes[node].first = if tail == mark {
                    old.parent
                } else {
                    nodes[mark as usize].next
                };
            }
            if node == top {
                break;
            }
            (parent, cost, flow) = (node, old.cost, change(old_flow, node, inner));
            node = old.parent as usize;
        }
        if size > 0 {
            link(nodes, tail, after);
            if outer >= columns {
                nodes[outer].first = nodes[before as usize].next;
            }
        }
    }
}

#[inline(always)]
fn link(nodes: &mut [Node], from: u32, to: u32) {
    nodes[from as usize].next = to;
    nodes[to as usize].previous = from;
}
