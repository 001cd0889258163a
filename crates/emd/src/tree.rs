//! The basis: a spanning tree over the rows and the columns, rooted at a column.
//!
//! Only columns carry a price and a place in the preorder list. A row's potential follows from its
//! parent's price, so a pivot never visits the rows that merely hang from the part that moves. That
//! halves the work on a square problem, and on a skinny one makes it independent of the number of
//! rows.

use crate::preorder::Preorder;
use crate::scan::Lanes;

#[derive(Clone, Copy)]
pub struct Node {
    /// The cost of the arc to the parent.
    pub cost: f64,
    /// A node of the other side; the node itself if it has none.
    pub parent: u32,
    /// The number of columns in the subtree.
    pub size: u32,
    /// The subtree's first column in preorder: the node itself if it is a column, and otherwise one
    /// of its children. It is arbitrary if the subtree has no column.
    pub first: u32,
}

impl Node {
    /// A row's dual potential.
    #[inline(always)]
    pub fn potential(&self, prices: &[Lanes]) -> f64 {
        self.cost - prices.as_flattened()[self.parent as usize]
    }
}

/// Two arcs of a cycle: the one above a column, and the one above that column's parent.
#[derive(Clone, Copy, Default)]
pub struct CycleStep {
    pub column: u32,
    pub row: u32,
    /// Whether they are above the entering row, rather than above the entering column.
    pub row_side: bool,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The columns' dual potentials.
    pub prices: Vec<Lanes>,
    pub columns: usize,
    pub root: usize,
    pub order: Preorder,
    /// Room for the cycle of a pivot.
    pub cycle: Vec<CycleStep>,
}

impl Tree {
    /// Starts from nodes without arcs.
    #[inline(always)]
    pub fn reset(&mut self, columns: usize, nodes: usize) {
        self.columns = columns;
        self.nodes.clear();
        self.nodes.extend((0..nodes as u32).map(|node| {
            let size = u32::from(node < columns as u32);
            Node {
                cost: 0.0,
                parent: node,
                size,
                first: node * size,
            }
        }));
        self.order.reset(columns);
        if self.cycle.len() < columns {
            self.cycle.resize(columns, CycleStep::default());
        }
    }

    /// Hangs a finished subtree from a node that has no parent yet. Until it gets one, a node
    /// keeps its columns in a list of their own.
    #[inline(always)]
    pub fn attach(&mut self, child: usize, parent: usize, cost: f64) {
        let child = &mut self.nodes[child];
        (child.parent, child.cost) = (parent as u32, cost);
        let Node { size, first, .. } = *child;
        if size > 0 {
            let parent = &mut self.nodes[parent];
            if parent.size == 0 {
                parent.first = first;
            } else {
                self.order.concatenate(parent.first, first);
            }
            parent.size += size;
        }
    }

    /// The (row, column) of the arc from a node to its parent.
    pub fn cell(&self, node: usize) -> (usize, usize) {
        let parent = self.nodes[node].parent as usize;
        (node.max(parent) - self.columns, node.min(parent))
    }

    #[inline(always)]
    pub fn row_potential(&self, row: usize) -> f64 {
        self.nodes[self.columns + row].potential(&self.prices)
    }

    /// Sets every price but the root's, from the top down, to
    /// `price(prices, column, grandparent, column's cost, parent's cost)`.
    #[inline(always)]
    pub fn reprice(&mut self, mut price: impl FnMut(&[f64], usize, usize, f64, f64) -> f64) {
        let prices = self.prices.as_flattened_mut();
        let mut column = self.order.next(self.root as u32) as usize;
        while column != self.root {
            let Node { cost, parent, .. } = self.nodes[column];
            let row = self.nodes[parent as usize];
            prices[column] = price(prices, column, row.parent as usize, cost, row.cost);
            column = self.order.next(column as u32) as usize;
        }
    }

    /// The largest magnitude of a price, or infinity if one is not finite.
    #[inline(always)]
    pub fn largest_price(&self) -> f64 {
        largest(self.prices.as_flattened()[..self.columns].iter().copied())
    }

    /// The largest magnitude of the cost of an arc.
    pub fn largest_cost(&self) -> f64 {
        largest(self.nodes.iter().map(|node| node.cost))
    }

    /// The largest reduced cost that rounding has left on an arc of the tree.
    #[inline(always)]
    pub fn largest_arc_error(&self) -> f64 {
        let columns = self.nodes[..self.columns]
            .iter()
            .zip(self.prices.as_flattened());
        largest(columns.filter_map(|(node, price)| {
            let row = (node.parent as usize).checked_sub(self.columns)?;
            Some(node.cost - price - self.row_potential(row))
        }))
    }
}

#[inline(always)]
fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |most, value| {
        if value.abs() <= most {
            most
        } else {
            value.abs().min(f64::INFINITY)
        }
    })
}
