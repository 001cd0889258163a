//! One step of the simplex: a cell enters the tree, and the arc whose flow falls to zero leaves it.

use std::hint::select_unpredictable as select;

use crate::fixed_point::FixedPoint;
use crate::tree::{CycleStep, Node, Tree};

/// A cell that improves the plan.
#[derive(Clone, Copy)]
pub struct Entering {
    pub row: usize,
    pub column: usize,
    pub cost: f64,
}

/// [`Tree::pivot`] with its flows, so that a search need not know their type.
pub type Pivot<'a> = &'a mut dyn FnMut(&mut Tree, Entering);

impl Tree {
    /// Sends as much as possible round the cycle that `entering` closes. `flows` holds the flow
    /// between each node and its parent.
    #[inline(never)]
    pub fn pivot<A: FixedPoint>(&mut self, flows: &mut [A], entering: Entering) {
        let (row, column) = (self.columns + entering.row, entering.column);
        let reduced =
            entering.cost - self.prices.as_flattened()[column] - self.row_potential(entering.row);
        let (steps, top) = self.trace_cycle(flows, row, column);
        let amount = flows[top];
        let nodes = &mut self.nodes[..];
        let flows = &mut flows[..nodes.len()];

        // The subtree of `top` moves, from the side of the cycle that it is on to the other. Arcs
        // that both sides share are changed twice, which cancels.
        let (size, on_row_side) = (nodes[top].size, top >= self.columns);
        let growth = select(on_row_side, size.wrapping_neg(), size);
        flows[row] = flows[row] - amount;
        nodes[row].size = nodes[row].size.wrapping_add(growth);
        let opposite = A::ZERO - amount;
        for step in &self.cycle[..steps] {
            let (column, row) = (step.column as usize, step.row as usize);
            let change = select(step.row_side, amount, opposite);
            let growth = select(step.row_side, growth, growth.wrapping_neg());
            flows[column] = flows[column] + change;
            flows[row] = flows[row] - change;
            nodes[column].size = nodes[column].size.wrapping_add(growth);
            nodes[row].size = nodes[row].size.wrapping_add(growth);
        }
        if size == 0 {
            // A row that has no columns moves whole, and no price changes.
            (nodes[row].parent, nodes[row].cost, flows[row]) =
                (column as u32, entering.cost, amount);
            return;
        }
        let (inner, outer) = select(on_row_side, (row, column), (column, row));
        self.move_subtree(
            flows,
            Move {
                top,
                size,
                inner,
                outer,
                cost: entering.cost,
                flow: amount,
                shift: select(on_row_side, -reduced, reduced),
            },
        );
    }

    /// Records the paths up from both ends to their first common column. Returns the number of
    /// steps, and the node below the arc whose flow reaches zero first. Flow falls above the rows
    /// on the row's side, and above the columns on the column's side.
    #[inline(always)]
    fn trace_cycle<A: FixedPoint>(
        &mut self,
        flows: &[A],
        row: usize,
        column: usize,
    ) -> (usize, usize) {
        let nodes = &self.nodes[..];
        let flows = &flows[..nodes.len()];
        // Each side is at a column, which it reached through a row.
        let (mut a, mut a_row) = (nodes[row].parent as usize, row);
        let (mut b, mut b_row) = (column, usize::MAX);
        let (mut top, mut least) = (row, A::MAX);
        let mut steps = 0;
        while a != b {
            // Climb on the side with the smaller subtree, which cannot be an ancestor of the other
            // side.
            let row_side = nodes[a].size < nodes[b].size;
            let (column, falling) = select(row_side, (a, a_row), (b, b));
            let row = nodes[column].parent as usize;
            let above = nodes[row].parent as usize;
            (top, least) = select(
                flows[falling] < least,
                (falling, flows[falling]),
                (top, least),
            );
            (a, a_row) = select(row_side, (above, row), (a, a_row));
            (b, b_row) = select(row_side, (b, b_row), (above, row));
            self.cycle[steps] = CycleStep {
                column: column as u32,
                row: row as u32,
                row_side,
            };
            steps += 1;
        }
        // If the sides met at a row already, its arc is not on the cycle. Rounding can select a
        // cell that is in the tree already; that cell is then the one that leaves.
        (
            steps,
            select((a_row != b_row) & (flows[a_row] < least), a_row, top),
        )
    }

    /// Cuts the subtree out, reverses its path from `inner` to `top`, and attaches it to `outer`.
    #[inline(always)]
    fn move_subtree<A: FixedPoint>(
        &mut self,
        flows: &mut [A],
        Move {
            top,
            size,
            inner,
            outer,
            mut cost,
            mut flow,
            shift,
        }: Move<A>,
    ) {
        let (columns, nodes, order) = (self.columns, &mut self.nodes[..], &mut self.order);
        let flows = &mut flows[..nodes.len()];
        let prices = &mut self.prices.as_flattened_mut()[..columns];
        let Node { first, parent, .. } = nodes[top];
        let after = order.cut(first, size, |column| prices[column] += shift);
        let parent = &mut nodes[parent as usize];
        parent.first = select(parent.first == first, after, parent.first);

        // It goes in as the first child of `outer`.
        let host = nodes[outer];
        let before = select(host.size > size, order.previous(host.first), host.parent);
        let before = select(outer < columns, outer as u32, before);
        let after = order.next(before);

        // Each node on the path keeps those of its columns that were not under the node before it.
        let (mut node, mut parent, mut tail) = (inner, outer, before);
        let start = order.place(nodes[inner].first);
        let mut taken = start..start;
        loop {
            let old = nodes[node];
            let start = order.place(old.first);
            // The cycle has already taken `size` from every node of the path.
            let run = start..start + old.size.wrapping_add(size);
            if taken.is_empty() {
                taken = start..start;
            }
            let mark = tail;
            tail = order.paste(tail, run.start..taken.start);
            tail = order.paste(tail, taken.end..run.end);
            let first = select(tail == mark, old.parent, order.next(mark));
            nodes[node] = Node {
                cost,
                parent: parent as u32,
                size: size - (taken.end - taken.start),
                first,
            };
            flow = std::mem::replace(&mut flows[node], flow);
            if node == top {
                break;
            }
            (parent, node, cost, taken) = (node, old.parent as usize, old.cost, run);
        }
        order.link(tail, after);
        nodes[outer].first = select(outer < columns, outer as u32, order.next(before));
    }
}

/// The subtree of `top`, which has `size` columns, is to hang by its node `inner` from `outer`, on
/// an arc with this `cost` and `flow`. Its prices change by `shift`.
struct Move<A> {
    top: usize,
    size: u32,
    inner: usize,
    outer: usize,
    cost: f64,
    flow: A,
    shift: f64,
}
