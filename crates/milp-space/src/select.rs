//! Selecting items that lie far apart: max-min dispersion.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::farthest_first::Traversal;
use crate::quota::Quotas;
use crate::rows::Rows;
use crate::space::checked_range;
use crate::tabu::Conflicts;
use crate::{Cancelled, Error, Progress, Space};

/// Farthest-first from every start reads `count * points²` distances. This is the most that it may
/// read, which takes a few minutes on one core.
const MAX_READS: f64 = 1.2e11;

/// The number of starts when trying them all would exceed [`MAX_READS`].
const SOME_STARTS: usize = 32;

/// No further local search starts once they have taken this many steps in all.
const MAX_TOTAL_STEPS: usize = 300_000;

/// The factors by which a local search tries to raise the separation. After a failure it goes on to
/// the next, and the last accepts any gain.
const GAINS: [f64; 4] = [1.04, 1.01, 1.002, 1.0];

/// Items that lie far apart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selection {
    /// The selected items, in increasing order.
    pub items: Vec<usize>,
    /// The smallest distance between two of them, if there are two.
    pub spread: Option<f64>,
    /// The smallest distance from one of them to the set in use, if there is one.
    pub clearance: Option<f64>,
    /// The largest distance from any item to the nearest that is selected or in use.
    pub covering_radius: f64,
}

impl Space {
    /// Selects `count` items so that the smallest distance between two of them is large.
    ///
    /// To keep away from a set that is already in use as well, give each item's distance from that
    /// set in `clearances`. The aim is then the smaller of the [spread](Selection::spread) and the
    /// [clearance](Selection::clearance).
    ///
    /// The problem is NP-hard. This runs farthest-first, which reaches half of the optimum, from
    /// every start, and improves the best result by tabu search. When `count * points²` exceeds
    /// 1.2e11 (272 of 21,000 points) it uses 32 starts.
    ///
    /// Twins of the set in use are selected only when no other point is left, and twins of each
    /// other after those.
    ///
    /// # Errors
    ///
    /// If `count` is zero or more than the number of items, or `clearances` are not one valid
    /// distance for each item.
    pub fn select(
        &self,
        count: usize,
        clearances: Option<&[f64]>,
        seed: u64,
    ) -> Result<Selection, Error> {
        self.select_with_progress(count, clearances, seed, &())
    }

    /// As [`select`](Self::select), but `progress` may cancel it.
    ///
    /// # Errors
    ///
    /// Also if it does.
    pub fn select_with_progress(
        &self,
        count: usize,
        clearances: Option<&[f64]>,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Selection, Error> {
        Error::check_count(count, self.len())?;
        progress.begin("selecting", 0);
        let unbounded = vec![f64::INFINITY; self.points()];
        let by_point = clearances_by_point(clearances, &self.point_of, self.points())?;

        let rows = Rows::new(self);
        let clear: Vec<usize> = (0..self.points())
            .filter(|&point| by_point[point] > 0.0)
            .collect();
        let chosen = if count < clear.len() {
            disperse(
                &rows,
                &by_point,
                count,
                clear,
                &mut Pcg64Mcg::seed_from_u64(seed),
                progress,
            )?
        } else {
            let mut traversal = Traversal::new(&rows, &unbounded, &clear);
            while traversal.chosen.len() < count.min(self.points()) {
                traversal.choose_farthest(&rows);
            }
            traversal.chosen
        };

        let spread = if count > chosen.len() {
            0.0
        } else {
            Traversal::new(&rows, &unbounded, &chosen).separation
        };
        Ok(Selection {
            items: self.take_in_turn(&chosen, count),
            spread: (count > 1).then_some(spread),
            clearance: clearances
                .and_then(|_| chosen.iter().map(|&point| by_point[point]).reduce(f64::min)),
            covering_radius: Traversal::new(&rows, &by_point, &chosen).radius,
        })
    }

    /// Moves the points `start` apart, within `quotas`.
    pub(crate) fn separate(
        &self,
        start: &[usize],
        clearances: &[f64],
        quotas: &Quotas,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<usize>, Cancelled> {
        progress.begin("selecting", 0);
        let (rows, mut rng) = (Rows::new(self), Pcg64Mcg::seed_from_u64(seed));
        let start = Traversal::new(&rows, clearances, start);
        improve(&rows, clearances, Some(quotas), start, &mut rng, progress)
    }

    /// Takes `count` items from some points: the first of each, then the second of each, and so on.
    fn take_in_turn(&self, points: &[usize], count: usize) -> Vec<usize> {
        let members = self.members();
        let mut ranked: Vec<(usize, &usize)> = points
            .iter()
            .flat_map(|&point| members[point].iter().enumerate())
            .collect();
        ranked.sort_unstable();
        let mut items: Vec<usize> = ranked[..count].iter().map(|&(_, &item)| item).collect();
        items.sort_unstable();
        items
    }
}

/// Checks the items' `clearances`, and gives each point the least among its items. With none given,
/// every point's is infinite.
pub(crate) fn clearances_by_point(
    clearances: Option<&[f64]>,
    point_of: &[usize],
    points: usize,
) -> Result<Vec<f64>, Error> {
    let mut by_point = vec![f64::INFINITY; points];
    if let Some(clearances) = clearances {
        Error::check_length("clearances", point_of.len(), clearances.len())?;
        checked_range(clearances)?;
        for (&point, clearance) in point_of.iter().zip(clearances) {
            by_point[point] = by_point[point].min(clearance.abs());
        }
    }
    Ok(by_point)
}

/// Chooses `count` of the points `clear`, which are those not in the set in use. There must be more
/// than `count` of them.
fn disperse(
    rows: &Rows,
    clearances: &[f64],
    count: usize,
    mut clear: Vec<usize>,
    rng: &mut impl Rng,
    progress: &dyn Progress,
) -> Result<Vec<usize>, Cancelled> {
    if count as f64 * (clearances.len() as f64).powi(2) > MAX_READS {
        clear.shuffle(rng);
        clear.sort_by(|&a, &b| clearances[b].total_cmp(&clearances[a]));
        clear.truncate(SOME_STARTS);
    }
    let best =
        Traversal::best(rows, clearances, count, &clear, progress)?.expect("there is a start");
    if count == 1 {
        return Ok(best.chosen);
    }
    improve(rows, clearances, None, best, rng, progress)
}

/// Raises the separation of `best` by tabu search.
fn improve(
    rows: &Rows,
    clearances: &[f64],
    quotas: Option<&Quotas>,
    mut best: Traversal,
    rng: &mut impl Rng,
    progress: &dyn Progress,
) -> Result<Vec<usize>, Cancelled> {
    let mut gains = GAINS.as_slice();
    let mut steps = 0;
    while let [gain, smaller @ ..] = gains
        && steps < MAX_TOTAL_STEPS
    {
        let conflicts = Conflicts::new(rows, clearances, quotas, best.separation * gain);
        match conflicts.resolve(&best.chosen, &mut steps, rng, progress)? {
            Some(chosen) => best = Traversal::new(rows, clearances, &chosen),
            None => gains = smaller,
        }
    }
    Ok(best.chosen)
}
