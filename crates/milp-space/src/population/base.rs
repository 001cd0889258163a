//! A population's points, and exact searches among them.

use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::space::{by_label, extent};
use crate::{Cancelled, Candidates, Distances, Error, Neighbor, Neighborhood, Progress, Space};

/// Marks a row that no item has.
const ABSENT: usize = usize::MAX;

/// The number of distances that are computed between two reports of progress.
pub(super) const CHUNK: usize = 64;

/// A set of items of any size. Unlike a [`Space`], it holds no distances, and asks for few of them.
///
/// As there, items at distance zero are twins, and become one weighted point.
pub struct Population<'a> {
    pub(super) distances: &'a dyn Distances,
    pub(super) progress: &'a dyn Progress,
    /// Each item's row.
    pub(super) row_of: Vec<usize>,
    /// Each item's point. Points are numbered in the order of their first items.
    pub(super) point_of: Vec<usize>,
    /// Each point's first item.
    pub(super) first_item: Vec<usize>,
    point_of_row: Vec<usize>,
}

/// A point, and its distance from a query.
pub(super) type Near = (usize, f64);

impl<'a> Population<'a> {
    /// The items whose rows in `distances` are `row_of`. Every later call reports to `progress`,
    /// which may cancel it.
    ///
    /// # Errors
    ///
    /// If there is no item, or `progress` cancels it.
    pub fn new(
        distances: &'a dyn Distances,
        row_of: &[usize],
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        if row_of.is_empty() {
            return Err(Error::Empty);
        }
        let twins = if distances.may_have_twins() {
            progress.begin("finding twins", 0);
            Some(distances.candidates(&distinct(row_of).0, progress)?)
        } else {
            None
        };
        let (mut point_of_row, mut first_item) = (vec![ABSENT; extent(row_of)], Vec::new());
        for (item, &row) in row_of.iter().enumerate() {
            if point_of_row[row] != ABSENT {
                continue;
            }
            point_of_row[row] = first_item.len();
            if let Some(twins) = &twins {
                twins.visit(row, 0.0, &mut |other, _| {
                    if progress.is_cancelled() {
                        return f64::NEG_INFINITY;
                    }
                    if point_of_row[other] == ABSENT && distances.distance(row, other) == 0.0 {
                        point_of_row[other] = first_item.len();
                    }
                    0.0
                });
                progress.check()?;
            }
            first_item.push(item);
        }
        Ok(Self {
            distances,
            progress,
            row_of: row_of.to_vec(),
            point_of: row_of.iter().map(|&row| point_of_row[row]).collect(),
            first_item,
            point_of_row,
        })
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.point_of.len()
    }

    /// The number of points, which is the number of items when twins count as one.
    pub fn points(&self) -> usize {
        self.first_item.len()
    }

    /// Every point, with its `k` nearest others, exactly as [`Space::neighborhoods`] gives them.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn neighborhoods(&self, k: usize) -> Result<Vec<Neighborhood>, Cancelled> {
        let all = self.among(0..self.points())?;
        let nearest = self.for_each("searching", self.points(), |point| {
            let nearest = all.nearest(self.row(point), k, Some(point));
            Vec::from_iter(nearest.into_iter().map(|near| self.neighbor(near)))
        })?;
        let neighborhood = |(twins, nearest)| Neighborhood { twins, nearest };
        Ok(self
            .members()
            .into_iter()
            .zip(nearest)
            .map(neighborhood)
            .collect())
    }

    /// For each of `rows`, the nearest item. A tie goes to the lowest-numbered one.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn nearest_to(&self, rows: &[usize]) -> Result<Vec<Neighbor>, Cancelled> {
        let (rows, places) = distinct(rows);
        let nearest = self.among(0..self.points())?.nearest_to_each(&rows)?;
        Ok(places
            .iter()
            .map(|&place| self.neighbor(nearest[place]))
            .collect())
    }

    fn neighbor(&self, (point, distance): Near) -> Neighbor {
        let item = self.first_item[point];
        Neighbor { item, distance }
    }

    pub(super) fn row(&self, point: usize) -> usize {
        self.row_of[self.first_item[point]]
    }

    pub(super) fn between(&self, p: usize, q: usize) -> f64 {
        if p == q {
            0.0
        } else {
            self.distances.distance(self.row(p), self.row(q))
        }
    }

    /// Each point's items, in order.
    pub(super) fn members(&self) -> Vec<Vec<usize>> {
        by_label(&self.point_of, self.points())
    }

    /// Turns a value for each point into a value for each item.
    pub(super) fn by_item<T: Copy>(&self, by_point: &[T]) -> Vec<T> {
        self.point_of.iter().map(|&point| by_point[point]).collect()
    }

    /// The items in a random order.
    pub(super) fn shuffled(&self, seed: u64) -> Vec<usize> {
        let mut items = Vec::from_iter(0..self.items());
        items.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        items
    }

    /// Up to `count` points, in order, drawn in proportion to their weights.
    pub(super) fn draw(&self, count: usize, seed: u64) -> Vec<usize> {
        let mut seen = vec![false; self.points()];
        let points = self
            .shuffled(seed)
            .into_iter()
            .map(|item| self.point_of[item]);
        let new = points.filter(|&point| !std::mem::replace(&mut seen[point], true));
        let mut drawn = Vec::from_iter(new.take(count));
        drawn.sort_unstable();
        drawn
    }

    /// Runs `work` on each number below `count`, in parallel, as one stage of progress.
    pub(super) fn for_each<T: Send>(
        &self,
        activity: &'static str,
        count: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        self.progress.begin(activity, count as u64);
        let step = |place| self.progress.step(1).map(|()| work(place));
        let done: Result<_, _> = (0..count)
            .into_par_iter()
            .with_max_len(CHUNK)
            .map(step)
            .collect();
        // Work that was cut short may have left a wrong value.
        self.progress.check().and(done)
    }

    /// The distances between `points`, as a condensed matrix. It reports a step for each.
    pub(super) fn condensed(&self, points: &[usize]) -> Result<Vec<f64>, Error> {
        let rows = Vec::from_iter(points.iter().map(|&point| self.row(point)));
        let lines = rows
            .iter()
            .enumerate()
            .map(|(place, &row)| (row, &rows[place + 1..]));
        self.fill(lines.collect())
    }

    /// Each line is a row and a list of other rows. Returns the distances from the one to the
    /// others, line after line.
    pub(super) fn fill(&self, lines: Vec<(usize, &[usize])>) -> Result<Vec<f64>, Error> {
        let (mut cells, count) = (Vec::new(), lines.iter().map(|line| line.1.len()).sum());
        cells
            .try_reserve_exact(count)
            .map_err(|_| Error::OutOfMemory {
                bytes: size_of::<f64>() as u64 * count as u64,
            })?;
        // Zeroing gigabytes at once would delay cancelling, so the vector grows a few lines at a
        // time.
        for batch in lines.chunks(CHUNK) {
            let start = cells.len();
            cells.resize(
                start + batch.iter().map(|line| line.1.len()).sum::<usize>(),
                0.0,
            );
            let (mut rest, mut pieces) = (&mut cells[start..], Vec::new());
            for &(from, others) in batch {
                let pieces_of_line = others
                    .chunks(CHUNK)
                    .filter_map(|others| Some((from, others, rest.split_off_mut(..others.len())?)));
                pieces.extend(pieces_of_line);
            }
            pieces
                .into_par_iter()
                .try_for_each(|(from, others, cells)| {
                    for (cell, &other) in cells.iter_mut().zip(others) {
                        *cell = self.distances.distance(from, other);
                    }
                    self.progress.step(others.len() as u64)
                })?;
        }
        Ok(cells)
    }

    /// The space in which item `i` is the point `points[place_of[i]]`.
    pub(super) fn space(&self, points: &[usize], place_of: &[usize]) -> Result<Space, Error> {
        let pairs = points.len() as u64 * (points.len() as u64).saturating_sub(1) / 2;
        self.progress.begin("comparing", pairs);
        Space::with_repeats(place_of, self.condensed(points)?)
    }

    /// Prepares for searches among some distinct points, of which there is at least one.
    pub(super) fn among(
        &self,
        points: impl IntoIterator<Item = usize>,
    ) -> Result<Searcher<'_>, Cancelled> {
        let rows = Vec::from_iter(points.into_iter().map(|point| self.row(point)));
        Ok(Searcher {
            population: self,
            candidates: self.distances.candidates(&rows, self.progress)?,
        })
    }
}

