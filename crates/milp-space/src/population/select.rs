//! Selecting from a population: farthest-first over all points gives a pool, and a local search
//! chooses within it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::base::{CHUNK, Population, distinct};
use super::sample::SAMPLE_POINTS;
use crate::quota::Quotas;
use crate::select::clearances_by_point;
use crate::space::{by_label, extent};
use crate::{Cancelled, Error, Neighbor, Selection};

/// From a larger population, the search chooses among this many points for each that it must
/// select.
const POOL_FACTOR: usize = 10;

/// The fewest points that such a search chooses among.
const MIN_POOL: usize = 1000;

/// What a selection must respect. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls<'a> {
    /// Each item's distance from a set in use, to keep away from as well.
    pub clearances: Option<&'a [f64]>,
    /// Items that must be selected. They count towards the number, and towards their quotas, which
    /// they may exceed.
    pub keep: &'a [usize],
    /// Each item's class, counted from 0, and the most items to select from one class. An item with
    /// no class has no limit.
    pub quota: Option<(&'a [Option<usize>], usize)>,
}

/// A selection, and why each item is in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selected {
    /// The items, and their exact figures.
    pub selection: Selection,
    /// One for each of those items.
    pub reasons: Vec<Reason>,
}

/// Why one item is in a selection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The nearest other selected item, if there is one.
    pub nearest: Option<Neighbor>,
    /// How many items are nearer to it than to any other selected one, itself included. A tie goes
    /// to the earlier.
    pub stands_for: usize,
}

impl Population<'_> {
    /// As [`Space::select`](crate::Space::select), which it calls on all the points if they are no
    /// more than [`SAMPLE_POINTS`]. Otherwise farthest-first runs over all of them, so that no
    /// outlier is missed, and the search is among the first 1,000 to 2,000 that it takes. A
    /// selection of over 1,000 items from such a population is that of farthest-first alone.
    ///
    /// Under a quota, the search is tabu search from one run of farthest-first.
    ///
    /// # Errors
    ///
    /// If `count` is zero, less than the number kept, or more than the items or the quotas allow;
    /// if the controls do not fit this population; or if it is cancelled.
    pub fn select(
        &self,
        count: usize,
        controls: &Controls<'_>,
        seed: u64,
    ) -> Result<Selected, Error> {
        Error::check_count(count, self.items())?;
        let mut is_kept = vec![false; self.items()];
        for &item in controls.keep {
            *is_kept.get_mut(item).ok_or(Error::NoSuchItem(item))? = true;
        }
        let (kept, free): (Vec<_>, Vec<_>) = (0..self.items()).partition(|&item| is_kept[item]);
        let mut quotas = self.quotas(controls)?;
        kept.iter().for_each(|&item| quotas.take(item));
        let (least, most) = (
            kept.len(),
            kept.len() + quotas.capacity(free.iter().copied()),
        );
        if !(least..=most).contains(&count) {
            return Err(Error::Controls {
                asked: count,
                least,
                most,
            });
        }

        let clearances = clearances_by_point(controls.clearances, &self.point_of, self.points())?;
        let mut gaps = clearances.clone();
        if !kept.is_empty() {
            let nearest = self.among(self.points_of(&kept))?.assign()?;
            gaps.iter_mut()
                .zip(nearest)
                .for_each(|(gap, near)| *gap = gap.min(near.1));
        }
        let mut members = vec![Vec::new(); self.points()];
        free.iter()
            .for_each(|&item| members[self.point_of[item]].push(item));

        let task = Task {
            population: self,
            count: count - kept.len(),
            members,
            gaps,
            seed,
        };
        let mut items = match controls.quota {
            _ if task.count == 0 => Vec::new(),
            _ if self.points() > SAMPLE_POINTS && task.count > SAMPLE_POINTS / 2 => {
                task.greedy(quotas)?
            }
            None => task.search()?,
            Some(_) => task.search_under(&quotas)?,
        };
        items.extend(kept);
        items.sort_unstable();
        Ok(self.measure(items, &clearances)?)
    }

    /// The items' quotas. Class 0 is that of the items with none.
    fn quotas(&self, controls: &Controls<'_>) -> Result<Quotas, Error> {
        let Some((classes, at_most)) = controls.quota else {
            return Ok(Quotas {
                classes: vec![0; self.items()],
                room: vec![self.items()],
            });
        };
        Error::check_length("classes", self.items(), classes.len())?;
        let mut names = Vec::from_iter(classes.iter().copied().chain([None]));
        names.sort_unstable();
        names.dedup();
        let mut room = vec![at_most; names.len()];
        room[0] = self.items();
        let place = |class| names.partition_point(|name| name < class);
        Ok(Quotas {
            classes: classes.iter().map(place).collect(),
            room,
        })
    }

    /// The distinct points of some items.
    fn points_of(&self, items: &[usize]) -> Vec<usize> {
        distinct(&Vec::from_iter(
            items.iter().map(|&item| self.point_of[item]),
        ))
        .0
    }

    /// The exact figures of the selection `items`, given each point's clearance.
    fn measure(&self, items: Vec<usize>, clearances: &[f64]) -> Result<Selected, Cancelled> {
        let point_of = Vec::from_iter(items.iter().map(|&item| self.point_of[item]));
        let places = by_label(&point_of, extent(&point_of));
        let selected = self.among(self.points_of(&items))?;
        let nearest = selected.assign()?;
        let mut reasons = self.for_each("searching", items.len(), |place| {
            let point = point_of[place];
            let twin = places[point]
                .iter()
                .find(|&&twin| twin != place)
                .map(|&twin| (twin, 0.0));
            let nearest = twin.or_else(|| {
                let (other, distance) =
                    *selected.nearest(self.row(point), 1, Some(point)).first()?;
                Some((places[other][0], distance))
            });
            let nearest = nearest.map(|(place, distance)| Neighbor {
                item: items[place],
                distance,
            });
            Reason {
                nearest,
                stands_for: 0,
            }
        })?;
        for (item, &point) in self.point_of.iter().enumerate() {
            let place = items
                .binary_search(&item)
                .unwrap_or(places[nearest[point].0][0]);
            reasons[place].stands_for += 1;
        }
        let gaps = nearest
            .iter()
            .zip(clearances)
            .map(|(near, clearance)| clearance.min(near.1));
        let clearance = point_of
            .iter()
            .map(|&point| clearances[point])
            .reduce(f64::min);
        let spread = reasons
            .iter()
            .filter_map(|reason| Some(reason.nearest?.distance));
        let selection = Selection {
            items,
            spread: spread.reduce(f64::min),
            clearance: clearance.filter(|clearance| clearance.is_finite()),
            covering_radius: gaps.fold(0.0, f64::max),
        };
        Ok(Selected { selection, reasons })
    }
}

