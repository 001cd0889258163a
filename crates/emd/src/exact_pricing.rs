//! The search for entering cells, without rounding.

use crate::cost_window::CostWindow;
use crate::fixed_point::{BitRange, Dyadic, FixedPoint};
use crate::pivot::{Entering, Pivot};
use crate::tree::Tree;
use crate::widths::{ListsByWidth, with_width};

#[derive(Default)]
pub struct ExactPricing {
    prices: ListsByWidth,
}

impl ExactPricing {
    /// Pivots until no cell has a negative reduced cost. Each pivot truly lowers the cost of the
    /// perturbed problem, so no basis comes twice and the loop ends.
    pub fn finish(&mut self, costs: &mut CostWindow<'_>, tree: &mut Tree, pivot: Pivot<'_>) {
        let mut span = BitRange::EMPTY;
        for row in 0..costs.problem.rows.len() {
            let cells = costs.row(row).as_flattened();
            cells
                .iter()
                .for_each(|&cost| span.include(Dyadic::of(cost)));
        }
        // A reduced cost sums at most four costs for each column of the tree: two for each step up
        // from its row, and two for each step up from its column.
        let bits = span.bits_of_sum(4 * tree.columns);
        with_width!(bits, &mut self.prices, prices => finish(prices, span.low, costs, tree, pivot));
    }
}

fn finish<P: FixedPoint>(
    prices: &mut Vec<P>,
    unit: i32,
    costs: &mut CostWindow<'_>,
    tree: &mut Tree,
    pivot: Pivot<'_>,
) {
    let exact = |cost| P::from_float(cost, unit);
    prices.clear();
    prices.resize(tree.columns, P::ZERO);
    let rows = costs.problem.rows.len();
    let mut clean = 0;
    for row in (0..rows).cycle() {
        if clean == 0 {
            tree.reprice(|_, column, above, cost, row_cost| {
                prices[column] = prices[above] + exact(cost) - exact(row_cost);
                prices[column].to_float(unit)
            });
        }
        let node = tree.nodes[tree.columns + row];
        let mut least = exact(node.cost) - prices[node.parent as usize];
        let potential = least.to_float(unit);
        let mut entering = None;
        let cells = costs
            .row(row)
            .as_flattened()
            .iter()
            .zip(tree.prices.as_flattened());
        for (column, ((&cost, &rounded), &price)) in cells.zip(&*prices).enumerate() {
            // Skips a cell whose reduced cost in floats is positive by more than any rounding
            // error. After an overflow the comparison is false, so the exact test decides.
            if cost - rounded - potential > 4.0 * f64::EPSILON * (rounded.abs() + potential.abs()) {
                continue;
            }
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
            return;
        }
    }
}