impl fmt::Debug for Population<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Population")
            .field("items", &self.items())
            .field("points", &self.points())
            .finish_non_exhaustive()
    }
}

/// Some points of a population, ready to be searched.
pub(super) struct Searcher<'a> {
    population: &'a Population<'a>,
    candidates: Box<dyn Candidates + 'a>,
}

impl Searcher<'_> {
    /// Calls `visit` with each point that may be within `limit` of the row `from`, and its lower
    /// bound.
    pub fn visit(&self, from: usize, limit: f64, mut visit: impl FnMut(usize, f64) -> f64) {
        let point_of_row = &self.population.point_of_row;
        (self.candidates).visit(from, limit, &mut |row, bound| {
            visit(point_of_row[row], bound)
        });
    }

    /// The `k` points nearest to the row `from`, by distance and then by number. If the job is
    /// cancelled, the result is arbitrary.
    pub fn nearest(&self, from: usize, k: usize, except: Option<usize>) -> Vec<Near> {
        let population = self.population;
        let (mut nearest, mut limit) = (Vec::<Near>::new(), f64::INFINITY);
        if k == 0 {
            return nearest;
        }
        let mut compared = 0_usize;
        self.visit(from, limit, |point, bound| {
            if Some(point) != except && bound <= limit {
                let distance = population.distances.distance(from, population.row(point));
                let place = nearest.partition_point(|near| (near.1, near.0) < (distance, point));
                nearest.insert(place, (point, distance));
                nearest.truncate(k);
                limit = nearest.get(k - 1).map_or(limit, |last| last.1);
                compared += 1;
                if compared.is_multiple_of(CHUNK) && population.progress.is_cancelled() {
                    limit = f64::NEG_INFINITY;
                }
            }
            limit
        });
        nearest
    }

    /// The nearest point to each of `rows`.
    pub fn nearest_to_each(&self, rows: &[usize]) -> Result<Vec<Near>, Cancelled> {
        let nearest = |place: usize| self.nearest(rows[place], 1, None)[0];
        self.population.for_each("searching", rows.len(), nearest)
    }

    /// The nearest point to each point of the population.
    pub fn assign(&self) -> Result<Vec<Near>, Cancelled> {
        let rows = (0..self.population.points()).map(|point| self.population.row(point));
        self.nearest_to_each(&Vec::from_iter(rows))
    }
}

/// The distinct values in the order in which they appear, and each value's place among them.
pub(super) fn distinct(values: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let (mut place_of, mut distinct) = (vec![ABSENT; extent(values)], Vec::new());
    let place = |&value: &usize| {
        if place_of[value] == ABSENT {
            place_of[value] = distinct.len();
            distinct.push(value);
        }
        place_of[value]
    };
    let places = values.iter().map(place).collect();
    (distinct, places)
}