/// What is left to select, once the kept items are in.
struct Task<'a> {
    population: &'a Population<'a>,
    count: usize,
    /// Each point's items that are not kept.
    members: Vec<Vec<usize>>,
    /// Each point's distance from the set in use and from the kept items.
    gaps: Vec<f64>,
    seed: u64,
}

impl Task<'_> {
    /// The items that a [`Space`](crate::Space) selects from the pool.
    fn search(&self) -> Result<Vec<usize>, Error> {
        let (population, pool) = (self.population, self.pool()?);
        let items = (pool.iter().enumerate())
            .flat_map(|(place, &point)| self.members[point].iter().map(move |&item| (item, place)));
        let mut items = Vec::from_iter(items);
        items.sort_unstable();
        let (items, place_of): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let gaps = Vec::from_iter(place_of.iter().map(|&place| self.gaps[pool[place]]));
        let gaps = Some(&gaps[..]).filter(|gaps| gaps[0].is_finite());
        let space = population.space(&pool, &place_of)?;
        let found = space.select_with_progress(self.count, gaps, self.seed, population.progress)?;
        Ok(found.items.iter().map(|&place| items[place]).collect())
    }

    /// Selects greedily under the quotas, and then improves that by tabu search within the pool.
    /// Each point of the pool is represented by its item of the rarest class that has room.
    fn search_under(&self, quotas: &Quotas) -> Result<Vec<usize>, Error> {
        let (population, start) = (self.population, self.greedy(quotas.clone())?);
        if self.count == 1 || population.points_of(&start).len() < start.len() {
            return Ok(start);
        }
        let mut sizes = vec![0_usize; quotas.room.len()];
        quotas.classes.iter().for_each(|&class| sizes[class] += 1);
        let of_rarest_class = |&point: &usize| {
            let allowed = self.members[point]
                .iter()
                .filter(|&&item| quotas.has_room(item));
            allowed
                .min_by_key(|&&item| sizes[quotas.classes[item]])
                .copied()
        };
        let pool = self.pool()?;
        let mut seen = vec![false; population.points()];
        let items = start
            .iter()
            .copied()
            .chain(pool.iter().filter_map(of_rarest_class));
        let items = Vec::from_iter(
            items.filter(|&item| !std::mem::replace(&mut seen[population.point_of[item]], true)),
        );
        let points = population.points_of(&items);
        let space = population.space(&points, &Vec::from_iter(0..points.len()))?;
        if space.points() < points.len() {
            return Ok(start);
        }
        let quotas = Quotas {
            classes: items.iter().map(|&item| quotas.classes[item]).collect(),
            room: quotas.room.clone(),
        };
        let gaps = Vec::from_iter(points.iter().map(|&point| self.gaps[point]));
        let first = Vec::from_iter(0..self.count);
        let found = space.separate(&first, &gaps, &quotas, self.seed, population.progress)?;
        Ok(found.iter().map(|&place| items[place]).collect())
    }

    /// The points that a search chooses among, in order.
    fn pool(&self) -> Result<Vec<usize>, Cancelled> {
        let is_free = |point: usize| !self.members[point].is_empty();
        let mut pool = if self.members.len() <= SAMPLE_POINTS {
            (0..self.members.len())
                .filter(|&point| is_free(point))
                .collect()
        } else {
            let size = (POOL_FACTOR * self.count).clamp(MIN_POOL, SAMPLE_POINTS);
            self.farthest_first(size, is_free)?
        };
        pool.sort_unstable();
        Ok(pool)
    }

    /// Farthest-first among the points that have an item with room, and then twins if they are
    /// needed.
    fn greedy(&self, mut quotas: Quotas) -> Result<Vec<usize>, Cancelled> {
        let (mut items, mut tried) = (Vec::new(), vec![0; self.members.len()]);
        // A full class stays full, so no item needs to be tried twice.
        let mut take = |point: usize| {
            let rest = &self.members[point][tried[point]..];
            let found = rest.iter().position(|&item| quotas.has_room(item));
            tried[point] += found.map_or(rest.len(), |place| place + 1);
            found
                .inspect(|&place| {
                    quotas.take(rest[place]);
                    items.push(rest[place]);
                })
                .is_some()
        };
        let mut points = self.farthest_first(self.count, &mut take)?;
        let mut left = self.count - points.len();
        while left > 0 && !points.is_empty() {
            points.retain(|&point| {
                let taken = left > 0 && take(point);
                left -= usize::from(taken);
                taken
            });
        }
        Ok(items)
    }

    /// Gonzalez's traversal of all the points, until `accept` has taken `count` of them. `accept`
    /// is called once for a point, when that point is the farthest.
    fn farthest_first(
        &self,
        count: usize,
        mut accept: impl FnMut(usize) -> bool,
    ) -> Result<Vec<usize>, Cancelled> {
        let (population, mut gaps) = (self.population, self.gaps.clone());
        let (all, progress) = (population.among(0..gaps.len())?, population.progress);
        progress.begin("selecting", count as u64);
        // Gaps only shrink, so an entry that is out of date goes back in when it comes to the top.
        let entry = |(point, gap): (usize, &f64)| (gap.to_bits(), Reverse(point));
        let mut queue = BinaryHeap::from_iter(gaps.iter().enumerate().map(entry));
        let (mut chosen, mut near) = (Vec::new(), Vec::new());
        while chosen.len() < count
            && let Some((bits, Reverse(point))) = queue.pop()
        {
            let radius = gaps[point];
            if radius.to_bits() < bits {
                queue.push(entry((point, &radius)));
                continue;
            }
            gaps[point] = 0.0;
            if !accept(point) {
                continue;
            }
            chosen.push(point);
            all.visit(population.row(point), radius, |other, bound| {
                if bound < gaps[other] {
                    near.push((other, gaps[other]));
                }
                radius
            });
            near.par_chunks_mut(CHUNK).try_for_each(|near| {
                for (other, gap) in near {
                    *gap = gap.min(population.between(point, *other));
                }
                progress.check()
            })?;
            near.drain(..).for_each(|(other, gap)| gaps[other] = gap);
            progress.step(1)?;
        }
        Ok(chosen)
    }
}
