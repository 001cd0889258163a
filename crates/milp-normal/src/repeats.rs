//! Equal keys, taken together.

use std::ops::AddAssign;

/// Leaves each key once, in ascending order, adding up its values in the order in which they came.
pub(crate) fn sum_repeats<K: Ord, V: AddAssign + Copy>(items: &mut Vec<(K, V)>) {
    items.sort_by(|a, b| a.0.cmp(&b.0));
    items.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 += next.1;
        }
        same
    });
}
