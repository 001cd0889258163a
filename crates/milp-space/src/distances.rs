//! Distances that are computed when they are needed.

use crate::{Cancelled, Progress};

/// The distances between some *rows*, which are whatever numbers the implementer gives its objects.
///
/// They must be symmetric, finite and not negative. No search assumes the triangle inequality.
pub trait Distances: Sync {
    /// The distance between two rows.
    fn distance(&self, a: usize, b: usize) -> f64;

    /// Whether two different rows can be at distance zero. If not, no time goes to looking for
    /// them.
    fn may_have_twins(&self) -> bool {
        true
    }

    /// Prepares for searches among the distinct `rows`. By default a search tries them all, which
    /// takes quadratic time in the end; a lower bound on the distance is what avoids that.
    ///
    /// # Errors
    ///
    /// If `progress` cancels it.
    fn candidates(
        &self,
        rows: &[usize],
        progress: &dyn Progress,
    ) -> Result<Box<dyn Candidates + '_>, Cancelled> {
        progress.check()?;
        Ok(Box::new(All(rows.to_vec())))
    }
}

/// Finds the rows that may be near another.
pub trait Candidates: Sync {
    /// Calls `visit` with each row that may lie within `limit` of the row `from`, and with a lower
    /// bound on its distance. `visit` returns the limit from then on, so the nearest should come
    /// first.
    fn visit(&self, from: usize, limit: f64, visit: &mut dyn FnMut(usize, f64) -> f64);
}

struct All(Vec<usize>);

impl Candidates for All {
    fn visit(&self, _: usize, _: f64, visit: &mut dyn FnMut(usize, f64) -> f64) {
        self.0.iter().for_each(|&row| _ = visit(row, 0.0));
    }
}
