//! The search for an entering cell, without rounding.

use crate::amount::{Amount, Binary, Span, Wide};
use crate::costs::Costs;
use crate::tree::{Entering, Tree};

#[derive(Default)]
pub struct ExactPricing {
    narrow: Vec<i128>,
    wide: Vec<Wide>,
}

impl ExactPricing {
    /// Pivots until no cell has a negative reduced cost.
    pub fn finish(
        &mut self,
        costs: &mut Costs<'_>,
        tree: &mut Tree,
        pivot: &mut dyn FnMut(&mut Tree, Entering),
    ) {
        let mut span = Span::EMPTY;
        for row in 0..costs.problem.rows.len() {
            costs
                .row(row)
                .as_flattened()
                .iter()
                .for_each(|&cost| span.include(Binary::of(cost)));
        }
        if span.bits_of_sum(4 * tree.columns) < i128::BITS {
            finish(&mut self.narrow, span.low, costs, tree, pivot);
        } else {
            finish(&mut self.wide, span.low, costs, tree, pivot);
        }
    }
}

fn finish<P: Amount>(
    prices: &mut Vec<P>,
    unit: i32,
    costs: &mut Costs<'_>,
    tree: &mut Tree,
    pivot: &mut dyn FnMut(&mut Tree, Entering),
) {
    let exact = |cost| P::from_float(cost, unit);
    prices.clear();
    prices.resize(tree.columns, P::ZERO);
    let rows = costs.problem.rows.len();
    let mut clean = 0;
    for row in (0..rows).cycle() {
        if clean == 0 {
            Tree::descend(&tree.nodes, tree.root, |column, above, cost, row_cost| {
                prices[column] = prices[above] + exact(cost) - exact(row_cost);
            });
        }
        let node = tree.nodes[tree.columns + row];
        let mut least = exact(node.cost) - prices[node.parent as usize];
        let mut entering = None;
        for (column, (&cost, &price)) in costs
            .row(row)
            .as_flattened()
            .iter()
            .zip(prices.iter())
            .enumerate()
        {
            let net = exact(cost) - price;
            if net < least {
                (least, entering) = (net, Some(Entering { row, column, cost }));
            }
        }
        clean += 1;
        if let Some(entering) = entering {
            pivot(tree, entering);
            clean = 0;
        } else if clean == rows {
            break;
        }
    }
    for (rounded, price) in tree.prices.as_flattened_mut().iter_mut().zip(prices) {
        *rounded = price.to_float(unit);
    }
}
