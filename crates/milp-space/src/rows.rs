//! Whole rows of the matrix, kept while there is room.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Space;

/// The most distances kept: 512 MiB.
const ROOM: usize = 64 << 20;

/// A cache of rows. Gathering a row from the triangle costs ten times as much as reading it, and a
/// selection comes back to the same outlying points again and again.
pub(crate) struct Rows<'a> {
    pub space: &'a Space,
    kept: Vec<OnceLock<Vec<f64>>>,
    used: AtomicUsize,
}

impl<'a> Rows<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self {
            space,
            kept: vec![OnceLock::new(); space.points()],
            used: AtomicUsize::new(0),
        }
    }

    /// The distances from a point to every point. The row is cached if it is likely to be needed
    /// `again` and there is room.
    pub fn get(&self, point: usize, again: bool) -> Cow<'_, [f64]> {
        if let Some(row) = self.kept[point].get() {
            return Cow::Borrowed(row);
        }
        let mut row = Vec::new();
        self.space.write_row(point, &mut row);
        if again && self.used.load(Ordering::Relaxed) < ROOM {
            self.used.fetch_add(row.len(), Ordering::Relaxed);
            Cow::Borrowed(self.kept[point].get_or_init(|| row))
        } else {
            Cow::Owned(row)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_still_gives_rows_and_keeps_no_more() {
        let space = Space::new(3, vec![1.0, 2.0, 3.0]).unwrap();
        let rows = Rows::new(&space);
        rows.used.store(ROOM - 1, Ordering::Relaxed);
        assert!(matches!(rows.get(1, true), Cow::Borrowed([1.0, 0.0, 3.0])));
        assert!(matches!(rows.get(2, true), Cow::Owned(row) if row == [2.0, 3.0, 0.0]));
    }
}
