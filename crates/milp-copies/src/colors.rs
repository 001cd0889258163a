//! A hash of each column's and each row's own numbers.

use crate::scaled::Scaled;

pub(crate) struct Colors {
    pub columns: Vec<u64>,
    /// For each row, its hash and that of its negation. They include the colours of its columns.
    pub rows: Vec<[u64; 2]>,
}

impl Colors {
    /// The colours that tell numbers apart only by their signs and the `class` of their sizes.
    pub fn new(model: &Scaled, class: impl Fn(f64) -> u64 + Copy) -> Self {
        let columns = Vec::from_iter(model.columns().map(|column| column.hash(class)));
        let rows = model
            .rows()
            .map(|row| row.hashes(&columns, class))
            .collect();
        Self { columns, rows }
    }
}
